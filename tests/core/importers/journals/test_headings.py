"""Journals and balances from other programs, whose headings and order are their own."""

import unicodedata

import pytest

from core.importers.loading import load_books
from tests.support.ledgers import CODES, HEADINGS, rows_of, workbook, write_rows
from tests.support.trader import APPROPRIATION, CLOSING, EXPECTED, ROWS, VOUCHERS, figures, problems, turnover

CLOSED = rows_of([*VOUCHERS, CLOSING, APPROPRIATION])
BY_ACCOUNT = sorted(ROWS, key=lambda row: row[2])
OPENED = turnover([row for row in ROWS if row[7] == "전기이월"])
OPENINGS = {name: debit - credit for name, debit, credit in OPENED}


@pytest.fixture
def read(tmp_path):
    return lambda *tables: load_books(
        [write_rows(tmp_path / f"{n}.csv", rows) for n, rows in enumerate(tables)]
    )


def table(headings, line, rows):
    return [headings.split("|"), *(line(*row) for row in rows)]


def balances(accounts, headings="계정코드|계정과목|차변잔액|대변잔액"):
    return table(
        headings, lambda name, dr, cr: [CODES[name], name, max(dr - cr, 0), max(cr - dr, 0)], accounts
    )


def named_once(rows):
    for index, (day, _, code, name, debit, credit, _, memo) in enumerate(rows):
        is_first = index == 0 or rows[index - 1][2] != code
        if is_first and index:
            yield ["", "[누계]", "", "", 1, 2, ""]
        yield [*([code, name] if is_first else ["", ""]), day, memo, debit, credit, 0]


JOURNALS = {
    "a date under an unknown heading": table(
        "언제|계정과목|차변|대변|적요", lambda d, n, c, a, dr, cr, p, m: [d, a, dr, cr, m], CLOSED
    ),
    "date and number in one cell": table(
        "일자-No.|계정명|차변금액|대변금액|적요",
        lambda d, n, c, a, dr, cr, p, m: [f"{d.replace('-', '/')} -{n}", a, dr, cr, m],
        CLOSED,
    ),
    "the date inside the voucher number": table(
        "전표번호|계정명|차변|대변|적요",
        lambda d, n, c, a, dr, cr, p, m: [f"{d.replace('-', '')}-{n:04}", a, dr, cr, m],
        CLOSED,
    ),
    "codes in place of names": table(
        "회계처리일|전표번호|계정과목|차변|대변|적요",
        lambda d, n, c, a, dr, cr, p, m: [d, n, c, dr, cr, m],
        ROWS,
    ),
    "signed amounts of a foreign system": table(
        "전기일|전표 번호|G/L 계정 내역|차/대|현지 통화 금액|텍스트",
        lambda d, n, c, a, dr, cr, p, m: [d, n, a, "S" if dr else "H", dr - cr, m],
        ROWS,
    ),
    "listed by account": table(
        "계정과목|일자|적요|차변|대변", lambda d, n, c, a, dr, cr, p, m: [a, d, m, dr, cr], BY_ACCOUNT
    ),
    "each account named once": table(
        "코드|계정과목|일자|적요|차변|대변|잔액", lambda *row: row, named_once(BY_ACCOUNT)
    ),
    "decomposed Hangul": [HEADINGS, *([*row[:7], unicodedata.normalize("NFD", row[7])] for row in ROWS)],
}


@pytest.mark.parametrize("rows", JOURNALS.values(), ids=JOURNALS)
def test_journals(read, rows):
    books = read(rows)
    assert (figures(books), problems(books), str(books.ledgers[0].end)) == (EXPECTED, {}, "2024-12-31")


def test_a_sheet_for_each_month(tmp_path):
    sheets = {f"{m}월": [HEADINGS, *(row for row in ROWS if int(row[0][5:7]) == m)] for m in range(1, 13)}
    assert figures(load_books([workbook(tmp_path / "j.xlsx", sheets)])) == EXPECTED


FIVE_COLUMNS = table(
    "잔액|합계|계정과목|합계|잔액",
    lambda name, dr, cr: [max(dr - cr, 0), dr, name, cr, max(cr - dr, 0)],
    turnover(),
)
BALANCES = {
    "a mistyped heading": balances(turnover(), "계정코드|계정과목|차변진액|대변잔액"),
    "no row of sides": FIVE_COLUMNS,
    "sides written over their second column": [
        ["", "대변", "", "", "차변"],
        *(row[::-1] for row in FIVE_COLUMNS),
    ],
    "names alone": table("계정과목|잔액", lambda name, dr, cr: [name, abs(dr - cr)], turnover()),
}


@pytest.mark.parametrize("rows", BALANCES.values(), ids=BALANCES)
def test_balances(read, rows):
    books = read(rows)
    assert (figures(books), problems(books)) == (EXPECTED, {})


@pytest.mark.parametrize(
    ("title", "periods", "ends"),
    [
        ([], "전기말|당기말", ["None", "None"]),
        ([], "2023|2024", ["2024-12-31", "2023-12-31"]),
        ([["2024년 12월 31일 현재"]], "전기|당기", ["2024-12-31", "2023-12-31"]),
    ],
)
def test_balances_of_two_years(read, title, periods, ends):
    def line(name, debit, credit):
        return [CODES[name], name, abs(OPENINGS.get(name, 0)), abs(debit - credit)]

    books = read([*title, *table(f"계정코드|계정과목|{periods}", line, turnover())])
    assert (figures(books), figures(books, 1)["total_assets"]) == (EXPECTED, 58_000_000)
    assert [str(statement.period_end) for statement in books.statements] == ends


def test_a_trial_balance_that_lost_a_row_says_so(read):
    assert "79,718,600" in problems(read(balances(turnover()[1:])))["ledger.balances_differ"]


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_undated_trial_balances_the_journal_tells_which_is_last_years(read, order):
    earlier = balances([*OPENED, ("용역매출", 0, 9_000_000), ("급여", 9_000_000, 0)])
    journal = [HEADINGS, *(row for row in ROWS if row[7] != "전기이월")]
    books = read(*[earlier, journal, balances(turnover())][::order])
    assert (figures(books), figures(books, 1)["revenue"], books.ledgers[0].gaps) == (EXPECTED, 9_000_000, ())
