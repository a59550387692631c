"""Writes tests/data/runs_0.1.tar.xz: an office's runs as release 0.1 (4d5b224) stored and printed them.

It runs on the code of that release alone:

    PYTHONPATH=CHECKOUT python scripts/released_runs.py
"""

import asyncio
import io
import json
import multiprocessing
import os
import shutil
import signal
import tarfile
import tempfile
from contextlib import redirect_stdout, suppress
from pathlib import Path

from core.pipeline.request import RunRequest
from core.samples import sample_files
from core.text import tr

from app.cli import main as command
from app.workbench import Workbench
from tests.support.fake_ollama import Call, FakeOllama, sensible
from tests.support.office import LENT, REPAID, add_month, fine, write_sound_books

ARCHIVE = Path(__file__).resolve().parents[1] / "tests" / "data" / "runs_0.1.tar.xz"
QUESTIONS = ("매출은 얼마인가요?", "가지급금 큰 거래")


def jupan(*arguments: object) -> str:
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        command([*map(str, arguments)])
    return printed.getvalue()


def run_id_of(*arguments: object) -> str:
    return json.loads(jupan(*arguments, "--json"))["run_id"]


def tax_needs_a_second_round(call: Call) -> dict[str, str]:
    is_first_try = call.kind == "analyst" and tr("prompts.reason_number").ko not in call.user
    if is_first_try and call.finding in ("related_party_loans", "corporate_tax", "low_debt"):
        return {"meaning": "This may be because of 912 won.", "action": "Ask the owner about it."}
    return sensible(call)


def killed(node: str, files: list[Path]) -> str:
    """Its files have relative paths, so that it can be resumed wherever the archive is unpacked."""
    process = multiprocessing.get_context("spawn").Process(target=run_until, args=(node, files))
    process.start()
    process.join()
    return json.loads(jupan("history", "list", "--json"))["runs"][0]["run_id"]


def run_until(node: str, files: list[Path]) -> None:
    async def run() -> None:
        workbench = Workbench()
        hooks = (await workbench.engine()).hooks
        hooks.register(lambda event: event.node == node and os.kill(os.getpid(), signal.SIGKILL))
        await workbench.analyze(RunRequest(files=tuple(map(str, files)), language="ko"))

    asyncio.run(run())


def two_years() -> Path:
    """The earlier year has no opening balances, so later versions split its return on equity differently."""
    rows = {
        "자산총계": (2000, 1500), "부채총계": (900, 500), "자본총계": (1100, 1000),
        "매출액": (3000, 2000), "당기순이익": (260, 120),
    }  # fmt: skip
    lines = ["회사명 : 두해상사", "(단위 : 백만원)", "과목,2025.01.01 ~ 2025.12.31,2024.01.01 ~ 2024.12.31"]
    lines += [f"{label},{now},{before}" for label, (now, before) in rows.items()]
    Path("two_years.csv").write_text("\n".join(lines), "utf-8")
    return Path("two_years.csv")


def work_as_an_office() -> dict[str, str]:
    jupan("firm", "--name", "한결세무회계", "--signer", "김세무")
    Workbench().change_settings(model="scripted", threshold=1)
    january = add_month(Path("trader"), 1, LENT, fine(900_000))
    runs = {"january": (run := run_id_of("analyze", *january, "--lang", "ko"))}
    jupan("review", "accept", run, "summary")
    jupan("review", "accept", run, "related_party_loans:ai")
    jupan("review", "edit", run, "related_party_loans", "--action", "2월까지 상환 계획을 받습니다.")
    jupan("review", "dismiss", run, "corporate_tax", "--reason", "기중이라 결산 때 봅니다.")
    own = ("--title", "재고 실사", "--severity", "warning", "--area", "stability", "--amount", 3_000_000)
    jupan("review", "add", run, "실사 수량이 장부와 다릅니다.", *own)
    jupan("ask", QUESTIONS[0], "--run", run, "--no-model", "--add-to-report")
    jupan("review", "sign", run, "--acknowledge")
    runs["rescored"] = run_id_of("rescore", run)
    runs["killed_in_a_round"] = killed("gather", february := add_month(Path("trader"), 2, REPAID))
    runs["killed_early"] = killed("validation", february)
    runs["february"] = run_id_of("analyze", *february, "--no-model")
    sample = [shutil.copy(file, ".") for file in sample_files("strained")]
    runs["sample"] = run_id_of("analyze", *sample, "--no-model")
    jupan("review", "sign", runs["sample"], "--acknowledge")
    runs["two_years"] = run_id_of("analyze", two_years(), "--no-model")
    jupan("review", "sign", runs["two_years"], "--acknowledge")
    runs["failed"] = run_id_of("analyze", *january, "--year", 1999)
    write_sound_books(Path("office") / "sound", "가온상사")
    batch = jupan("batch", "office", "--out", "reports", "--no-model", "--json")
    return runs | {"batch": json.loads(batch)["clients"][0]["run_id"]}


def printed_by_the_release(runs: dict[str, str]) -> dict[str, object]:
    def parsed(*arguments: object) -> object:
        return json.loads(jupan(*arguments, "--json"))

    return {
        "runs": {name: parsed("history", "show", run) for name, run in runs.items()},
        "list": parsed("history", "list"),
        "compare": parsed("history", "compare", runs["january"], runs["february"]),
        "ask": {q: parsed("ask", q, "--run", runs["january"], "--no-model") for q in QUESTIONS},
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as work, FakeOllama() as ollama:
        os.chdir(work)
        os.environ |= {"JUPAN_HOME": f"{work}/home", "OLLAMA_HOST": ollama.url, "LANGUAGE": "en"}
        ollama.script = tax_needs_a_second_round
        printed = printed_by_the_release(work_as_an_office())
        Path("printed.json").write_text(json.dumps(printed, ensure_ascii=False), "utf-8")
        with tarfile.open(ARCHIVE, "w:xz", format=tarfile.PAX_FORMAT) as archive:
            for name in ("home", "trader", "printed.json"):
                archive.add(name, filter=lambda m: m.replace(uid=0, gid=0, uname="", gname="", deep=False))


if __name__ == "__main__":
    main()
