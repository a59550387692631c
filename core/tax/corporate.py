"""Expected corporate tax and local income tax."""

from collections.abc import Sequence

from core.facts import Fact, computed
from core.findings import Finding
from core.tax.parameters import in_force, parameters, progressive
from core.tax.results import TaxResult, TaxYear, not_checked
from core.text import Text, join, tr


def corporate_tax(year: int, base: int, *, small_family: bool) -> tuple[int, int]:
    """산출세액 and local income tax on a full year's tax base."""
    law = in_force(parameters().corporate_rates, year)
    brackets = law.brackets
    if small_family and law.small_family_loses_lowest:
        brackets = ((0, brackets[1][1]), *brackets[2:])
    tax = progressive(base, brackets)
    return int(tax), int(tax * law.local_share)


def review_corporate_tax(case: TaxYear, add_backs: Sequence[Fact], left_out: Sequence[Text]) -> TaxResult:
    if needs := case.lacks("pretax_income"):
        return not_checked("corporate_tax", needs)
    law = in_force(parameters().corporate_rates, case.year)
    terms = [case.facts["pretax_income"], *(fact for fact in add_backs if fact.value)]
    base = computed("tax_base", max(0, sum(fact.value for fact in terms)), *terms)
    national, local = corporate_tax(case.year, int(base.value), small_family=bool(case.small_family))
    figures = {fact.key: fact for fact in terms} | {
        "tax_base": base,
        "tax": computed("corporate_tax", national, base),
        "local_tax": computed("local_tax", local, base),
    }
    assumptions = [
        tr("tax.corporate_scope"),
        *([tr("tax.left_out", what=join(left_out))] if left_out else []),
    ]
    if case.small_family is None and law.small_family_loses_lowest and national:
        higher, _ = corporate_tax(case.year, int(base.value), small_family=True)
        figures["tax_if_small_family_company"] = computed("corporate_tax_if_small_family", higher, base)
        assumptions.append(tr("tax.not_small_family_assumed"))
    finding = Finding(
        rule="corporate_tax",
        area="tax",
        severity="info",
        title=tr("tax.corporate_tax_title"),
        message=tr(
            "tax.corporate_tax",
            base=base.spoken,
            tax=figures["tax"].spoken,
            local=figures["local_tax"].spoken,
        ),
        in_words=tr("tax.corporate_tax_words"),
        facts=(base, figures["tax"], figures["local_tax"]),
        amount=national,
        articles=law.cited,
    )
    return TaxResult(
        title=finding.title,
        status="estimate",
        figures=figures,
        assumptions=tuple(assumptions),
        articles=law.cited,
        finding=finding if national else None,
    )
