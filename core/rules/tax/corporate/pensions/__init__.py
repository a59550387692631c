"""The severance provision, which is not deducted, and pension deposits, which are."""

from core.rules.ledger.tracing import NET
from core.rules.tax.books import Books, named
from core.rules.tax.formulas import won
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working


def gather(books: Books) -> None:
    books.balances("pension_assets", named(r"퇴직연금(?:운용자산|예치금)|퇴직보험예치금"), unsigned=True)
    books.balances("retirement_provision", named(r"퇴직급여충당(?:부채|금)"), amount=-NET)


def review(work: Working) -> TaxResult | None:
    assets, provision = work.read("pension_assets"), work.read("retirement_provision")
    if won(assets) <= 0 and won(provision) <= 0:
        return None
    if "opening_total_assets" not in work.case.facts:
        return work.unchecked(work.needs("opening_sheet", "prior_statements"))
    earlier_assets = work.read("opening_pension_assets")
    earlier_provision = work.read("opening_retirement_provision")
    if won(provision) != won(earlier_provision):
        change = work.step("provision", lambda: won(provision) - won(earlier_provision))
        work.adjust(change, "유보", certain=False)
        work.confirm("retirement_provision")
    if won(assets) > 0:
        obligation = work.given("retirement_obligation")
        deposits = work.step(
            "deposits", lambda: -max(0, min(won(assets), won(obligation or assets)) - won(earlier_assets))
        )
        work.adjust(deposits, "유보", certain=False)
        work.confirm("pension_deposits")
    return work.done("estimate")
