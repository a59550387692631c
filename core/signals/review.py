"""Everything that code concludes about a client."""

from collections.abc import Iterable, Sequence

from rdflib import Graph

from core.areas import AREAS
from core.audit.results import LedgerAudit
from core.audit.review import audit_ledger, ledger_findings, ledger_not_checked
from core.books.client import Client
from core.facts import Fact
from core.findings import SEVERITIES, Finding, NotChecked, Risk, most_important_first
from core.frozen import Frozen
from core.knowledge.shapes import Shapes
from core.ledger.ledger import Ledger
from core.signals.benchmarks import Benchmark
from core.signals.industry import IndustryComparison, compare_with_industry
from core.signals.ksic import is_financial
from core.signals.measures import known, measure
from core.signals.rules import apply_rules
from core.signals.standing import standing_findings
from core.tax.outlook import Outlook
from core.tax.results import TaxResult
from core.tax.review import review_tax_year
from core.text import tr

# Finding nothing means low risk only if these could be checked.
_ESSENTIAL = {
    "profitability": {"operating_loss", "net_loss"},
    "stability": {"debt_ratio", "current_ratio"},
    "cash_flow": {"profit_without_cash"},
    "ledger": {"unbalanced_vouchers"},
    "tax": {"corporate_tax", "entertainment"},
}
_ESSENTIAL_OVERALL = _ESSENTIAL["profitability"] | _ESSENTIAL["stability"]


class Review(Frozen):
    measures: dict[str, Fact]
    findings: tuple[Finding, ...]  # most important first
    not_checked: tuple[NotChecked, ...]
    tax: dict[str, TaxResult]
    tax_outlook: Outlook | None = None
    health: dict[str, Risk]
    risk: Risk
    industry: IndustryComparison | None = None
    ledger: LedgerAudit | None = None

    def findings_in(self, area: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.area == area]

    def with_findings(self, findings: Sequence[Finding], *, is_incomplete: bool) -> "Review":
        """Rated on these: all that the rules found, or those that stand after the consultant's review."""
        unchecked = {item.rule for item in self.not_checked}
        health = {
            area: _risk((f for f in findings if f.area == area), unchecked & _ESSENTIAL.get(area, set()))
            for area in self.health
        }
        risk = "unknown" if is_incomplete else _risk(findings, unchecked & _ESSENTIAL_OVERALL)
        standing = tuple(most_important_first(findings))
        return self.model_copy(update={"findings": standing, "health": health, "risk": risk})


def review_client(
    client: Client,
    books: Graph,
    shapes: Shapes,
    ledger: Ledger | None = None,
    benchmarks: Sequence[Benchmark] = (),
) -> Review:
    measures = measure(client)
    findings, not_checked = apply_rules(books, shapes, measures, financial=is_financial(client))
    industry = compare_with_industry(client, measures, benchmarks)
    findings += standing_findings(client, industry)
    if audit := audit_ledger(ledger, client.profile) if ledger else None:
        findings += ledger_findings(audit)
        not_checked += ledger_not_checked(audit)
    tax, tax_outlook = review_tax_year(client, known(measures), ledger)
    findings += [result.finding for result in tax.values() if result.finding]
    not_checked += [
        NotChecked(
            rule=key,
            area="tax",
            title=tr("tax.in_part", title=result.title) if result.is_partial else result.title,
            reason=result.needs,
        )
        for key, result in tax.items()
        if result.needs and key != "capital_impairment"  # its shape already says so
    ]
    unrated = Review(
        measures=known(measures),
        findings=(),
        not_checked=tuple(not_checked),
        tax=tax,
        tax_outlook=tax_outlook,
        industry=industry,
        ledger=audit,
        health={area: "unknown" for area in AREAS if ledger or not AREAS[area].needs_journal},
        risk="unknown",
    )
    return unrated.with_findings(findings, is_incomplete=client.current.is_incomplete)


def top_priorities(review: Review) -> list[Finding]:
    """The three that matter most: every violation, then each area's gravest before any area's second."""
    ranked = sorted(
        review.findings,
        key=lambda f: (
            SEVERITIES.index(f.severity),
            f.severity != "violation" and review.findings_in(f.area).index(f),
        ),
    )
    return ranked[:3]


def _risk(findings: Iterable[Finding], essential_unchecked: set[str]) -> Risk:
    severities = {finding.severity for finding in findings}
    if "violation" in severities:
        return "high"
    if "warning" in severities:
        return "medium"
    return "unknown" if essential_unchecked else "low"
