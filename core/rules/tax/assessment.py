"""Every rule, applied to one set of evidence and one profile. It reads no file, ledger or clock."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from core.base.text import Text, join, tr
from core.books.legal_form import seems_personal
from core.books.profile import Profile
from core.rules.tax.adjustments import expenses, own_lines, reclassified, screens, unrealised
from core.rules.tax.adjustments.bad_debts import review_bad_debts
from core.rules.tax.adjustments.cars import review_cars
from core.rules.tax.adjustments.entertainment import review_entertainment
from core.rules.tax.adjustments.related_loans import review_deemed_interest, review_disallowed_interest
from core.rules.tax.bridge import Lines
from core.rules.tax.case import Case
from core.rules.tax.checks import penalties
from core.rules.tax.checks.equity import review_capital_impairment, review_legal_reserve
from core.rules.tax.checks.external_audit import review_external_audit
from core.rules.tax.checks.share_value import review_share_value
from core.rules.tax.checks.standing import review_small_family, review_sme
from core.rules.tax.checks.vat import review_vat
from core.rules.tax.deadlines import deadlines_of
from core.rules.tax.evidence import Evidence
from core.rules.tax.income import projection_note, to_tax_base
from core.rules.tax.liability import Reliefs, to_payment
from core.rules.tax.outlook import Bridge, Deadline
from core.rules.tax.parameters import is_covered, parameters
from core.rules.tax.payments import interim_due, review_interim_payment
from core.rules.tax.period import fiscal_year
from core.rules.tax.results import Results, TaxResult, counted, not_checked
from core.rules.tax.working import won

# Always among the results, if only to say why they were not checked.
_ALWAYS = ("corporate_tax", "entertainment", "deemed_interest", "external_audit")
FOR_COMPANIES = (*_ALWAYS, "capital_impairment")
ADJUSTMENTS = {
    "entertainment": review_entertainment,
    "deemed_interest": review_deemed_interest,
    "disallowed_interest": review_disallowed_interest,
    "cars": review_cars,
    "bad_debts": review_bad_debts,
    "fines": expenses.review_fines,
    "officer_pay": expenses.review_officer_pay,
    "equity_income": screens.review_equity_income,
    "asset_grants": screens.review_asset_grants,
    "pensions": screens.review_pensions,
    "prior_errors": screens.review_prior_errors,
    "repairs": screens.review_repairs,
    "small_assets": screens.review_small_assets,
    "private_spending": reclassified.review_private_spending,
    "acquisition_dues": reclassified.review_acquisition_dues,
    "tax_refunds": reclassified.review_tax_refunds,
    "valuation": unrealised.review_valuation,
    "accrued_interest": unrealised.review_accrued_interest,
    "depreciation": screens.review_depreciation,
    "own_lines": own_lines.review_own_lines,
    "opening_reserves": own_lines.review_opening_reserves,
}
_RULES = {
    "sme": review_sme,
    "small_family": review_small_family,
    **ADJUSTMENTS,
    "evidence_penalty": penalties.review_evidence_penalty,
    "interim_payment": review_interim_payment,
}
_BESIDE = {
    "external_audit": review_external_audit,
    "legal_reserve": review_legal_reserve,
    "share_value": review_share_value,
    "vat": review_vat,
    "past_errors": penalties.review_past_errors,
}
# These read single entries or accounts, so they hold where the books' totals do not.
AS_BOOKED = {
    "deemed_interest",
    "fines",
    "equity_income",
    "prior_errors",
    "repairs",
    "small_assets",
    "private_spending",
    "acquisition_dues",
    "tax_refunds",
    "evidence_penalty",
    "interim_payment",
    "past_errors",
}


@dataclass(frozen=True)
class Assessment:
    results: Results
    case: Case | None = None  # None where no corporate tax rule could run
    bridge: Bridge | None = None
    deadlines: tuple[Deadline, ...] = ()
    reliefs: Reliefs | None = None  # wherever there is a bridge


def assess(evidence: Evidence, profile: Profile) -> Assessment:
    case = case_of(evidence, profile)
    if seems_personal(profile, evidence.personal_signs):
        return _of_sole_proprietor(case) if profile.legal_form else _asking_legal_form()
    impairment = {"capital_impairment": review_capital_impairment(evidence.facts)}
    if isinstance(case, Text):
        return Assessment(_unchecked(case) | impairment)

    missing = tr("tax.needs_complete_books") if evidence.is_incomplete else case.lacks("pretax_income")
    results = {"corporate_tax": not_checked("corporate_tax", missing)} if missing else {}
    results |= _unchecked(missing) if missing and evidence.is_incomplete else {}
    results |= _apply(case, _RULES)
    bridge, reliefs = (None, None) if missing else _bridge(case, results)
    tax = bridge.line("tax").fact if bridge else None
    if confirmation := penalties.review_confirmation(case, tax):
        results["confirmation"] = confirmation
    results = {"corporate_tax": results["corporate_tax"]} | results | _apply(case, _BESIDE) | impairment
    return Assessment(results, case, bridge, deadlines_of(case, results, bridge), reliefs)


def _asking_legal_form() -> Assessment:
    """No deadline either, since even those of VAT differ between the two."""
    asked = {"asks": ("legal_form",), "blocked_by": ("legal_form",)}
    results = _unchecked(tr("tax.needs_legal_form"), FOR_COMPANIES)
    return Assessment({rule: result.model_copy(update=asked) for rule, result in results.items()})


def _of_sole_proprietor(case: Case | Text) -> Assessment:
    results = _unchecked(tr("tax.sole_proprietor"), FOR_COMPANIES)
    if isinstance(case, Text):
        return Assessment(results)
    if not case.evidence.is_incomplete:
        results["vat"] = review_vat(case)
    return Assessment(results, deadlines=deadlines_of(case, results, None))


def case_of(evidence: Evidence, profile: Profile) -> Case | Text:
    """The year to compute or, where there is none, the reason."""
    if evidence.obstacle or evidence.start is None or evidence.booked_to is None:
        return evidence.obstacle or tr("tax.needs_year")
    year = fiscal_year(
        evidence.start, evidence.booked_to, profile.year_end_month, has_prior=evidence.has_prior_year
    )
    if year.months > 12:
        return tr("tax.needs_one_year", start=year.start.isoformat(), end=year.end.isoformat())
    if not is_covered(year):
        table = parameters()
        return tr("tax.needs_law", year=year.number, first=table.first_year, last=table.last_year)
    return Case(evidence, profile, year, evidence.booked_to)


def _unchecked(reason: Text, rules: tuple[str, ...] = _ALWAYS) -> Results:
    return {rule: not_checked(rule, reason) for rule in rules}


def _apply(case: Case, rules: Mapping[str, Callable[[Case], TaxResult | None]]) -> Results:
    return {
        key: result
        for key, rule in rules.items()
        if (key in AS_BOOKED or not case.evidence.is_incomplete) and (result := rule(case))
    }


def _bridge(case: Case, results: Results) -> tuple[Bridge, Reliefs]:
    lines = Lines(case.facts["pretax_income"])
    base = to_tax_base(case, lines, results)
    is_to_come = (
        "interim_payment" in results and interim_due(case.law.interim_payment, case.year) > case.booked_to
    )
    interim = results["interim_payment"].figures.get("amount") if is_to_come else None
    reliefs = to_payment(case, lines, results, base, interim)
    amounts = [int(adjustment.fact.value) for adjustment in counted(results)]
    bridge = Bridge(
        year=case.year,
        lines=tuple(lines.lines),
        projection=projection_note(case),
        pending=tuple(line for result in results.values() for line in result.adjustments if not line.counted),
        not_covered=_not_covered(case, results),
        add_backs=sum(amount for amount in amounts if amount > 0),
        deductions=-sum(amount for amount in amounts if amount < 0),
        reliefs=reliefs.taken.total,
        possible_reliefs=reliefs.possible.total,
    )
    return bridge, reliefs


def _not_covered(case: Case, results: Results) -> tuple[Text, ...]:
    unchecked = [result.title for result in results.values() if result.needs]
    applies = {
        "reserves": case.profile.opening_reserves is None,
        "discontinued": bool(won(case.facts.get("discontinued_operations"))),
        "financial": case.evidence.is_financial,
        "large_company": case.standing.sme is False,
        "adjustments": True,
        "scope": True,
    }
    return (
        *([tr("tax.uncovered_unchecked", what=join(unchecked))] if unchecked else []),
        *(tr(f"tax.uncovered_{key}") for key, applied in applies.items() if applied),
    )
