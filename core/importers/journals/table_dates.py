"""Dating trial balances and lists of balances that say too little about their period."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import polars as pl

from core.base.notices import Notice, notice
from core.base.period import DAY, month_end, years_before
from core.books.groups import LedgerAccount
from core.books.ledger import Ledger
from core.importers.journals.balances import BalanceTable
from core.importers.journals.journal import NET
from core.importers.journals.settling import Settled
from core.importers.journals.years import year_of


def end_bare_years(tables: Sequence[BalanceTable], first_month: int | None) -> None:
    """A year that is named without days ends in the client's closing month."""
    for table in tables:
        if year := table.captions.year:
            table.captions = replace(
                table.captions, end=month_end(year, (first_month or 1) - 1 or 12), year=None
            )


def date_last_years(
    tables: Sequence[Settled],
    journals: Sequence[pl.DataFrame],
    accounts: Sequence[LedgerAccount],
    start: date,
) -> None:
    """Of two undated trial balances, where one has the journal's sales, the other is last year's."""
    undated = [settled for settled in tables if settled.table.captions.end is None]
    if len(undated) != 2:
        return
    is_sale = pl.col("account").is_in([account.number for account in accounts if account.group == "revenue"])
    # Closing entries bring the sales back to nothing, so the credits alone are tried too.
    sums = (NET.filter(is_sale).sum(), NET.filter(is_sale, NET < 0).sum())
    booked = {lines.select(total).item() for lines in journals for total in sums} - {0}
    others = [s for s in undated if sum(r.net for r in s.rows if r.account.group == "revenue") not in booked]
    if len(others) == 1:
        others[0].table.captions = replace(others[0].table.captions, end=start - DAY)


def complete_period(
    settled: Settled, ledgers: Sequence[Ledger], first_month: int | None, founded: date | None
) -> list[Notice]:
    """Results run from the start of the fiscal year, or from the founding."""
    table, notices = settled.table, []
    start, end = table.captions.start, table.captions.end
    if end is None and ledgers and table.rank:
        end = years_before(ledgers[-1].start - DAY, table.rank - 1)
    elif end is None and ledgers:
        start, end = ledgers[-1].start, ledgers[-1].end
        notices.append(notice("warning", "books.dates_borrowed", place=table.place, day=str(end)))
    if end and settled.has_results:
        is_assumed = not start and not first_month and end.month < 12
        start = start or year_of(end, first_month or 1).start
        later = [
            day for day in (*(ledger.start for ledger in ledgers), founded) if day and start < day <= end
        ]
        start = next(iter(later), start)
        notices += [notice("info", "ledger.start_assumed", place=table.place, day=str(start))] * is_assumed
    table.captions = replace(table.captions, start=start, end=end)
    return notices
