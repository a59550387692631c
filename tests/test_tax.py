import json
import re

import pytest

from core.tax.corporate import corporate_tax
from core.tax.entertainment import entertainment_limit
from core.tax.parameters import Dated, parameters
from tests.support.clients import M, client_of, review_of, sample_client

SETTLED = "sme = true\nsmall_family_company = false\nrelated_party_sales = 0\n"


def tax_of(tmp_path, rows, profile="", **options):
    return review_of(client_of(tmp_path, rows, profile, **options)).tax


def figures(result):
    return {name: fact.number for name, fact in result.figures.items()}


@pytest.mark.parametrize(
    ("year", "base", "small_family", "tax"),
    [
        (2022, 500 * M, False, 80 * M),
        (2024, 500 * M, True, 75 * M),
        (2025, 500 * M, False, 75 * M),
        (2025, 500 * M, True, 95 * M),
        (2026, 500 * M, False, 80 * M),
        (2026, 500 * M, True, 100 * M),
        (2025, 400_000 * M, False, 86_580 * M),
        (2025, 0, False, 0),
    ],
)
def test_corporate_rates(year, base, small_family, tax):
    assert corporate_tax(year, base, small_family=small_family) == (tax, tax // 10)


def test_entertainment_limit():
    assert (
        entertainment_limit(2026, 12_000 * M, related_sales=2000 * M, sme=True, small_family=False)
        == 66_400_000
    )
    assert entertainment_limit(2025, 1000 * M, related_sales=0, sme=False, small_family=True) == 7_500_000


def test_the_published_entertainment_example(shared):
    example = json.loads((shared / "tax-examples.json").read_text(encoding="utf-8"))["examples"][0]
    given = example["inputs"]
    related = given["related_party_sales"]
    limit = entertainment_limit(
        2025, given["ordinary_sales"] + related, related_sales=related, sme=True, small_family=False
    )
    assert limit == example["result"]["general_limit"]


def test_the_strained_sample_to_the_won():
    tax = review_of(sample_client("strained")).tax
    limit = 36_000_000 + 7_410_735_160 * 3 // 1000
    excess, interest = 88_363_530 - limit, (180 * M + 340 * M) // 2 * 46 // 1000
    base = 17_120_670 + excess + interest
    assert figures(tax["entertainment"]) == {"spent": 88_363_530, "limit": limit, "excess": excess}
    assert figures(tax["deemed_interest"])["add_back"] == interest
    assert {"tax_base": base, "tax": base * 9 // 100, "local_tax": base * 9 // 1000}.items() <= figures(
        tax["corporate_tax"]
    ).items()


def test_the_year_in_which_the_period_starts_sets_the_rates(tmp_path):
    tax = tax_of(tmp_path, {"법인세차감전순이익": 500}, SETTLED, headings="2025-07-01 ~ 2026-06-30")
    assert figures(tax["corporate_tax"])["tax"] == 75 * M


@pytest.mark.parametrize(
    ("spent", "status", "flagged"),
    [(10, "estimate", False), (30, "not_checked", False), (50, "not_checked", True)],
)
def test_unknown_sme_status_is_never_defaulted(tmp_path, spent, status, flagged):
    result = tax_of(tmp_path, {"매출액": 1000, "접대비": spent})["entertainment"]
    assert (result.status, result.finding is not None) == (status, flagged)
    assert "limit" not in result.figures
    assert (figures(result)["limit_if_sme"], figures(result)["limit_if_not_sme"]) == (39 * M, 15 * M)


@pytest.mark.parametrize(
    ("profile", "headings", "needs"),
    [
        ('legal_form = "개인"', "2025", "sole proprietor"),
        ("", "2027", "FY2027"),
        ("", "2021", "FY2021"),
        ("", "당기", "fiscal year"),
        ("", "2025-01-01 ~ 2025-06-30", "6 months"),
        ("", "2025 (USD)", "in won"),
        ("", "2025 연결", "separate statements"),
    ],
)
def test_no_corporate_tax_where_it_cannot_be_known(tmp_path, profile, headings, needs):
    result = tax_of(tmp_path, {"법인세차감전순이익": 500}, profile, headings=headings)["corporate_tax"]
    assert (result.status, result.figures, result.finding) == ("not_checked", {}, None)
    assert needs in result.needs.en


def test_advances_are_flagged_but_interest_needs_the_rate(tmp_path):
    rows = {"유동자산": 900, "가지급금": 100, "단기대여금": 50}
    result = tax_of(tmp_path, rows)["deemed_interest"]
    assert (result.status, result.finding.amount) == ("not_checked", 100 * M)
    named = 'loan_rate = 0.052\nrelated_party_accounts = ["가지급금", "단기 대여금"]'
    assert figures(tax_of(tmp_path, rows, named)["deemed_interest"])["add_back"] == 7_800_000


@pytest.mark.parametrize(
    ("revenue", "profile", "required"),
    [
        (11_000, "", True),
        (9000, "employees = 40", False),
        (9000, "", None),
        (9000, 'employees = 4\nlegal_form = "유한회사"', False),
    ],
)
def test_external_audit(tmp_path, revenue, profile, required):
    rows = {"자산총계": 13_000, "부채총계": 6000, "매출액": revenue}
    assert tax_of(tmp_path, rows, profile)["external_audit"].required is required


def test_capital_impairment_rate(tmp_path):
    assert figures(tax_of(tmp_path, {"자본금": 500, "자본총계": 200})["capital_impairment"]) == {"rate": 60}


def test_every_cited_article_exists_and_is_in_force(shared):
    entries = [
        entry
        for _, value in parameters()
        if isinstance(value, tuple)
        for entry in value
        if isinstance(entry, Dated)
    ]
    articles = {article for entry in entries for article in entry.cited}
    assert len(articles) >= 8
    for article in articles:
        name, level = re.fullmatch(r"(.+?)(?: (시행령|시행규칙))?", article.law).groups()
        text = (shared / "law/statutes" / name.replace(" ", "") / f"{level or '법률'}.md").read_text(
            encoding="utf-8"
        )
        assert re.search(rf"^#+ {article.article} \(", text, re.MULTILINE), article
        assert article.article in article.citation.ko
