import pytest

from core.base.text import LANGUAGES
from core.knowledge.books_graph import account_history, build_graph
from core.knowledge.shapes import bundled_shapes, business_shapes
from core.library.notes import notes, passages_for, search_notes
from core.rules.ledger.review import RULES
from tests.support.clients import client_of, review_of, sample_client, write


@pytest.mark.parametrize(
    ("rule", "severity", "rows"),
    [
        ("debt_ratio", None, {"부채총계": 200, "자본총계": 100}),
        ("debt_ratio", "warning", {"부채총계": 400, "자본총계": 100}),
        ("debt_ratio", "violation", {"부채총계": 400.001, "자본총계": 100}),
        ("current_ratio", None, {"유동자산": 100, "유동부채": 100}),
        ("current_ratio", "warning", {"유동자산": 50, "유동부채": 100}),
        ("current_ratio", "violation", {"유동자산": 49, "유동부채": 100}),
        ("quick_ratio", None, {"유동자산": 100, "재고자산": 30, "유동부채": 100}),
        ("quick_ratio", "warning", {"유동자산": 100, "재고자산": 31, "유동부채": 100}),
        ("interest_cover", None, {"영업이익": 10, "이자비용": 10}),
        ("interest_cover", "warning", {"영업이익": 9, "이자비용": 10}),
        ("operating_loss", "warning", {"영업이익": -1}),
        ("net_loss", "warning", {"매출액": 5, "당기순손실": 1}),
        ("revenue_decline", None, {"매출액": (80, 100)}),
        ("revenue_decline", "warning", {"매출액": (79, 100)}),
        ("revenue_surge", None, {"매출액": (150, 100)}),
        ("revenue_surge", "warning", {"매출액": (151, 100)}),
        ("profit_squeeze", None, {"매출액": (90, 100), "영업이익": (5, 9)}),
        ("profit_squeeze", "warning", {"매출액": (110, 100), "영업이익": (5, 9)}),
        ("sga_growth", None, {"매출액": (110, 100), "판매비와관리비": (23, 20)}),
        ("sga_growth", "warning", {"매출액": (110, 100), "판매비와관리비": (24, 20)}),
        ("labour_ratio", "warning", {"매출액": 100, "급여": 50, "퇴직급여": 11}),
        ("receivables_growth", "warning", {"매출채권": (15, 10), "매출액": (110, 100)}),
        ("inventory_growth", "warning", {"재고자산": (15, 10), "매출액": (110, 100)}),
        ("inventory_growth", None, {"재고자산": (0.2, 0.1), "매출액": (110, 100)}),
        ("profit_without_cash", "warning", {"당기순이익": 5, "영업활동현금흐름": -1}),
        ("cash_burn", "warning", {"당기순이익": -5, "영업활동현금흐름": -1}),
        ("capital_impairment", None, {"자본금": 500, "자본총계": 500}),
        ("capital_impairment", "warning", {"자본금": 500, "자본총계": 200}),
        ("capital_impairment", "violation", {"자본금": 500, "자본총계": 0}),
    ],
)
def test_thresholds(tmp_path, rule, severity, rows):
    review = review_of(client_of(tmp_path, rows))
    assert rule not in [item.rule for item in review.not_checked]
    found = [finding for finding in review.findings if finding.rule == rule]
    assert [finding.severity for finding in found] == ([severity] if severity else [])
    for finding in found:
        assert not any(character.isdigit() for character in finding.in_words.en + finding.in_words.ko)
        assert finding.in_words != finding.title


def test_unknown_is_not_zero_and_not_low_risk(tmp_path):
    review = review_of(client_of(tmp_path, {"자산총계": 300, "부채총계": 100, "자본총계": 200}))
    assert (review.risk, review.health["profitability"]) == ("unknown", "unknown")
    assert "operating_margin" not in review.measures
    assert {item.rule: item.reason.en for item in review.not_checked}[
        "current_ratio"
    ] == "needs Current assets"


def test_negative_equity_gives_no_flattering_debt_ratio(tmp_path):
    review = review_of(client_of(tmp_path, {"부채총계": 100, "자본총계": -20}))
    assert "debt_ratio" not in review.measures
    assert ([finding.rule for finding in review.findings], review.risk) == (["capital_impairment"], "high")


def test_a_part_year_is_not_compared_with_a_whole_one(tmp_path):
    headings = "2025-01-01 ~ 2025-06-30,2023-07-01 ~ 2024-06-30"
    client = client_of(tmp_path, {"매출액": (50, 100)}, headings=headings)
    assert "revenue_growth" not in review_of(client).measures
    assert account_history(build_graph(client), "revenue") == [50_000_000]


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
    by_code = {*RULES, "behind_industry", "worsening_trend"}
    assert notes().keys() >= {rule.name for rule in bundled_shapes("business").rules} | by_code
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
