"""Ratios that are far worse than those of the client's own industry."""

from core.base.findings import Finding
from core.base.text import Text, join, tr
from core.books.client import Client
from core.rules.comparing import TwoReviews
from core.rules.discovery import rule_at
from core.rules.finance.industry import IndustryComparison
from core.rules.finance.ratios import RATIOS

RULE = rule_at(__file__)


def find(client: Client, industry: IndustryComparison) -> Finding | None:
    behind = [(row, row.fact) for row in industry.rows if row.standing == "far_worse" and row.fact]
    if industry.status != "compared" or not behind:
        return None
    ratios = join(
        (
            RULE.say("against", what=row.label, value=own.spoken, benchmark=row.benchmark.spoken)
            for row, own in behind
        ),
        "; ",
    )
    basis = join(dict.fromkeys(row.basis for row, _ in behind), " ")
    return Finding(
        rule=RULE.name,
        area=RATIOS[behind[0][0].key].area,
        severity="info",
        title=RULE.title,
        message=RULE.say("message", ratios=ratios, basis=basis),
        facts=tuple(fact for row, own in behind for fact in (own, row.benchmark)),
    )


def why_incomparable(reviews: TwoReviews) -> Text | None:
    industry = reviews.review.industry
    return None if industry and industry.status == "compared" else tr("changes.not_shown")
