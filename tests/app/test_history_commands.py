"""The history on the command line, while other processes write to the same store."""

import json
import subprocess
import sys
import time

import pytest

from tests.support.fake_ollama import Stream, sensible
from tests.support.hidden_cause import write_dispute
from tests.support.small_client import DEBT_RATIO, NAME, write_books

JUPAN = [sys.executable, "-m", "app"]


def start(*arguments):
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [*JUPAN, *arguments], stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, encoding="utf-8"
    )


@pytest.fixture
def command(jupan):
    """Runs a command in this process, and gives its JSON, or else all that it printed."""

    def run(*arguments, status=0):
        code, output, errors = jupan(*arguments)
        assert code == status, errors
        return json.loads(output) if "--json" in arguments else output + errors

    return run


def test_resume_after_the_process_is_killed(ollama, tmp_path, command):
    ollama.script = lambda call: sensible(call) if len(ollama.calls) <= 1 else Stream("{", "stall")
    with start("analyze", *write_dispute(tmp_path / "books")) as process:
        while len(ollama.calls) <= 1:
            assert process.poll() is None
            time.sleep(0.05)
        assert command("history", "list", "--json")["runs"][0]["status"] == "running"
        process.kill()
    finished, ollama.calls, ollama.script = ollama.calls[:1], [], sensible
    assert "Interrupted" in command("history", "list")
    result = command("resume", "--json")
    assert (result["status"], bool(result["summary"])) == ("complete", True)
    assert [call for call in ollama.calls if call in finished] == []
    assert "nothing to resume" in command("resume", status=1)


def test_processes_share_a_new_store_and_their_runs_are_shown_compared_and_deleted(tmp_path, command):
    books = write_books(tmp_path / "books")
    processes = [start("analyze", *books, "--json", "--year", year) for year in ("2025", "2024", "2023")]
    new, old, _ = results = [json.loads(process.communicate()[0]) for process in processes]
    assert [result["status"] for result in results] == ["complete"] * 3
    assert command("history", "show", new["run_id"][:8], "--json") == new
    assert DEBT_RATIO in command("history", "compare", old["run_id"], new["run_id"])
    assert "No stored client" in command("history", "delete", "새솔", "--yes", status=1)
    assert "Nothing was deleted" in command("history", "delete", NAME, status=1)
    command("history", "delete", "--run", old["run_id"], "--yes")
    assert len(command("history", "list", "새솔기계 주식회사", "--json")["runs"]) == 2
    command("history", "delete", NAME, "--yes")
    assert command("history", "list", "--json") == {"runs": []}
