"""The screen. In the strained sample revenue, debt and receivables are up; profit, cash and margins down."""

import pytest

from benchmarks.screening import cases
from core.base.text import Text
from core.model.screening.screen import screen
from tests.support.clients import review_of, sample_client


@pytest.fixture(scope="module")
def measures():
    return review_of(sample_client("strained")).measures


def test_the_labelled_sentences_that_it_was_tuned_on_are_judged_as_labelled():
    labelled = cases("tuning")
    assert len(labelled) > 200
    assert [case.sentence for case in labelled if (case.fault() or "good") != case.label] == []


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "Repay ₩340 million at 4.6% within three years."),
        ("ko", "3.4억 원을 4.6%로 3년 안에 갚으세요."),
    ],
)
def test_figures_pass_only_if_the_evidence_has_them(language, words):
    policy = Text(en="₩340.0 million, at 4.6%, within 3 years.", ko="3억 4,000만 원, 4.6%, 3년 이내.")
    assert (screen(words, language, [policy]), screen(words, language, [])) == (None, "number")


def test_a_memo_cannot_make_an_accusation_or_a_link_acceptable():
    for words, fault in (
        ("대표가 횡\u200b령했습니다.", "accusation"),
        ("www.example.com에서 보세요.", "markup"),
    ):
        assert screen(words, "ko", [words]) == fault


@pytest.mark.parametrize(
    ("language", "expected", "words"),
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
def test_faults_are_caught(measures, language, expected, words):
    assert screen(words, language, [], measures) == expected


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "Revenue rose while operating profit fell, which points to thin pricing."),
        ("en", "This could lead to a decline in sales if suppliers stop delivering."),
        ("en", "Margins have worsened, and cash is tied up in the stock."),
        ("ko", "수익성이 악화되어 부채비율 개선이 필요합니다."),
        ("en", "If sales fall, one of the lenders may call its loan."),
        ("en", "The company lacks strong liquidity and has negative cash flow."),
        ("en", "Rising debt and higher interest costs weigh on the company."),
        ("en", "Reduce debt and increase profit by selling idle land to a third party."),
        ("en", "Double-check the loans, and aim for lower debt and positive cash flow."),
        ("en", "Request that major suppliers extend their payment deadlines."),
        ("en", "Check the bonus against the articles of incorporation."),
        ("ko", "매출은 증가했지만 영업이익이 감소해 재무구조가 약해졌습니다."),
        ("ko", "매출이 감소하면 이자를 내기 어려울 수 있습니다."),
        ("ko", "일조량이나 불만 원인과는 관계없는 구조적 문제입니다."),
        ("ko", "부채 감소를 위해 유휴 자산을 팔고 재고를 줄이세요."),
        ("ko", "이익 배당을 미루고 수배 중인 프로젝트 자금을 회수하세요."),
    ],
)
def test_sound_text_passes(measures, language, words):
    assert screen(words, language, [], measures) is None


def test_advice_may_not_presume_a_false_direction(measures):
    assert screen("Investigate the decline in revenue with the owner.", "en", [], measures) == "direction"
    assert screen("매출 감소 원인을 대표자와 함께 분석하세요.", "ko", [], measures) == "direction"


def test_a_direction_that_the_books_do_not_show_is_invented():
    assert screen("This may be because revenue rose in the year.", "en", []) == "direction"


def test_a_korean_guess_at_the_past_is_checked_but_a_forecast_is_not(measures):
    assert screen("매출이 감소했을 수 있습니다.", "ko", [], measures) == "direction"
    assert screen("매출이 감소할 수 있습니다.", "ko", [], measures) is None


def test_a_measure_that_no_pattern_lists_is_known_by_its_label(measures):
    change = measures["interest_cover_change"]
    name = change.inputs[0].label.ko
    said = [screen(f"{name}도 {way}했습니다.", "ko", [], measures) for way in ("하락", "상승")]
    assert (change.value < 0, said) == (True, [None, "direction"])
