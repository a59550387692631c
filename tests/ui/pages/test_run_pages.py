"""Rounds, the node inspector, History and the settings, in the window."""

import shutil
import sqlite3
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

from app.workbench import Workbench
from core.agents.node import Retry
from core.agents.nodes.rules import DataAgent
from core.base.text import verbatim
from core.model.calls import Call
from tests.support.desktop import analysed, drawn, report_text, statuses, until
from tests.support.fake_ollama import Stream, sensible
from tests.support.runs import one_more_each_round, skill, tax_fails_at_first
from tests.support.small_client import CALLS, DEBT_RATIO, NAME, write_books
from ui.requests import ShowNode
from ui.shell.settings_dialog import SettingsDialog

pytest_plugins = ["tests.support.small_client"]


def row_of(page, area):
    row = [*page.heat_map.areas, None].index(area)
    return [page.heat_map.item(row, column).text() for column in range(page.heat_map.columnCount())]


def click_cell(desktop, page, area, number):
    item = page.heat_map.item([*page.heat_map.areas, None].index(area), number - 1)
    desktop.click_at(page.heat_map.viewport(), page.heat_map.visualItemRect(item).center())


def test_the_rounds_fill_in_live_and_each_cell_tells_its_story(ollama, desktop, books):
    release, script = threading.Event(), one_more_each_round()
    ollama.answer_analysts(lambda call: ("Use no" not in call.user or release.wait(20)) and script(call))
    Workbench().change_settings(threshold=100)

    async def scenario(window):
        page = window.show_page("rounds")
        window.session.inputs.add_files(books)
        window.session.analyze()
        await until(lambda: row_of(page, "tax")[:2] == ["▼ 0 weak", "…"])
        assert page.outcome.text() == "Round 2 is running…"
        release.set()
        await until(lambda: "improved nothing" in page.outcome.text())
        await window.session.run.wait()
        assert row_of(page, "tax") == ["▼ 0 weak", "▼ 40 weak", "80", "80", ""]
        assert row_of(page, None) == ["75%", "85%", "95%", "95%", ""]
        assert page.heat_map.verticalHeaderItem(len(page.heat_map.areas)).text().endswith("needs 100%")
        assert (row_of(page, "stability")[0], page.health.labels[1].text()) == ("100", "■  At risk")

        click_cell(desktop, page, "tax", 2)
        story = page.details.toPlainText()
        for words in (
            "0 → 40",
            "Sales have fallen",
            "the books do not",
            "Gather fetched",
            "912 won",
            "✓ Accepted",
        ):
            assert words in story
        assert (page.canvas.round_badge.text, page.replayed.tasks["report"].status) == ("Round 2", "pending")
        click_cell(desktop, page, None, 1)
        assert "Another round follows, for: Tax." in page.details.toPlainText()
        assert (page.canvas.round_badge.text, page.replayed.repeated) == ("Round 1", set())
        desktop.click(page.latest_button)
        assert (page.title.text(), page.replayed.statuses()) == ("Tax · Round 4", statuses(window))

        desktop.click(page.skill_button)
        skills = window.page("skills")
        assert (skills.isVisible(), skills.sheet.title.text()) == (True, "tax-en")
        assert skills.side.preview.examples.currentText().startswith("Expected corporate tax")

    desktop.drive(scenario)


def test_the_rounds_page_says_why_there_are_none(desktop, books):
    async def scenario(window):
        page = window.show_page("rounds")
        await analysed(window, books)
        await until(lambda: "Rounds need AI commentary" in page.outcome.text())
        window.session.change_settings(model="absent")
        await analysed(window, books)
        await until(lambda: "Ollama is not installed" in page.outcome.text())

    desktop.drive(scenario)


def test_the_inspector_streams_unverified_text(ollama, desktop, books):
    ollama.script = lambda call: Stream('{"meaning": "<i>zebra', "stall")

    async def scenario(window):
        window.session.inputs.add_files(books)
        window.session.analyze()
        await until(lambda: ollama.calls)
        desktop.click_node(window.page("analysis").canvas, "analyst_profitability")
        reader = window.page("analysis").inspector.readers["text"]
        await until(lambda: 'Unverified  {"meaning": "<i>zebra' in reader.toPlainText())
        assert all(words in reader.toPlainText() for words in ("being written", "waiting its turn"))
        desktop.click(window.page("analysis").inspector.back_button)
        assert (window.page("analysis").report.isVisible(), "zebra" in report_text(window)) == (True, False)

    desktop.drive(scenario)


def test_the_inspector_shows_tries_errors_tokens_and_what_ran_in_parallel(
    ollama, desktop, books, monkeypatch
):
    monkeypatch.setattr(Retry, "wait_after", lambda *_: 0)
    refusals = [500]
    ollama.answer_analysts(lambda call: call.finding == "entertainment" and refusals and refusals.pop())

    async def scenario(window):
        await analysed(window, books)
        desktop.click_node(window.page("analysis").canvas, "analyst_tax")
        inspector = window.page("analysis").inspector
        shown = inspector.readers["overview"].toPlainText()
        claim = window.session.analysis.record.accepted["entertainment"]
        for words in ("2, in 1 turn", "6, of which 2 from the cache", "300 in, 30 out", "tax-en:2"):
            assert words in shown
        assert all(words in shown for words in ("refused the request", "Input · Findings", claim.meaning))
        inspector.tabs.setCurrentWidget(inspector.readers["prompts"])
        for call in window.session.tasks.trace.calls:
            is_shown = call.prompt.assembled_hash in inspector.readers["prompts"].toPlainText()
            assert is_shown == (call.node == "analyst_tax")

        inspector.tabs.setCurrentWidget(inspector.timeline)
        bars = {entry.node: bar for entry, bar in inspector.timeline.bars() if not isinstance(entry, Call)}
        assert bars["analyst_tax"].left() < bars["analyst_stability"].right() < bars["scoring"].left()
        desktop.click_at(inspector.timeline, bars["data"].center().toPoint())
        inspector.tabs.setCurrentIndex(0)
        assert "손익계산서.csv" in inspector.readers["overview"].toPlainText()

    desktop.drive(scenario)


def test_a_reading_thread_shows_its_progress_and_stops_on_cancel(desktop, books, monkeypatch):
    def read_for_ever(self, state):
        while not threading.Event().wait(0.01):
            self.services.progress("data", 0.4, verbatim("Reading the journal"))

    monkeypatch.setattr(DataAgent, "work", read_for_ever)

    async def scenario(window):
        window.session.inputs.add_files(books)
        window.session.analyze()
        await until(lambda: window.status.text().endswith("Reading the journal 40%"))
        assert window.page("analysis").canvas.nodes["data"].caption.endswith("40%")
        desktop.click(window.sidebar.cancel_button)
        await until(lambda: window.status.text() == "Cancelled")

    desktop.drive(scenario)


async def history_page(desktop, window, rows, *chosen):
    page = window.show_page("history")
    await until(lambda: page.table.topLevelItemCount() == rows and not page.listing.is_busy)
    page.table.clearSelection()
    for row in chosen:
        at = page.table.visualItemRect(page.table.topLevelItem(row)).topLeft()
        desktop.click_at(page.table.viewport(), at + QPoint(9, 9), Qt.KeyboardModifier.ControlModifier)
    return page


def test_reopen_judge_again_compare_and_delete(ollama, desktop, books, tmp_path):
    ollama.answer_analysts(tax_fails_at_first)
    seen = {}

    async def first(window):
        window.session.inputs.add_files(books)
        window.sidebar.note.setPlainText("Loan due.")
        window.session.inputs.choices["year"] = 2025
        window.session.analyze()
        await window.session.run.wait()
        seen.update(report=await drawn(window), statuses=statuses(window))
        window.session.inputs.set_files([])
        await analysed(window, write_books(tmp_path / "other", "<b>다른상사"))

    async def later(window):
        page = await history_page(desktop, window, 2, 1)
        desktop.click(page.buttons["open"])
        await window.session.run.wait()
        assert {"report": await drawn(window), "statuses": statuses(window)} == seen
        assert (window.session.inputs.note, window.session.inputs.choices) == ("Loan due.", {"year": 2025})
        assert row_of(window.show_page("rounds"), "tax")[:2] == ["▼ 0 weak", "100"]

        for rows, action in ((2, "rescore"), (3, "reevaluate")):
            await history_page(desktop, window, rows, rows - 1)
            desktop.click(page.buttons[action])
            await window.session.run.wait()
            assert window.session.analysis.record.request.mode == action
            assert window.page("analysis").comparison.isVisible()

        await history_page(desktop, window, 4, 2, 3)
        desktop.click(page.buttons["compare"])
        await page.work.wait()
        assert f"{NAME}\n<b>다른상사" in page.comparison.toPlainText()
        page.clients.setCurrentItem(page.clients.findItems(NAME, Qt.MatchFlag.MatchStartsWith)[0])
        desktop.click(page.buttons["delete_client"])
        assert "3 stored run" in desktop.answer(window, "Delete")
        await page.work.wait()
        assert (window.session.analysis, window.session.inputs.note, page.table.topLevelItemCount()) == (
            None,
            "",
            1,
        )

    desktop.drive(first)
    shutil.rmtree(books[0].parent)
    desktop.drive(later)


@pytest.mark.parametrize("how", ["cancel", "crash"])
def test_resume_from_the_banner(ollama, desktop, books, home, how):
    ollama.script = lambda call: Stream("{", "stall") if len(ollama.calls) == 6 else sensible(call)

    async def stop(window):
        window.session.inputs.add_files(books)
        window.session.analyze()
        await until(lambda: len(ollama.calls) == 6)
        desktop.click(window.sidebar.cancel_button)
        if how == "cancel":
            await resume(window)

    async def resume(window):
        banner = window.page("analysis").banner
        await until(banner.resume_button.isVisible)
        original = books[0].read_bytes()
        books[0].write_bytes(original + b"\n")
        desktop.click(banner.resume_button)
        await window.session.run.wait()
        assert "재무상태표.csv" in desktop.answer(window, "OK")
        assert DEBT_RATIO in report_text(window)
        books[0].write_bytes(original)
        desktop.click(banner.resume_button)
        await window.session.run.wait()
        assert (window.session.analysis.status, len(ollama.calls), banner.isVisible()) == (
            "complete",
            CALLS + 1,
            False,
        )

    desktop.drive(stop)
    if how == "crash":
        with closing(sqlite3.connect(home / "store.db")) as db, db:
            db.execute("UPDATE runs SET status = 'running'")
        desktop.drive(resume)


async def settings_dialog(window):
    window.menus.actions["settings"].trigger()
    await until(lambda: (dialog := window.findChild(SettingsDialog)) and dialog.isVisible())
    dialog = window.findChild(SettingsDialog)
    await dialog.listing.wait()
    return dialog


def test_the_settings_are_checked_saved_and_used(ollama, desktop, books, tmp_path):
    ollama.models.append({"name": "judge", "digest": "two", "size": 1})
    skill(tmp_path / "extra", "shared", "SHARED")

    async def scenario(window):
        await analysed(window, books)
        dialog = await settings_dialog(window)
        inputs = dialog.inputs
        assert "is not this computer" not in dialog.host_warning.message.text()
        dialog.host.setText("gpu-pc")
        assert "http://gpu-pc:11434 is not this computer" in dialog.host_warning.message.text()
        dialog.host.setText("gpu-pc:port")
        desktop.click(dialog.save_button)
        assert "not a valid Ollama address" in dialog.host_warning.message.text()
        dialog.host.clear()
        inputs["skill_paths"].setPlainText("extra")
        desktop.click(dialog.save_button)
        assert "not the whole path" in dialog.problem.text()

        inputs["skill_paths"].setPlainText(f' "{tmp_path / "extra"}"\n\n')
        inputs["evaluator"].setCurrentIndex(inputs["evaluator"].findText("judge"))
        inputs["threshold"].setValue(85)
        inputs["language"].setCurrentIndex(1)
        Workbench().change_settings(max_rounds=3)  # another process, meanwhile
        desktop.click(dialog.save_button)
        saved = Workbench().settings
        assert (saved.role_models, saved.threshold, saved.max_rounds) == ({"evaluator": "judge"}, 0.85, 3)
        assert window.menus.actions["language_ko"].isChecked()
        await until(lambda: set(window.session.stale) == {"analyst_tax", "evaluator_usefulness"})

        ollama.calls.clear()
        desktop.click(window.page("analysis").banner.again_button)
        await window.session.run.wait()
        assert {(call.kind == "usefulness", call.body["model"]) for call in ollama.calls} == {
            (True, "judge"),
            (False, "scripted:latest"),
        }

    desktop.drive(scenario)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_each_page_fits_a_small_screen_in_its_language(ollama, desktop, books, language):
    ollama.answer_analysts(tax_fails_at_first)
    Workbench().change_settings(language=language)

    async def scenario(window):
        await analysed(window, books)
        window.session.show(ShowNode("analyst_tax"))
        pages = [await settings_dialog(window)]
        assert pages[0].height() <= 690
        for name in ("analysis", "rounds", "skills", "history"):
            pages.append(window.show_page(name))
            assert window.minimumSizeHint().width() <= 1366
            assert window.minimumSizeHint().height() <= 690
        texts = [
            w.text() for page in pages for kind in (QLabel, QAbstractButton) for w in page.findChildren(kind)
        ]
        in_korean = [text for text in texts if any("가" <= letter <= "힣" for letter in text)]
        in_english = [text for text in texts if text.isascii() and " " in text]
        assert (in_korean if language == "en" else in_english) == []

    desktop.drive(scenario)
