"""Depreciable assets on which no depreciation is booked."""

from core.books.groups import EXPENSES
from core.rules.tax.books import Books, lines_named, named
from core.rules.tax.case import Case
from core.rules.tax.formulas import won
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working

DEPRECIATION = named(r".*(?:감가상각비|depreciation).*")
DEPRECIABLE = named(r"건물|구축물|기계장치|차량운반구|(?:집기|공구기구)?비품|공구와?기구|시설장치|금형")


def gather(books: Books) -> None:
    books.balance("depreciable_assets", DEPRECIABLE)
    statement = books.statement
    if entries := books.entries:
        booked = entries.total("depreciation", entries.accounts(DEPRECIATION, EXPENSES))
        is_absent = not (won(booked) or won(books.facts.get("depreciation")))
    else:
        # Depreciation may hide in cost of sales, so its absence shows only where no cost lies unseen.
        sees_all_costs = "labour" in statement.values and bool(
            statement.cost_lines or "cost_of_sales" not in statement.values
        )
        is_absent = sees_all_costs and not lines_named(
            DEPRECIATION, statement.income_lines, statement.cost_lines
        )
    if is_absent:
        books.keep("no_depreciation", books.facts.get("depreciable_assets"))


def lacks_depreciation(case: Case) -> bool:
    return won(case.facts.get("no_depreciation")) > 0


def review(work: Working) -> TaxResult | None:
    if not lacks_depreciation(work.case):
        return None
    work.read("depreciable_assets")
    work.confirm("part_year" if work.case.is_part_year else "missing")
    work.confirm("deemed_depreciation")
    return work.unchecked(work.needs("asset_register", "assets"))
