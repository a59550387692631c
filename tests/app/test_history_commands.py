"""The history on the command line, in real processes that share one store."""

import json
import subprocess
import sys
import time

from tests.support.fake_ollama import Stream, sensible
from tests.support.small_client import DEBT_RATIO, NAME, write_books

JUPAN = [sys.executable, "-m", "app"]


def start(*arguments):
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [*JUPAN, *arguments], stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, encoding="utf-8"
    )


def jupan(*arguments, status=0):
    with start(*arguments) as process:
        output, errors = process.communicate()
    assert (process.returncode, "Traceback" in errors) == (status, False), errors
    return json.loads(output) if "--json" in arguments else output + errors


def test_resume_after_the_process_is_killed(ollama, tmp_path):
    ollama.script = lambda call: sensible(call) if len(ollama.calls) <= 5 else Stream("{", "stall")
    with start("analyze", *write_books(tmp_path / "books")) as process:
        while len(ollama.calls) <= 5:
            assert process.poll() is None
            time.sleep(0.05)
        assert jupan("history", "list", "--json")["runs"][0]["status"] == "running"
        process.kill()
    finished, ollama.calls, ollama.script = ollama.calls[:5], [], sensible
    assert "Interrupted" in jupan("history", "list")
    result = jupan("resume", "--json")
    assert (result["status"], all(f["commentary"] for f in result["findings"])) == ("complete", True)
    assert [call for call in ollama.calls if call in finished] == []
    assert "nothing to resume" in jupan("resume", status=1)


def test_processes_share_a_new_store_and_their_runs_are_shown_compared_and_deleted(tmp_path):
    books = write_books(tmp_path / "books")
    processes = [start("analyze", *books, "--json", "--year", year) for year in ("2025", "2024", "2023")]
    new, old, _ = results = [json.loads(process.communicate()[0]) for process in processes]
    assert [result["status"] for result in results] == ["complete"] * 3
    assert jupan("history", "show", new["run_id"][:8], "--json") == new
    assert DEBT_RATIO in jupan("history", "compare", old["run_id"], new["run_id"])
    assert "No stored client" in jupan("history", "delete", "새솔", "--yes", status=1)
    assert "Nothing was deleted" in jupan("history", "delete", NAME, status=1)
    jupan("history", "delete", "--run", old["run_id"], "--yes")
    assert len(jupan("history", "list", "새솔기계 주식회사", "--json")["runs"]) == 2
    jupan("history", "delete", NAME, "--yes")
    assert jupan("history", "list", "--json") == {"runs": []}
