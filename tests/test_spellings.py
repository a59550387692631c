"""Amounts, units, labels and dates, one at a time."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.books.accounts import accounts, find_account, normalise
from core.books.amounts import Denomination, parse_amount, stated_unit
from core.books.periods import UnclearDateError, read_period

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
