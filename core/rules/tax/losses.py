"""이월결손금, and an SME's choice to carry a loss back."""

from collections.abc import Iterable

from core.base.facts import Fact
from core.base.text import tr
from core.books.profile_rows import YearAmount
from core.rules.tax.case import Case
from core.rules.tax.corporate import rate_table, tax_on
from core.rules.tax.parameters import law_of, parameters
from core.rules.tax.provisions import Losses
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, percent, won


def usable_losses(law: Losses, losses: Iterable[YearAmount], year: int) -> list[YearAmount]:
    """Those of earlier years that have not expired, oldest first."""
    return sorted(
        (
            loss
            for loss in losses
            if 0 < year - loss.year <= (law.years if loss.year >= law.longer_from else law.earlier_years)
        ),
        key=lambda loss: loss.year,
    )


def review_losses(case: Case, income: Fact) -> TaxResult | None:
    law, losses = case.law.losses, case.profile.losses
    work = Working(case, "losses", law)
    if losses is None:
        if income.value <= 0:
            return None
        if won(case.facts.get("retained_earnings")) < 0:
            work.read("retained_earnings")
            work.confirm("book_deficit")
        return work.lacking("losses")
    if not losses:
        return None
    usable = usable_losses(law, losses, case.year.number)
    facts = [
        work.show(
            f"loss_{loss.year}",
            case.from_profile("losses", loss.amount, tr("tax_figures.loss", year=loss.year)),
        )
        for loss in usable
    ]
    if unusable := sorted(loss.year for loss in losses if loss not in usable):
        work.assume("losses_expired", years=", ".join(map(str, unusable)))
    available = work.step("available", sum(map(won, facts)), *facts or [case.from_profile("losses", 0)])
    share = 1 if case.standing.sme else law.non_sme_share
    ceiling = int(max(0, won(income)) * share)
    deducted = work.step("deducted", min(won(available), ceiling), available, income, share=percent(share))
    work.step("left", available.value - deducted.value, available)
    work.confirm("losses_declared")
    if case.standing.sme is None and won(available) > ceiling > 0:
        return work.lacking("sme")
    return work.done("computed")


def review_carry_back(case: Case, income: Fact) -> TaxResult | None:
    earlier_profit = case.facts.get("prior_pretax_income")
    paid_nothing = case.profile.prior_tax == 0 or (
        case.profile.prior_tax is None and earlier_profit is not None and earlier_profit.value <= 0
    )
    if income.value >= 0 or case.standing.sme is False or paid_nothing:
        return None
    work = Working(case, "carry_back", case.law.losses)
    work.ask("sme")
    loss = work.step("loss", -income.value, income)
    base = work.given("prior_tax_base") or (earlier_profit and work.show("prior_profit", earlier_profit))
    if base is None:
        return work.lacking("prior_tax_base")
    if base is earlier_profit:
        work.assume("prior_base_from_books")
    if case.year.previous.number < parameters().first_year:
        return work.done("not_checked", needs=tr("tax.needs_earlier_law", year=case.year.previous.number))
    table = rate_table(law_of(case.year.previous).corporate_rates, small_family=work.is_small_family())
    before = work.given("prior_tax") or work.step("tax_before", tax_on(won(base), table), base)
    after = work.step("tax_after", tax_on(max(0, won(base) - won(loss)), table), base, loss)
    reliefs = work.given("prior_reliefs")
    refund = max(0, min(won(before) - won(after), won(before) - won(reliefs)))
    work.step("refund", refund, before, after, reliefs)
    work.confirm("carry_back")
    return work.done("estimate")
