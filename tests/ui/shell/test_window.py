"""The window, driven by clicks while the Qt-backed asyncio loop runs."""

import threading
from itertools import combinations

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QRawFont
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel, QMessageBox

from app.workbench import Workbench
from core.report.fonts import FONT_FAMILY
from tests.support.clients import write
from tests.support.desktop import drawn, report_text, statuses, until
from tests.support.fake_ollama import Stream
from tests.support.runs import tax_fails_at_first
from tests.support.small_client import DEBT_RATIO
from ui.widgets.canvas.layout import place_nodes

pytest_plugins = ["tests.support.small_client"]
ANALYSTS = [f"analyst_{area}" for area in ("profitability", "stability", "cash_flow", "tax")]


def drop(window, paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )


def test_load_analyze_report(ollama, desktop, books):
    release = threading.Event()
    ollama.answer_analysts(lambda call: release.wait(20) and tax_fails_at_first(call))

    async def scenario(window):
        assert not window.sidebar.analyze_button.isEnabled()
        drop(window, [books[0].parent])
        assert window.sidebar.file_list.count() == 4
        desktop.click(window.sidebar.analyze_button)

        await until(lambda: ollama.calls and "Why it matters" in report_text(window))
        assert DEBT_RATIO in await drawn(window)
        assert "Commentary is on its way" in report_text(window)
        assert [node for node, status in statuses(window).items() if status == "running"] == ANALYSTS
        assert {edge.edge[1] for edge in window.page("analysis").canvas.edges if edge.level == 2} == set(
            ANALYSTS
        )
        assert not window.page("analysis").report.export_button.isEnabled()
        shown = window.page("analysis").canvas.nodes["analyst_tax"].caption
        await until(lambda: window.page("analysis").canvas.nodes["analyst_tax"].caption != shown)

        release.set()
        await window.session.run.wait()
        assert (await drawn(window)).count("AI suggestion") == 10
        assert window.page("analysis").canvas.round_badge.text == "Round 2"
        assert [
            e.edge for e in window.page("analysis").canvas.edges if e.edge[0] == "gather" and e.level
        ] == [("gather", "analyst_tax")]
        assert (statuses(window)["report"], statuses(window)["error_report"]) == ("completed", "skipped")
        assert window.status.text().startswith("Finished in")

    desktop.drive(scenario)


@pytest.mark.parametrize("how", ["cancel", "close"])
def test_stopping_in_mid_run_leaves_nothing_behind(ollama, desktop, books, how):
    ollama.script = lambda call: Stream('{"meaning": "zebra', "stall")

    async def scenario(window):
        await window.session.backend.engine()
        before = desktop.alive()
        window.session.inputs.add_files(books)
        desktop.click(window.sidebar.analyze_button)
        await until(lambda: ollama.calls)
        assert desktop.alive() - before
        if how == "close":
            window.close()
        else:
            desktop.click(window.sidebar.cancel_button)
        await until(lambda: not window.session.run.is_busy)
        await until(lambda: not desktop.alive() - before)
        assert statuses(window)["analyst_tax"] == "cancelled"
        if how == "cancel":
            assert DEBT_RATIO in await drawn(window)
            assert "was cancelled" in await drawn(window)
        assert "zebra" not in report_text(window)
        assert window.sidebar.analyze_button.isEnabled()
        assert (await window.session.backend.engine()).store.run_status(
            window.session.analysis.run_id
        ) == "cancelled"

    desktop.drive(scenario)


@pytest.mark.parametrize("after_events", [1, 4, 7, 10, 14, 22, 30, 45, 60])
def test_cancel_at_any_point_leaves_nothing_behind(ollama, desktop, books, after_events):
    async def scenario(window):
        events = []

        def count(event):
            events.append(event)
            if len(events) == after_events:
                window.session.run.cancel()

        (await window.session.backend.engine()).hooks.register(count)
        before = desktop.alive()
        window.session.inputs.add_files(books)
        window.session.analyze()
        await window.session.run.wait()
        await until(lambda: not desktop.alive() - before)
        assert window.status.text() == "Cancelled"
        assert "running" not in statuses(window).values()

    desktop.drive(scenario)


def test_unbalanced_books_fail_on_the_canvas_and_can_be_analysed_anyway(desktop):
    async def scenario(window):
        desktop.click(window.page("analysis").report.welcome.sample_buttons["unbalanced"])
        desktop.click(window.sidebar.analyze_button)
        await window.session.run.wait()
        assert [statuses(window)[n] for n in ("validation", "signals", "error_report")] == [
            "failed",
            "skipped",
            "completed",
        ]
        assert "does not balance" in report_text(window)
        desktop.click(window.page("analysis").report.anyway_button)
        await window.session.run.wait()
        assert "AI commentary is off" in await drawn(window)
        assert not window.page("analysis").report.anyway_button.isVisible()
        window.session.inputs.open_sample("healthy")
        assert (report_text(window), set(statuses(window).values())) == ("", {"pending"})

    desktop.drive(scenario)


def test_language_and_theme_switch_at_once_and_are_remembered_with_the_layout(desktop):
    async def first(window):
        window.session.inputs.open_sample("healthy")
        window.session.analyze()
        await window.session.run.wait()
        light = window.page("analysis").canvas.backgroundBrush().color().lightness()
        window.menus.actions["language_ko"].trigger()
        window.menus.actions["theme_dark"].trigger()
        assert "종합 위험도: 낮음" in await drawn(window)
        assert window.page("analysis").canvas.backgroundBrush().color().lightness() < light / 2
        texts = [widget.text() for kind in (QLabel, QAbstractButton) for widget in window.findChildren(kind)]
        assert [text for text in texts if text.isascii() and any(map(str.isalpha, text))] == []
        window.resize(window.width(), 701)

    async def second(window):
        assert (window.sidebar.analyze_button.text(), window.height()) == ("분석", 701)
        assert window.menus.actions["theme_dark"].isChecked()

    desktop.drive(first)
    desktop.drive(second)


def test_it_follows_a_korean_system_and_brings_its_own_hangul(desktop, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ko_KR")

    async def scenario(window):
        font = QRawFont.fromFont(window.sidebar.analyze_button.font())
        assert (window.windowTitle(), font.familyName()) == ("주판", FONT_FAMILY)
        assert all(font.supportsCharacter(ord(character)) for character in "주판뷁₩")

    desktop.drive(scenario)


def test_the_model_is_loaded_while_files_are_picked_and_a_failure_is_left_to_the_run(ollama, desktop):
    async def scenario(window):
        await window.session.backend.engine()
        assert ollama.paths == []
        window.session.inputs.open_sample("healthy")
        await until(lambda: not window.session.is_busy)
        assert (ollama.paths.count("/api/generate"), ollama.calls) == (1, [])
        ollama.models[0]["remote_host"] = "https://cloud.invalid"
        window.session.inputs.open_sample("healthy")
        await until(lambda: not window.session.is_busy)
        assert (ollama.paths.count("/api/generate"), window.findChild(QMessageBox)) == (1, None)

    desktop.drive(scenario)


def test_zoom_and_fit(desktop):
    async def scenario(window):
        fitted = window.page("analysis").canvas.zoom
        window.menus.actions["zoom_in"].trigger()
        assert window.page("analysis").canvas.zoom > fitted
        window.menus.actions["zoom_fit"].trigger()
        visible = (
            window.page("analysis")
            .canvas.mapToScene(window.page("analysis").canvas.viewport().rect())
            .boundingRect()
        )
        boxes = [item.boundingRect() for item in window.page("analysis").canvas.nodes.values()]
        assert all(visible.contains(box) for box in boxes)
        placed = place_nodes(window.session.tasks).values()  # without the ring that marks a chosen node
        assert not [(a, b) for a, b in combinations(placed, 2) if a.intersects(b)]

    desktop.drive(scenario)


def test_export_through_the_dialog_and_a_failure_in_a_message(desktop, tmp_path):
    async def save_as(window, path):
        desktop.click(window.page("analysis").report.export_button)
        dialog = window.findChildren(QFileDialog)[-1]
        dialog.fileSelected.emit(str(path))
        dialog.close()
        await window.session.saving.wait()

    async def scenario(window):
        window.session.inputs.open_sample("healthy")
        window.session.analyze()
        await window.session.run.wait()
        await save_as(window, tmp_path / "report.pdf")
        assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
        await save_as(window, tmp_path / "report.pdf" / "inside.pdf")
        assert "could not be saved" in window.findChild(QMessageBox).text()

    desktop.drive(scenario)


def test_the_first_run_panel_shows_progress_cancels_and_then_succeeds(ollama, desktop):
    Workbench().change_settings(model=None)
    ollama.pull_stalls = True

    async def scenario(window):
        panel = window.model_setup
        assert window.page("analysis").report.welcome.first_run.isVisible()
        desktop.click(window.sidebar.model_button)
        desktop.click(panel.start_button)
        await until(lambda: panel.progress.value() == 500)
        assert "3,000 / 6,000 MB" in panel.status.text()
        desktop.click(panel.cancel_button)
        await panel.job.wait()
        assert (panel.status.text().startswith("Cancelled"), window.session.backend.settings.model) == (
            True,
            None,
        )
        ollama.pull_stalls = False
        desktop.click(panel.start_button)
        await panel.job.wait()
        assert "qwen3:4b-instruct" in window.sidebar.model_status.text()
        assert not window.page("analysis").report.welcome.first_run.isVisible()

    desktop.drive(scenario)


def test_files_chosen_in_the_dialog_replace_a_samples(desktop, tmp_path):
    books = write(tmp_path, "과목,2025\n매출액,5")

    async def scenario(window):
        window.session.inputs.open_sample("healthy")
        desktop.click(window.sidebar.open_button)
        dialog = window.findChild(QFileDialog)
        dialog.selectFile(str(books))
        dialog.accept()
        assert window.session.inputs.files == [books]

    desktop.drive(scenario)
