"""Turning the lines of one period into facts about known accounts."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from core.base.facts import Fact
from core.base.notices import JupanError, Notice, notice
from core.base.text import Text, join, tr
from core.books.accounts import accounts, bare_name, normalise
from core.books.position import PRODUCTION_COSTS, Position
from core.importers.sheets.amounts import Denomination
from core.importers.statements.footing import footed
from core.importers.statements.items import Item
from core.importers.statements.outline import breakdowns, is_numbered_above, summed_lines
from core.importers.statements.placing import Placed, place_items, unqualified
from core.importers.statements.signs import ROUNDING_UNITS, settle_signs

# Names that are a part in one statement and the subtotal of such parts in the next.
_GROUPING = re.compile(
    r"급여|인건비|차입금|접대비|기업업무추진비|가지급금|감가상각비|[유무]형자산의?(?:취득|증가)"
)
_NET_SECTION = re.compile(r"(?:유동|당좌)자산(?:합계|총계|계)?|(?:total)?currentassets")
# Figures that one statement repeats from another, kept to check them.
CROSS_CHECKS = ("cash_flow_net_income", "equity_net_income")
_TOTALS = {
    "balance": {"total_assets", "total_liabilities", "total_equity"},
    "income": {"revenue", "operating_income", "net_income"},
}
_RESULTS = ("gross_profit", "operating_income", "pretax_income", "net_income")
_EITHER_SIGN = re.compile(r"손\s*[익실]|loss", re.IGNORECASE)  # some print such a line without its sign
_FINANCIAL = re.compile(
    r"예수부채|예수금부채|보험계약부채|책임준비금|보험(?:서비스)?(?:손익|결과)|순이자(?:이익|손익|수익)"
)
_PRODUCTION = "production."


@dataclass
class Mapped:
    values: dict[str, Fact] = field(default_factory=dict)
    balance_lines: list[Fact] = field(default_factory=list)
    income_lines: list[Fact] = field(default_factory=list)
    cost_lines: list[Fact] = field(default_factory=list)
    unmapped: list[Fact] = field(default_factory=list)  # of no known account, and under no subtotal
    damaged: set[str] = field(default_factory=set)  # accounts that are printed, but not as an amount
    notices: list[Notice] = field(default_factory=list)

    @property
    def has_amounts(self) -> bool:
        return any(fact.value for fact in [*self.values.values(), *self.cost_lines])

    @property
    def has_totals(self) -> bool:
        totals = ("total_assets", "revenue", "operating_income", "pretax_income", "operating_cash_flow")
        return any(key in self.values for key in totals)

    @property
    def is_financial(self) -> bool:
        """Whether it has lines that only a bank or an insurer has."""
        return any(_FINANCIAL.fullmatch(line.key) for line in self.balance_lines + self.income_lines)


@dataclass
class _Entry:
    line: Placed
    covers: range  # its own index, and those of its breakdown
    deductions: list[Fact | None] = field(default_factory=list)  # None where one is damaged

    @property
    def role(self) -> str | None:
        return self.line.match.role if self.line.match else None


def map_items(
    items: Sequence[Item], position: Position, unit: Denomination, corrected: Mapping[str, str]
) -> Mapped:
    lines = place_items(items, position, unit, corrected)
    mapped = Mapped(
        balance_lines=[line.fact for line in lines if line.fact and line.kind == "balance"],
        income_lines=[line.fact for line in lines if line.fact and line.kind == "income"],
        cost_lines=[line.fact for line in lines if line.fact and line.kind == "cost"],
    )
    tolerance = ROUNDING_UNITS * unit.scale if unit.scale > 1 else 0
    lines = _without_memos(lines, tolerance)
    lengths = breakdowns([line.signed for line in lines], _may_head(lines), tolerance)
    losses = {}
    for key, candidates in _entries(lines, lengths, mapped.notices).items():
        chosen = _choose(candidates)
        if fact := _combine(key, chosen):
            mapped.values[key] = fact
            if chosen[0].role == "loss":
                losses[key] = chosen[0].line.item.signed_by
            elif key in _RESULTS and _EITHER_SIGN.search(chosen[0].line.item.label):
                losses[key] = "amount"
        else:
            mapped.damaged.add(key)
    if not mapped.is_financial:
        found = footed(mapped.values, lines, lengths, losses, tolerance, sum_of)
        mapped.values |= {key: fact for key, fact in found.items() if key not in mapped.damaged}
    mapped.notices += settle_signs(mapped.values, losses, unit.scale)
    mapped.unmapped = _unexplained(lines, lengths, mapped)
    return mapped


def _without_memos(lines: list[Placed], tolerance: int) -> list[Placed]:
    """An allowance under an amount that is already net is no deduction: its section adds up without it."""
    allowances = {i for i, line in enumerate(lines[1:], 1) if not line.keys and _reduces(line, lines[i - 1])}
    if not allowances:
        return lines
    is_section = [bool(_NET_SECTION.fullmatch(bare_name(line.item.label))) for line in lines]
    may_head = [head or section for head, section in zip(_may_head(lines), is_section, strict=True)]
    values = [line.signed for line in lines]
    counted = summed_lines(values, may_head, is_section, tolerance)
    without = [Decimal(0) if index in allowances else value for index, value in enumerate(values)]
    net = summed_lines(without, may_head, is_section, tolerance)
    return [line for i, line in enumerate(lines) if i not in allowances or i in counted or i - 1 not in net]


def _may_head(lines: list[Placed]) -> list[bool]:
    following = [line.item.label for line in lines[1:]] + [""]
    return [
        (line.match is not None and line.match.role != "part")
        or bool(_GROUPING.fullmatch(bare_name(line.item.label)))
        or (line.match is not None and unqualified(label) == line.item.label)
        or is_numbered_above(line.item.label, label)
        for line, label in zip(lines, following, strict=False)
    ]


def _entries(lines: list[Placed], lengths: list[int], notices: list[Notice]) -> dict[str, list[_Entry]]:
    entries: dict[str, list[_Entry]] = defaultdict(list)
    above: _Entry | None = None
    for index, line in enumerate(lines):
        is_present = line.item.source is not None
        reduced = above if above and not line.keys and _reduces(line, above.line) else None
        if is_present and line.fact is None and (line.keys or reduced):
            notices.append(line.item.damage())
        if reduced:
            notices += _deduct(reduced, line.fact) if is_present else []
        elif line.keys and is_present:
            above = _Entry(line, range(index, index + 1 + lengths[index]))
            for key in line.keys:
                entries[key].append(above)
        else:
            above = None
    return entries


def _reduces(line: Placed, gross: Placed) -> bool:
    names = gross.match.account.deductions if gross.match else ()
    return bare_name(line.item.label) in map(normalise, names)


def _deduct(entry: _Entry, deduction: Fact | None) -> list[Notice]:
    gross, match = entry.line.fact, entry.line.match
    # Only a fixed asset is commonly written down to nothing.
    if deduction and gross and match and match.account.current_only and deduction.value == gross.value != 0:
        entry.deductions.append(None)
        place, account = str(deduction.source), match.account.label
        return [
            notice("warning", "books.whole_deduction", place=place, label=deduction.label, account=account)
        ]
    entry.deductions.append(deduction)
    return []


def _choose(candidates: list[_Entry]) -> list[_Entry]:
    """The line that gives the whole account or, where none does, its parts."""
    outer: list[_Entry] = []
    for entry in candidates:
        is_chosen = entry.line.basis == "correction" and entry.role != "part"
        if is_chosen or not (outer and entry.covers.start in outer[-1].covers):
            outer.append(entry)
    wholes = [entry for entry in outer if entry.role != "part"]
    if not wholes:
        return outer
    best = min(wholes, key=_doubt)
    _refuse_repeats(best.line, [entry.line for entry in wholes])
    takes_more = best.line.match and best.line.match.account.detail
    return [best, *(e for e in outer if takes_more and e.role == "part" and e.line.basis == "correction")]


def _doubt(entry: _Entry) -> tuple[bool, ...]:
    line = entry.line
    # "영업이익" and "영업손실" may both be printed, with a dash in the one that does not apply.
    is_zero = line.fact is not None and line.fact.value == 0
    return line.basis != "correction", is_zero, line.basis != "id", not (line.match and line.match.is_total)


def _refuse_repeats(best: Placed, wholes: list[Placed]) -> None:
    if best.item.standard_id or not (best.fact and best.match and best.match.account.anchor):
        return
    for other in wholes:
        if other.fact and other.fact.key == best.fact.key and other.fact.value not in (best.fact.value, 0):
            first, second = str(best.fact.source), str(other.fact.source)
            raise JupanError("books.repeated_total", label=best.item.label, first=first, second=second)


def _combine(key: str, entries: list[_Entry]) -> Fact | None:
    added = [entry.line.fact for entry in entries if entry.line.fact]
    deducted = [fact for entry in entries for fact in entry.deductions if fact]
    if len(added) + len(deducted) < sum(1 + len(entry.deductions) for entry in entries):
        return None  # a sum with a damaged part is unknown, not smaller
    return sum_of(key, added, deducted)


def label_of(key: str) -> Text:
    return accounts()[key].label if key in accounts() else tr(f"books.{key}")


def sum_of(key: str, added: Sequence[Fact], deducted: Sequence[Fact] = ()) -> Fact:
    added = [fact for fact in added if fact.value] or added[:1]
    deducted = [fact for fact in deducted if fact.value]
    if len(added) == 1 and not deducted:
        return added[0].model_copy(update={"key": key, "label": label_of(key)})
    return Fact(
        key=key,
        label=label_of(key),
        value=sum((f.value for f in added), Decimal(0)) - sum(abs(f.value) for f in deducted),
        currency=added[0].currency,
        formula=join([join((f.label for f in added), " + "), *(f.label for f in deducted)], " − "),
        inputs=(*added, *deducted),
    )


def _unexplained(lines: list[Placed], lengths: list[int], mapped: Mapped) -> list[Fact]:
    """Lines that neither add up to a known account, nor stand among totals that are all known."""
    known = {key for line in lines if line.item.source for key in line.keys}
    known |= mapped.values.keys() | ({"revenue"} if mapped.is_financial else set())
    summed = {source for fact in mapped.values.values() for source in fact.sources()}
    explained = {i + step for i, line in enumerate(lines) if line.keys for step in range(lengths[i] + 1)}
    for kind, totals in _TOTALS.items():
        own = [index for index, line in enumerate(lines) if line.kind == kind]
        last_total = max((index for index in own if totals & set(lines[index].keys)), default=0)
        if totals <= known:
            # Comprehensive income follows the last total, and tagged lines come in any order.
            explained |= {i for i in own if i < last_total or kind == "income" or lines[i].item.standard_id}
    return [
        line.fact
        for index, line in enumerate(lines)
        if line.fact and line.fact.value and index not in explained and not line.is_contra
        if line.kind not in ("cost", "cash_flow") and line.fact.source not in summed
    ]


def as_production_costs(values: Mapping[str, Fact], variety: str) -> dict[str, Fact]:
    """Keeps a cost statement's figures apart from the income statement's, and 제조 apart from 공사."""
    return {
        f"{_PRODUCTION}{variety}.{key}": fact.model_copy(
            update={"label": tr("filings.in_cost_statement", account=fact.label)}
        )
        for key, fact in values.items()
    }


def with_company_totals(values: Mapping[str, Fact]) -> dict[str, Fact]:
    """Call it once all the tables of a period are merged."""
    totals = {key: fact for key, fact in values.items() if not key.startswith(_PRODUCTION)}
    for key in PRODUCTION_COSTS:
        produced = [f for name, f in values.items() if name.startswith(_PRODUCTION) and name.endswith(key)]
        if whole := totals.pop(f"cash_flow_{key}", None):
            totals[key] = sum_of(key, [whole])  # the cash flow statement adds back all of it
        elif produced and totals.keys() & {"revenue", "sga", "operating_income"}:
            totals[key] = sum_of(key, [totals[key], *produced] if key in totals else produced)
    return totals
