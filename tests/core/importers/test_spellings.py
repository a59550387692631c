"""Amounts, units, labels and dates, one at a time."""

import re
import unicodedata
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.period import month_end, start_of
from core.books.accounts import accounts, find_account, find_by_id, normalise
from core.importers.sheets.amounts import Denomination, parse_amount, stated_unit
from core.importers.sheets.dates import UnclearDateError, named_month, read_period
from core.importers.sheets.grid import tidy

seeded = settings(derandomize=True, database=None, deadline=None)


@seeded
@given(st.integers(1, 10**16), st.sampled_from(["({})", "-{}", "△{}", "▲ {}", "−{}", "{}-", "(-){}", "-₩{}"]))
def test_every_way_of_writing_a_negative(amount, form):
    assert parse_amount(form.format(f"{amount:,}")) == -amount


@pytest.mark.parametrize("text", ["1.81569E+11", "12,34", "4,5,6", "NaN", "12%", "", "1" * 30, "3억"])
def test_what_is_not_surely_an_amount(text):
    assert parse_amount(text) is None


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("(단위 : 백만원)", Denomination(10**6)),
        ("단위:천 원", Denomination(1000)),
        ("(단위: 원, 주당이익: 천원)", Denomination()),
        ("2025(억원)", Denomination(10**8)),
        ("Unit: KRW '000", Denomination(1000)),
        ("(In millions of Korean won, except per share)", Denomination(10**6)),
        ("(단위: 천USD)", Denomination(1000, "USD")),
        ("재무상태표", None),
    ],
)
def test_units(text, unit):
    assert stated_unit(text) == unit


@pytest.mark.parametrize(
    ("label", "key"),
    [
        ("Ⅷ. 법인세비용차감전순이익(손실)", "pretax_income"),
        ("IX. 법 인 세 비 용<주석 12>", "income_tax"),
        ("[0108] 외상매출금", "receivables"),
        ("주.임.종단기채권", "related_party_loans"),
        ("자본과부채총계", "liabilities_and_equity"),
        ("TOTAL NON-CURRENT ASSETS", "non_current_assets"),
        ("기타유동자산", None),
        ("계속영업이익", None),
        ("기본주당순이익", None),
    ],
)
def test_only_whole_names_match(label, key):
    match = find_account(label)
    assert (match and match.account.key) == key


def test_no_name_belongs_to_two_accounts():
    for key, account in accounts().items():
        for name in (account.en, account.ko, *account.names, *account.parts, *account.losses):
            assert find_account(name).account.key == key, name


@seeded
@given(
    st.dates(date(1990, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["{y}-{m:02}-{d:02}", "{y}. {m}. {d}.", "{y}년 {m}월 {d}일 현재"]),
)
def test_year_first_dates(day, form):
    assert read_period(form.format(y=day.year, m=day.month, d=day.day)).end == day


@seeded
@given(st.text(max_size=60) | st.text("0123456789-./~ 년월일기제당()", max_size=30))
def test_any_text_is_read_or_refused_but_never_crashes(text):
    assert normalise(text) == normalise(f" {text} ")
    try:
        period = read_period(text)
    except UnclearDateError:
        return
    assert period.end is None or 1900 <= period.end.year <= 2099


@seeded
@given(st.integers(0, 10**16), st.sampled_from(["{:,}", "{}", "{}.0", " ₩{:,} ", "{:,}원", "+{}", "'{}"]))
def test_every_way_of_writing_a_positive(amount, form):
    assert parse_amount(form.format(amount)) == amount


@seeded
@given(st.integers(10**11, 10**16))
def test_an_amount_that_excel_shortened_is_never_read(amount):
    assert parse_amount(f"{amount:.5E}") is None


@seeded
@given(st.text("0123456789,.()-△ E+원", max_size=24))
def test_an_amount_that_is_read_keeps_the_digits_that_were_written(text):
    amount = parse_amount(text)
    if amount and "E" not in text:
        assert re.sub(r"\D", "", f"{amount:f}").lstrip("0") == re.sub(r"\D", "", text).lstrip("0")


KOREAN_NAMES = [
    (name, key)
    for key, account in accounts().items()
    for name in (*account.names, *account.parts, *account.losses, account.ko)
    if re.fullmatch("[가-힣]+", name)
]


@seeded
@given(
    st.sampled_from(KOREAN_NAMES),
    st.sampled_from(["", "Ⅳ. ", "IV.", "(2) ", "12. ", "나.", "[0108]", "10800 ", "③ "]),
    st.sampled_from(["", " ", "   ", "\u3000"]),
    st.sampled_from(["", "(주석 4,5)", "<주석3>", " (주12)", "(*1)", "(Ⅰ+Ⅱ)", " [개요]"]),
    st.sampled_from(["NFC", "NFD"]),
)
def test_a_label_is_its_account_however_it_is_dressed(named, number, spacing, note, form):
    name, key = named
    assert (
        find_account(tidy(unicodedata.normalize(form, number + spacing.join(name) + note))).account.key == key
    )


@seeded
@given(
    st.sampled_from(KOREAN_NAMES),
    st.sampled_from(["{}처분이익", "{}평가손실", "주당{}", "{}증가율", "미지급{}비"]),
)
def test_a_longer_name_is_another_account(named, form):
    assert find_account(form.format(named[0])) is None


def test_no_standard_id_belongs_to_two_accounts_and_a_companys_own_to_none():
    for key, account in accounts().items():
        for name in (*account.ids, *account.part_ids):
            assert find_by_id(f"ifrs-full_{name}").account.key == key
            assert find_by_id(f"entity00000001_{name}") is None


@seeded
@given(
    st.integers(1995, 2090),
    st.integers(1, 12),
    st.integers(1, 12),
    st.sampled_from(
        [
            "제 9(당)기[{0:%Y/%m/%d} ~ {1:%Y/%m/%d}]",
            "{0:%Y%m%d}-{1:%Y%m%d}",
            "{0:%Y.%m.%d} 부터 {1:%Y.%m.%d} 까지",
        ]
    ),
)
def test_any_fiscal_year_or_part_of_one(year, month, months, form):
    end = month_end(year, month)
    period = read_period(form.format(start_of(end, months), end))
    assert (period.start, period.end) == (start_of(end, months), end)


@seeded
@given(
    st.integers(2000, 2090),
    st.integers(1, 12),
    st.sampled_from(["{y}-{m:02}", "{y}년 {m}월", "{y}.{m:02}", "{y}/{m}"]),
)
def test_month_headings(year, month, form):
    assert named_month(form.format(y=year, m=month)) == (year, month)
    assert named_month(f"{month}월") == (None, month)
    assert named_month(f"{year}년 {month}월 누계") is None
