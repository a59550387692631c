"""Whether this year's size calls for a statutory audit of the next."""

from core.tax.case import Case
from core.tax.results import TaxResult
from core.tax.working import Working
from core.text import tr


def review_external_audit(case: Case) -> TaxResult:
    law, profile = case.law.external_audit, case.profile
    work = Working(case, "external_audit", law)
    if profile.listed:
        return work.done("computed", required=True, conclusion=tr("tax.audit_listed"))
    if needs := case.lacks("total_assets", "total_liabilities", "revenue"):
        return work.done("not_checked", needs=needs)
    assets, liabilities, revenue = (
        work.show(key, case.facts[key]) for key in ("total_assets", "total_liabilities", "annual_revenue")
    )
    counts = {"employees": law.employees} | (
        {"members": law.members} if profile.legal_form == "유한회사" else {}
    )
    tests: list[bool | None] = [
        assets.value >= law.assets,
        liabilities.value >= law.liabilities,
        revenue.value >= law.revenue,
    ]
    for key, threshold in counts.items():
        count = work.given(key, "count")
        tests.append(None if count is None else count.value >= threshold)
    needed = len(counts) + 1
    work.step(
        "tests_met",
        tests.count(True),
        assets,
        liabilities,
        revenue,
        unit="count",
        assets=f"{law.assets:,}",
        liabilities=f"{law.liabilities:,}",
        revenue=f"{law.revenue:,}",
        employees=law.employees,
        members=tr("tax.audit_members", members=law.members) if "members" in counts else "",
        needed=needed,
        either=f"{law.assets_or_revenue:,}",
    )
    required = max(assets.value, revenue.value) >= law.assets_or_revenue or tests.count(True) >= needed
    if not required and tests.count(True) + tests.count(None) >= needed:
        return work.lacking(*(key for key in counts if getattr(profile, key) is None))
    if not required and "members" in counts:
        work.confirm("audit_converted")
    elif not required and profile.listed is None:
        work.assume("not_listed")
    conclusion = tr("tax.audit_required" if required else "tax.audit_not_required")
    return work.done("computed", required=required, conclusion=conclusion)
