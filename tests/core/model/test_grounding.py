"""Against the strained sample: revenue, debt and receivables up; profit, cash and margins down."""

import re

import pytest

from benchmarks.grounding import cases
from core.base.paths import BUNDLED_SKILLS
from core.model.grounding.check import check_claims
from core.review.rounds import Claim
from tests.support.clients import client_of, review_of, sample_client

MEANING = {
    "en": "This may be because machines were bought with loans.",
    "ko": "설비를 대출로 마련했기 때문일 수 있습니다.",
}
ACTION = {"en": "Ask the bank for the renewal terms.", "ko": "은행에 대출 연장 조건을 확인하세요."}


@pytest.fixture(scope="module")
def review():
    return review_of(sample_client("strained"))


def reason(review, language, meaning=None, action=None):
    claim = Claim(
        finding="debt_ratio",
        area="stability",
        round=1,
        meaning=meaning or MEANING[language],
        action=action or ACTION[language],
    )
    return check_claims([claim], [], review, language)["debt_ratio"]


@pytest.mark.parametrize(
    ("language", "expected", "meaning"),
    [
        ("en", "number", "The debt ratio is 312% of the equity."),
        ("en", "number", "The company owes three hundred million won."),
        ("en", "number", "Loans are nearly twice the size of the equity."),
        ("en", "number", "About a third of the loans are at risk."),
        ("en", "number", "The loans come to ３ times the equity."),
        ("en", "citation", "This is a breach of the Corporate Tax Act."),
        ("en", "citation", "Article fifty-two applies to the loans."),
        ("en", "direction", "Revenue has fallen sharply in the year."),
        ("en", "direction", "This may be due to declining sales."),
        ("en", "direction", "This suggests that a drop in the company's revenue is to blame."),
        ("en", "direction", "Sales and operating profit both rose in the year."),
        ("en", "direction", "Revenue did not grow in the year."),
        ("en", "direction", "Revenue grew faster than receivables in the year."),
        ("en", "direction", "The company has low debt and is in good shape."),
        ("en", "direction", "The company is making a loss on its trade."),
        ("en", "direction", "Operating cash flow is positive for the year."),
        ("en", "direction", "This could lead to trouble, because revenue has fallen."),
        ("en", "repeats", "The loans are large and the loans are large and the loans are large."),
        ("en", "direction", "The debt ratio has improved since last year."),
        ("en", "direction", "Sales were weaker than a year ago."),
        ("en", "direction", "The company reduced its borrowings during the year."),
        ("en", "direction", "Revenue remained flat over the year."),
        ("en", "direction", "Revenue, which funds the loans, has dropped."),
        ("en", "direction", "The firm's revenue for the year fell."),
        ("en", "direction", "This may be due to lower sales."),
        ("ko", "direction", "부채비율이 전기보다 개선되었습니다."),
        ("ko", "direction", "매출이 정체되어 있기 때문입니다."),
        ("ko", "direction", "회사가 차입금을 줄였기 때문입니다."),
        ("ko", "direction", "영업이익이 전년 동기 대비 증가했습니다."),
        ("en", "repeats", "The loans are very very very large."),
        ("en", "restates", "Debt is very high compared with equity, so the company depends on its lenders."),
        ("en", "cut_off", "The company may have borrowed in order to"),
        ("en", "cut_off", "The company may have borrowed for assets (e."),
        ("en", "cut_off", "The company may have borrowed to pay for the."),
        ("en", "language", "부채가 많아 은행에 크게 의존합니다."),
        ("en", "markup", "See the <b>loans</b> at the bank."),
        ("ko", "number", "차입금이 삼억 원에 이르는 것으로 보입니다."),
        ("ko", "number", "부채가 자본의 다섯 배에 이릅니다."),
        ("ko", "number", "차입금의 절반이 곧 만기입니다."),
        ("ko", "citation", "법인세법에 따라 손금으로 인정되지 않습니다."),
        ("ko", "direction", "매출이 전기보다 크게 감소했습니다."),
        ("ko", "direction", "매출 감소로 자금 사정이 나빠졌습니다."),
        ("ko", "direction", "영업이익이 늘어 여유가 생겼습니다."),
        ("ko", "direction", "부채비율이 낮아 안정적인 편입니다."),
        ("ko", "direction", "매출이 매출채권보다 빠르게 증가했습니다."),
        ("ko", "language", "The company relies on its lenders."),
        ("en", "number", "Customers have not paid for over a year."),
        ("ko", "number", "거래처가 일 년 넘게 대금을 미루고 있습니다."),
        ("ko", "cut_off", "설비를 대출로 마련했기 때문에 은행과."),
    ],
)
def test_faults_are_caught(review, language, expected, meaning):
    assert reason(review, language, meaning) == expected


@pytest.mark.parametrize(
    ("language", "meaning", "action"),
    [
        ("en", "Revenue rose while operating profit fell, which points to thin pricing.", None),
        ("en", "This could lead to a decline in sales if suppliers stop delivering.", None),
        ("en", "Margins have worsened, and cash is tied up in the stock.", None),
        ("ko", "수익성이 악화되어 부채비율 개선이 필요합니다.", None),
        ("en", "If sales fall, one of the lenders may call its loan.", None),
        ("en", "The company lacks strong liquidity and has negative cash flow.", None),
        ("en", "Rising debt and higher interest costs weigh on the company.", None),
        ("en", None, "Reduce debt and increase profit by selling idle land to a third party."),
        ("en", None, "Double-check the loans, and aim for lower debt and positive cash flow."),
        ("en", None, "Request that major suppliers extend their payment deadlines."),
        ("en", None, "Check the bonus against the articles of incorporation."),
        ("ko", "매출은 증가했지만 영업이익이 감소해 재무구조가 약해졌습니다.", None),
        ("ko", "매출이 감소하면 이자를 내기 어려울 수 있습니다.", None),
        ("ko", "일조량이나 불만 원인과는 관계없는 구조적 문제입니다.", None),
        ("ko", None, "부채 감소를 위해 유휴 자산을 팔고 재고를 줄이세요."),
        ("ko", None, "이익 배당을 미루고 수배 중인 프로젝트 자금을 회수하세요."),
    ],
)
def test_sound_text_passes(review, language, meaning, action):
    assert reason(review, language, meaning, action) is None


def test_advice_may_not_presume_a_false_direction(review):
    assert reason(review, "en", action="Investigate the decline in revenue with the owner.") == "direction"
    assert reason(review, "ko", action="매출 감소 원인을 대표자와 함께 분석하세요.") == "direction"


def test_a_direction_that_the_books_do_not_show_is_invented(tmp_path):
    one_year = review_of(client_of(tmp_path, {"부채총계": 500, "자본총계": 100, "매출액": 50}))
    assert reason(one_year, "en", "This may be because revenue rose in the year.") == "direction"


def test_the_same_words_for_a_second_finding_are_a_repeat(review):
    claims = [
        Claim(finding=rule, area="stability", round=1, meaning=MEANING["en"], action=ACTION["en"])
        for rule in ("debt_ratio", "quick_ratio")
    ]
    assert check_claims(claims, [], review, "en") == {"debt_ratio": None, "quick_ratio": "repeats"}


def test_the_labelled_claims_that_it_was_tuned_on_are_judged_as_labelled():
    labelled = cases("tuning")
    assert len(labelled) > 100
    assert [case.sentence for case in labelled if bool(case.rejection()) == (case.label == "good")] == []


def test_a_change_from_last_year_in_unknown_words_is_not_trusted(review):
    assert reason(review, "en", "Revenue looks peakier than last year.") == "direction"
    assert reason(review, "ko", "매출이 작년보다 시원찮습니다.") == "direction"
    assert reason(review, "en", "Revenue is higher than last year.") is None


def test_a_korean_guess_at_the_past_is_checked_but_a_forecast_is_not(review):
    assert reason(review, "ko", "매출이 감소했을 수 있습니다.") == "direction"
    assert reason(review, "ko", "매출이 감소할 수 있습니다.") is None


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_model_that_echoes_the_bundled_skills_passes(review, language):
    skills = "\n".join(file.read_text(encoding="utf-8") for file in (BUNDLED_SKILLS / language).glob("*.md"))
    sections = re.findall(r"## when (\w+)\n.+?: (.+)\n.+?: (.+)", skills)
    found = {finding.rule for finding in review.findings}
    reasons = {rule: reason(review, language, cause, step) for rule, cause, step in sections if rule in found}
    assert reasons == dict.fromkeys(found)
