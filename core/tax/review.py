"""Running the tax rules on a client, where they apply."""

from decimal import Decimal

from core.books.client import Client
from core.books.periods import start_of
from core.facts import Fact
from core.ledger.ledger import Ledger
from core.notices import Notice, notice
from core.tax.corporate import review_corporate_tax
from core.tax.entertainment import review_entertainment
from core.tax.external_audit import review_external_audit
from core.tax.parameters import parameters
from core.tax.related_loans import loan_balance, loan_finding, review_related_loans
from core.tax.results import TaxResult, TaxYear, not_checked
from core.text import Text, tr


def review_tax(client: Client, facts: dict[str, Fact], ledger: Ledger | None = None) -> dict[str, TaxResult]:
    case = _tax_year(client, facts)
    if isinstance(case, Text):
        rules = ("corporate_tax", "entertainment", "deemed_interest", "external_audit")
        results = {rule: not_checked(rule, case) for rule in rules}
        # A loan to the owner deserves its flag even where no year's tax can be computed.
        if _is_corporation_in_won(client) and (balance := loan_balance(client.current, client.profile)):
            flag = loan_finding(balance, parameters().deemed_interest[-1])
            results["deemed_interest"] = results["deemed_interest"].model_copy(update={"finding": flag})
    else:
        entertainment, loans = review_entertainment(case), review_related_loans(case)
        add_backs = [entertainment.figures.get("excess"), loans.figures.get("add_back")]
        left_out = [result.title for result in (entertainment, loans) if result.needs]
        results = {
            "corporate_tax": review_corporate_tax(case, list(filter(None, add_backs)), left_out),
            "entertainment": entertainment,
            "deemed_interest": loans,
            "external_audit": review_external_audit(case),
        }
    return results | {"capital_impairment": _capital_impairment(facts)}


def tax_notices(client: Client) -> list[Notice]:
    """What all the tax results take for granted."""
    case = _tax_year(client, {})
    if isinstance(case, Text):
        return []
    applies = {
        "corporation_assumed": client.profile.legal_form is None,
        "twelve_months_assumed": client.current.period_start is None,
        "provisional_law": case.year >= parameters().provisional_from,
    }
    return [notice("info", f"tax.{key}", year=case.year) for key, applied in applies.items() if applied]


def _is_corporation_in_won(client: Client) -> bool:
    return client.profile.legal_form != "개인" and client.current.currency == "KRW"


def _tax_year(client: Client, facts: dict[str, Fact]) -> TaxYear | Text:
    """The year to compute or, where there is none, the reason."""
    statement, table = client.current, parameters()
    if not _is_corporation_in_won(client):
        return tr("tax.sole_proprietor" if client.profile.legal_form == "개인" else "tax.needs_won")
    if statement.scope == "consolidated":
        return tr("tax.needs_separate")
    if statement.period_end is None:
        return tr("tax.needs_year")
    if statement.months is not None and statement.months != 12:
        return tr("tax.needs_full_year", months=statement.months)
    year = (statement.period_start or start_of(statement.period_end, 12)).year
    if not table.first_year <= year <= table.last_year:
        return tr("tax.needs_law", year=year, first=table.first_year, last=table.last_year)
    return TaxYear(client, facts, year)


def _capital_impairment(facts: dict[str, Fact]) -> TaxResult:
    rate = facts.get("capital_impairment_rate")
    if rate is None:
        return not_checked("capital_impairment", tr("tax.needs_capital"))
    figures = {"rate": rate.model_copy(update={"value": max(Decimal(0), rate.value)})}
    return TaxResult(title=tr("tax.capital_impairment_title"), status="computed", figures=figures)
