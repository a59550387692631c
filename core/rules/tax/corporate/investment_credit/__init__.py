"""통합투자세액공제, at an SME's rates."""

import polars as pl

from core.books.groups import ASSETS
from core.rules.tax.books import Books, named
from core.rules.tax.corporate.by_year import history, this_year, tried_this_year
from core.rules.tax.corporate.rural_tax import surtax
from core.rules.tax.corporate.sme import is_sme
from core.rules.tax.formulas import exact, percent, total_of, won
from core.rules.tax.law import Industries, Pair, Parameters
from core.rules.tax.reliefs import Terms
from core.rules.tax.results import TaxResult
from core.rules.tax.working import YES_OR_NO, Trial, Working, not_given


class Law(Parameters):
    history_years: int
    additional_times: int
    excluded: Industries
    rates: dict[str, Pair]


def gather(books: Books) -> None:
    debit = pl.col("debit")
    books.pick("equipment_added", named(r"기계장치|시설장치|금형"), debit != 0, among=ASSETS, amount=debit)


def review(work: Working) -> TaxResult | None:
    case, profile, law = work.case, work.case.profile, Law.of(work.case.year)
    given = this_year(case, "investments")
    invested = given or case.facts.get("equipment_added")
    if is_sme(case) is False or law.excluded.has(case.industry) or invested is None or invested.value <= 0:
        return None
    work.show("invested", invested)
    basic_rate, additional_rate = law.rates[profile.investment_technology or "general"]
    basic = work.step("basic", lambda: exact(invested) * basic_rate, rate=percent(basic_rate))
    earlier, additional = history(case, "investments", law.history_years), None

    def average() -> int:
        return total_of(earlier) // len(earlier)

    if not earlier:
        work.assume("history")
    elif average():
        additional = work.step(
            "additional",
            lambda: min(
                max(0, won(invested) - average()) * additional_rate, law.additional_times * exact(basic)
            ),
            rate=percent(additional_rate),
            average=f"{average():,}",
        )
    open_keys = not_given(sme=is_sme(case), region=profile.region, investments=given)
    if profile.region == "overcrowded" and not (in_zone := case.answer("industrial_zone")):
        work.confirm("overcrowded")
        open_keys.append("industrial_zone" if in_zone is None else "counted")
    if given is None:
        work.assume("from_books")
    work.confirm("investment_credit")
    work.rests_on("2nd", "vehicles_excluded")
    fact = work.step("amount", lambda: won(basic) + won(additional))
    return work.relieve(fact, Terms(surtax=surtax(case)), *open_keys)


def trials(work: Working) -> dict[str, Trial]:
    added = won(work.case.facts.get("equipment_added"))
    return {"investments": tried_this_year(work.case, "investments", added), "industrial_zone": YES_OR_NO}
