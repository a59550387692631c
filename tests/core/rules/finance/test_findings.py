import pytest

from core.base.text import LANGUAGES
from core.library.notes import notes, passages_for, search_notes
from core.rules.discovery import rules
from core.rules.finance.thresholds import bundled_shapes, business_shapes
from tests.support.clients import client_of, review_of, sample_client, write


def test_unknown_is_not_zero_and_not_low_risk(tmp_path):
    review = review_of(client_of(tmp_path, {"자산총계": 300, "부채총계": 100, "자본총계": 200}))
    assert (review.risk, review.health["profitability"]) == ("unknown", "unknown")
    assert "operating_margin" not in review.measures
    assert {item.rule: item.reason.en for item in review.not_checked}[
        "current_ratio"
    ] == "needs Current assets"


def test_a_rule_that_is_not_checked_names_all_that_it_lacks(tmp_path):
    client = client_of(tmp_path, {"매출액": 5}, headings="2025-01-01 ~ 2025-12-31")
    lacks = {item.rule: (item.figures, item.documents) for item in review_of(client).not_checked}
    assert lacks["current_ratio"] == (("current_assets", "current_liabilities"), ())
    assert lacks["sga_growth"] == (("sga",), ("prior_statements",))


def test_negative_equity_gives_no_flattering_debt_ratio(tmp_path):
    review = review_of(client_of(tmp_path, {"부채총계": 100, "자본총계": -20}))
    assert "debt_ratio" not in review.measures
    assert ([finding.rule for finding in review.findings], review.risk) == (["capital_impairment"], "high")


def test_a_part_year_is_not_compared_with_a_whole_one(tmp_path):
    headings = "2025-01-01 ~ 2025-06-30,2023-07-01 ~ 2024-06-30"
    client = client_of(tmp_path, {"매출액": (50, 100)}, headings=headings)
    assert "revenue_growth" not in review_of(client).measures


@pytest.mark.parametrize(("name", "risk"), [("healthy", "low"), ("strained", "high")])
def test_samples_have_findings_in_every_area(name, risk):
    review = review_of(sample_client(name))
    assert review.risk == risk
    assert {finding.area for finding in review.findings} == set(review.health)


FIRM_SHAPES = """
@prefix jp: <urn:jupan:ontology:> . @prefix m: <urn:jupan:measure:> .
@prefix rule: <urn:jupan:rule:> . @prefix sh: <http://www.w3.org/ns/shacl#> .
rule:debt_ratio_warning a sh:PropertyShape ; sh:targetClass jp:ReviewedPeriod ; jp:rule "debt_ratio" ;
    jp:area "stability" ; sh:severity sh:Warning ; sh:path m:debt_ratio ; sh:maxInclusive 120 .
rule:loans a sh:PropertyShape ; sh:targetClass jp:ReviewedPeriod ; jp:rule "loans" ; jp:area "stability" ;
    sh:severity sh:Warning ; sh:path m:borrowing_dependence ; sh:maxInclusive 30 ;
    sh:message "Bank loans fund much of the assets."@en, "차입금 의존도가 높다."@ko .
"""


def test_a_firm_replaces_and_adds_shapes_and_a_broken_file_costs_only_itself(tmp_path):
    write(tmp_path, FIRM_SHAPES, "ours.ttl")
    write(tmp_path, "this is not turtle", "broken.ttl")
    write(tmp_path, FIRM_SHAPES + 'rule:loans sh:sparql [ sh:select "SELECT $this {}" ] .', "query.ttl")
    shapes, notices = business_shapes(tmp_path)
    assert [notice.code for notice in notices] == ["checks.bad_shapes"] * 2
    client = client_of(tmp_path, {"자산총계": 250, "단기차입금": 100, "부채총계": 150, "자본총계": 100})
    findings = {finding.rule: finding for finding in review_of(client, shapes).findings}
    assert "above the 120% threshold" in findings["debt_ratio"].message.en
    assert findings["loans"].message.ko == "차입금 의존도가 높다. (차입금의존도 40.0%)"
    assert {passage.origin for passage in passages_for(findings["loans"], "en")} == {"search"}
    assert review_of(client).findings == ()


def test_every_rule_has_a_note_without_figures():
    by_code = {rule.name for rule in (*rules("finance"), *rules("ledger"))}
    assert notes().keys() >= {rule.name for rule in bundled_shapes().rules} | by_code
    for note in notes().values():
        assert not any(
            c.isdigit() for language in LANGUAGES for c in note.why[language] + note.action[language]
        )


@pytest.mark.parametrize(
    ("query", "rule"),
    [("가지급금을 갚는 방법", "related_party_loans"), ("overdue customers", "receivables_growth")],
)
def test_note_search(query, rule):
    assert search_notes(query)[0].rule == rule
