"""The amount that stands beside an action."""

from decimal import Decimal

from core.base.facts import Fact
from core.base.findings import Finding
from core.base.text import has_entry, tr
from core.report.writer import nearest_first
from core.rules.discovery import guidance_for
from core.rules.review import Review

# A ratio has no amount of its own, so it is given the one that would bring it to a sound level:
# `share` of the first account, less the second.
_SHORTFALLS = {
    "debt_ratio": ("total_liabilities", Decimal("0.5"), "total_equity"),
    "current_ratio": ("current_liabilities", Decimal(1), "current_assets"),
    "quick_ratio": ("current_liabilities", Decimal("0.7"), "quick_assets"),
    "interest_cover": ("interest_expense", Decimal(1), "operating_income"),
}


def at_stake(finding: Finding, review: Review) -> Fact | None:
    if shortfall := _shortfall(finding.rule, review.measures):
        return shortfall
    if finding.amount is None:
        return (
            review.measures.get("labour")
            if finding.rule == "labour_ratio"
            else next(iter(finding.facts), None)
        )
    if total := review.ledger and review.ledger.total_of(finding.rule):
        return total
    if finding.amount == 0:  # such as a loan that was repaid, whose deemed interest is still due
        return next(iter(finding.facts), None)
    guidance, key = guidance_for(finding.rule), f"report.stake_{finding.rule}"
    own_label = guidance.stake if guidance else tr(key) if has_entry(key) else None
    candidates = (*finding.facts, *(fact for key, fact in review.measures.items() if key.endswith("_change")))
    for fact in nearest_first(candidates):
        if fact.unit == "money" and abs(int(fact.value)) == finding.amount and fact.value:
            return fact.model_copy(update={"label": own_label}) if own_label else fact
    return Fact(
        key="at_stake",
        label=own_label or tr("report.stake"),
        value=Decimal(finding.amount),
        formula=tr("report.worked_out"),
        inputs=finding.facts,
    )


def _shortfall(rule: str, measures: dict[str, Fact]) -> Fact | None:
    if rule not in _SHORTFALLS:
        return None
    first, share, second = _SHORTFALLS[rule]
    needed, held = measures.get(first), measures.get(second)
    if needed is None or held is None or needed.value * share <= held.value:
        return None
    return Fact(
        key=f"{rule}_shortfall",
        label=tr(f"report.shortfall_{rule}"),
        value=Decimal(int(needed.value * share - held.value)),
        currency=needed.currency,
        formula=tr(f"report.shortfall_{rule}_formula"),
        inputs=(needed, held),
    )


def flagged_total(rule: str, review: Review) -> Fact | None:
    return review.ledger.total_of(rule) if review.ledger else None
