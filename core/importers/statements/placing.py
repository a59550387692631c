"""Giving each line its account: by the consultant's word, its standard id, its whole name, or its place."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from core.base.facts import Fact
from core.books.accounts import (
    BARE_TOTAL,
    Match,
    accounts,
    find_account,
    find_by_id,
    is_contra,
    normalise,
    shared_with,
)
from core.books.corrections import IGNORE
from core.books.groups import GROUPS
from core.books.position import Place, Position
from core.importers.sheets.amounts import Denomination
from core.importers.statements.items import Item
from core.importers.statements.outline import LONGEST_BREAKDOWN, depth_of

Basis = Literal["correction", "id", "name"]
# For the rest the name decides, because filers borrow the nearest id: cost of sales for 영업비용.
_TAGGED_WITH_CARE = (
    "total_assets",
    "total_liabilities",
    "total_equity",
    "revenue",
    "operating_income",
    "pretax_income",
    "net_income",
)


@dataclass
class Placed:
    item: Item
    fact: Fact | None  # None where the line is blank or damaged
    kind: Place | None
    match: Match | None = None
    basis: Basis = "name"
    keys: tuple[str, ...] = ()  # its own account first

    @property
    def is_contra(self) -> bool:
        return self.kind in ("balance", None) and is_contra(self.item.label)

    @property
    def signed(self) -> Decimal:
        """What it adds to the subtotal above it."""
        value = self.fact.value if self.fact else Decimal(0)
        return -abs(value) if self.is_contra else value


def place_items(
    items: Sequence[Item], position: Position, unit: Denomination, corrected: Mapping[str, str]
) -> list[Placed]:
    placed: list[Placed] = []
    for index, item in _without_per_share(items):
        name = normalise(item.label)
        if corrected.get(name) == IGNORE:
            continue
        fact = item.fact(unit)
        found = list(_matches(items, index, corrected))
        if fact and BARE_TOTAL.fullmatch(name) and (heading := _heading_totalled(placed, fact)):
            found = [("name", replace(heading, is_total=True))]
        if found and (found[0][1].role != "part" or position.kind is None):
            position.move_to(found[0][1], is_heading=item.is_heading)
        line = Placed(item, fact, position.kind)
        for basis, match in found:
            if key := match.account.key if basis == "correction" else position.key_of(match):
                line.match, line.basis, line.keys = match, basis, (key, *_also(item, key, position))
                line.kind = line.kind or match.account.statement
                break
        placed.append(line)
    _deductions_from_nets(placed)
    return placed


def _heading_totalled(above: list[Placed], total: Fact) -> Match | None:
    """A bare 합계 is the total of the nearest heading that has none, if the lines between add up to it."""
    rest, closed = total.value, 0
    for line in reversed(above[-LONGEST_BREAKDOWN:]):
        if line.item.is_heading and not closed:
            return line.match if rest == 0 else None
        if line.item.is_heading:
            closed -= 1
        elif BARE_TOTAL.fullmatch(normalise(line.item.label)):
            closed += 1
        else:
            rest -= line.signed
    return None


def _without_per_share(items: Sequence[Item]) -> Iterator[tuple[int, Item]]:
    """A heading such as 주당이익 also covers the lines under it: 보통주, 계속영업, 중단영업."""
    under_heading = False
    for index, item in enumerate(items):
        is_share_class = re.match("보통주|우선주|기본|희석|계속|중단|basic|diluted", normalise(item.label))
        under_heading = item.is_per_share or (under_heading and bool(is_share_class) and not item.standard_id)
        if not under_heading:
            yield index, item


def _matches(
    items: Sequence[Item], index: int, corrected: Mapping[str, str]
) -> Iterator[tuple[Basis, Match]]:
    item = items[index]
    by_name = find_account(item.label)
    if chosen := _corrected(normalise(item.label), corrected, by_name):
        yield "correction", chosen
    if _is_half_of_sga(items, normalise(item.label)):
        yield "name", Match(accounts()["sga"], "part")
    if by_id := find_by_id(item.standard_id):
        if by_name and by_name.account == by_id.account:
            yield "id", replace(by_name, is_total=False)  # the name tells a loss, and a part from the whole
        elif not by_name or by_id.account.key in _TAGGED_WITH_CARE:
            yield "id", by_id
    if by_name:
        yield "name", by_name
    elif under_parent := find_account(_parent_name(items, index) + normalise(item.label)):
        yield "name", under_parent
    elif (
        (stem := find_account(unqualified(item.label) or "")) and stem.role == "part" and stem.account.detail
    ):
        yield "name", stem


def unqualified(label: str) -> str | None:
    """`보통예금(국민은행)` and `보통예금-신한` are each a 보통예금."""
    found = re.fullmatch(r"(.*?[가-힣]{2}) ?(?:\(.+\)|[-_/] ?[^\W\d].*)", label)
    return found[1] if found else None


def _corrected(name: str, corrected: Mapping[str, str], by_name: Match | None) -> Match | None:
    """A ledger's account is put into a group such as `sga`. The statement's line of that name is then
    a part of the group's total, which it must not replace."""
    if not (account := accounts().get(corrected.get(name, ""))):
        return None
    if account.key in GROUPS and not account.detail and by_name and not by_name.account.anchor:
        return None
    if account.losses and re.search(r"(?:손실|결손금|loss)$", name):
        return Match(account, "loss")
    return Match(account, "part" if account.detail or account.key in GROUPS else "whole")


def _is_half_of_sga(items: Sequence[Item], name: str) -> bool:
    """Some print 판매비 and 관리비 apart, and tag the first as the whole. 관리비 alone is rent."""
    if name not in ("판매비", "관리비", "일반관리비"):
        return False
    names = {normalise(item.label) for item in items}
    return "판매비" in names and bool(names & {"관리비", "일반관리비"})


def _parent_name(items: Sequence[Item], index: int) -> str:
    """The standard forms name an account in two steps: `5. 단기대여금`, then `나. 임원 및 종업원`."""
    if own := depth_of(items[index].label):
        for item in reversed(items[max(0, index - 12) : index]):
            if (depth := depth_of(item.label)) is not None and depth < own:
                return normalise(item.label)
    return ""


def _also(item: Item, key: str, position: Position) -> list[str]:
    if key == "borrowings" and position.section == "current":
        return ["short_term_borrowings"]
    return [account.key for account in shared_with(item.label, item.standard_id)]


def _deductions_from_nets(lines: list[Placed]) -> None:
    """A contra line with nothing in its detail column shows only the net, in the total column."""
    gross, net = None, Decimal(0)
    for line in lines:
        fact = line.fact
        if not line.is_contra:
            gross, net = fact, line.signed
        elif fact and fact.source and gross and gross.source:
            if fact.source.column > gross.source.column and 0 <= fact.value <= net:
                line.fact = fact.model_copy(update={"value": net - fact.value})
            net += line.signed
