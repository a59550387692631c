"""Small journals for tests, written as a user's CSV file and read by the real reader."""

import csv

from openpyxl import Workbook

from core.importers.loading import load_books

HEADINGS = ["일자", "전표번호", "계정코드", "계정과목", "차변", "대변", "거래처명", "적요"]
CODES = {
    "현금": 101, "보통예금": 103, "외상매출금": 108, "대손충당금": 109, "가지급금": 134, "부가세대급금": 135,
    "상품": 146, "제품": 150, "원재료": 153, "재공품": 169, "기계장치": 206, "감가상각누계액": 207,
    "차량운반구": 208, "외상매입금": 251, "미지급금": 253, "예수금": 254, "부가세예수금": 255, "가수금": 257,
    "단기차입금": 260, "장기차입금": 293, "자본금": 331, "이월이익잉여금": 375, "손익": 400, "상품매출": 401,
    "제품매출": 404, "용역매출": 411, "상품매출원가": 451, "제품매출원가": 455, "원재료비": 501,
    "임금": 504, "급여": 801,
    "복리후생비": 811, "기업업무추진비": 813, "세금과공과": 817, "감가상각비": 818, "임차료": 819,
    "이자수익": 901, "이자비용": 951, "기부금": 953, "잡손실": 980, "법인세등": 998,
}  # fmt: skip


def rows_of(vouchers):
    """A voucher is (day, debited, credited, amount[, party[, memo]]), or has {account: net}."""
    rows = []
    for number, (day, *rest) in enumerate(vouchers, 1):
        if isinstance(rest[0], dict):
            nets, (party, memo) = rest[0], [*rest[1:], "", ""][:2]
        else:
            nets, (party, memo) = {rest[0]: rest[2], rest[1]: -rest[2]}, [*rest[3:], "", ""][:2]
        rows += [
            [day, number, CODES.get(name, ""), name, max(net, 0), max(-net, 0), party, memo]
            for name, net in nets.items()
        ]
    return rows


def opening(day, **nets):
    """Debit balances are positive. Retained earnings take up the difference."""
    return (day, nets | {"이월이익잉여금": -sum(nets.values())}, "", "전기이월")


def write_rows(path, rows, encoding="utf-8", separator=","):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return path


def write_journal(path, vouchers):
    return write_rows(path, [HEADINGS, *rows_of(vouchers)])


def ledger_of(folder, vouchers):
    return load_books([write_journal(folder / "journal.csv", vouchers)]).ledgers[0]


def workbook(path, sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path
