"""Ratios that became worse in each of the last two years."""

from itertools import pairwise

from core.base.findings import Finding
from core.base.frozen import Frozen
from core.base.text import Text, join, tr
from core.books.client import Client
from core.books.ksic import is_financial
from core.rules.comparing import TwoReviews
from core.rules.discovery import rule_at
from core.rules.finance.industry import IndustryComparison
from core.rules.finance.ratios import RATIOS
from core.rules.finance.trends import RatioRow, analyse_ratios


class Parameters(Frozen):
    watched: dict[str, int]


RULE = rule_at(__file__)
_WATCHED = RULE.in_force(Parameters).watched
_YEARS = 3


def find(client: Client, industry: IndustryComparison) -> Finding | None:
    if is_financial(client):
        return None
    analysis = analyse_ratios(client)
    rows = [row for key, least in _WATCHED.items() if _slid(row := analysis.row(key), least)]
    if not rows:
        return None
    ratios = join(
        (
            RULE.say("from_to", what=row.label, first=row.run[2].spoken, last=row.run[0].spoken)
            for row in rows
        ),
        "; ",
    )
    return Finding(
        rule=RULE.name,
        area=RATIOS[rows[0].key].area,
        severity="info",
        title=RULE.title,
        message=RULE.say("message", first=analysis.periods[2], last=analysis.periods[0], ratios=ratios),
        facts=tuple(fact for row in rows for fact in row.run[:_YEARS]),
    )


def why_incomparable(reviews: TwoReviews) -> Text | None:
    return tr("changes.not_shown") if len(reviews.client.statements) < _YEARS else None


def _slid(row: RatioRow, least: int) -> bool:
    """Whether the ratio became worse in each of the last two years, and by `least` in all."""
    goodness = [
        fact.value if RATIOS[row.key].better == "higher" else -fact.value for fact in row.comparable[:_YEARS]
    ]
    return (
        len(goodness) == _YEARS
        and all(now < before for now, before in pairwise(goodness))
        and goodness[2] - goodness[0] >= least
    )
