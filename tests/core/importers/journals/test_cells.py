"""Cells beside the entries: statuses, units, notes, titles, and numbers that are private."""

import unicodedata

import pytest

from tests.support import layouts
from tests.support.exported import YEAR, cut, figures, only_sheet, read, sheet_of, told, troubles
from tests.support.ledgers import HEADINGS
from tests.support.trader import EXPECTED, ROWS
from tests.support.trader import figures as traders


def sale(number, status, amount=5_000_000, day="2024-06-28", sides=("외상매출금", "상품매출")):
    codes = {"외상매출금": 108, "상품매출": 401}
    debited, credited = sides
    return [
        [day, number, codes[debited], debited, amount, 0, "손님", "판매", status[0]],
        [day, number, codes[credited], credited, 0, amount, "손님", "판매", status[1]],
    ]


@pytest.mark.parametrize(
    ("heading", "usual", "extra"),
    [
        ("전표상태", "승인", sale(900, ["취소"] * 2)),
        ("처리", "", sale(900, ["삭제", ""])),
        ("Status", "Posted", sale(900, ["VOID"] * 2)),
        ("취소여부", "N", sale(900, ["Y"] * 2)),
        ("승인상태", "승인", sale(900, ["미승인"] * 2)),
        ("상태", "정상", sale(900, ["정상"] * 2) + sale(901, ["취소"] * 2, -5_000_000)),
        ("상태", "정상", sale(900, ["취소"] * 2) + sale(901, ["취소"] * 2, -5_000_000)),
        ("상태", "정상", sale(900, ["정상"] * 2) + sale(901, ["취소"] * 2, sides=("상품매출", "외상매출금"))),
        ("상태", "정상", sale(3, ["취소"] * 2, 11_000_000, "2024-01-13")),
        ("승인상태", "미승인", []),
    ],
)
def test_cancelled_vouchers_do_not_count(tmp_path, heading, usual, extra):
    rows = sorted([*([*row, usual] for row in ROWS), *extra], key=lambda row: row[0])
    total = sum(row[4] for row in rows)
    books = read(tmp_path, {"S": [[*HEADINGS, heading], *rows, ["합계", "", "", "", total, total]]})
    assert traders(books) == EXPECTED
    assert troubles(books) <= {"ledger.pending"}


def test_a_memo_or_a_card_slip_that_says_cancelled_is_an_entry(tmp_path):
    rows = [[*row[:7], "취소" if row[7] == "상품 판매" else row[7], "취소"] for row in ROWS]
    assert traders(read(tmp_path, {"S": [[*HEADINGS, "카드승인구분"], *rows]})) == EXPECTED


def in_thousands(rows, *positions):
    return [
        [cell / 1000 if n in positions and isinstance(cell, int) else cell for n, cell in enumerate(row)]
        for row in rows
    ]


UNITS = {
    "below": lambda heading, rows: [heading, *rows, [], ["(단위: 천원)"]],
    "below, to the right": lambda heading, rows: [heading, *rows, ["", "", "", "", "단위 : 천원"]],
    "beside the headings": lambda heading, rows: [[*heading, "(단위: 천원)"], *rows],
    "beside a line": lambda heading, rows: [heading, [*rows[0], "", "단위: 천원"], *rows[1:]],
    "in two cells": lambda heading, rows: [heading, *rows, ["단위", "천원"]],
}


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize("where", UNITS)
def test_a_unit_beside_or_below_the_table(tmp_path, where, as_text):
    heading, *rows = only_sheet(layouts.plain_journal(cut()))
    rows = [[*row[:2], *(f"{cell / 1000:,.4f}" if cell else "" for cell in row[2:4]), row[4]] for row in rows]
    assert figures(read(tmp_path, {"S": UNITS[where](heading, rows)}, as_text=as_text)) == YEAR.figures
    title, heading, *rows = only_sheet(layouts.signed_trial_balance(cut()))
    assert (
        figures(read(tmp_path, {"S": [title, *UNITS[where](heading, in_thousands(rows, 2, 3, 4, 5))]}))
        == YEAR.figures
    )


@pytest.mark.parametrize("as_text", [False, True])
def test_stray_cells_change_nothing(tmp_path, as_text):
    heading, *rows = only_sheet(layouts.plain_journal(cut()))
    rows[30] += ["확인 요망"]
    rows[31] += ["", 123_456]
    notes = [[], ["", "", 7_700_000], ["작성: 경리팀"]]
    books = read(tmp_path, {"S": [[4242], [*heading, "", "", 6_000_000], *rows, *notes]}, as_text=as_text)
    assert (figures(books), troubles(books)) == (YEAR.figures, set())
    sheets = layouts.douzone_ledger(cut())
    sheets[sheet_of(sheets, 819)][3] += [6_000_000]
    sheets[sheet_of(sheets, 811)] += [[], ["", "", "", "", 55_000]]
    books = read(tmp_path, sheets | {"메모": [["확인할 것", 3], ["대표 가지급금", 500]]})
    assert (figures(books), troubles(books)) == (YEAR.figures, set())


def test_headings_merged_over_two_columns(tmp_path):
    heading, *rows = only_sheet(layouts.plain_journal(cut()))
    wide = [
        [*heading[:3], "", heading[3], "", heading[4]],
        *([*row[:2], "", row[2], "", *row[3:]] for row in rows),
    ]
    assert figures(read(tmp_path, {"S": wide})) == YEAR.figures


def test_a_trial_balance_with_columns_for_the_month(tmp_path):
    rows = [
        ["2023-12-31 현재"],
        ["계정과목", "당월", "", "누계", "", "잔액"],
        ["", "차변", "대변", "차변", "대변"],
    ]
    for row in only_sheet(layouts.trial_balance(cut()))[5:-1]:
        rows += [[row[2], 5, 5, row[1], row[3], row[0] or row[4]]] * ("<" not in row[2])
    assert figures(read(tmp_path, {"S": rows})) == YEAR.figures


def test_an_account_named_alone_above_its_headings(tmp_path):
    sheets = layouts.douzone_ledger(cut())
    rows = [["2023.01.01 ~ 2023.12.31"]]
    for (code, _, _), own in zip(cut().by_account(), sheets.values(), strict=True):
        rows += [[layouts.marked(code)], *own[3:], []]
    books = read(tmp_path, {"원장": rows})
    assert (figures(books), troubles(books)) == (YEAR.figures, set())


def test_private_numbers_never_reach_the_ledger(tmp_path):
    rows = [[*row, ""] for row in ROWS]
    rows[6][6:] = ["국민 123456-78-901234", "일용직 850101-1234567", "850101-1234567"]
    rows[7][4] = "9410-1234-5678-9012 카드"
    books = read(tmp_path, {"S": [[*HEADINGS, "등록번호"], *rows]})
    kept = books.ledgers[0].lines.write_csv() + told(books, "ledger.not_an_amount")
    assert "일용직 850101-*" in kept
    assert "9012 카드" in kept
    assert [number for number in ("1234567", "123456-78", "9410-1234") if number in kept] == []


def test_a_status_in_decomposed_hangul(tmp_path):
    rows = [
        [unicodedata.normalize("NFD", str(cell)) for cell in row]
        for row in only_sheet(layouts.erp_journal(cut()))
    ]
    assert figures(read(tmp_path, {"S": rows})) == YEAR.figures


def test_an_account_that_was_renamed_after_its_bank_is_still_cash(tmp_path):
    rows = [[*row[:3], row[3].replace("보통예금", "한결은행"), *row[4:]] for row in ROWS]
    cash = read(tmp_path, {"S": [HEADINGS, *rows]}).statements[0].values["cash"]
    assert cash.value == sum(row[4] - row[5] for row in ROWS if row[2] == 103)


def test_sales_are_withheld_while_an_unmapped_account_could_be_sales(tmp_path):
    rows = [[*row[:2], "", "쿼카", *row[4:]] if row[3] == "상품매출" else row for row in ROWS]
    assert traders(read(tmp_path, {"S": [HEADINGS, *rows]})) == {}
