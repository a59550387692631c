"""The ledger tests on the first months of a year."""

import pytest

from tests.support.clients import M, reviewed
from tests.support.maker import write_maker

PAYROLL = (
    "2025-01-25",  # a Saturday
    {"임금(제)": 42 * M, "임원급여(판)": 9 * M, "예수금": -6 * M, "보통예금": -45 * M},
    "",
    "",
)
RESEARCHER = ("2025-01-23", "경상연구개발비(판)", "보통예금", 4 * M, "", "연구원 급여")
RENT = ("2025-01-06", "지급임차료(판)", "보통예금", 7 * M, "예시빌딩", "")
ONE_OFF = ("2025-01-15", "지급수수료(판)", "보통예금", 30 * M, "예시컨설팅", "자문")


def audit_of(folder, *others, months):
    return reviewed(write_maker(folder, *others, months=months, closed=False))[1].ledger


def flagged(audit):
    return [int(flag.amount.value) for flag in audit.test("unusual_entries").flags]


@pytest.mark.parametrize("months", [1, 2])
def test_pay_and_rent_are_routine_from_the_first_month(tmp_path, months):
    assert flagged(audit_of(tmp_path, PAYROLL, RESEARCHER, RENT, ONE_OFF, months=months)) == [30 * M]


def test_pay_that_towers_over_the_usual_is_still_flagged(tmp_path):
    usual = [(f"2025-{m:02}-10", "잡급(판)", "보통예금", 3 * M + m * 1000, "", "") for m in range(1, 7)]
    by_chance, towering = (("2025-03-11", "잡급(판)", "보통예금", n * M, "", "") for n in (4, 40))
    assert flagged(audit_of(tmp_path, *usual, by_chance, months=6)) == []
    assert flagged(audit_of(tmp_path, *usual, towering, months=6)) == [40 * M]


def test_what_is_large_does_not_depend_on_the_months_loaded(tmp_path):
    assert {audit_of(tmp_path, months=months).large for months in (1, 6, 12)} == {2_400_000}


def test_two_months_cannot_show_that_no_debt_is_old(tmp_path):
    assert audit_of(tmp_path, months=2).test("ageing").status == "skipped"
    assert audit_of(tmp_path, months=7).test("ageing").status == "clear"


def test_balances_from_a_balance_sheet_are_no_journal_lines_and_no_movement(tmp_path):
    audit = audit_of(tmp_path, months=1)
    assert audit.line_count == 15
    assert audit.test("owner_movements").flags[0].signals == ("brought_forward",)
