"""Changes that several processes make at once are all kept."""

import asyncio
import multiprocessing
import os
import time

from app.workbench import Workbench
from core.books.corrections import Corrections
from core.importers.sheets.formats import Choices
from core.runs.reviewing import ReportReview
from core.store import documents, remembered
from core.store.saved_profile import save_answers, with_saved_profile
from tests.support.clients import analyze
from tests.support.trader import journal_with_an_unknown_account

KEYS = ("employees", "members")


def slowly(*document, write=documents.write_body):
    time.sleep(0.3)  # long enough for the other process to read what is about to be replaced
    write(*document)


def change_everything(number, journal, run_id, environment, start):
    async def reopen():
        return (await (await workbench.history()).reopen(run_id)).analysis

    os.environ.update(environment)
    documents.write_body = slowly
    workbench = Workbench()
    analysis, mapping = asyncio.run(reopen()), Corrections(accounts={f"account{number}": "ignore"})
    start.wait(60)
    remembered.read_with_corrections([journal], workbench.folder, Choices(corrections=mapping))
    start.wait(60)
    save_answers(workbench.folder, analysis.record.client, {KEYS[number]: number + 1})
    start.wait(60)
    ReportReview(workbench.folder, analysis.record).write(f"paragraph {number}")


async def test_mappings_answers_and_paragraphs_are_all_kept(home, tmp_path):
    journal = journal_with_an_unknown_account(tmp_path / "journal.csv")
    run = await analyze(
        [journal], corrections=Corrections(accounts={"쿼카": "ignore"}), allow_unbalanced=True
    )
    context = multiprocessing.get_context("spawn")
    shared = (journal, run.run_id, dict(os.environ), context.Barrier(len(KEYS)))
    processes = [context.Process(target=change_everything, args=(n, *shared)) for n in range(len(KEYS))]
    for process in processes:
        process.start()
    for process in processes:
        await asyncio.to_thread(process.join)
    assert [process.exitcode for process in processes] == [0] * len(KEYS)

    corrections = remembered.client_corrections(run.folder, run.record.client.id)
    answers = with_saved_profile(run.record.client, run.folder)[0].profile
    assert set(corrections.accounts) == {"쿼카", "account0", "account1"}
    assert [getattr(answers, key) for key in KEYS] == [1, 2]
    assert sorted(added.text.en for added in run.papers().additions) == [f"paragraph {n}" for n in range(2)]
