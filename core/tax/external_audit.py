"""Whether this year's size calls for a statutory audit of the next."""

from core.findings import Finding
from core.tax.parameters import in_force, parameters
from core.tax.results import TaxResult, TaxYear, not_checked
from core.text import tr


def review_external_audit(case: TaxYear) -> TaxResult:
    keys = ("total_assets", "total_liabilities", "revenue")
    if needs := case.lacks(*keys):
        return not_checked("external_audit", needs)
    law, profile = in_force(parameters().external_audit, case.year), case.client.profile
    assets, liabilities, revenue = (case.facts[key] for key in keys)
    tests = [
        assets.value >= law.assets,
        liabilities.value >= law.liabilities,
        revenue.value >= law.revenue,
        None if profile.employees is None else profile.employees >= law.employees,
    ]
    needed = 2
    if profile.legal_form == "유한회사":
        tests, needed = [*tests, None], 3  # its fifth test, the number of members, is not in the profile
    required = max(assets.value, revenue.value) >= law.assets_or_revenue or tests.count(True) >= needed
    if not required and tests.count(True) + tests.count(None) >= needed:
        missing = (
            tr("tax.needs_key", key="employees") if profile.employees is None else tr("tax.needs_members")
        )
        return not_checked("external_audit", missing)
    finding = Finding(
        rule="external_audit",
        area="tax",
        severity="info",
        title=tr("tax.external_audit_title"),
        message=tr(
            "tax.external_audit", assets=assets.spoken, liabilities=liabilities.spoken, revenue=revenue.spoken
        ),
        in_words=tr("tax.external_audit_words"),
        facts=(assets, liabilities, revenue),
        articles=law.cited,
    )
    return TaxResult(
        title=finding.title,
        status="computed",
        required=required,
        assumptions=() if required else (tr("tax.listing_not_checked"),),
        articles=law.cited,
        finding=finding if required else None,
    )
