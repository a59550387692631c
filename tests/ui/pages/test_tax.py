"""The Tax page, in the real window."""

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest

from core.books.profile import Profile, read_profile
from tests.support.clients import M, write
from tests.support.desktop import until
from tests.support.ledgers import opening, write_journal
from tests.support.tax import trading
from ui.pages.tax.fields import field_of
from ui.pages.tax.form import KEYS

STATEMENTS = "과목,2025-01-01 ~ 2025-12-31\n매출액,5000000000\n접대비,60000000\n법인세차감전순이익,1000000000"


async def opened(window, files):
    window.session.inputs.add_files(files)
    window.session.analyze(rules_only=True)
    await window.session.run.wait()
    page = window.show_page("tax")
    await page.measuring.wait()
    return page


def client_files(folder, profile='name = "가람"\nindustry = "C"\nsmall_family_company = false'):
    return [write(folder, STATEMENTS), write(folder, profile, "company.toml")]


def shown(page, key):
    return int(page.bridge.rows[key].text(1).replace(",", ""))


def choose(page, key, value):
    box = page.form.reveal(key).input
    box.setCurrentIndex(box.findData(value))


def test_an_answer_changes_the_bridge_at_once_and_reaches_the_next_run_once_saved(desktop, tmp_path):
    async def scenario(window):
        assert window.show_page("tax").currentIndex() == 0
        files = client_files(tmp_path)
        written = files[1].read_bytes()
        page = await opened(window, files)
        assert {"sme", "region", "small_enterprise"} <= set(page.form.asked)
        assert not page.save_button.isEnabled()
        place = page.form.asked.index("sme")
        for key, value in (("sme", True), ("region", "other"), ("small_enterprise", True)):
            choose(page, key, value)
        assert shown(page, "sme_reduction") == -171_710_000 * 3 // 10
        assert page.bridge.rows["tax_after_reliefs"].text(2) == "-51,513,000"
        await page.measuring.wait()
        assert page.form.asked.index("sme") == place

        desktop.click(page.save_button)
        desktop.click(page.again_button)
        await window.session.run.wait()
        assert window.session.analysis.to_json()["tax_bridge"]["reliefs"] == 51_513_000
        assert files[1].read_bytes() == written

    desktop.drive(scenario)


def test_an_amount_that_cannot_be_read_is_not_used_and_discard_undoes_all(desktop, tmp_path):
    async def scenario(window):
        page = await opened(window, client_files(tmp_path))
        card = page.form.reveal("expected_profit")
        QTest.keyClicks(card.input, "200,000,000")
        assert shown(page, "tax_base") == 209 * M
        QTest.keyClicks(card.input, "x")
        assert (shown(page, "tax_base"), card.problem.isVisible(), page.save_button.isEnabled()) == (
            1009 * M,
            True,
            False,
        )
        desktop.click(page.discard_button)
        assert (page.form.cards["expected_profit"].input.text(), page.what_if.changes) == ("", {})

    desktop.drive(scenario)


def test_own_lines_ticks_and_workings(desktop, tmp_path):
    async def scenario(window):
        page = await opened(window, client_files(tmp_path))
        dialog = page.form.reveal("adjustments").edit_rows()
        name, amount, disposition = (editor.widget for editor in dialog.editors[0])
        name.setText("<b>미수이자</b>")
        dialog.apply()
        assert "Amount" in dialog.problem.text()
        amount.setText("-4,000,000")
        disposition.setCurrentText("유보")
        dialog.apply()
        assert shown(page, "tax_base") == 1005 * M
        page.bridge.setCurrentItem(page.bridge.rows["own_lines_1"])
        assert all(text in page.working.toPlainText() for text in ("<b>미수이자</b>", "△유보"))

        page.bridge.rows["own_lines_1"].setCheckState(0, Qt.CheckState.Unchecked)
        await until(lambda: shown(page, "tax_base") == 1009 * M)
        window.session.change_settings(language="ko")
        assert page.bridge.rows["tax_base"].text(0) == "과세표준"
        assert page.bridge.rows["own_lines_1"].checkState(0) == Qt.CheckState.Unchecked
        for key, row in page.bridge.rows.items():
            page.bridge.setCurrentItem(row)
            assert page.working.toPlainText().strip(), key

    desktop.drive(scenario)


def test_a_journal_without_a_name_keeps_its_profile_in_a_file_and_opens_its_entries(desktop, tmp_path):
    async def scenario(window):
        vouchers = [
            opening("2025-01-01", 보통예금=900 * M),
            ("2025-04-01", "수선비", "보통예금", 9 * M),
            *trading(),
        ]
        page = await opened(window, [write_journal(tmp_path / "journal.csv", vouchers)])
        page.bridge.setCurrentItem(page.bridge.rows["repairs_1"])
        page.working.anchorClicked.emit(QUrl("lines:0"))
        await until(lambda: page.entries and page.lines.model.rowCount() == 1)
        page.entries.close()

        choose(page, "legal_form", "개인")
        assert "tax_base" not in page.bridge.rows
        page.export(tmp_path / "company.toml")
        assert read_profile((tmp_path / "company.toml").read_bytes(), "")[0].legal_form == "개인"
        desktop.click(page.again_button)
        await window.session.run.wait()
        assert window.session.analysis.to_json()["tax_bridge"] is None

    desktop.drive(scenario)


def test_every_key_has_an_editor_and_the_page_fits_a_small_screen(desktop, tmp_path):
    async def scenario(window):
        page = await opened(window, client_files(tmp_path))
        for key in KEYS:
            card = page.form.reveal(key)
            if field_of(Profile, key).row:
                card.edit_rows().apply()
                assert getattr(page.what_if.profile, key) == ()
        assert page.minimumSizeHint().width() < 1366
        assert page.minimumSizeHint().height() < 600

    desktop.drive(scenario)


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("share_earnings", "3,000; -2,400, 12", (3000, -2400, 12)),
        ("related_party_accounts", "가지급금, 대여금", ("가지급금", "대여금")),
    ],
)
def test_a_typed_list(key, typed, value):
    assert getattr(Profile().changed({key: field_of(Profile, key).typed(typed)}), key) == value
