"""The same books, as each program exports them and as people save them, give the same figures."""

import html
from datetime import date

import pytest

from core.importers.loading import load_books
from core.importers.sheets.formats import Choices
from tests.support.ledgers import CODES, HEADINGS, rows_of, workbook, write_rows
from tests.support.trader import (
    APPROPRIATION,
    CLOSING,
    EXPECTED,
    ROWS,
    VOUCHERS,
    figures,
    locked_journal,
    problems,
    turnover,
)

TOTAL = sum(row[4] for row in ROWS)


def changed(change):
    return [HEADINGS, *(change(*row) for row in ROWS)]


def first_lines_only():
    """The date and number stand on a voucher's first line alone."""
    rows = [list(row) for row in ROWS]
    for row, above in zip(rows[1:], ROWS, strict=False):
        row[:2] = ["", ""] if row[1] == above[1] else row[:2]
    return [HEADINGS, *rows]


def with_subtotals():
    rows = [HEADINGS]
    for month in range(1, 13):
        lines = [row for row in ROWS if int(row[0][5:7]) == month]
        total = sum(row[4] for row in lines)
        rows += [
            *lines,
            ["", "", "", "[ 월   계 ]", total, total],
            ["", "", "", "", total, total, "", "누 계"],
            [],
            HEADINGS,
        ]
    return rows


JOURNALS = {
    "douzone": [
        [
            "전표일자",
            "전표번호",
            "구분",
            "Code",
            "계정과목",
            "차변",
            "대변",
            "Code",
            "거래처",
            "Code",
            "적요",
        ],
        *(
            [d, f"{n:05}", "차변" if dr else "대변", c, a, dr, cr, "00101", p, "01", m]
            for d, n, c, a, dr, cr, p, m in ROWS
        ),
        ["합  계", "", "", "", f"건수 {len(ROWS)}", TOTAL, TOTAL],
    ],
    "douzone_erp": [
        [
            "승인일",
            "승인번호",
            "차변금액",
            "차변계정과목",
            "대변계정과목",
            "대변금액",
            "적요",
            "거래처코드",
            "거래처명",
            "작성일",
        ],
        *(
            [d, n, dr or "", a if dr else "", a if cr else "", cr or "", m, "", p, d]
            for d, n, _, a, dr, cr, p, m in ROWS
        ),
    ],
    "semusarang": [
        ["구 분", "", "", "계정", "", "금액", "", "", "거래처"],
        [
            "일자",
            "전표번호",
            "구분",
            "코드",
            "계정과목",
            "차변",
            "대변",
            "적요",
            "코드",
            "거래처명",
            "등록번호",
        ],
        *([d, n, "", f"0{c}", a, f"{dr:,}", f"{cr:,}", m, "", p, ""] for d, n, c, a, dr, cr, p, m in ROWS),
    ],
    "english": [
        [
            "Posting Date",
            "JE No",
            "Account Code",
            "Account Name",
            "DEBIT",
            "CREDIT",
            "Customer",
            "Description",
        ],
        *ROWS,
    ],
    "side_and_amount": [
        ["일자", "전표번호", "차대구분", "계정과목", "금액", "적요"],
        *([d, n, "차" if dr else "대", f"[{c}] {a}", dr or cr, m] for d, n, c, a, dr, cr, _, m in ROWS),
    ],
    "signed_amount": [
        ["일자", "전표번호", "계정과목", "금액", "적요"],
        *([d, n, a, dr - cr, m] for d, n, _, a, dr, cr, _, m in ROWS),
    ],
    "no_voucher_numbers": [[row[0], *row[2:]] for row in [HEADINGS, *ROWS]],
    "row_numbers": [
        ["번호", *HEADINGS[:1], *HEADINGS[2:]],
        *([n, r[0], *r[2:]] for n, r in enumerate(ROWS, 1)),
    ],
    "codes_only": [[*row[:3], *row[4:]] for row in [HEADINGS, *ROWS]],
    "month_and_day": [
        ["분 개 장"],
        ["2024년 01월 01일 ~ 2024년 12월 31일"],
        ["월", "일", *HEADINGS[1:]],
        *([int(row[0][5:7]), int(row[0][8:]), *row[1:]] for row in ROWS),
    ],
    "titles_and_blanks": [
        [],
        ["분개장"],
        ["회사명 : (주)예시상사", "", "출력일: 2025-02-03"],
        [],
        HEADINGS,
        [],
        *ROWS,
        [],
        [],
    ],
    "padded": [[f" {' '.join(h)} " for h in HEADINGS], *([f" {cell} " for cell in row] for row in ROWS)],
    "first_lines_only": first_lines_only(),
    "subtotals": with_subtotals(),
    "sorted_by_account": [HEADINGS, *sorted(ROWS, key=lambda row: row[2])],
    "newest_first": [HEADINGS, *reversed(ROWS)],
    "closed": [HEADINGS, *rows_of([*VOUCHERS, CLOSING, APPROPRIATION])],
    "day_first": changed(lambda d, *rest: [f"{d[8:]}/{d[5:7]}/{d[:4]}", *rest]),
    "month_first": changed(lambda d, *rest: [f"{int(d[5:7])}/{int(d[8:])}/{d[2:4]}", *rest]),
    "korean_dates": changed(lambda d, *rest: [f"{d[:4]}년 {int(d[5:7])}월 {int(d[8:])}일", *rest]),
    "serial_dates": changed(lambda d, *rest: [(date.fromisoformat(d) - date(1899, 12, 30)).days, *rest]),
    "timestamps": changed(lambda d, *rest: [f"{d} 오전 12:00:00", *rest]),
    "won_signs": changed(
        lambda d, n, c, a, dr, cr, *rest: [d, n, c, a, f"₩{dr:,}" if dr else "-", f"{cr:,}원", *rest]
    ),
    "decimals": changed(
        lambda d, n, c, a, dr, cr, *rest: [d, n, f"{c}.0", a, f"{dr}.00", f"{cr:,}.00", *rest]
    ),
    "own_codes": changed(lambda d, n, c, *rest: [d, n, 9999 - c, *rest]),
}


@pytest.mark.parametrize("saved_as", ["csv", "xlsx"])
@pytest.mark.parametrize("layout", JOURNALS)
def test_journal_layouts(tmp_path, layout, saved_as):
    path = tmp_path / f"books.{saved_as}"
    write_rows(path, JOURNALS[layout]) if saved_as == "csv" else workbook(path, {"S": JOURNALS[layout]})
    books = load_books([path])
    assert (figures(books), problems(books)) == (EXPECTED, {})
    assert books.files[0].totals.unbalanced_vouchers == 0


@pytest.mark.parametrize("encoding", ["cp949", "utf-16", "utf-8-sig"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_encodings_and_separators(tmp_path, encoding, separator):
    books = load_books([write_rows(tmp_path / "j.txt", JOURNALS["semusarang"], encoding, separator)])
    assert (figures(books), problems(books)) == (EXPECTED, {})


def test_a_line_keeps_its_cell_its_party_and_its_memo(tmp_path):
    (ledger,) = load_books([write_rows(tmp_path / "j.csv", JOURNALS["titles_and_blanks"])]).ledgers
    line = ledger.lines.filter(party="예시식당").row(1, named=True)
    assert (line["memo"], str(ledger.cell(line["line"]))) == ('회식 "2차"', "j.csv › F23")
    assert ledger.company == "(주)예시상사"


def test_a_web_page_saved_as_xls(tmp_path):
    cells = "".join("<tr>" + "".join(f"<td>{html.escape(str(c))}</td>" for c in row) for row in ROWS)
    headings = "".join(f'<th rowspan="2">{name}</th>' for name in HEADINGS[:4])
    headings += (
        '<th colspan="2">금액</th><th rowspan="2">거래처</th><th rowspan="2">적요</th><tr><th>차변<th>대변'
    )
    page = f"<html><body><h1>분개장</h1><p>회사명: 예시상사</p><table><tr>{headings}{cells}</table>"
    (tmp_path / "j.xls").write_bytes(page.encode("cp949"))
    books = load_books([tmp_path / "j.xls"])
    assert (figures(books), books.statements[0].company) == (EXPECTED, "예시상사")


def test_an_xml_spreadsheet_resolves_no_entity(tmp_path):
    (tmp_path / "secret.txt").write_text("SECRET")

    def cell(value):
        kind = "Number" if isinstance(value, int) else "String"
        text = "&leak;" if value == "상품 매입" else html.escape(str(value))
        return f'<Cell><Data ss:Type="{kind}">{text}</Data></Cell>'

    space = "urn:schemas-microsoft-com:office:spreadsheet"
    rows = "".join(f"<Row>{''.join(map(cell, row))}</Row>" for row in [HEADINGS, *ROWS])
    (tmp_path / "j.xls").write_text(
        f'<?xml version="1.0"?><!DOCTYPE w [<!ENTITY leak SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]>'
        f'<Workbook xmlns="{space}" xmlns:ss="{space}">'
        f'<Worksheet ss:Name="S"><Table>{rows}</Table></Worksheet></Workbook>',
        encoding="utf-8",
    )
    books = load_books([tmp_path / "j.xls"])
    assert figures(books) == EXPECTED
    assert not books.ledgers[0].lines["memo"].str.contains("SECRET").any()


def test_a_locked_workbook_opens_with_its_password_alone(tmp_path):
    path = locked_journal(tmp_path / "j.xlsx", "비밀1")
    assert list(problems(load_books([path]))) == ["files.password"]
    assert list(problems(load_books([path], choices=Choices(passwords=["no"])))) == ["files.wrong_password"]
    assert figures(load_books([path], choices=Choices(passwords=["no", "비밀1"]))) == EXPECTED


def account_sheets(vouchers):
    sheets, rows = {}, rows_of(vouchers)
    headings = ["날짜", "적요란", "코드", "거래처", "차변", "대변", "잔액"]
    for index, (name, debits, credits_) in enumerate(turnover(rows)):
        title = [["", "", "", "계 정 별 원 장"], ["", "", "", "2024.01.01 ~ 2024.12.31"]]
        title += [["회사명:예시상사", "", "", "", "", f"계정과목:[{CODES[name]}00] {name}"], headings]
        lines = [
            ["", "[ 전 기 이 월 ]", "", "", dr, cr, 0]
            if m == "전기이월"
            else [d[5:], m, "00101", p, dr, cr, 0]
            for d, _, _, account, dr, cr, p, m in rows
            if account == name
        ]
        sums = [["", f"[  {word}    계  ]", "", "", debits, credits_] for word in "월누"]
        sheets[f"{index}_{name}({CODES[name]}00)"] = [*title, *lines[:3], headings, *lines[3:], *sums]
    return sheets


@pytest.mark.parametrize("closing", [[], [CLOSING, APPROPRIATION]], ids=["open", "closed"])
def test_a_ledger_with_a_sheet_for_each_account(tmp_path, closing):
    books = load_books([workbook(tmp_path / "l.xlsx", account_sheets([*VOUCHERS, *closing]))])
    assert (figures(books), problems(books)) == (EXPECTED, {})
    assert (books.statements[0].company, books.files[0].kinds) == ("예시상사", ("files.kind_account_ledger",))


def test_a_ledger_with_its_accounts_one_under_another(tmp_path):
    rows = [row for sheet in account_sheets(VOUCHERS).values() for row in sheet]
    books = load_books([write_rows(tmp_path / "l.csv", rows)])
    assert (figures(books), problems(books)) == (EXPECTED, {})


def test_a_ledger_beside_its_journal_counts_once(tmp_path):
    files = [
        workbook(tmp_path / "l.xlsx", account_sheets(VOUCHERS)),
        write_rows(tmp_path / "j.csv", [HEADINGS, *ROWS]),
    ]
    books = load_books(files)
    assert (figures(books), problems(books)) == (EXPECTED, {})


def trial_balance(label, group, rows=ROWS):
    def line(name, debits, credits_):
        return [max(debits - credits_, 0) or "", debits, name, credits_, max(credits_ - debits, 0) or ""]

    table = [
        ["합계잔액시산표"],
        ["2024년 12월 31일 현재"],
        ["차 변", "", "계정과목", "대 변", ""],
        ["잔 액", "합 계", "", "합 계", "잔 액"],
    ]
    groups = {"유동자산": (101, 250), "유동부채": (251, 330), "자본금": (331, 340), "이익잉여금": (351, 399)}
    groups |= {"손익": (400, 400), "매출": (401, 450), "매출원가": (451, 500), "판매관리비": (801, 900)}
    for number, (heading, (first, last)) in enumerate(groups.items(), 1):
        members = [entry for entry in turnover(rows) if first <= CODES[entry[0]] <= last]
        table += [line(group(number, heading), *(sum(entry[side] for entry in members) for side in (1, 2)))]
        table += [line(label(name), debits, credits_) for name, debits, credits_ in members]
    total = sum(row[4] for row in rows)
    return [*table, [1, total, "합      계", total, 1]]


@pytest.mark.parametrize(
    ("label", "group"),
    [
        (lambda name: f"[{CODES[name]}] {' '.join(name)}", lambda _, name: f"◀ {' '.join(name)} ▶"),
        (lambda name: f"[0{CODES[name]}]{name}", lambda number, name: f"{number}.{name}"),
        (lambda name: name, lambda _, name: f"<<{name}>>"),
        (lambda name: name, lambda _, name: f"[{name}]"),
        (lambda name: name, lambda number, name: f"{number}. {name}"),
    ],
)
def test_trial_balances(tmp_path, label, group):
    books = load_books([workbook(tmp_path / "t.xlsx", {"S": trial_balance(label, group)})])
    assert (figures(books), problems(books)) == (EXPECTED, {})
    statement = books.statements[0]
    assert (str(statement.period_start), str(statement.period_end)) == ("2024-01-01", "2024-12-31")
    assert statement.values["revenue"].source.column == 5


def test_a_trial_balance_after_closing_gives_no_profit_of_zero(tmp_path):
    rows = trial_balance(str, lambda _, name: f"<{name}>", rows_of([*VOUCHERS, CLOSING, APPROPRIATION]))
    books = load_books([write_rows(tmp_path / "t.csv", rows)])
    assert figures(books) == {key: EXPECTED[key] for key in ("total_assets", "total_liabilities")}
    assert list(problems(books)) == ["ledger.after_closing"]


def test_a_trial_balance_with_opening_and_closing_columns(tmp_path):
    opened = {name: debit - credit for name, debit, credit in turnover(ROWS[:5])}
    moved = {name: (debit, credit) for name, debit, credit in turnover(ROWS[5:])}
    rows = [["계정코드", "계정과목", "기초잔액", "차변", "대변", "기말잔액"]]
    rows += [
        [CODES[name], name, abs(opened.get(name, 0)), *moved.get(name, (0, 0)), abs(debit - credit)]
        for name, debit, credit in turnover()
    ]
    assert figures(load_books([write_rows(tmp_path / "t.csv", rows)])) == EXPECTED


def invoice_list(direction, invoices):
    own, party = ["111-11-11111", "", "(주)예시상사", "", ""], ["222-22-22222", "", "예시소매", "", ""]
    names = ["종사업장번호", "상호", "대표자명", "주소"]
    return [
        ["사업자 등록번호", "111-11-11111", "상호", "(주)예시상사"],
        [],
        ["총 합계금액", 1, "총 공급가액", 1, "총 세액", 1],
        [],
        [f"{direction} 전자(수정) 세금계산서 목록조회"],
        [
            "작성일자",
            "승인번호",
            "발급일자",
            "전송일자",
            "공급자사업자등록번호",
            *names,
            "공급받는자사업자등록번호",
            *names,
            "합계금액",
            "공급가액",
            "세액",
        ],
        *(
            [
                day,
                number,
                day,
                day,
                *(own + party if direction == "매출" else party + own),
                0,
                f"{supply:,}",
                supply // 10,
            ]
            for day, number, supply in invoices
        ),
    ]


def test_invoice_lists_join_the_ledger_once_each(tmp_path):
    first, cancelled = ("2024-01-13", "20240113-1-a1", 11_000_000), ("2024-04-02", "20240402-1-b2", -500_000)
    files = [
        write_rows(tmp_path / "j.csv", [HEADINGS, *ROWS]),
        workbook(tmp_path / "a.xlsx", {"세금계산서": invoice_list("매출", [first])}),
        workbook(tmp_path / "b.xlsx", {"세금계산서": invoice_list("매출", [first, cancelled])}),
        workbook(
            tmp_path / "c.xlsx",
            {"세금계산서": invoice_list("매입", [("2024-01-05", "20240105-9-c3", 6_000_000)])},
        ),
    ]
    books = load_books(files)
    assert books.ledgers[0].invoices.select("direction", "party_number", "supply", "vat").rows() == [
        ("sale", "2222222222", 11_000_000, 1_100_000),
        ("sale", "2222222222", -500_000, -50_000),
        ("purchase", "2222222222", 6_000_000, 600_000),
    ]
    assert (figures(books), books.statements[0].company) == (EXPECTED, "(주)예시상사")
