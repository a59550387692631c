"""The Library page, in the real window."""

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from core.library.laws import repository_paths
from core.library.update import SOURCE_VARIABLE
from core.report.document import Citation
from tests.support.clients import write
from tests.support.desktop import until
from tests.support.library import DECREE, Repository, add, library, statute, write_statutes
from ui.requests import ShowArticle


@pytest.fixture
def repository(monkeypatch):
    files = {path.removeprefix("kr/"): statute(law, DECREE) for law, path in repository_paths().items()}
    with Repository(files | {"법인세법/법률.md": statute()}) as served:
        monkeypatch.setenv(SOURCE_VARIABLE, served.url)
        yield served


def shown(page):
    return page.reader.view.toPlainText()


def test_a_citation_offers_to_get_its_text_and_then_opens(desktop, repository):
    async def scenario(window):
        page = window.page("library")
        window.session.show(ShowArticle(Citation(law="법인세법", article="제25조", paragraph=4)))
        assert "Corporate Tax Act art. 25(4)" in shown(page)
        assert repository.asked == []
        desktop.click(page.reader.get_button)
        assert page.progress.isVisible()
        await page.changing.wait()
        assert "0.3퍼센트" in shown(page)
        assert not page.reader.get_button.isVisible()
        desktop.click(page.reader.copy_button)
        assert (
            QGuiApplication.clipboard().text().startswith("Corporate Tax Act art. 25(4)\n④ 기업업무추진비가")
        )

    desktop.drive(scenario)


def test_cancelling_an_update_leaves_the_library_as_it_was(desktop, repository):
    repository.files["상법/법률.md"] = "stall"

    async def scenario(window):
        page = window.show_page("library")
        desktop.click(page.update_button)
        await until(lambda: "상법/법률.md" in repository.asked)
        assert "Commercial Act" in page.progress.step.text()
        assert 0 < page.progress.bar.value() < page.progress.bar.maximum()
        desktop.click(page.progress.cancel_button)
        await page.changing.wait()
        repository.closing.set()
        assert (library().entries(), page.update_button.isEnabled()) == ([], True)

    desktop.drive(scenario)


def test_search_follow_a_reference_and_go_back(desktop, tmp_path):
    add(write_statutes(tmp_path / "law"))

    async def scenario(window):
        page = window.show_page("library")
        page.finder.question.setText("접대비 한도")
        await until(lambda: page.reader.reading)
        assert page.reader.reading.provision.article == "제25조"
        assert "Implemented by" in shown(page)
        link = page.reader.view.document().find("Enforcement Decree art. 42").charFormat().anchorHref()
        page.reader.view.anchorClicked.emit(QUrl(link))
        assert page.reader.reading.provision.key == ("법인세법 시행령", "제42조")
        desktop.click(page.reader.back_button)
        window.session.change_settings(language="ko")
        assert "위임받은 하위 규정" in shown(page)
        assert page.finder.found.item(0).text().startswith("법인세법 제25조")

    desktop.drive(scenario)


def test_a_document_is_added_shown_as_plain_text_and_removed(desktop, tmp_path):
    markup = '<a href="to:9">link</a><img src="x"> & <b>굵게</b>'

    async def scenario(window):
        page = window.show_page("library")
        page.add_files([write(tmp_path, markup, "memo.txt")])
        await page.changing.wait()
        page.finder.texts.setCurrentRow(0)
        desktop.click(page.finder.contents_button)
        assert markup in shown(page)
        desktop.click(page.finder.all_button)
        desktop.click(page.finder.remove_button)
        desktop.click(next(b for b in window.findChild(QMessageBox).buttons() if b.text() == "Remove"))
        await until(lambda: page.finder.texts.count() == 0)
        assert "굵게" not in shown(page)

    desktop.drive(scenario)
