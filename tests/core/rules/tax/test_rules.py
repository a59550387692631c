"""The tax rules beyond their worked examples: what is not known, edges of the law, and the table itself."""

import re
from datetime import date

import pytest

from core.base.paths import RESOURCES
from core.base.text import catalogue, has_entry
from core.books.profile import PROFILE_KEYS
from core.library.notes import notes
from core.rules.tax.articles import cited_articles
from core.rules.tax.findings import RULES
from core.rules.tax.parameters import law_of, parameters
from core.rules.tax.period import FiscalYear
from tests.support.clients import M, write
from tests.support.tax import PROFIT, SMALL_MAKER, SME, law, tax_of, tax_of_files


def car(**given):
    cells = {"name": '"a"', "cost": 100 * M, "running_costs": 5 * M, "insured": "true"} | given
    return "[[cars]]\n" + "\n".join(f"{key} = {value}" for key, value in cells.items())


def test_the_year_in_which_the_period_starts_sets_the_rates(tmp_path):
    assert tax_of(tmp_path, {PROFIT: 500}, SME, headings="2025-07-01 ~ 2026-06-30").line("tax") == 75 * M


def test_the_top_bracket(tmp_path):
    assert tax_of(tmp_path, {PROFIT: 400_000}, SME).line("tax") == 86_580 * M


def test_a_short_year_is_taxed_on_twelve_months_and_not_projected(tmp_path):
    tax = tax_of(
        tmp_path, {"매출액": 1000, "접대비": 30, PROFIT: 191}, SME, headings="2025-07-01 ~ 2025-12-31"
    )
    assert (tax.bridge.projection, tax["entertainment"]["limit"], tax.line("tax_base")) == (
        None,
        21 * M,
        200 * M,
    )
    assert tax.line("tax") == (18 * M + 38 * M) // 2
    assert "tax.year_end_assumed" in tax.notices


@pytest.mark.parametrize(
    ("headings", "profile"),
    [("2025-01-01 ~ 2025-06-30", ""), ("2025-07-01 ~ 2025-12-31", "year_end_month = 6")],
)
def test_part_of_a_year_is_projected(tmp_path, headings, profile):
    rows = {"매출액": 1000, "접대비": 30, "기부금": 2, PROFIT: 100}
    tax = tax_of(tmp_path, rows, SME + profile, headings=headings)
    assert (tax.line("projection"), tax["entertainment"]["excess"]) == (102 * M, (60 - 42) * M)
    assert "6 of 12 months" in tax.bridge.projection.en
    given = tax_of(tmp_path, rows, f"{SME}{profile}\nexpected_profit = 150_000_000", headings=headings)
    assert given.line("tax_base") == 168 * M


def test_the_market_add_on_turns_on_the_filing_date():
    def share(start, end):
        return law_of(FiscalYear(start=start, end=end)).entertainment.market_share * 100

    assert [law(year).entertainment.market_share * 100 for year in range(2022, 2027)] == [0, 10, 10, 20, 20]
    assert share(date(2024, 7, 1), date(2025, 6, 30)) == 10
    assert share(date(2024, 11, 1), date(2025, 10, 31)) == 20


@pytest.mark.parametrize(
    ("spent", "status", "added"), [(10, "estimate", 0), (30, "not_checked", 0), (50, "not_checked", 11)]
)
def test_unknown_sme_status_is_never_defaulted(tmp_path, spent, status, added):
    tax = tax_of(tmp_path, {"매출액": 1000, "접대비": spent, PROFIT: 1})
    assert (tax.results["entertainment"].status, tax.bridge.add_backs) == (status, added * M)
    assert ("entertainment" in tax.findings) == bool(added)
    assert "limit" not in tax["entertainment"]
    assert (tax["entertainment"]["limit_if_sme"], tax["entertainment"]["limit_if_not_sme"]) == (
        39 * M,
        15 * M,
    )


@pytest.mark.parametrize(
    ("profile", "headings", "needs"),
    [
        ('legal_form = "개인"', "2025", "sole proprietor"),
        ("", "2027", "FY2027"),
        ("", "2021", "FY2021"),
        ("", "당기", "fiscal year"),
        ("", "2025 (USD)", "in won"),
        ("", "2025 연결", "separate statements"),
        ("year_end_month = 3", "2025-01-01 ~ 2025-06-30", "at most twelve months"),
    ],
)
def test_no_corporate_tax_where_it_cannot_be_known(tmp_path, profile, headings, needs):
    tax = tax_of(tmp_path, {PROFIT: 500}, profile, headings=headings)
    result = tax.results["corporate_tax"]
    assert (result.status, result.figures, result.finding, tax.bridge) == ("not_checked", {}, None, None)
    assert needs in result.needs.en


def test_a_sole_proprietor_gets_dates_and_no_corporate_figure(tmp_path):
    rows = {"유동자산": 900, "가지급금": 100, "매출액": 900, "접대비": 90, PROFIT: 500}
    tax = tax_of(tmp_path, rows, 'legal_form = "개인"\n' + SMALL_MAKER + car())
    assert tax.calendar == [("vat_final", "2026-01-26"), ("income_tax", "2026-06-01")]
    assert not tax.findings
    assert not [key for key, result in tax.results.items() if result.figures]


def test_drawings_hint_at_a_sole_proprietor(tmp_path):
    tax = tax_of(tmp_path, {"부채총계": 5, "자본금": 100, "인출금": -30, "자본총계": 70})
    assert "tax.looks_personal" in tax.notices


def test_advances_are_flagged_but_their_interest_needs_the_rate(tmp_path):
    rows = {"유동자산": 900, "가지급금": 100, "단기대여금": 50, "매출액": 10, PROFIT: 1}
    tax = tax_of(tmp_path, rows)
    assert (tax.results["deemed_interest"].status, tax.findings["related_party_loans"].amount) == (
        "not_checked",
        100 * M,
    )
    assert (tax.bridge.add_backs, [int(line.fact.value) for line in tax.bridge.pending]) == (0, [4_600_000])
    named = 'loan_rate = 0.052\nrelated_party_accounts = ["가지급금", "단기 대여금"]'
    assert tax_of(tmp_path, rows, named)["deemed_interest"]["add_back"] == 7_800_000
    assert "₩4.6 million" in tax_of(tmp_path, rows, year=2019).findings["related_party_loans"].message.en


@pytest.mark.parametrize(("charged", "added"), [(4_370_000, 230_000), (4_370_001, 0), (9 * M, 0)])
def test_a_gap_under_five_percent_is_let_be(tmp_path, charged, added):
    profile = f'loan_rate = "overdraft"\ninterest_charged = {charged}'
    assert (
        tax_of(tmp_path, {"유동자산": 900, "가지급금": 100}, profile)["deemed_interest"]["add_back"] == added
    )


@pytest.mark.parametrize(
    ("given", "year", "expected"),
    [
        ({"insured": "false"}, 2025, [(25 * M, "상여")]),
        ({"plate_missing": "true"}, 2024, [(25 * M, "상여")]),
        ({"plate_missing": "true"}, 2023, [(10 * M, "상여"), (4 * M, "유보")]),
        ({"months": 6, "business_share": 1}, 2025, [(6 * M, "유보")]),
        ({"business_share": 1, "insured_share": 0.5}, 2025, [(12_500_000, "상여"), (2 * M, "유보")]),
        ({"holding": '"렌트"', "cost": 20 * M, "business_share": 1}, 2025, [(6 * M, "기타사외유출")]),
        (
            {"holding": '"리스"', "cost": 12 * M, "insurance_and_tax": 2 * M, "business_share": 1},
            2025,
            [(1_300_000, "기타사외유출")],
        ),
        (
            {"cost": 30 * M, "deferred": 5 * M, "booked_depreciation": 0},
            2025,
            [(-6 * M, "유보"), (-2 * M, "유보")],
        ),
        ({"cost": 0, "disposal_loss": 11 * M}, 2025, [(3 * M, "기타사외유출")]),
        ({"cost": 90 * M, "running_costs": 16 * M}, 2025, [(19 * M, "상여")]),
    ],
)
def test_cars(tmp_path, given, year, expected):
    assert tax_of(tmp_path, {PROFIT: 100}, SME + car(**given), year).adjustments("cars") == expected


def test_a_small_family_company_has_lower_limits(tmp_path):
    profile = "sme = true\nsmall_family_company = true\n" + car(statement_missing="true")
    tax = tax_of(tmp_path, {"매출액": 1000, PROFIT: 100}, profile)
    assert (tax["entertainment"]["limit"], tax.adjustments("cars")) == (19_500_000, [(20 * M, "상여")])
    assert tax.line("penalty_1") == 50_000


def test_carried_donations_go_first_and_the_unclassed_are_disallowed(tmp_path):
    profile = SME + (
        "general_donations = 8_000_000\ncarried_general_donations = { 2014 = 9_000_000, 2020 = 6_000_000 }"
    )
    tax = tax_of(tmp_path, {"매출액": 900, "기부금": 10, PROFIT: 90}, profile)
    assert tax.adjustments("donations") == [
        (2 * M, "기타사외유출"),
        (-6 * M, "기타"),
        (4 * M, "기타사외유출"),
    ]


def test_the_allowance_waits_for_the_write_off_rate(tmp_path):
    rows = {"유동자산": 2000, "매출채권": 900, "대손충당금": -20, "매출액": 9, PROFIT: 5}
    assert tax_of(tmp_path, rows).line("tax_base") == 5 * M
    assert tax_of(tmp_path, rows, "counted = { bad_debts = true }").line("tax_base") == 16 * M


def test_own_lines_and_opening_reserves(tmp_path):
    profile = """
adjustments = [{ name = "미수이자", amount = -3_000_000, disposition = "유보" }]
opening_reserves = [
  { name = "대손충당금 한도초과", amount = 5_000_000 },
  { name = "전기 미수이자", amount = -2_000_000, released = 2_000_000 },
  { name = "감가상각비", amount = 7_000_000 },
]"""
    tax = tax_of(tmp_path, {PROFIT: 100}, profile)
    assert (tax.line("tax_base"), tax.bridge.add_backs, tax.bridge.deductions) == (94 * M, 2 * M, 8 * M)
    assert "△유보" in tax.bridge.line("own_lines_1").treatment.ko
    assert tax["opening_reserves"]["left_3"] == 7 * M


def test_a_loss_is_carried_back(tmp_path):
    profile = SME + "prior_tax_base = 300_000_000\nprior_tax = 37_000_000"
    tax = tax_of(tmp_path, {PROFIT: -150}, profile)
    assert (tax.line("tax_base"), tax.findings["loss_carry_back"].amount) == (0, 37 * M - 13_500_000)
    assert (
        tax_of(tmp_path, {PROFIT: -150}, profile + "\nprior_reliefs = 20_000_000")["carry_back"]["refund"]
        == 17 * M
    )
    assert "carry_back" not in tax_of(tmp_path, {PROFIT: (-150, 300)}, "sme = false").results


@pytest.mark.parametrize(
    ("rule", "profile"),
    [
        ("entertainment", "related_party_sales = 999_000_000"),
        ("entertainment", "culture_entertainment = 6_000_000"),
        ("donations", "general_donations = 6_000_000"),
    ],
)
def test_a_profile_that_contradicts_the_books_is_not_computed_with(tmp_path, rule, profile):
    result = tax_of(tmp_path, {"매출액": 100, "접대비": 5, "기부금": 5, PROFIT: 1}, SME + profile).results[
        rule
    ]
    assert (result.status, result.adjustments) == ("not_checked", ())
    assert "exceed" in result.needs.en


def test_a_result_says_what_it_rests_on(tmp_path):
    rows = {"유동자산": 900, "가지급금": 100, "매출액": 900, "접대비": 5, PROFIT: 1}
    results = tax_of(tmp_path, rows, SME + "related_party_sales = 5", 2024).results
    marks = {
        key: [caveat.mark for caveat in result.caveats] for key, result in results.items() if result.caveats
    }
    assert marks == {
        "corporate_tax": ["U"],
        "entertainment": ["2nd"],
        "deemed_interest": ["2nd", "U"],
        "sme_reduction": ["2nd"],
    }
    assert results["entertainment"].remarks[-1].ko.startswith("[2nd]")


def test_every_provision_starts_with_its_articles_and_runs_in_order():
    for name, entries in parameters().entries.items():
        starts = [entry["starts"] for entry in entries]
        assert starts == sorted(set(starts)), name
        assert (starts[0].year, bool(entries[0]["articles"])) == (parameters().first_year, True), name


def test_every_cited_article_exists_and_is_in_force(shared):
    assert len(cited_articles()) > 60
    for article in cited_articles():
        name, level = re.fullmatch(r"(.+?)(?: (시행령|시행규칙))?", article.law).groups()
        file = shared / "law/statutes" / name.replace(" ", "") / f"{level or '법률'}.md"
        assert re.search(rf"^#+ {article.article} \(", file.read_text(encoding="utf-8"), re.MULTILINE), (
            article
        )
        assert article.article in article.citation.ko


def test_every_finding_remark_and_key_has_its_words():
    source = "".join(
        path.read_text(encoding="utf-8") for path in (RESOURCES.parent / "core/rules/tax").rglob("*.py")
    )
    used = set(re.findall(r'work\.(?:assume\(|confirm\(|rests_on\("\w+",)\s*"(\w+)"', source))
    assert len(used) > 70
    assert used <= catalogue("tax_remarks").keys()
    for language in ("en", "ko"):
        skill = (RESOURCES.parent / "skills" / language / "tax.md").read_text(encoding="utf-8")
        assert set(re.findall(r"## when (\w+)", skill)) == set(RULES)
    assert set(RULES) <= notes().keys()
    assert [key for key in PROFILE_KEYS if not has_entry(f"tax_profile.{key}")] == [
        "format",
        "name",
        "people",
    ]


def test_entertainment_in_a_printed_cost_statement_counts_once(tmp_path):
    heading = "과목,2025-01-01 ~ 2025-12-31\n"
    income = f"손익계산서\n{heading}매출액,900000000\n판매비와관리비,30000000\n접대비,30000000"
    costs = (
        f"제조원가명세서\n{heading}재료비,5000000\n경비,20000000\n접대비,20000000\n당기총제조비용,25000000"
    )
    tax = tax_of_files([write(tmp_path, income), write(tmp_path, costs, "costs.csv")])
    assert tax["entertainment"]["spent"] == 50 * M
