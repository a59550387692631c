"""Whether this year's size calls for a statutory audit of the next."""

from core.base.text import tr
from core.rules.tax.case import Case
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, won


def review_external_audit(case: Case) -> TaxResult:
    law, profile = case.law.external_audit, case.profile
    work = Working(case, "external_audit", law)
    if profile.listed:
        return work.done("computed", required=True, conclusion=tr("tax.audit_listed"))
    sizes = [work.read(key) for key in ("total_assets", "total_liabilities", "annual_revenue")]
    assets, _, revenue = sizes
    is_large = max(won(assets), won(revenue)) >= law.assets_or_revenue
    if not is_large and (needs := case.lacks("total_assets", "total_liabilities", "revenue")):
        return work.done("not_checked", needs=needs)
    counts = {"employees": law.employees} | (
        {"members": law.members} if case.legal_form == "유한회사" else {}
    )
    thresholds = (law.assets, law.liabilities, law.revenue)
    tests: list[bool | None] = [won(size) >= least for size, least in zip(sizes, thresholds, strict=True)]
    for key, threshold in counts.items():
        count = work.given(key, "count")
        tests.append(None if count is None else count.value >= threshold)
    needed = len(counts) + 1
    work.step(
        "tests_met",
        tests.count(True),
        *sizes,
        unit="count",
        assets=f"{law.assets:,}",
        liabilities=f"{law.liabilities:,}",
        revenue=f"{law.revenue:,}",
        employees=law.employees,
        members=tr("tax.audit_members", members=law.members) if "members" in counts else "",
        needed=needed,
        either=f"{law.assets_or_revenue:,}",
    )
    required = is_large or tests.count(True) >= needed
    if not required and tests.count(True) + tests.count(None) >= needed:
        return work.lacking(*(key for key in counts if getattr(profile, key) is None))
    if not required and "members" in counts:
        work.confirm("audit_converted")
    elif not required and profile.listed is None:
        work.assume("not_listed")
    conclusion = tr("tax.audit_required" if required else "tax.audit_not_required")
    return work.done("computed", required=required, conclusion=conclusion)
