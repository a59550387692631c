"""The worked example of every rule, from files to the won."""

from datetime import date

import pytest

from core.books.profile_rows import Staff
from core.rules.tax.reliefs.employment import increases
from tests.support.clients import M
from tests.support.ledgers import opening
from tests.support.tax import PROFIT, SMALL_MAKER, SME, tax_of, tax_of_journal, trading

OVERDRAFT = SME + 'loan_rate = "overdraft"\ninterest_charged = 0\nnon_business_assets = 0\n'


@pytest.mark.parametrize(("year", "is_sme"), [(2025, True), (2026, False)])
def test_a_rental_company_stops_being_an_sme(tmp_path, year, is_sme):
    tax = tax_of(tmp_path, {"매출액": 400}, 'sme = true\nindustry = "L68112"', year)
    assert tax.results["sme"].required is is_sme


def test_a_small_family_company_by_its_interest(tmp_path):
    rows = {"매출액": 200, "영업이익": 10, "이자수익": 250}
    tax = tax_of(tmp_path, rows, "family_share = 1\nemployees = 3")
    assert (tax.results["small_family"].required, tax["small_family"]["passive_share"]) == (True, 55.56)


@pytest.mark.parametrize(
    ("year", "small_family", "expected"),
    [
        (2022, "false", 80),
        (2024, "true", 75),
        (2025, "false", 75),
        (2025, "true", 95),
        (2026, "false", 80),
        (2026, "true", 100),
    ],
)
def test_rates(tmp_path, year, small_family, expected):
    tax = tax_of(tmp_path, {PROFIT: 500}, f"small_family_company = {small_family}", year)["corporate_tax"]
    assert (tax["tax_base"], tax["tax"], tax["local_tax"]) == (500 * M, expected * M, expected * M // 10)


def test_entertainment(tmp_path):
    profile = SME + (
        "related_party_sales = 2_000_000_000\n"
        "entertainment_without_evidence = 3_000_000\nculture_entertainment = 2_000_000"
    )
    tax = tax_of(tmp_path, {"매출액": 12_000, "기업업무추진비": 80, PROFIT: 100}, profile, 2026)
    assert (tax["entertainment"]["limit"], tax["entertainment"]["excess"]) == (68_400_000, 8_600_000)
    assert tax.bridge.add_backs == 11_600_000
    assert {disposition for _, disposition in tax.adjustments("entertainment")} == {"기타사외유출"}


def test_deemed_and_disallowed_interest(tmp_path):
    vouchers = [
        opening("2025-01-01", 보통예금=900 * M, 가지급금=100 * M, 단기차입금=-500 * M),
        ("2025-07-01", "보통예금", "가지급금", 40 * M),
        ("2025-12-31", "이자비용", "보통예금", 25 * M),
        *trading(),
    ]
    tax = tax_of_journal(tmp_path, vouchers, OVERDRAFT)
    assert tax["deemed_interest"]["balance_days"] == 29_140 * M
    assert tax.adjustments("deemed_interest") == [(3_672_438, "상여")]
    assert tax.adjustments("disallowed_interest") == [(3_991_780, "기타사외유출")]
    assert tax.results["deemed_interest"].status == tax.results["disallowed_interest"].status == "computed"


def test_a_car(tmp_path):
    car = 'cars = [{ name = "a", cost = 100_000_000, running_costs = 5_000_000, insured = true }]'
    tax = tax_of(tmp_path, {PROFIT: 100}, SME + car)
    assert tax.adjustments("cars") == [(10 * M, "상여"), (4 * M, "유보")]
    assert (tax["cars"]["costs"], tax["cars"]["share_allowance"]) == (25 * M, 60)


def test_donations(tmp_path):
    profile = (
        SME + "special_donations = 10_000_000\ngeneral_donations = 20_000_000\nlosses = { 2021 = 40_000_000 }"
    )
    found = tax_of(tmp_path, {"매출액": 900, "기부금": 30, PROFIT: 170}, profile)["donations"]
    assert [found[key] // M for key in ("base", "special_limit", "general_limit", "excess")] == [
        200,
        80,
        15,
        5,
    ]


def test_the_allowance(tmp_path):
    rows = {"유동자산": (2000, 2000), "매출채권": (900, 800), "대손충당금": (20, 8), "가지급금": (100, 0)}
    tax = tax_of(tmp_path, rows, "bad_debts_written_off = 12_000_000")
    assert (tax["bad_debts"]["experience_rate"], tax["bad_debts"]["limit"]) == (1.5, 13_500_000)
    assert tax.adjustments("bad_debts") == [(6_500_000, "유보")]


@pytest.mark.parametrize(("sme", "base", "left"), [("true", 0, 50), ("false", 60, 110)])
def test_losses(tmp_path, sme, base, left):
    profile = f"sme = {sme}\nlosses = {{ 2015 = 50_000_000, 2019 = 100_000_000, 2021 = 250_000_000 }}"
    tax = tax_of(tmp_path, {PROFIT: 300}, profile, 2026)
    assert (tax.line("tax_base"), tax["losses"]["left"]) == (base * M, left * M)


def test_the_minimum_tax(tmp_path):
    tax = tax_of(
        tmp_path, {PROFIT: 200}, SMALL_MAKER + "research_lab = true\nresearch = { 2025 = 20_000_000 }"
    )
    assert [tax.line(key) for key in ("tax", "sme_reduction", "minimum_tax")] == [18 * M, -5_400_000, 14 * M]
    assert (tax["reliefs"]["lost"], tax.line("tax_after_reliefs")) == (1_400_000, 9 * M)


def test_the_sme_reduction(tmp_path):
    staff = "staff = [{ year = 2025, total = 12, young = 0 }, { year = 2026, total = 10, young = 0 }]"
    tax = tax_of(tmp_path, {PROFIT: 500}, SMALL_MAKER + staff, 2026)
    assert [tax.line(key) // M for key in ("sme_reduction", "tax_after_reliefs", "minimum_tax")] == [
        -24,
        56,
        35,
    ]
    assert "90,000,000" in tax.bridge.line("sme_reduction").fact.formula.en


@pytest.mark.parametrize(
    ("added", "credits_"), [(2025, [37_500_000] * 3 + [0]), (2026, [18 * M, 41 * M, 44 * M, 0])]
)
def test_the_employment_credit(tmp_path, added, credits_):
    staff = [Staff(year=y, total=10 + 3 * (y >= added), young=2 * (y >= added)) for y in range(2023, 2030)]
    years = range(added, added + 4)
    assert [sum(part.amount for part in increases(y, staff, capital=True)) for y in years] == credits_
    rows = ", ".join(f"{{ year = {row.year}, total = {row.total}, young = {row.young} }}" for row in staff)
    tax = tax_of(tmp_path, {PROFIT: 900}, f'{SME}region = "capital"\nstaff = [{rows}]', added)
    assert (tax.line("employment_credit"), tax.line("rural_tax")) == (-credits_[0], credits_[0] // 5)


def test_the_research_credit(tmp_path):
    costs = (
        "{ 2021 = 40_000_000, 2022 = 60_000_000, 2023 = 60_000_000, 2024 = 80_000_000, 2025 = 200_000_000 }"
    )
    found = tax_of(tmp_path, {PROFIT: 900}, f"{SME}research_lab = true\nresearch = {costs}")[
        "research_credit"
    ]
    assert (found["current"], found["incremental"], found["amount"]) == (50 * M, 60 * M, 60 * M)


@pytest.mark.parametrize(("year", "credit"), [(2022, 36), (2024, 56), (2025, 56), (2026, 50)])
def test_the_investment_credit(tmp_path, year, credit):
    amounts = ", ".join(f"{y} = {(300 if y == year else 100) * M}" for y in range(year - 3, year + 1))
    tax = tax_of(tmp_path, {PROFIT: 900}, f'{SME}region = "other"\ninvestments = {{ {amounts} }}', year)
    assert tax.line("investment_credit") == -credit * M


def test_the_startup_reduction(tmp_path):
    tax = tax_of(tmp_path, {PROFIT: 400}, SMALL_MAKER + 'founded = 2024-03-01\nstartup = "ordinary"', 2026)
    keys = ("tax", "startup_reduction", "minimum_tax", "tax_after_reliefs")
    assert [tax.line(key) // M for key in keys] == [60, -30, 28, 30]


def test_fines(tmp_path):
    dues = {"교통 과태료": 120_000, "부가세 가산세": 300_000, "재산세": 2_000_000}
    vouchers = [("2025-05-02", "세금과공과", "보통예금", amount, "", memo) for memo, amount in dues.items()]
    assert tax_of_journal(tmp_path, [*vouchers, *trading()]).adjustments("fines") == [
        (420_000, "기타사외유출")
    ]


def test_purchases_without_evidence(tmp_path):
    vouchers = [
        opening("2025-01-01", 현금=9 * M),
        ("2025-05-02", "수선비", "현금", 5_500_000, "", "간이영수증"),
        ("2025-05-03", "소모품비", "현금", 30_000, "", "간이영수증"),
        ("2025-05-04", "여비교통비", "현금", 45_000, "", "택시비"),
        *trading(),
    ]
    screened = tax_of_journal(tmp_path, vouchers, SME)
    assert screened["evidence_penalty"]["at_most"] == 110_000
    confirmed = tax_of_journal(tmp_path, vouchers, SME + "purchases_without_evidence = 5_500_000")
    assert (
        confirmed.bridge.expected_tax - screened.bridge.expected_tax == confirmed.line("penalty_1") == 110_000
    )


def test_a_confirmed_return(tmp_path):
    tax = tax_of(
        tmp_path, {"매출액": 400, PROFIT: 100}, "small_family_company = true\nconfirmation_fee = 3_000_000"
    )
    assert (tax["confirmation"]["tax"], tax["confirmation"]["if_omitted"]) == (19 * M, 950_000)
    assert tax.line("confirmation_credit") == -1_500_000


@pytest.mark.parametrize(("form", "required"), [("주식회사", True), ("유한회사", False)])
def test_the_external_audit(tmp_path, form, required):
    rows = {"자산총계": 13_000, "부채총계": 6000, "매출액": 11_000}
    tax = tax_of(tmp_path, rows, f'legal_form = "{form}"\nemployees = 40\nmembers = 3')
    assert tax.results["external_audit"].required is required


def test_capital_impairment(tmp_path):
    tax = tax_of(tmp_path, {"자본금": 500, "자본총계": 200})
    assert tax["capital_impairment"] == {"rate": 60}
    assert "partly" in tax.results["capital_impairment"].conclusion.en
    assert not tax.results["capital_impairment"].articles


def test_the_legal_reserve(tmp_path):
    found = tax_of(
        tmp_path, {"부채총계": 0, "자본금": 100, "이익준비금": 45, "자본총계": 365}, "dividend = 80_000_000"
    )["legal_reserve"]
    assert (found["required"], found["largest_dividend"]) == (5 * M, 215 * M)


def test_the_value_of_a_share(tmp_path):
    rows = {"자본총계": (500, 470, 446), "매출액": (900, 900, 900), "당기순이익": (30, 24, 12)}
    found = tax_of(tmp_path, rows, SME + "shares = 10_000")["share_value"]
    assert (found["by_earnings"], found["by_assets"], found["per_share"]) == (25_000, 50_000, 40_000)
    assert "goodwill" not in found


def test_vat_against_revenue(tmp_path):
    tax = tax_of(tmp_path, {"매출액": 2000}, "vat_base = 2_080_000_000\nvat_other_supplies = 55_000_000")
    assert tax["vat"]["unexplained"] == tax.findings["vat_gap"].amount == 25 * M


def test_the_interim_payment(tmp_path):
    profile = SME + "prior_tax = 75_000_000\nprior_reliefs = 22_500_000\nprior_withheld = 500_000"
    found = tax_of(tmp_path, {PROFIT: 1}, profile)["interim_payment"]
    assert (found["amount"], found["deferrable"]) == (26 * M, 13 * M)


@pytest.mark.parametrize(
    ("small_family", "corporate", "local"), [("false", "03-31", "04-30"), ("true", "04-30", "05-31")]
)
def test_the_deadlines_of_2026(tmp_path, small_family, corporate, local):
    profile = f"small_family_company = {small_family}\nprior_tax = 9_000_000"
    tax = tax_of(tmp_path, {"매출액": 900, PROFIT: 100}, profile, headings="2026-01-01 ~ 2026-06-30")
    assert {
        ("interim_payment", "2026-08-31"),
        ("vat_final", "2027-01-25"),
        ("corporate_tax", f"2027-{corporate}"),
        ("local_tax", f"2027-{local}"),
    } <= set(tax.calendar)


def test_correcting_a_past_error(tmp_path):
    assert (date(2025, 7, 9) - date(2025, 3, 31)).days == 100
    profile = "past_errors = [{ shortfall = 10_000_000, due = 2025-03-31, corrected = 2025-07-09 }]"
    found = tax_of(tmp_path, {PROFIT: 1}, profile)["past_errors"]
    assert (found["reporting"], found["late_payment"], found["total"]) == (500_000, 220_000, 720_000)


def test_severance(tmp_path):
    profile = 'officer_severance = [{name="a", paid=200_000_000, last_pay=120_000_000, months_served=120}]'
    assert tax_of(tmp_path, {PROFIT: 1}, profile).adjustments("officer_pay") == [(80 * M, "상여")]
