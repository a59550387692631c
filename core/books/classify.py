"""Placing ledger accounts in the statements: by whole name, then code range and place in the chart."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, cast

import rtoml

from core.base.paths import RESOURCES
from core.books.accounts import accounts, find_account, normalise
from core.books.groups import (
    ASSETS,
    EQUITY,
    EXPENSES,
    GROUPS,
    INCOME,
    LIABILITIES,
    NON_CURRENT_ASSETS,
    Basis,
    Group,
    LedgerAccount,
    code_key,
)

_ENDING = re.compile(r"\s*[(\[_/][^()\[\]]*[)\]]?\s*$|\s+-\s+.*$|(?<=[가-힣])-[가-힣]+$")
_PRODUCTION = re.compile(r"[(\[_/-]\s*(?:제|제조|도|도급|분|분양|보|보관|운|운송|공사|원가)\s*[)\]]?\s*$")
_SELLING = re.compile(r"[(\[_/-]\s*(?:판|판관|판관비|판매)\s*[)\]]?\s*$")
_CODED = re.compile(
    r"[\[(]?(?P<code>\d{3,8})[\])._]? ?(?P<name>[^\d\W].*)|(?P<first>.+?) ?[\[(](?P<last>\d{3,8})[\])]"
)
_FOLLOWS_RANGES = 0.8  # the share of well-known accounts that must stand in their usual range
# The group that a correction to a key of accounts.toml implies, where the account's own does not fit.
_HOMES: dict[str, Group] = {
    "cash": "quick_assets",
    "receivables": "quick_assets",
    "related_party_loans": "quick_assets",
    "payables": "current_liabilities",
    "borrowings": "non_current_liabilities",
    "short_term_borrowings": "current_liabilities",
    "labour": "sga",
    "entertainment": "sga",
    "depreciation": "sga",
    "amortisation": "sga",
    "interest_expense": "non_operating_expenses",
    "interest_income": "non_operating_income",
}
TARGETS = (*(group for group in GROUPS if group != "unmapped"), *_HOMES)


@dataclass(frozen=True)
class Named:
    """An account as a file gives it."""

    code: str
    name: str
    net: int = 0  # debit less credit, where the file tells them apart
    section: Group | None = None  # the heading that it stands under


@dataclass
class Chart:
    """The client's own chart of accounts."""

    entries: dict[str, Named] = field(default_factory=dict)  # by `code_key`, or by name where there is none

    def add(self, entry: Named) -> None:
        self.entries.setdefault(code_key(entry.code) or normalise(entry.name), entry)

    def find(self, account: Named) -> Named | None:
        entry = self.entries.get(code_key(account.code)) or self.entries.get(normalise(account.name))
        # Another company's chart gives the same code to something else.
        return entry if entry and plain_name(account.name) in ("", plain_name(entry.name)) else None


@cache
def _table() -> dict[str, Any]:
    return rtoml.load(RESOURCES / "chart.toml")


@cache
def _groups_by_name() -> dict[str, tuple[Group, ...]]:
    found: dict[str, tuple[Group, ...]] = dict.fromkeys(
        _table()["costs"]["names"].split(), ("sga", "production_costs", "non_operating_expenses")
    )
    for group, names in _table()["names"].items():
        found |= {name: (*found.get(name, ()), group) for name in names.split()}
    return found


def section_of(heading: str) -> Group | None:
    name = normalise(heading)
    return next((group for group, names in _table()["sections"].items() if name in names.split()), None)


def split_code(label: str) -> tuple[str, str]:
    """`[108] 외상매출금` and `외상매출금(108)` give the code and the name."""
    if re.fullmatch(r"\d{3,8}", label):
        return label, ""
    found = _CODED.fullmatch(label)
    return (found["code"] or found["last"], found["name"] or found["first"]) if found else ("", label)


@lru_cache(maxsize=16_384)
def plain_name(name: str) -> str:
    return normalise(_ENDING.sub("", name)) or normalise(name)


def classify(named: Sequence[Named], chart: Chart, corrected: Mapping[str, str]) -> tuple[LedgerAccount, ...]:
    entries = [_with_chart(entry, chart) for entry in named]
    by_range = _follows_ranges(entries)
    placed = [_place(entry, by_range) for entry in entries]
    known = _by_prefix(
        [
            (code_key(entry.code), group)
            for entry, (group, basis) in zip(entries, placed, strict=True)
            if entry.code and basis in ("name", "chart") and len(_possible(entry.name)[0]) <= 3
        ]
    )
    result = []
    for number, (entry, (group, basis)) in enumerate(zip(entries, placed, strict=True)):
        account = _account(number, entry, group, basis)
        if not by_range and basis != "chart" and (beside := _neighbours(entry, known)):
            account = _account(number, entry, beside, "neighbours" if beside != group else basis)
        target = corrected.get(code_key(entry.code)) or corrected.get(normalise(entry.name))
        result.append(_corrected(account, entry, target) if target in TARGETS else account)
    return _with_contra_keys(result)


def _with_chart(entry: Named, chart: Chart) -> Named:
    listed = chart.find(entry)
    if listed is None:
        return entry
    return Named(entry.code, entry.name or listed.name, entry.net, entry.section or listed.section)


def is_known_name(name: str) -> bool:
    return plain_name(name) in _groups_by_name()


def possible_groups(name: str) -> tuple[Group, ...]:
    return _possible(name)[0]


@lru_cache(maxsize=16_384)
def _possible(name: str) -> tuple[tuple[Group, ...], Basis]:
    plain = plain_name(name)
    groups, basis = _groups_by_name().get(normalise(name)) or _groups_by_name().get(plain), "name"
    if not groups:
        wording = (rule for rule in _table()["wording"] if re.search(rule["pattern"], plain))
        groups, basis = tuple(next(wording, {"groups": ()})["groups"]), "wording"
    if {"sga", "production_costs"} & set(groups) and (marked := marked_cost(name)):
        groups = (marked,)
    return groups, cast(Basis, basis)


def marked_cost(name: str) -> Group | None:
    return "production_costs" if _PRODUCTION.search(name) else "sga" if _SELLING.search(name) else None


def _range_of(code: str) -> Group | None:
    digits = code_key(code)
    if not re.fullmatch(r"[1-9]\d\d(?:9|(?:\d\d){0,2})", digits) or digits[:3] == "100":
        return None
    firsts = list(_table()["ranges"])
    return cast(Group, _table()["ranges"][firsts[bisect_right(firsts, digits[:3]) - 1]])


def side_of(group: Group | None) -> int:
    """The side of the statements that a group is on. Clients' charts differ only within a side."""
    sides = (ASSETS, LIABILITIES, EQUITY, ("revenue",), ("cost_of_sales",), ("production_costs",), ("sga",))
    return next((index for index, groups in enumerate(sides) if group in groups), -1)


def _follows_ranges(entries: Sequence[Named]) -> bool:
    agreed = [
        _range_of(entry.code) is not None and side_of(_range_of(entry.code)) in map(side_of, groups)
        for entry in entries
        if entry.code and (groups := _groups_by_name().get(plain_name(entry.name)))
    ]
    if not agreed:  # codes without names: 현금 or 보통예금, and sales, show the ranges
        heads = {code_key(entry.code)[:3] for entry in entries if _range_of(entry.code)}
        return bool(heads & {"101", "103"} and any("401" <= head <= "430" for head in heads))
    return sum(agreed) >= _FOLLOWS_RANGES * len(agreed)


def _place(entry: Named, by_range: bool) -> tuple[Group, Basis]:
    groups, basis = _possible(entry.name)
    ranged = _range_of(entry.code) if by_range else None
    if entry.section and _may_stand_under(entry.section, groups, basis, ranged):
        return entry.section, "chart"
    if ranged in groups:
        return ranged, basis if basis == "name" else "code"
    same_side = [group for group in groups if side_of(group) == side_of(ranged)]
    if ranged and same_side:
        return same_side[0], basis
    # Beyond 900, charts put all sorts of things: deposits, valuation reserves, either kind of other result.
    if ranged and side_of(ranged) >= 0 and basis != "name":
        return ranged, "code"
    if groups:
        return groups[0], basis
    if ranged in ("non_operating_income", "non_operating_expenses") and entry.net:
        return "non_operating_expenses" if entry.net > 0 else "non_operating_income", "code"
    return (ranged, "code") if ranged else ("unmapped", "none")


def _may_stand_under(section: Group, groups: tuple[Group, ...], basis: Basis, ranged: Group | None) -> bool:
    """Whether a chart's heading can place the account: it cannot turn a cost into an asset."""

    def is_result(group: Group) -> bool:
        return group in INCOME + EXPENSES

    if section in groups:
        return True
    if basis == "name":
        return len(groups) > 1 and is_result(section) in map(is_result, groups)
    return not ranged or side_of(ranged) < 0 or is_result(ranged) == is_result(section)


def _by_prefix(known: list[tuple[str, Group]]) -> dict[tuple[int, str], Counter[Group]]:
    found: dict[tuple[int, str], Counter[Group]] = defaultdict(Counter)
    for code, group in known:
        for length in range(1, len(code) + 1):
            found[len(code), code[:length]][group] += 1
    return found


def _neighbours(entry: Named, known: Mapping[tuple[int, str], Counter[Group]]) -> Group | None:
    """In a chart of the client's own, accounts whose codes begin alike belong together."""
    code, (groups, basis) = code_key(entry.code), _possible(entry.name)
    if not code or len(groups) == 1 or (basis == "name" and "sga" in groups):
        return None
    itself = known.get((len(code), code), Counter())
    for length in range(len(code) - 1, 0 if groups else 1, -1):
        others = known.get((len(code), code[:length]), Counter()) - itself
        if nearest := [group for group in others if not groups or group in groups]:
            return nearest[0] if len(nearest) == 1 else None
    return None


def _account(number: int, entry: Named, group: Group, basis: Basis) -> LedgerAccount:
    plain = plain_name(entry.name)
    patterns = [_table()["contra"]]
    patterns += [_table()["contra_of_assets"]] if group in ASSETS else []
    patterns += [_table()["contra_of_liabilities"]] if group in LIABILITIES else []
    return LedgerAccount(
        number=number,
        code=entry.code,
        name=entry.name,
        plain_name=plain,
        group=group,
        basis=basis,
        key=_key(entry.name, group) or (_key_of_code(entry.code, group) if basis == "code" else None),
        is_contra=group not in ("non_operating_income", "non_operating_expenses", "sga", "production_costs")
        and any(re.search(pattern, plain) for pattern in patterns),
    )


def _key(name: str, group: Group) -> str | None:
    match = find_account(name) or find_account(plain_name(name))
    if match is None or match.account.key not in _HOMES or not _fits(match.account.key, group):
        return None
    if group == "current_liabilities" and match.account.key == "short_term_borrowings":
        return "borrowings"
    return None if match.account.current_only and group in NON_CURRENT_ASSETS else match.account.key


def _key_of_code(code: str, group: Group) -> str | None:
    """An office may rename 103 보통예금 after its bank."""
    key: str | None = _table()["keys"].get(code_key(code)[:3])
    return key if key and _fits(key, group) else None


def _fits(key: str, group: Group) -> bool:
    return any(
        _HOMES[key] in groups and group in groups for groups in (ASSETS, LIABILITIES, INCOME, EXPENSES)
    )


def _corrected(account: LedgerAccount, entry: Named, target: str) -> LedgerAccount:
    if target not in _HOMES:
        return _account(account.number, entry, cast(Group, target), "correction")
    keeps_group = _fits(target, account.group) and target != "short_term_borrowings"
    placed = _account(account.number, entry, account.group if keeps_group else _HOMES[target], "correction")
    return placed.model_copy(update={"key": target.removeprefix("short_term_")})


def _with_contra_keys(placed: list[LedgerAccount]) -> tuple[LedgerAccount, ...]:
    """An allowance belongs to the account whose code comes just before its own."""
    by_code = {code_key(account.code): account for account in placed if account.code}
    result = []
    for account in placed:
        update: dict[str, object] = {}
        if account.is_contra and account.basis != "correction":
            if reduced := _reduced(account, by_code):
                update = {"key": reduced.key, "group": reduced.group}
            elif account.group == "quick_assets" and account.plain_name in map(
                normalise, accounts()["receivables"].deductions
            ):
                update = {"key": "receivables"}
        result.append(account.model_copy(update=update))
    return tuple(result)


def _reduced(contra: LedgerAccount, by_code: dict[str, LedgerAccount]) -> LedgerAccount | None:
    code = code_key(contra.code)
    if not code.isdecimal() or contra.group not in ASSETS + LIABILITIES:
        return None
    steps = (1, 10, 100, 10_000)
    before = (by_code.get(str(int(code) - step)) for step in steps if int(code) % step in (0, 9))
    return next(
        (a for a in before if a and not a.is_contra and side_of(a.group) == side_of(contra.group)), None
    )
