"""The add-backs and the open reliefs in sum, for the office's table and for month over month."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from core.base.facts import Fact
from core.base.text import Text
from core.rules.discovery import at_stages, guidance_for, tax_rules_by_name
from core.rules.tax.formulas import computed, shared_wording, won
from core.rules.tax.outlook import Bridge
from core.rules.tax.results import Results, TaxResult


@dataclass(frozen=True)
class Total:
    amount: int | None  # None where nothing could be checked
    unchecked: tuple[Text, ...]  # the rules that are not in it, or only in part


def add_backs(results: Results, bridge: Bridge) -> Total:
    return _total(bridge.add_backs, map(results.get, at_stages("adjustment", "limit")))


def further_reliefs(results: Results, bridge: Bridge) -> Total:
    if "sme" in results and results["sme"].required is False:  # the reliefs are all at an SME's rates
        return Total(None, ())
    return _total(bridge.further_reliefs, map(results.get, at_stages("relief")))


def by_footing(results: Results, bridge: Bridge | None) -> dict[str, Fact]:
    """Two sums for each finding whose gauge asks for them, as `<finding>_booked` and `<finding>_for_year`.

    Single entries add up month by month, while the other adjustments are already those of a whole year.
    """
    every = [line for result in results.values() for line in result.adjustments]
    as_booked = {name for name, rule in tax_rules_by_name().items() if rule.runs_on == "entries"}
    sums = {}
    for finding in (result.finding for result in results.values() if result.finding):
        guidance = guidance_for(finding.rule)
        if guidance and guidance.gauge and guidance.gauge.measure == f"{finding.rule}_booked":
            own = [line for line in every if line.fact in finding.facts]
            for name in ("booked", "for_year") if bridge else ("booked",):
                facts = [line.fact for line in own if (line.rule in as_booked) == (name == "booked")]
                sums[f"{finding.rule}_{name}"] = computed(
                    shared_wording, f"items_{name}", partial(sizes, facts)
                )
    return sums


def sizes(facts: Iterable[Fact]) -> int:
    """Their sum, whatever their signs."""
    return sum(abs(won(fact)) for fact in facts)


def _total(amount: int, results: Iterable[TaxResult | None]) -> Total:
    applying = [result for result in results if result]
    unchecked = tuple(result.title for result in applying if result.needs)
    is_known = amount or not unchecked or len(unchecked) < len(applying)
    return Total(amount if is_known else None, unchecked)
