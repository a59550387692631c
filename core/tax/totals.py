"""The add-backs and the open reliefs in one figure each, with how much of them could be checked."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.tax.assessment import ADJUSTMENTS
from core.tax.outlook import Bridge
from core.tax.results import Results, TaxResult
from core.text import Text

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


def _total(amount: int, results: Iterable[TaxResult | None]) -> Total:
    applying = [result for result in results if result]
    unchecked = tuple(result.title for result in applying if result.needs)
    is_known = amount or not unchecked or len(unchecked) < len(applying)
    return Total(amount if is_known else None, unchecked)
