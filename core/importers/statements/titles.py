"""What the lines above a table say: which statement it is, and whose."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from core.books.accounts import Kind, normalise
from core.books.identity import Identity, business_number_in, company_key, has_legal_form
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
_FIELDS = (
    r"단\s*위|사\s*업\s*자\s*(?:등\s*록\s*)?번\s*호|법인\s*등록|종목\s*코드|대\s*표\s*(?:자|이\s*사)|성\s*명"
    r"|사업\s*[연년]도|회계\s*기간"
)
_OTHER_FIELD = re.compile(rf"\(?\s*(?:{_FIELDS})")
_AFTER_NAME = re.compile(rf"[(\[]\s*(?:{_FIELDS})|\s(?:{_FIELDS})|[(\[]?\d{{3}}-\d\d-\d{{5}}|[와과] 그 종속")
_TITLE_AFTER_NAME = re.compile(
    r"의?\s(?:\d\d|제\s*\d|FY|(?:연결|별도|요약|표준|합계|[월기]간?별|포괄)|재\s*무\s*[상제]|대\s*차\s*대|손\s*익\s*계|현\s*금\s*흐|\w*원가명세서)"
)
_AGENT = re.compile(
    r"세\s*무\s*대\s*리|기장\s*대리|감\s*사\s*인|조\s*정\s*[자반]|작\s*성\s*자|제\s*출\s*처|수임\s*[자인]"
)
_ONE_LINE_ROLE = re.compile(r"작\s*성\s*자|제\s*출\s*처")
_FIRM = re.compile(r"(?:세\s*무|회\s*계)\s*(?:법\s*인|사\s*무\s*[소실])|세무\s*회계|세무사|회계사")
_CLIENT = re.compile(r"회\s*사\s*명|법\s*인\s*명|납\s*세\s*자|신\s*청\s*인")
_STOCK_CODE = re.compile(r"종\s*목\s*(?:코\s*드|번\s*호)\W*A?(\d[0-9A-Z]{5})(?!\w)")
_UNIT_LINE = re.compile(
    r"\W*(?:(?:금액 ?)?단 ?위\W*(?:[십백천만억 ]*원|1,?000 ?원|천?(?:usd|달러))|[(\[][십백천만억]+ ?원)\W*"
    r"|\W*unit\W*(?:krw|usd|won|thousands?|millions?|\W)+",
    re.IGNORECASE,
)
_PERIOD_MARK = re.compile(r"현재|기준|결산|부터|까지|~|(?:사업|회계|과세)(?:[연년]도|기간)|귀속")
_PERIOD_WORDS = re.compile(rf"(?:{_PERIOD_MARK.pattern}|보고|재무제표|[\d\W년월일제기당전말자지도서])++")


def title_kind(text: str) -> TitleKind | None:
    """Which statement a title names. None if it names none, or several as a cover does."""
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


def is_unit_line(text: str) -> bool:
    """A unit and nothing else, so that it can be believed wherever it stands."""
    return bool(_UNIT_LINE.fullmatch(unicodedata.normalize("NFKC", text)))


def is_period_line(text: str) -> bool:
    """A period that is called one, and nothing else. A bare date below a table is that of its signing."""
    name = "".join(text.split())
    return bool(re.search(r"\d{4}", name) and _PERIOD_MARK.search(name) and _PERIOD_WORDS.fullmatch(name))


def named_company(cells: list[str]) -> str | None:
    """From `회사명 : 가람정밀`, in one cell or two."""
    for cell, following in pairwise([*cells, ""]):
        if named := _NAMED_COMPANY.search(cell):
            return _name_alone(named[1]) or None
        is_form = len(cells) <= 3 or (any(map(_OTHER_FIELD.match, cells)) and len(cells) <= 6)
        is_name_next = following and not _OTHER_FIELD.match(following)
        if is_form and is_name_next and _COMPANY_KEY.fullmatch(normalise(cell)):
            return _name_alone(following) or None
    return None


def company_by_legal_form(lines: Iterable[str]) -> str | None:
    for line in lines:
        if has_legal_form(line) and len(line) <= 60 and not _AGENT.search(line) and not _FIRM.search(line):
            name = _name_alone(_TITLE_AFTER_NAME.split(line)[0] if title_kind(line) else line)
            if has_legal_form(name) and company_key(name) and not title_kind(name):
                return name
    return None


def _name_alone(text: str) -> str:
    return _AFTER_NAME.split(text)[0].strip(" ,/|·-")


def identity_in(rows: Iterable[list[str]]) -> Identity:
    """Whose statements these title lines say they are. The auditor's and the tax agent's do not count."""
    own = list(own_lines(rows))
    name = next(filter(None, map(named_company, own)), None)
    lines = [" ".join(row) for row in own]
    numbers = {number for line in lines if (number := business_number_in([line]))}
    codes = {found[1] for line in lines if (found := _STOCK_CODE.search(line))}
    return Identity(
        name or company_by_legal_form(text for row in own for text in row),
        numbers.pop() if len(numbers) == 1 else None,
        codes.pop() if len(codes) == 1 else None,
    )


def own_lines(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    """What follows the mention of an agent is the agent's, up to the next title or company."""
    is_agents = False
    for row in rows:
        kept = []
        for before, cell in pairwise(["", *row]):
            if title_kind(cell) or (not before and _CLIENT.search(cell)):
                is_agents = False
            start = _agent_start(cell, before)
            kept += [] if is_agents else [cell[:start]]
            is_agents |= start is not None
        is_agents &= not any(map(_ONE_LINE_ROLE.search, row))
        yield list(filter(None, kept))


def _agent_start(cell: str, before: str) -> int | None:
    if role := _AGENT.search(cell):
        return role.start()
    is_labelled = _NAMED_COMPANY.match(cell) or _COMPANY_KEY.fullmatch(normalise(before))
    return 0 if _FIRM.search(cell) and not is_labelled else None  # a firm too may be a client


def is_form_line(cells: list[str]) -> bool:
    """Whether it is a form's own line, whose number may be stored as a number but is no amount."""
    return any(_OTHER_FIELD.match(cell) and "번호" in cell.replace(" ", "") for cell in cells)


def is_ledger_heading(cells: Iterable[str]) -> bool:
    names = [normalise(cell) for cell in cells]
    debit = any(re.match(r"차변|debit|dr(?:sum|amount|$)", name) for name in names)
    return debit or any(re.match(r"전표(?:번호|일자)|voucher", name) for name in names)
