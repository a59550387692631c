"""The checks beside the bridge, and the deadlines."""

from datetime import date

import pytest

from core.rules.tax.deadlines import working_day
from core.rules.tax.outlook import upcoming
from tests.support.clients import M
from tests.support.tax import PROFIT, SME, tax_of


@pytest.mark.parametrize(
    ("revenue", "profile", "required"),
    [
        (11_000, "", True),
        (9000, "employees = 40", False),
        (9000, "", None),
        (9000, "listed = true", True),
        (9000, 'employees = 4\nlegal_form = "유한회사"', False),
    ],
)
def test_external_audit(tmp_path, revenue, profile, required):
    tax = tax_of(tmp_path, {"자산총계": 13_000, "부채총계": 6000, "매출액": revenue}, profile)
    assert tax.results["external_audit"].required is required
    assert (("auditor", "2026-02-19") in tax.calendar) == bool(required)  # 14 February, then 설


@pytest.mark.parametrize(("converted", "required"), [("2023-01-01", True), ("2022-12-31", False)])
def test_a_converted_company_is_confirmed_at_the_normal_rates(tmp_path, converted, required):
    tax = tax_of(tmp_path, {"매출액": 900, PROFIT: 100}, f"{SME}converted = {converted}")
    assert (("filing_confirmation" in tax.findings), tax.line("tax")) == (required, 9 * M)


@pytest.mark.parametrize(
    ("error", "reporting", "days"),
    [
        ("due = 2025-03-31, corrected = 2025-04-30", 100_000, 30),
        ("due = 2025-03-31, corrected = 2025-05-01", 250_000, 31),
        ("due = 2026-03-31, corrected = 2026-07-01", 500_000, 91),
        (
            "due = 2025-03-31, corrected = 2025-04-30, kind = 'not_filed', revenue = 9_000_000_000",
            3_150_000,
            30,
        ),
        ("due = 2013-03-31, corrected = 2025-03-31, kind = 'fraud'", 4 * M, 4383),
    ],
)
def test_past_errors(tmp_path, error, reporting, days):
    found = tax_of(tmp_path, {PROFIT: 1}, f"past_errors = [{{ shortfall = 10_000_000, {error} }}]")[
        "past_errors"
    ]
    assert (found["reporting"], found["late_payment"]) == (reporting, 2200 * days)


def test_goodwill_property_and_the_premium_in_a_share_value(tmp_path):
    def valued(land, year=2025, more=""):
        rows = {"비유동자산": land, "토지": land, "자산총계": 1000, "자본총계": 500, "매출액": 9}
        profile = f"sme = false\nshares = 10_000\nshare_earnings = {[200 * M] * 3}\n{more}"
        return tax_of(tmp_path, rows, profile, year)["share_value"]

    by_assets = (500 * M + 189_540_000) // 10_000
    assert valued(100)["per_share"] == (3 * 200_000 + 2 * by_assets) // 5
    assert valued(500)["per_share"] == (2 * 200_000 + 3 * by_assets) // 5
    assert (valued(800)["assets_only"], valued(800)["with_premium"]) == (50_000, 60_000)
    assert valued(800, 2026)["per_share"] == (2 * 200_000 + 3 * 50_000) // 5
    assert valued(100, more="founded = 2024-01-01")["assets_only"] == 50_000


def test_deemed_rent_and_a_dividend_over_the_limit(tmp_path):
    profile = "vat_base = 100_000_000\nrental_deposits = 1_000_000_000\ndividend = 101_000_000"
    tax = tax_of(tmp_path, {"자본금": 100, "자본총계": 210, "매출액": 70}, profile, 2024)
    assert (tax["vat"]["deemed_rent"], tax["vat"]["if_not_issued"]) == (35 * M, 100_000)
    assert tax.findings["dividend_limits"].amount == 1 * M


def test_size_alone_can_call_for_an_audit(tmp_path):
    assert "external_audit" in tax_of(tmp_path, {"자산총계": 50_000}).findings


def test_deadlines_carry_their_amounts_and_move_off_holidays(tmp_path):
    tax = tax_of(tmp_path, {"매출액": 900, PROFIT: 300.000_123}, SME + "prepaid_tax = 21_000_000", 2024)
    due = {key: (d.day.isoformat(), d.amount and int(d.amount.value)) for key, d in tax.deadlines.items()}
    assert due == {
        "vat_final": ("2025-01-31", None),
        "corporate_tax": ("2025-03-31", 16_000_020),
        "local_tax": ("2025-04-30", 3_700_000),
        "next_interim_payment": ("2025-09-01", 18_500_010),
    }
    assert "₩6,000,020 of it may be paid by 2025-06-02" in tax.deadlines["corporate_tax"].note.en
    assert [d.key for d in upcoming(tax.deadlines.values(), date(2025, 4, 30))] == [
        "local_tax",
        "next_interim_payment",
    ]
    assert working_day(date(2023, 4, 30)) == date(2023, 5, 2)


@pytest.mark.parametrize(("year", "amount"), [(2022, 400_000), (2023, 0)])
def test_a_small_interim_payment_is_waived(tmp_path, year, amount):
    assert (
        tax_of(tmp_path, {PROFIT: 1}, SME + "prior_tax = 800_000", year)["interim_payment"]["amount"]
        == amount
    )


def test_an_interim_payment_to_come_is_not_due_twice(tmp_path):
    tax = tax_of(tmp_path, {PROFIT: 100}, SME + "prior_tax = 10_000_000", headings="2025-01-01 ~ 2025-06-30")
    assert [int(tax.deadlines[key].amount.value) for key in ("interim_payment", "corporate_tax")] == [
        5 * M,
        13 * M,
    ]


@pytest.mark.parametrize(
    ("year", "profit", "note"),
    [
        (2025, 500, "Up to ₩3,750,000 of it may be paid by 2026-06-30."),
        (2025, 200, "Up to ₩800,000 of it may be paid by 2026-06-30."),
        (2025, 100, None),
        (2022, 500, None),
    ],
)
def test_local_tax_may_be_paid_in_two_parts_from_2023(tmp_path, year, profit, note):
    found = tax_of(tmp_path, {PROFIT: profit}, SME, year).deadlines["local_tax"].note
    assert (found and found.en) == note
