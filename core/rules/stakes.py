"""The amount that a finding puts at stake. It stands beside its action, and ranks its story."""

from decimal import Decimal

from core.base.facts import Fact
from core.base.findings import Finding
from core.base.text import tr
from core.rules.discovery import guidance_for
from core.rules.finance.thresholds import stake_of
from core.rules.review import Review


def at_stake(finding: Finding, review: Review) -> Fact | None:
    if total := review.ledger and review.ledger.total_of(finding.rule):
        return total
    guidance = guidance_for(finding.rule)
    own_label = guidance and guidance.stake
    figures = review.measures | {fact.key: fact for fact in finding.facts}
    named = figures.get(guidance.stake_figure or "") if guidance else None
    if fact := named or stake_of(finding, review.measures):
        return fact.model_copy(update={"label": own_label}) if own_label else fact
    if not finding.amount:  # such as a loan that was repaid, whose deemed interest is still due
        return next(iter(finding.facts), None)
    # A tax finding starts with its fact at stake. One that release 0.1 stored may start with another.
    if finding.facts and abs((first := finding.facts[0]).value) == finding.amount:
        return first.model_copy(update={"label": own_label}) if own_label else first
    return Fact(
        key="at_stake",
        label=own_label or tr("investigation.stake"),
        value=Decimal(finding.amount),
        formula=tr("investigation.worked_out"),
        inputs=finding.facts,
    )
