"""Finding the heading row of a ledger-like table, and what each of its columns holds."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from core.books.accounts import normalise
from core.books.amounts import looks_like_amount
from core.books.grid import Row, Sheet
from core.notices import JupanError

TableKind = Literal["journal", "account_ledger", "trial_balance", "invoices", "account_list"]

_DEBIT, _CREDIT = "(?:차변|debits?|dr)", "(?:대변|credits?|cr)"
_SUM = "(?:금액|원화|액|amount|amt|am|krw|원|천원|백만원)*"
_ACCOUNT = "(?:계정과목명?|계정명칭?|계정|과목명?|account(?:name|title|description)?)"
_OPENING = "(?:기초|전기이월|이월|전기|opening|beginning)(?:잔액|balance)?"
# In order: a heading takes the first role that it fits, and a role its first pattern that any heading fits.
_ROLES: dict[str, tuple[str, ...]] = {
    "date": (
        "(?:전표|회계|거래|기표|전기)(?:일자?|날짜)|(?:je|gl|posting|voucher|transaction|journal)(?:date|dt)",
        "일자|날짜|년월일|연월일|월일|일시|거래일시|승인일자?|date|entrydate",
    ),
    "entered": ("(?:입력|등록|생성)(?:일자?|일시)|작성일시?|insertdt|(?:created|entered)(?:date|on|at)?",),
    "written": ("작성일자",),
    "voucher": (
        "전표(?:번호|no)?|기표번호|(?:je|voucher|journal|entry|doc|document|slip)(?:no|number|id)?",
        "승인번호",
        "번호",
    ),
    "debit_code": (f"{_DEBIT}(?:계정|account)?(?:코드|code)",),
    "credit_code": (f"{_CREDIT}(?:계정|account)?(?:코드|code)",),
    "debit_account": (f"{_DEBIT}{_ACCOUNT}",),
    "credit_account": (f"{_CREDIT}{_ACCOUNT}",),
    "opening_debit": (f"{_OPENING}{_DEBIT}|{_DEBIT}{_OPENING}",),
    "opening_credit": (f"{_OPENING}{_CREDIT}|{_CREDIT}{_OPENING}",),
    "debit_balance": (f"(?:기말)?(?:{_DEBIT}(?:잔액|balance)|(?:잔액|closing|ending|balance|기말){_DEBIT})",),
    "credit_balance": (
        f"(?:기말)?(?:{_CREDIT}(?:잔액|balance)|(?:잔액|closing|ending|balance|기말){_CREDIT})",
    ),
    "debit": (
        f"(?:금액|당기|원화)?{_DEBIT}{_SUM}",
        f"{_DEBIT}(?:합계|누계|sum|total)|(?:합계|total){_DEBIT}",
    ),
    "credit": (
        f"(?:금액|당기|원화)?{_CREDIT}{_SUM}",
        f"{_CREDIT}(?:합계|누계|sum|total)|(?:합계|total){_CREDIT}",
    ),
    "code": ("(?:계정과목|계정|과목)(?:코드|번호|code)1?|(?:account|acct|gl)(?:code|cd|no|number|id)",),
    "account": (_ACCOUNT + "|acct(?:nm|name)|glaccount",),
    "party_code": ("거래처(?:코드|code)|(?:customer|vendor|partner|counterparty)(?:code|id)",),
    "party": ("거래처명?|상호명?|(?:customer|vendor|partner|counterparty|party)(?:name)?",),
    "party_number": ("(?:거래처)?(?:사업자)?등록번호|사업자번호|사업자주민등록번호",),
    "memo": ("적요(?:란|명|내용)?|memo|description|narration", "내용|비고|remarks?|notes?"),
    "side": ("차대(?:변)?(?:구분)?|차변대변|drcr(?:fg)?|dc|debitcredit|side", "구분|전표구분"),
    "opening": (_OPENING,),
    "balance": ("(?:기말)?잔액|(?:closing|ending)?balance",),
    "amount": ("(?:전표|거래|기초|이월)?금액(?:원|천원)?|amount",),
    "year": ("년|년도|연도|year",),
    "month": ("월|month",),
    "day": ("일|day",),
    "any_code": ("코드|code",),
    "supply": ("공급가액",),
    "vat": ("세액",),
}
CORRECTABLE = ("date", "voucher", "code", "account", "debit", "credit", "amount", "party", "memo")
_PATTERNS = {role: [re.compile(pattern) for pattern in patterns] for role, patterns in _ROLES.items()}


@dataclass(frozen=True)
class Layout:
    kind: TableKind
    last_row: int  # of the headings
    names: dict[int, str]  # normalised, by position
    columns: dict[str, int]  # positions, by role
    captions: list[list[str]]  # the rows above


def find_layout(head: Sheet, corrected: Mapping[str, str]) -> Layout | None:
    given = {role: column_number(letters) for role, letters in corrected.items() if role in CORRECTABLE}
    for index, row in enumerate(head.rows[:60]):
        if _has_amounts(row) or len(row) < 2:
            continue
        readings = [(row, _names(row))]
        below = head.rows[index + 1] if index + 1 < len(head.rows) else {}
        if len(below) > 1 and not _has_amounts(below) and _roles(_names(below)):
            readings.insert(0, (below, _stacked(row, below)))
        for last, names in readings:
            found = _roles(names)
            columns = {role: p for role, p in found.items() if p not in given.values()} | given
            if kind := _kind(columns, names):
                _refuse_twins(names, columns, given, head.place)
                captions = [
                    [cell.text for cell in above.values()] for above in head.rows[: index + (last is below)]
                ]
                return Layout(kind, next(iter(last.values())).row, names, columns, captions)
    return None


def column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def _has_amounts(row: Row) -> bool:
    return any(looks_like_amount(cell.text) for cell in row.values())


def _names(row: Row) -> dict[int, str]:
    return {position: normalise(cell.text) for position, cell in row.items()}


def _role_of(name: str) -> tuple[str, int] | None:
    for role, patterns in _PATTERNS.items():
        for rank, pattern in enumerate(patterns):
            if pattern.fullmatch(name):
                return role, rank
    return None


def _stacked(upper: Row, lower: Row) -> dict[int, str]:
    """A merged cell, such as 차변 over 잔액 and 합계, has its text in its first column only."""
    above, names, spanning = _names(upper), {}, ""
    for position in sorted(upper.keys() | lower.keys()):
        spanning = above.get(position, spanning)
        own = _names(lower).get(position, "")
        names[position] = spanning + own if _role_of(spanning + own) or not own else own
    return names


def _roles(names: dict[int, str]) -> dict[str, int]:
    candidates: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for position, name in names.items():
        if found := _role_of(name):
            candidates[found[0]].append((found[1], position))
    columns = {role: min(ranked)[1] for role, ranked in candidates.items()}
    # A bare "Code" is the code of what stands beside it.
    bare = [position for _, position in candidates.get("any_code", [])]
    for role, owner in (("code", "account"), ("party_code", "party")):
        beside = [p for p in bare if owner in columns and abs(p - columns[owner]) == 1]
        if beside and role not in columns:
            columns[role] = beside[0]
            bare.remove(beside[0])
    if (
        "date" not in columns
        and "supply" not in columns
        and (day := columns.get("written", columns.get("day")))
    ):
        columns["date"] = day
    return columns


def _kind(columns: dict[str, int], names: dict[int, str]) -> TableKind | None:
    has = columns.keys()
    if "supply" in has and "written" in has and "승인번호" in names.values():
        return "invoices"
    names_accounts = bool(has & {"account", "code"})
    two_sided = {"debit", "credit"} <= has
    if "date" in has:
        paired = {"debit_account", "credit_account"} <= has and (two_sided or "amount" in has)
        if paired or (names_accounts and (two_sided or "amount" in has)):
            return "journal"
        return "account_ledger" if two_sided else None
    if names_accounts and "voucher" not in has and (two_sided or {"debit_balance", "credit_balance"} <= has):
        return "trial_balance"
    return "account_list" if {"account", "code"} <= has else None


def _refuse_twins(names: dict[int, str], columns: dict[str, int], given: dict[str, int], place: str) -> None:
    """Two columns with one heading, such as won and dollars, leave no way to choose."""
    for role in {"debit", "credit"} & columns.keys() - given.keys():
        if list(names.values()).count(names[columns[role]]) > 1:
            raise JupanError("ledger.twin_columns", place=place, heading=names[columns[role]], role=role)
