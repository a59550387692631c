"""Findings that have the same thing behind them are told as one story."""

from collections.abc import Mapping, Sequence

from core.base.evidence import Evidence
from core.base.facts import Fact
from core.base.findings import SEVERITIES, Finding
from core.review.inquiry import Inquiry, Story
from core.rules.review import Review
from core.rules.stakes import at_stake
from core.tools.journal import party_key


def stories(review: Review, inquiries: Mapping[str, Inquiry]) -> list[Story]:
    """The stories of the review's findings, by won at stake. Those of mere notes come after all warnings.

    A finding joins the first story whose leading finding it has something in common with. It never joins two,
    so one large customer cannot chain all the findings together.
    """
    findings = [f for f in review.findings if f.rule in inquiries or f.severity in ("violation", "warning")]
    stakes = {finding.rule: at_stake(finding, review) for finding in findings}

    def rank(finding: Finding) -> tuple[bool, float, int]:
        return finding.severity == "info", -_size(stakes[finding.rule]), SEVERITIES.index(finding.severity)

    told: list[list[Finding]] = []
    for finding in sorted(findings, key=rank):
        own = inquiries.get(finding.rule)
        story = next((each for each in told if _are_one(inquiries.get(each[0].rule), own)), None)
        if story is None:
            told.append([finding])
        else:
            story.append(finding)
    return [
        Story(
            rules=tuple(finding.rule for finding in story),
            title=story[0].title,
            stake=stakes[story[0].rule],
            cause=inquiries[story[0].rule].cause if story[0].rule in inquiries else None,
        )
        for story in told
    ]


def _size(stake: Fact | None) -> float:
    return abs(float(stake.value)) if stake else 0


def _cited(inquiry: Inquiry) -> Sequence[Evidence]:
    return inquiry.cause.evidence if inquiry.cause and not inquiry.cause.is_spread else ()


def _are_one(one: Inquiry | None, other: Inquiry | None) -> bool:
    if one is None or other is None:
        return False
    if one.subject.figure and one.subject.figure == other.subject.figure:
        return True
    return any(_share(a, b) for a in _cited(one) for b in _cited(other))


def _share(one: Evidence, other: Evidence) -> bool:
    """Lines, a counterparty, or an account. Two different counterparties of one account are two stories."""
    numbers = [set(each.lines.numbers or ()) if each.lines else set() for each in (one, other)]
    if numbers[0] & numbers[1]:
        return True
    if one.counterparty and other.counterparty:
        return party_key(one.counterparty) == party_key(other.counterparty)
    return bool(one.account and one.account == other.account) and not all(numbers)
