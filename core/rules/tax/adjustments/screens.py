"""Entries that often need an adjustment, where the books cannot show whether they do."""

from core.base.text import tr
from core.rules.tax.case import Case
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, percent, won


def review_equity_income(case: Case) -> TaxResult | None:
    """Taxable, though it never passed through profit."""
    work = Working(case, "equity_income", case.law.equity_income)
    for name in ("grants", "treasury_gains", "gifts"):
        found = case.facts.get(f"equity_{name}")
        if found and found.value:
            # A balance can also move by a transfer within equity, which only the ledger rules out.
            work.adjust(work.show(name, found), "기타", certain=case.evidence.has_ledger)
            work.confirm(f"equity_{name}")
    return work.done("estimate") if work.figures else None


def review_asset_grants(case: Case) -> TaxResult | None:
    """A grant that is shown as a deduction from an asset is income all the same."""
    work = Working(case, "asset_grants", case.law.equity_income)
    found = work.read("asset_grants")
    if found is None or found.value <= 0:
        return None
    work.adjust(found, "유보", certain=False)
    work.confirm("equity_grants")
    return work.done("estimate")


def review_pensions(case: Case) -> TaxResult | None:
    work = Working(case, "pensions", case.law.pensions)
    assets, provision = work.read("pension_assets"), work.read("retirement_provision")
    if won(assets) <= 0 and won(provision) <= 0:
        return None
    if "opening_total_assets" not in case.facts:
        return work.done("not_checked", needs=tr("tax.needs_opening_sheet"))
    earlier_assets = work.read("opening_pension_assets")
    earlier_provision = work.read("opening_retirement_provision")
    if won(provision) != won(earlier_provision):
        change = won(provision) - won(earlier_provision)
        work.adjust(work.step("provision", change, provision, earlier_provision), "유보", certain=False)
        work.confirm("retirement_provision")
    if won(assets) > 0:
        obligation = work.given("retirement_obligation")
        funded = min(won(assets), won(obligation)) if obligation else won(assets)
        deposit = max(0, funded - won(earlier_assets))
        work.adjust(
            work.step("deposits", -deposit, assets, earlier_assets, obligation), "유보", certain=False
        )
        work.confirm("pension_deposits")
    return work.done("estimate")


def review_prior_errors(case: Case) -> TaxResult | None:
    work = Working(case, "prior_errors", case.law.prior_errors)
    for name, sign in (("losses", 1), ("gains", -1)):
        found = case.facts.get(f"prior_error_{name}")
        if found and found.value > 0:
            signed = found.model_copy(update={"value": sign * found.value})
            work.adjust(work.show(name, signed), "기타", certain=False)
            work.confirm("prior_errors")
    return work.done("estimate") if work.figures else None


def review_repairs(case: Case) -> TaxResult | None:
    law = case.law.capital_spending
    work = Working(case, "repairs", law)
    below, share = f"{law.small_repair_below:,}", percent(law.small_repair_share)
    found = work.read("large_repairs")
    if found is None and not case.evidence.has_ledger:
        # A year's total says little about any one asset, unless it is large against them all.
        found, assets = work.read("repairs"), work.read("depreciable_assets")
        if assets is None or won(found) < max(
            law.small_repair_below, int(law.small_repair_share * assets.value)
        ):
            return None
        work.assume("repairs_from_statements")
    if found is None:
        return None
    work.adjust(work.step("at_most", found.value, found), "유보", certain=False)
    work.confirm("repairs", below=below, share=share)
    return work.done("estimate")


def review_small_assets(case: Case) -> TaxResult | None:
    law = case.law.capital_spending
    work = Working(case, "small_assets", law)
    found = work.read("large_supplies")
    if found is None:
        return None
    work.adjust(work.step("at_most", found.value, found), "유보", certain=False)
    work.confirm("small_assets", above=f"{law.small_asset:,}")
    return work.done("estimate")


def lacks_depreciation(case: Case) -> bool:
    return won(case.facts.get("depreciable_assets")) > 0 and "no_depreciation" in case.facts


def review_depreciation(case: Case) -> TaxResult | None:
    if not lacks_depreciation(case):
        return None
    work = Working(case, "depreciation", case.law.deemed_depreciation)
    work.read("depreciable_assets")
    work.confirm("depreciation_part_year" if case.is_part_year else "depreciation_missing")
    work.confirm("deemed_depreciation")
    return work.done("not_checked", needs=tr("tax.needs_asset_register"))
