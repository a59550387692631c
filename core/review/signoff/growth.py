"""Whether a finding has grown since it was dismissed."""

from decimal import Decimal

from core.base.facts import Fact
from core.base.findings import SEVERITIES, Finding
from core.review.signoff.records import Decision
from core.rules.finance.ratios import RATIOS

GROWTH = Decimal("0.1")  # a smaller move is the ordinary drift of a month


def measure_of(finding: Finding) -> Fact | None:
    return finding.facts[0] if finding.facts else None


def has_grown(finding: Finding, dismissal: Decision) -> bool:
    """Whether it is graver, or its amount or the ratio that it tests is worse by over a tenth."""
    if dismissal.severity and SEVERITIES.index(finding.severity) < SEVERITIES.index(dismissal.severity):
        return True
    if finding.severity == "strength":
        return False
    now, then = measure_of(finding), dismissal.measure
    if now and then is not None and now.key in RATIOS and (better := RATIOS[now.key].better):
        # A rule may warn of a ratio's good direction too, as it does of a leap in revenue.
        is_leap = better == "higher" and now.key.endswith("_growth") and then > 0
        worsening = now.value - then if better == "lower" or is_leap else then - now.value
        if worsening > GROWTH * abs(then):
            return True
    if finding.amount is not None and dismissal.amount is not None:
        return abs(finding.amount) > abs(dismissal.amount) * (1 + GROWTH)
    is_plain = now and then is not None and now.key not in RATIOS
    return bool(is_plain and now and then is not None and abs(now.value) > abs(then) * (1 + GROWTH))
