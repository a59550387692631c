"""Findings from the longer view: the years before, and the rest of the industry."""

from itertools import pairwise

from core.base.findings import Finding
from core.base.text import Text, join, tr
from core.books.client import Client
from core.books.ksic import is_financial
from core.rules.finance.industry import IndustryComparison
from core.rules.finance.ratios import BETTER, BY_CATEGORY
from core.rules.finance.trends import RatioRow, analyse_ratios

# The ratios whose steady decline is worth a finding, and how far each must have moved in all.
_WATCHED = {
    "operating_margin": 2,
    "gross_margin": 3,
    "debt_ratio": 50,
    "current_ratio": 30,
    "borrowing_dependence": 10,
    "receivable_days": 15,
    "inventory_days": 15,
}
_AREA_OF_CATEGORY = {"activity": "cash_flow", "growth": "profitability"}
_AREAS = {
    key: _AREA_OF_CATEGORY.get(category, category) for category, keys in BY_CATEGORY.items() for key in keys
}


def standing_findings(client: Client, industry: IndustryComparison) -> list[Finding]:
    found = [_behind_industry(industry), None if is_financial(client) else _worsening_trend(client)]
    return [finding for finding in found if finding]


def _names(labels: list[Text]) -> Text:
    return join(Text(en=label.en.lower(), ko=label.ko) for label in labels)


def _behind_industry(industry: IndustryComparison) -> Finding | None:
    behind = [
        (row, row.client.fact) for row in industry.rows if row.standing == "far_worse" and row.client.fact
    ]
    if industry.status != "compared" or not behind:
        return None
    ratios = join(
        (
            tr("ratios.against", what=row.label, value=own.spoken, benchmark=row.benchmark.spoken)
            for row, own in behind
        ),
        "; ",
    )
    basis = join(dict.fromkeys(row.basis for row, _ in behind), " ")
    return Finding(
        rule="behind_industry",
        area=_AREAS[behind[0][0].key],
        severity="info",
        title=tr("findings.behind_industry_title"),
        message=tr("findings.behind_industry", ratios=ratios, basis=basis),
        in_words=tr("findings.behind_industry_words", ratios=_names([row.label for row, _ in behind])),
        facts=tuple(fact for row, own in behind for fact in (own, row.benchmark)),
    )


def _worsening_trend(client: Client) -> Finding | None:
    analysis = analyse_ratios(client)
    rows = [row for key, least in _WATCHED.items() if _slid(row := analysis.row(key), least)]
    if not rows:
        return None
    ratios = join(
        (
            tr("ratios.from_to", what=row.label, first=row.run[2].spoken, last=row.run[0].spoken)
            for row in rows
        ),
        "; ",
    )
    return Finding(
        rule="worsening_trend",
        area=_AREAS[rows[0].key],
        severity="info",
        title=tr("findings.worsening_trend_title"),
        message=tr(
            "findings.worsening_trend", first=analysis.periods[2], last=analysis.periods[0], ratios=ratios
        ),
        in_words=tr("findings.worsening_trend_words", ratios=_names([row.label for row in rows])),
        facts=tuple(fact for row in rows for fact in row.run[:3]),
    )


def _slid(row: RatioRow, least: int) -> bool:
    """Worse in each of the last two years."""
    goodness = [fact.value if BETTER[row.key] == "higher" else -fact.value for fact in row.comparable[:3]]
    return (
        len(goodness) == 3
        and all(now < before for now, before in pairwise(goodness))
        and goodness[2] - goodness[0] >= least
    )
