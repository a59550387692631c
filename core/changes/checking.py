"""Why a finding that is gone may not have been put right. Unknown is never resolved."""

from core.books.client import Client
from core.changes.gauges import GAUGES
from core.changes.moves import Span
from core.signals.review import Review
from core.signoff.records import SignedFinding
from core.text import Text, tr

# The tax result without which a finding's absence says nothing.
_TAX_RESULTS = {
    "related_party_loans": "deemed_interest",
    "tax_add_backs": "corporate_tax",
    "tax_open_items": "corporate_tax",
    "vat_gap": "vat",
    "entertainment": "entertainment",
    "external_audit": "external_audit",
}
_TREND_YEARS = 3


def why_unchecked(gone: SignedFinding, client: Client, review: Review, span: Span) -> Text | None:
    rule = gone.rule
    keys = (rule, _TAX_RESULTS.get(rule))
    if reason := next((item.reason for item in review.not_checked if item.rule in keys), None):
        return tr("changes.not_checked", reason=reason)
    if rule in GAUGES and GAUGES[rule].ends_with_year and span.is_new_year:
        return tr("changes.earlier_year")
    if gone.area not in review.health:
        return tr("changes.no_journal")
    is_wanting = {
        "behind_industry": review.industry is None or review.industry.status != "compared",
        "worsening_trend": len(client.statements) < _TREND_YEARS,
    }.get(rule, rule in _TAX_RESULTS and _TAX_RESULTS[rule] not in review.tax)
    return tr("changes.not_shown") if is_wanting or client.current.is_incomplete else None
