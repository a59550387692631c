"""The add-backs and the open reliefs in sum, for the office's table and for month over month."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.base.facts import Fact
from core.base.text import Text
from core.rules.tax.assessment import ADJUSTMENTS, AS_BOOKED
from core.rules.tax.outlook import Bridge
from core.rules.tax.results import Results, TaxResult
from core.rules.tax.working import figure, won

RELIEFS = (
    "startup_reduction",
    "sme_reduction",
    "carried_credits",
    "employment_credit",
    "investment_credit",
    "research_credit",
    "confirmation_credit",
)


@dataclass(frozen=True)
class Total:
    amount: int | None  # None where nothing could be checked
    unchecked: tuple[Text, ...]  # the rules that are not in it, or only in part


def add_backs(results: Results, bridge: Bridge) -> Total:
    return _total(bridge.add_backs, (results.get(key) for key in (*ADJUSTMENTS, "donations")))


def further_reliefs(results: Results, bridge: Bridge) -> Total:
    if results["sme"].required is False:  # the screens are all at an SME's rates
        return Total(None, ())
    return _total(bridge.further_reliefs, map(results.get, RELIEFS))


def by_footing(results: Results, bridge: Bridge | None) -> dict[str, Fact]:
    """Each finding of many items in two sums: entries that add up by the month, and amounts for the year."""
    every = [line for result in results.values() for line in result.adjustments]
    sums = {}
    for finding in (result.finding for result in results.values() if result.finding):
        if finding.rule in ("tax_add_backs", "tax_open_items"):
            own = [line for line in every if line.fact in finding.facts]
            for name in ("booked", "for_year") if bridge else ("booked",):
                facts = [line.fact for line in own if (line.rule in AS_BOOKED) == (name == "booked")]
                total = sum(abs(won(fact)) for fact in facts)
                sums[f"{finding.rule}_{name}"] = figure(f"items_{name}", total, *facts)
    return sums


def _total(amount: int, results: Iterable[TaxResult | None]) -> Total:
    applying = [result for result in results if result]
    unchecked = tuple(result.title for result in applying if result.needs)
    is_known = amount or not unchecked or len(unchecked) < len(applying)
    return Total(amount if is_known else None, unchecked)
