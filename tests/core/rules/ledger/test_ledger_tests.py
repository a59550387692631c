"""Each ledger test on small books that the real reader has read."""

from dataclasses import replace
from datetime import date

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.books.ledger import INVOICES
from core.books.profile import Profile
from core.importers.loading import load_books
from core.rules.ledger.people import assign_people, clues, reassigned, related_party_accounts
from core.rules.ledger.review import audit_ledger, ledger_findings
from core.rules.ledger.taxes_and_dues import classify_dues
from tests.support.clients import M, write

CODES = {
    "현금": 101, "보통예금": 103, "외상매출금": 108, "단기대여금": 114, "가지급금": 134, "부가세대급금": 135,
    "외상매입금": 251, "부가세예수금": 255, "가수금": 257, "자본금": 331, "용역매출": 411, "급여": 801,
    "복리후생비": 811, "세금과공과": 817, "임차료": 819, "소모품비": 830, "지급수수료": 831, "잡손실": 980,
    "법인세등": 998,
}  # fmt: skip


def entry(day, debit, credit, amount, party="", memo="", entered=""):
    return voucher(day, [(debit, amount), (credit, -amount)], party, memo, entered)


def voucher(day, amounts, party="", memo="", entered=""):
    return (day if len(day) > 5 else f"2025-{day}", amounts, party, memo, entered)


def spend(day, account, amount, memo="", party="", entered=""):
    return entry(day, account, "보통예금", amount, party, memo, entered)


def opening(account, amount, party=""):
    return entry("01-01", account, "자본금", amount, party, "전기이월")


def ordinary_year():
    """Sales of about a billion won, so an entry is large from two million and trivial under 200,000."""
    year = [opening("보통예금", 500 * M), opening("현금", M)]
    for month in range(1, 13):
        day = next(
            d for d in (14, 15, 16, 17) if date(2025, month, d).weekday() < 5 and (month, d) != (8, 15)
        )
        for number, customer in enumerate("가나다라마"):
            amount = 16_600_000 + 1_010 * month + 70 * number
            year.append(entry(f"{month:02}-{day}", "외상매출금", "용역매출", amount, customer, "용역"))
            year.append(entry(f"{month:02}-28", "보통예금", "외상매출금", amount, customer, "입금"))
        year.append(spend(f"{month:02}-25", "급여", 30 * M, "급여"))
        year.append(spend(f"{month:02}-{day}", "임차료", 3 * M, "월세"))
        year.append(spend(f"{month:02}-{day}", "소모품비", 400_000 + 7_310 * month, "문구"))
    return year


@pytest.fixture
def books(tmp_path):
    def read(*more, base=None, numbered=True):
        rows = ["일자,전표번호,계정코드,계정과목,차변,대변,거래처,적요,입력일자"]
        for number, (day, amounts, party, memo, entered) in enumerate([*(base or ordinary_year()), *more], 1):
            rows += [
                f"{day},{number if numbered else ''},{CODES[account]},{account},"
                f"{max(amount, 0)},{max(-amount, 0)},"
                f"{'' if account in ('현금', '보통예금') else party},{memo},{entered or day}"
                for account, amount in amounts
            ]
        return load_books([write(tmp_path, "\n".join(rows), "journal.csv")]).ledgers[-1]

    return read


def flags(ledger, rule, **profile):
    return audit_ledger(ledger, Profile(**profile)).test(rule).flags


def amounts(ledger, rule, **profile):
    return [int(flag.amount.value) for flag in flags(ledger, rule, **profile)]


def net(ledger, flag):
    lines = ledger.select(flag.lines)
    assert lines.height == flag.count
    return lines["debit"].sum() - lines["credit"].sum()


@pytest.mark.parametrize("numbered", [True, False])
def test_clean_books_give_no_flag(books, numbered):
    audit = audit_ledger(books(numbered=numbered), Profile())
    assert {test.rule: test.status for test in audit.tests if test.status != "clear"} == {
        "invoices": "skipped"
    }
    assert (audit.large, audit.questions) == (2 * M, [])


@pytest.mark.parametrize("numbered", [True, False])
def test_unbalanced_voucher(books, numbered):
    ledger = books(voucher("03-05", [("소모품비", 54_000), ("보통예금", -45_000)]), numbered=numbered)
    (flag,) = flags(ledger, "unbalanced_vouchers")
    assert (flag.amount.value, net(ledger, flag)) == (9_000, 9_000)


def test_date_outside_the_period(books):
    (flag,) = flags(books(spend("2026-07-26", "소모품비", 278_000)), "outside_period")
    assert (flag.label.en, flag.amount.value, flag.count) == ("2026-07-26", 278_000, 2)


FEE = spend("03-05", "지급수수료", 770_000, "검사료", "시험원")


@pytest.mark.parametrize(
    ("more", "found"),
    [
        ([FEE, FEE], [770_000]),
        ([FEE, FEE, FEE], [1_540_000]),
        ([FEE, voucher("03-05", FEE[1][::-1], "시험원", "검사료")], [770_000]),
        ([FEE, spend("03-07", "지급수수료", 770_000, "검사료", "시험원")], [770_000]),
        ([voucher("03-05", FEE[1] * 2, "시험원")], [770_000]),
        ([FEE, spend("04-07", "지급수수료", 770_000, "검사료", "시험원")], []),
        ([FEE, spend("03-05", "지급수수료", 770_000, "검사료", "연구소")], []),
        ([FEE, spend("03-05", "지급수수료", 770_000, "전월분 검사료", "시험원")], []),
        ([FEE, FEE, entry("03-20", "보통예금", "지급수수료", 770_000, "시험원", "취소")], []),
        ([spend(f"{month:02}-07", "지급수수료", 50_000) for month in range(1, 9)] * 2, []),
    ],
    ids=[
        "twice",
        "thrice",
        "reordered",
        "days apart",
        "doubled",
        "monthly",
        "party",
        "memo",
        "reversed",
        "habit",
    ],
)
def test_duplicates(books, more, found):
    assert amounts(books(*more), "duplicates") == found


def test_cash_is_tested_at_the_end_of_each_day(books):
    overspent = entry("03-05", "소모품비", "현금", 1_300_000)
    assert not flags(books(overspent, entry("03-05", "현금", "보통예금", 400_000)), "negative_cash")
    ledger = books(overspent, entry("03-12", "현금", "보통예금", 400_000))
    (flag,) = flags(ledger, "negative_cash")
    assert (flag.amount.value, net(ledger, flag)) == (300_000, -300_000)
    assert flag.detail.en == "Below zero from 2025-03-05, and lowest on 2025-03-05. Days below zero: 7"


def test_balances_are_not_tested_without_openings(books):
    audit = audit_ledger(books(entry("03-05", "소모품비", "현금", M), base=ordinary_year()[2:]), Profile())
    for rule in ("negative_cash", "wrong_sign", "ageing"):
        assert audit.test(rule).skipped.en == "needs opening balances"


def test_wrong_sign_by_counterparty(books):
    early = [
        entry("05-02", "보통예금", "외상매출금", M, "사"),
        entry("05-07", "외상매출금", "용역매출", M, "사"),
    ]
    ledger = books(
        entry("06-04", "보통예금", "외상매출금", 5 * M, "바"),
        spend("07-02", "외상매입금", 3 * M, party="아"),
        *early,
    )
    found = flags(ledger, "wrong_sign")
    assert [(flag.label.ko, net(ledger, flag)) for flag in found] == [
        ("108 외상매출금 · 바", -5 * M),
        ("251 외상매입금 · 아", 3 * M),
    ]


@pytest.mark.parametrize(("received", "found"), [(5 * M, []), (9 * M, [M])])
def test_an_opening_without_a_counterparty_may_be_anybodys(books, received, found):
    ledger = books(opening("외상매출금", 8 * M), entry("02-04", "보통예금", "외상매출금", received, "바"))
    assert amounts(ledger, "wrong_sign") == found
    assert "name no counterparty" in audit_ledger(ledger, Profile()).test("wrong_sign").notes[0].en


ADVANCES = [
    opening("가지급금", 35 * M),
    spend("03-05", "가지급금", 15 * M, "가지급", "대표이사"),
    spend("06-23", "가지급금", 20 * M, "대표 이사 가지급"),
    spend("07-01", "가지급금", 4 * M, "대표이사 배우자 송금", "샘플은행"),
    spend("08-01", "단기대여금", 6 * M, "대여", "전무"),
    entry("09-01", "보통예금", "가수금", 7 * M, "대표이사"),
]


def owed(ledger, profile):
    return dict(assign_people(ledger, profile).group_by("person").agg(pl.col("net").sum() // M).rows())


def test_people_are_told_by_counterparty_then_memo_and_the_rest_stays_unassigned(books):
    ledger = books(*ADVANCES)
    assert owed(ledger, Profile()) == {"": 35, "대표이사": 32}
    profile = Profile(
        people={"사장": ("대표이사", "전기이월"), "가족": ("대표이사 배우자",)},
        related_party_accounts=("0114",),
    )
    assert owed(ledger, profile) == {"사장": 63, "가족": 4, "전무": 6}
    assert len(related_party_accounts(ledger, profile).advances) == 2


def test_an_assignment_can_be_made_and_taken_back(books):
    ledger = books(*ADVANCES)
    assert (clues(ledger, Profile())[0].text, clues(ledger, Profile())[0].person) == ("전기이월", "")
    profile = Profile(people=reassigned(Profile(), {"전기이월": "대표이사"}))
    closing = {(each.person, each.is_advance): each.closing for each in audit_ledger(ledger, profile).people}
    assert closing == {("대표이사", True): 74 * M, ("대표이사", False): 7 * M}
    assert reassigned(profile, {"전기이월": ""}) == {}


@pytest.mark.parametrize(
    ("more", "signals", "severity"),
    [
        ([], ("repaid",), "info"),
        ([spend("2026-01-05", "가지급금", 30 * M, party="대표이사")], ("repaid", "drawn_after"), "warning"),
        ([spend("2026-01-05", "가지급금", 30 * M)], ("repaid", "drawn_after"), "warning"),
        ([spend("2026-01-05", "가지급금", 30 * M, party="전무")], ("repaid",), "info"),
        ([spend("01-06", "가지급금", 30 * M, party="대표이사")], ("repaid", "drawn_at_start"), "warning"),
    ],
)
def test_repayment_around_the_year_end(books, more, signals, severity):
    ledger = books(*ADVANCES, entry("12-29", "보통예금", "가지급금", 30 * M, "대표이사"), *more)
    test = audit_ledger(ledger, Profile()).test("year_end_repayment")
    (flag,) = test.flags
    assert (tuple(s for s in flag.signals if s.startswith(("repaid", "drawn"))), test.severity) == (
        signals,
        severity,
    )


@pytest.mark.parametrize(
    ("account", "memo", "treatment"),
    [
        ("잡손실", "도로교통범칙금", "disallowed"),
        ("지급수수료", "주차 위반", "disallowed"),
        ("지급수수료", "글로벌금융 송금", None),
        ("지급수수료", "터널 통과료", None),
        ("지급수수료", "가산세무법인 기장료", None),
        ("잡손실", "전기요금 연체가산금", None),
        ("법인세등", "법인세 가산세", None),
        ("세금과공과", "산재보험료 가산금", "disallowed"),
        ("세금과공과", "산재보험료 연체료", "deductible"),
        ("세금과공과", "법인세분 지방소득세 및 농특세", "disallowed"),
        ("세금과공과", "폐수배출부담금", "disallowed"),
        ("세금과공과", "장애인고용부담금", "disallowed"),
        ("세금과공과", "차량 취득세 및 농특세", "capital"),
        ("세금과공과", "토지에 대한 개발부담금", "capital"),
        ("세금과공과", "재산세", "deductible"),
        ("세금과공과", "간주임대료 부가세", "deductible"),
        ("세금과공과", "구청 납부", "unclear"),
    ],
)
def test_dues_by_memo(books, account, memo, treatment):
    items = classify_dues(books(spend("03-05", account, 120_000, memo)), Profile()).items
    assert [(item.treatment, item.amount.value) for item in items] == (
        [(treatment, 120_000)] if treatment else []
    )


def test_memo_tests_are_skipped_without_memos(books):
    ledger = books(spend("03-05", "복리후생비", M))
    audit = audit_ledger(replace(ledger, lines=ledger.lines.with_columns(memo=pl.lit(""))), Profile())
    assert {audit.test(rule).status for rule in ("fines", "taxes_and_dues", "private_spending")} == {
        "skipped"
    }


def test_a_sole_proprietor_is_cited_no_corporate_law(books):
    ledger = books(
        *ADVANCES, spend("03-05", "잡손실", 70_000, "과태료"), spend("03-05", "복리후생비", M, "골프")
    )
    findings = ledger_findings(audit_ledger(ledger, Profile(legal_form="개인")))
    assert {article.law for finding in findings for article in finding.articles} == {"소득세법"}


@pytest.mark.parametrize(
    ("memo", "party", "is_private"),
    [
        ("의류", "샘플백화점", True),
        ("직원 명절 선물", "샘플백화점", False),
        ("직원 골프", "", True),
        ("대표이사 자녀 학원비", "", True),
        ("식대", "", False),
    ],
)
def test_private_spending(books, memo, party, is_private):
    assert (
        amounts(books(spend("03-05", "복리후생비", 900_000, memo, party)), "private_spending")
        == [900_000] * is_private
    )


@pytest.mark.parametrize(
    ("more", "signals"),
    [
        (spend("03-05", "지급수수료", 20 * M), ("round",)),
        (spend("03-09", "지급수수료", 20_123_400), ("holiday",)),
        (spend("10-07", "지급수수료", M), ("round", "holiday")),  # 추석
        (spend("03-05", "지급수수료", 523_400, entered="2025-09-01"), ("back_dated",)),
        (spend("03-05", "지급수수료", M), None),
        (spend("08-31", "지급수수료", 20_123_400), None),
        (voucher("03-05", [("지급수수료", 20 * M), ("부가세대급금", 2 * M), ("보통예금", -22 * M)]), None),
    ],
)
def test_round_holiday_and_back_dated_entries(books, more, signals):
    assert [flag.signals for flag in flags(books(more), "unusual_entries")] == ([signals] if signals else [])


def test_flags_rank_by_amount_times_signals_and_a_long_list_is_cut(books):
    many = [spend("03-05", "지급수수료", 30 * M + 7 * n, entered="2025-09-01") for n in range(1, 8)]
    strays = [spend(f"2027-01-{day:02}", "소모품비", 1_000 * day) for day in range(1, 5)]
    ledger = books(*many, *strays, spend("03-09", "잡손실", 20 * M, "과징금"))
    assert flags(ledger, "unusual_entries")[0].signals == ("round", "holiday", "disallowed")
    ledger = books(*[voucher("03-05", [("소모품비", 1_000 + n), ("현금", -1_000)]) for n in range(1, 31)])
    short, full = (
        audit_ledger(ledger, Profile(), in_full=f).test("unbalanced_vouchers") for f in (False, True)
    )
    assert (len(short.flags), short.flag_count, short.amount, len(full.flags)) == (20, 30, 465, 30)


def test_unusual_months(books):
    year = [each for each in ordinary_year() if (each[0][5:7], each[3]) != ("06", "월세")]
    ledger = books(spend("09-03", "소모품비", 8_123_000), base=year)
    high, low = flags(ledger, "unusual_months")
    assert (high.label.ko, net(ledger, high)) == ("830 소모품비 · 2025-09", 8_123_000 + 465_790)
    assert (low.label.ko, low.amount.value, low.signals) == ("819 임차료 · 2025-06", 3 * M, ("low_month",))


def test_concentration(books):
    ledger = books(entry("03-05", "보통예금", "용역매출", 700_123_000, "바"))
    (flag,) = flags(ledger, "customer_concentration")
    assert (flag.detail.en, net(ledger, flag)) == ("41.3% of sales", -700_123_000)


def test_ageing_settles_the_oldest_debt_first(books):
    sales = [entry(day, "외상매출금", "용역매출", 10 * M, "바") for day in ("02-04", "08-04", "12-04")]
    ledger = books(
        opening("외상매출금", 9 * M, "바"),
        opening("외상매출금", 2 * M),
        *sales,
        entry("09-04", "보통예금", "외상매출금", 5 * M, "바"),
    )
    audit = audit_ledger(ledger, Profile())
    named, rest = audit.ageing
    assert named.bands == {"current": 10 * M, "over_90": 10 * M, "over_180": 10 * M, "brought_forward": 4 * M}
    assert (rest.party, rest.balance, audit.test("ageing").amount) == ("", 2 * M, 14 * M)


def with_invoices(ledger, *rows):
    listed = [
        (0, n, way, date.fromisoformat(f"2025-{day}"), str(n), party, "", supply, supply // 10)
        for n, (way, day, party, supply) in enumerate(rows, 7)
    ]
    return replace(ledger, invoices=pl.DataFrame(listed, schema=INVOICES, orient="row"))


def bought(day, party, supply):
    return voucher(
        day,
        [("소모품비", supply), ("부가세대급금", supply // 10), ("외상매입금", -supply - supply // 10)],
        party,
    )


def test_invoices_against_the_books(books):
    ledger = books(
        bought("01-20", "(주)맞음", 5 * M),
        bought("02-03", "합산", 2 * M),
        bought("02-20", "합산", 2 * M),
        spend("02-05", "소모품비", 1_100_000, party="불공제"),
        bought("02-10", "계산서없음", 3 * M),
        bought("09-10", "다른분기", 3 * M),
    )
    ledger = with_invoices(
        ledger,
        ("purchase", "01-31", "맞음 주식회사", 5 * M),
        ("purchase", "02-28", "합산", 4 * M),
        ("purchase", "02-05", "불공제", M),
        ("purchase", "03-03", "장부없음", 700_000),
        ("purchase", "03-04", "취소", M),
        ("purchase", "03-05", "취소", -M),
    )
    unbilled, unbooked = flags(ledger, "invoices")
    assert (unbilled.label.ko, unbilled.signals, net(ledger, unbilled)) == (
        "매입 · 계산서없음",
        ("not_invoiced",),
        3 * M,
    )
    assert (unbooked.label.ko, unbooked.amount.value, unbooked.amount.source.row) == (
        "매입 · 장부없음",
        700_000,
        10,
    )


def test_invoices_are_compared_by_month_where_no_counterparty_matches(books):
    ledger = with_invoices(
        books(), ("sale", "01-31", "코드뿐", 83_005_750), ("sale", "02-28", "코드뿐", 90 * M)
    )
    (flag,) = flags(ledger, "invoices")
    assert (flag.label.ko, flag.amount.value) == ("매출 · 2025-02", 90 * M - 83_010_800)


DAYS = st.dates(date(2025, 1, 1), date(2026, 1, 10)).map(str)
PARTIES = st.sampled_from(["", "가", "17", "대표이사", "{0} <b>"])
SIZES = st.sampled_from([0, 1, -50_000, 770_000, 3 * M, 10**13])
ACCOUNTS = st.sampled_from(list(CODES))
MEMOS = st.sampled_from(["", "전기이월", "과태료", "골프", "대표이사 ["])


@settings(
    max_examples=40,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.lists(st.builds(entry, DAYS, ACCOUNTS, ACCOUNTS, SIZES, PARTIES, MEMOS), max_size=25),
    st.lists(
        st.tuples(st.sampled_from(["sale", "purchase"]), st.sampled_from(["01-31", "07-04"]), PARTIES, SIZES),
        max_size=4,
    ),
    st.booleans(),
)
def test_any_books_can_be_tested_and_each_flag_opens_as_many_lines_as_it_says(
    books, more, invoices, numbered
):
    ledger = with_invoices(books(*more, base=[FEE], numbered=numbered), *invoices)
    audit = audit_ledger(ledger, Profile())
    assert len(ledger_findings(audit)) == len(audit.questions)
    for flag in (flag for test in audit.tests for flag in test.flags):
        assert ledger.select(flag.lines).height == flag.count


def test_a_printed_opening_balance_is_not_taken_for_an_empty_account(tmp_path, books):
    books(entry("02-04", "보통예금", "외상매출금", 8 * M, "바"), base=ordinary_year()[2:])
    rows = [
        "재무상태표",
        "과목,2024-12-31",
        "현금및현금성자산,501000000",
        "매출채권,8000000",
        "자산총계,509000000",
    ]
    printed = write(tmp_path, "\n".join([*rows, "부채총계,0", "자본금,509000000", "자본총계,509000000"]))
    audit = audit_ledger(load_books([tmp_path / "journal.csv", printed]).ledgers[-1], Profile())
    assert [audit.test(rule).status for rule in ("negative_cash", "wrong_sign")] == ["clear", "clear"]


def test_the_shared_books_with_openings(shared):
    ledger = load_books([shared / "books/journal/journal_2024_with_opening.xls"]).ledgers[-1]
    audit = audit_ledger(ledger, Profile())
    assert audit.test("unbalanced_vouchers").amount == 20 * M
    assert sorted(amounts(ledger, "fines")) == [70_000, 150_000, 500_000]
    assert [audit.dues.total(kind) for kind in ("disallowed", "capital", "deductible")] == [
        3_870_000,
        2_100_000,
        6_225_000,
    ]
    assert owed(ledger, Profile()) == {"": 35, "대표이사": -22}
    assert sum(test.flag_count for test in audit.tests) < 40


def test_the_shared_books_with_seeded_errors(shared):
    clean, seeded = (
        audit_ledger(
            load_books([shared / f"books/journal/journal_2024_cp949{name}.csv"]).ledgers[-1], Profile()
        )
        for name in ("", "_seeded_errors")
    )
    assert [audit.test("unbalanced_vouchers").flag_count for audit in (clean, seeded)] == [0, 2]
    assert (clean.test("outside_period").status, seeded.test("outside_period").status) == ("clear", "flagged")
