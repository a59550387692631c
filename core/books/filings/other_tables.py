"""Saying what a table is when it holds nothing to analyse."""

import re

from core.books.accounts import normalise
from core.books.grid import Sheet
from core.books.tables import is_record_list
from core.books.titles import is_ledger_heading, title_kind

# A kind is told by a row that has a cell for each of its patterns.
_HEADINGS = {
    "filings.is_formulas": ("산식|계산식|formula", ".*지표명?|.*비율명?|ratio.*"),
    "filings.is_ratios": ("idxnm", "idxval"),
    "filings.is_bank_statement": (
        "거래일[시자]?",
        "입금(?:액|금액)?|맡기신금액",
        "출금(?:액|금액)?|찾으신금액",
    ),
    "filings.is_card_statement": ("카드번호", "가맹점명?"),
    "filings.is_payroll": ("성명|사원명", "기본급|지급총액|차인지급액"),
    "filings.is_asset_register": ("자산명", "취득일자?"),
}


def what_it_is(sheet: Sheet) -> str | None:
    """The key of the message for a sheet that is surely no statement."""
    for row in sheet.rows[:15]:
        names = [normalise(cell.text) for cell in row.values()]
        for key, patterns in _HEADINGS.items():
            if all(any(re.fullmatch(pattern, name) for name in names) for pattern in patterns):
                return key
        if is_ledger_heading(names):
            return "books.ledger"
    return "books.record_list" if is_record_list(sheet) else None


def why_no_statement(sheets: list[Sheet]) -> str:
    titles = {title_kind(cell.text) for sheet in sheets for row in sheet.rows[:10] for cell in row.values()}
    return "filings.is_equity_statement" if titles - {None} == {"equity"} else "books.no_statement"
