"""Running the tax rules on a client."""

from core.base.facts import Fact
from core.base.notices import Notice, notice
from core.base.text import Text, join
from core.books.client import Client
from core.books.ledger import Ledger
from core.books.profile import Profile
from core.rules.tax.assessment import assess, case_of
from core.rules.tax.findings import with_findings
from core.rules.tax.gathering import gather_evidence
from core.rules.tax.outlook import Outlook
from core.rules.tax.parameters import parameters
from core.rules.tax.results import Results


def review_tax_year(client: Client, facts: dict[str, Fact], ledger: Ledger | None) -> tuple[Results, Outlook]:
    evidence = gather_evidence(client, facts, ledger)
    assessment = assess(evidence, client.profile)
    outlook = Outlook(
        law_as_of=parameters().law_as_of,
        evidence=evidence,
        bridge=assessment.bridge,
        deadlines=assessment.deadlines,
    )
    return with_findings(assessment, evidence, client.profile), outlook


def tax_notices(outlook: Outlook | None, profile: Profile) -> list[Notice]:
    """What all the tax results take for granted."""
    if outlook is None:
        return []
    evidence = outlook.evidence
    if evidence.personal_signs and profile.legal_form is None:
        return [notice("warning", "tax.looks_personal", signs=join(evidence.personal_signs))]
    case = case_of(evidence, profile)
    if isinstance(case, Text) or profile.legal_form == "개인":
        return []
    applies = {
        "corporation_assumed": case.legal_form not in ("주식회사", "유한회사"),
        "twelve_months_assumed": evidence.start_is_assumed,
        "year_end_assumed": case.months_booked < 12 and profile.year_end_month is None,
        "provisional_law": case.year.number >= parameters().provisional_from,
    }
    values = {"year": str(case.year.number), "end": case.year.end.isoformat()}
    return [notice("info", f"tax.{key}", **values) for key, applied in applies.items() if applied]
