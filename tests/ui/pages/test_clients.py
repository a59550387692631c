"""The Clients page, driven as the consultant would."""

from multiprocessing import resource_tracker

import pytest
from PySide6.QtCore import Qt

from tests.support.desktop import until
from tests.support.fake_ollama import Stream, sensible
from tests.support.office import work_in_this_process, write_office
from ui.pages.clients.model import SHOWN

PATIENCE = 120  # seconds, for workers that must first import the engine


@pytest.fixture
def root(tmp_path):
    resource_tracker.ensure_running()  # Python's own helper process, which would count as left behind
    root = write_office(tmp_path / "clients")
    (root / "0 <b>empty").mkdir()
    return root


def column(page, name):
    model = page.table.model()
    return [model.index(line, SHOWN.index(name)).data() for line in range(model.rowCount())]


async def opened(window, root=None):
    page = window.show_page("clients")
    if root:
        page.choose(root)
    await page.listing.wait()
    return page


def test_run_sort_search_and_open_a_client(desktop, root, monkeypatch):
    work_in_this_process(monkeypatch)

    async def first_launch(window):
        page = await opened(window, root)
        assert column(page, "status") == ["Waiting"] * 3
        desktop.click(page.buttons["run"])
        await until(lambda: "At work…" in column(page, "status"), PATIENCE)
        assert "Rules" in page.state.text()
        await page.job.wait()
        assert page.state.text() == "Clients: 3. Analyzed 2, unchanged 0, failed 1."
        assert column(page, "folder") == ["2 strained", "1 sound", "0 <b>empty"]
        assert column(page, "risk") == ["High", "Low", "–"]

        for order, folders in (
            (Qt.SortOrder.AscendingOrder, ["2 strained", "1 sound", "0 <b>empty"]),
            (Qt.SortOrder.DescendingOrder, ["1 sound", "2 strained", "0 <b>empty"]),
        ):
            page.table.sortByColumn(SHOWN.index("expected_tax"), order)
            assert column(page, "folder") == folders
        assert column(page, "add_backs")[::2] == ["Not checked", "–"]
        page.table.selectRow(2)
        assert "holds no books" in page.details.toPlainText()
        assert not page.buttons["open_run"].isEnabled()

    async def next_launch(window):
        page = await opened(window)
        assert column(page, "risk") == ["High", "Low", "–"]
        page.search.setText("나루")
        assert column(page, "folder") == ["2 strained"]
        page.table.selectRow(0)
        desktop.press(page.table, "Return")
        await window.session.run.wait()
        assert (window.navigation.current, window.session.analysis.record.client.name) == (
            "analysis",
            "나루기계",
        )

    desktop.drive(first_launch)
    desktop.drive(next_launch)


def test_stop_keeps_the_rules_and_the_next_run_adds_commentary(desktop, root, ollama, monkeypatch):
    ollama.script = lambda call: Stream("{", "stall")

    async def scenario(window):
        page = await opened(window, root)
        desktop.click(page.buttons["run"])
        await until(lambda: ollama.calls, PATIENCE)
        assert page.state.text().startswith("With the model 0/2")
        desktop.click(page.buttons["stop"])
        await page.job.wait()
        assert page.state.text().startswith("Stopped")
        assert column(page, "status") == ["Rules done", "Rules done", "Failed"]

        ollama.script = sensible
        work_in_this_process(monkeypatch)
        desktop.click(page.buttons["run"])
        await page.job.wait()
        assert column(page, "status") == ["Done with the model", "Done with the model", "Failed"]

    desktop.drive(scenario)


def test_a_folder_without_clients_is_refused_and_the_choice_stays(desktop, root):
    async def scenario(window):
        page = await opened(window, root)
        page.choose(root / "1 sound")
        await page.listing.wait()
        assert "has no subfolders" in desktop.answer(window, "OK")
        assert (page.request.root, len(column(page, "folder"))) == (root, 3)

    desktop.drive(scenario)
