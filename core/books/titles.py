"""What the lines above a table say: which statement it is, and whose."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal

from core.books.accounts import Kind, normalise
from core.books.identity import has_legal_form
from core.books.statements import Scope

TitleKind = Kind | Literal["cost", "equity", "other"]

_TITLES: dict[TitleKind, str] = {
    "balance": "재무상태표|대차대조표|balancesheet|statements?offinancialposition",
    "income": "손익계산서|incomestatement|profitandloss"
    "|statements?of(?:comprehensive)?(?:income|operations|profit)",
    "cash_flow": "현금흐름표|cashflows?statement|statements?ofcashflows?",
    "equity": "자본변동표|changesin(?:shareholders)?equity",
    "cost": "원가명세서|manufacturingcost|costofgoodsmanufactured",
    "other": "잉여금처분계산서|결손금처리계산서|시산표|trialbalance",
}
_NAMED_COMPANY = re.compile(
    r"(?:회\s*사\s*명|법\s*인\s*명|업\s*체\s*명|상\s*호|company(?: name)?|client|entity)\)?\s*[:：]\s*(.+)",
    re.IGNORECASE,
)
_COMPANY_KEY = re.compile(r"(?:공시대상)?(?:회사명|법인명|업체명|상호){1,2}|company|companyname")


def title_kind(text: str) -> TitleKind | None:
    """None too for a line that names several statements, as the cover of a set does."""
    name = normalise(text)
    kinds = [kind for kind, pattern in _TITLES.items() if re.search(pattern, name)]
    return kinds[0] if len(kinds) == 1 else None


def scope_of(lines: Iterable[str]) -> Scope | None:
    for name in map(normalise, lines):
        if re.search("별도|개별|separate|nonconsolidated|unconsolidated|standalone", name):
            return "separate"
        if re.search("연결|consolidated", name):
            return "consolidated"
    return None


def named_company(cells: list[str]) -> str | None:
    """From `회사명 : 가람정밀`, in one cell or two."""
    for cell, following in pairwise([*cells, ""]):
        if named := _NAMED_COMPANY.search(cell):
            return re.split(r"\(\s*단\s*위", named[1])[0].strip() or None
        if len(cells) <= 3 and following and _COMPANY_KEY.fullmatch(normalise(cell)):
            return following
    return None


def company_by_legal_form(lines: Iterable[str]) -> str | None:
    for line in lines:
        if has_legal_form(line) and len(line) <= 60 and not title_kind(line):
            return re.split(r"\(\s*단\s*위|[와과] 그 종속", line)[0].strip()
    return None


def is_ledger_heading(cells: Iterable[str]) -> bool:
    names = [normalise(cell) for cell in cells]
    debit = any(re.match(r"차변|debit|dr(?:sum|amount|$)", name) for name in names)
    return debit or any(re.match(r"전표(?:번호|일자)|voucher", name) for name in names)
