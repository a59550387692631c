"""A data folder that the first version wrote: store format 1, with three runs and what each printed.

Its checkpoints name the state's types by module and field, so a change to one needs a migration.
"""

import json
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import BaseModel

from app.workbench import Workbench
from core.agents.request import RunRequest
from core.report.export import FORMATS, export
from core.report.markdown import to_markdown
from core.store.database import STORE_FORMAT
from core.store.exports import Exports
from tests.core.store.test_deleting import leftovers
from tests.support.desktop import drawn, until
from ui.shell.page_list import PAGES


@pytest.fixture
def printed(home):
    with tarfile.open(Path(__file__).parents[2] / "data" / "data_folder_format_1.tar.xz") as archive:
        archive.extractall(home, filter="data")
    return json.loads((home / "results.json").read_text("utf-8"))


def as_far_as(old, new):
    """`new`, without the keys that were added since."""
    if isinstance(old, dict):
        return {key: as_far_as(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


async def test_every_run_is_listed_and_opens_with_its_figures_and_commentary(printed, home, tmp_path):
    history = await Workbench().history()
    listed = [(run.status, run.outcome.risk, run.outcome.confidence) for run in await history.listed()]
    assert listed == [("error", None, None), ("complete", "low", None), ("complete", "high", 1)]
    for then in printed:
        del then["model"]  # format 1 did not keep the count of calls and tokens
        analysis = (await history.reopen(then["run_id"])).analysis
        del then["report_markdown"]  # drawn anew, so that it can be reviewed and signed
        now = analysis.to_json()
        assert as_far_as(then, now) == then
        assert all(finding["message"] in now["report_markdown"] for finding in then["findings"])
        for value in analysis.state.values():
            if isinstance(value, BaseModel):  # LangGraph skips validation where it fails
                assert type(value).model_validate(value.model_dump()) == value
        assert all(then["company"] in to_markdown(analysis.document(language)) for language in ("en", "ko"))
    for suffix in FORMATS:
        export(
            (await history.reopen(printed[0]["run_id"])).analysis.document(),
            tmp_path / f"a{suffix}",
            Exports(Workbench().folder),
        )
    with closing(sqlite3.connect(home / "store.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (STORE_FORMAT,)


async def test_its_runs_can_be_scored_again_and_its_clients_deleted(printed, home):
    workbench = Workbench()
    rescored = await workbench.analyze(RunRequest(mode="rescore", stored_run=printed[0]["run_id"]))
    assert (rescored.status, rescored.state["score"].confidence) == ("complete", 1)
    for then in printed:
        await (await workbench.history()).delete_client(then["client_id"])
    assert leftovers(home) == ["results.json", "settings.toml"]


def test_every_page_of_the_window_shows_it(printed, desktop):
    async def scenario(window):
        problems = []
        window.session.requested.connect(problems.append)
        window.session.open_run(printed[0]["run_id"])
        await window.session.run.wait()
        assert "579.5%" in await drawn(window)
        for page in PAGES:
            window.show_page(page.name)
        assert window.page("rounds").heat_map.item(1, 1).text() == "100"
        table = window.show_page("history").table
        await until(lambda: table.topLevelItemCount() == 3)
        assert problems == []

    desktop.drive(scenario)
