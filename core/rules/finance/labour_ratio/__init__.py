"""The threshold is in shape.ttl. An income statement alone hides the labour within the cost of sales."""

from core.base.text import Text
from core.rules.comparing import TwoReviews
from core.rules.discovery import rule_at

RULE = rule_at(__file__)


def why_incomparable(reviews: TwoReviews) -> Text | None:
    then, now = (
        "labour_in_production" in each for each in (reviews.earlier_figures, reviews.review.measures)
    )
    return RULE.say("incomparable") if then != now else None
