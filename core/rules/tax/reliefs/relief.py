"""What a screen found, before reliefs are combined."""

from dataclasses import dataclass

from core.base.facts import Fact
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working


@dataclass(frozen=True)
class Relief:
    key: str
    fact: Fact  # before the minimum tax; with open facts, the most that it could be
    counted: bool  # the profile settles it, or the consultant has taken it
    declined: bool
    under_minimum: bool  # whether the minimum tax can block it
    carries_forward: bool
    expression: str | None = None


Screen = tuple[TaxResult, Relief | None]


def screened(
    work: Working,
    fact: Fact,
    *open_keys: str,
    under_minimum: bool = True,
    carries_forward: bool = True,
    expression: str | None = None,
) -> Screen:
    """`open_keys` are the profile keys that were taken at their most favourable."""
    choice = work.choice
    relief = Relief(
        key=work.rule,
        fact=fact,
        counted=not open_keys if choice is None else choice,
        declined=choice is False,
        under_minimum=under_minimum,
        carries_forward=carries_forward,
        expression=expression,
    )
    if open_keys:
        work.assume("at_most")
    if relief.declined:
        work.assume("relief_declined")
    result = work.lacking(*open_keys) if open_keys and choice is None else work.done("estimate")
    return result, relief if fact.value > 0 else None


def unknown(**facts: object) -> list[str]:
    return [key for key, value in facts.items() if value is None]
