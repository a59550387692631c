"""The Rounds page."""

import threading

from app.workbench import Workbench
from tests.support.desktop import analysed, row_of, statuses, until
from tests.support.runs import one_more_each_round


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
        await until(lambda: "the books have no more to say" in page.outcome.text())
        window.session.change_settings(model="absent")
        await analysed(window, books)
        await until(lambda: "Ollama is not installed" in page.outcome.text())

    desktop.drive(scenario)
