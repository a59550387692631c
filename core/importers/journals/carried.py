"""Balances brought forward in mid-year are no entries. They prove the entries before them."""

from collections.abc import Sequence
from datetime import date

import polars as pl

from core.base.notices import notice
from core.books.gaps import TRIVIAL, Break
from core.books.groups import EXPENSES, INCOME, LedgerAccount, namesakes
from core.books.ledger import Ledger
from core.importers.journals.exports import Export
from core.importers.journals.journal import NET
from core.importers.journals.openings import with_sides


def opening_lines(
    export: Export, start: date, first_entry: date, accounts: Sequence[LedgerAccount]
) -> pl.DataFrame:
    """The export's brought-forward balances that open the year."""
    return export.forward.filter(_opens(start, first_entry, accounts))


def _opens(start: date, first_entry: date, accounts: Sequence[LedgerAccount]) -> pl.Expr:
    day = pl.col("date").fill_null(start)
    is_result = pl.col("account").is_in([a.number for a in accounts if a.group in INCOME + EXPENSES])
    # A quiet start to the year leaves its 전기이월 beside a later month's first entry.
    is_labelled = ((pl.col("kind") == "opening") & ~is_result).all().over("date")
    is_implied_result = (pl.col("kind") == "implied") & is_result
    return ((day <= start) & ~is_implied_result) | (is_labelled & (day <= first_entry))


def carried_breaks(export: Export, ledger: Ledger, first_entry: date) -> list[Break]:
    carried = export.forward.filter(~_opens(ledger.start, first_entry, ledger.accounts), NET != 0)
    for (day,), block in carried.sort("date").group_by("date", maintain_order=True):
        where = {"place": export.place, "day": str(day)}
        if day <= first_entry:
            return [Break("missing_months", notice("warning", "ledger.starts_mid_year", **where))]
        if found := _difference(with_sides(block, ledger.accounts), ledger, day):
            account, printed, read = found
            amounts = {"printed": printed * account.sign, "read": read * account.sign}
            cause = notice("warning", "ledger.carried_differs", account=account.title, **where, **amounts)
            return [Break("untied", cause)]
    return []


def _difference(block: pl.DataFrame, ledger: Ledger, day: date) -> tuple[LedgerAccount, int, int] | None:
    """A program prints the whole balance, or the year's opening and the months since on rows of their own."""

    def sums(lines: pl.DataFrame) -> dict[int, int]:
        return dict(lines.group_by(pl.lit(kin).gather(pl.col("account"))).agg(NET.sum()).rows())

    kin = pl.Series(namesakes(ledger.accounts))
    before = ledger.lines.filter(pl.col("date") < day)
    whole, opened = sums(before), sums(before.filter(role="opening"))
    printed, months = sums(block), sums(block.filter(pl.col("kind") != "opening"))
    is_all_openings = (block["kind"] == "opening").all()
    if is_all_openings and printed == {number: net for number, net in opened.items() if net}:
        return None
    differing = []
    for number, net in printed.items():
        account = ledger.accounts[number]
        is_unknown = account.group not in INCOME + EXPENSES and ledger.withholds("balances")
        since = whole.get(number, 0) - opened.get(number, 0)
        gaps = [
            net - whole.get(number, 0),
            *(months[number] - n for n in (whole.get(number, 0), since) if number in months),
        ]
        gaps += [since] if number not in months and net == opened.get(number) else []
        is_known = number in whole or account.group in INCOME + EXPENSES  # openings may name it otherwise
        is_provable = is_known and not is_unknown and account.group != "retained_earnings"
        if is_provable and min(map(abs, gaps)) > TRIVIAL:
            differing.append((account, net, whole.get(number, 0)))
    return max(differing, key=lambda found: abs(found[1] - found[2]), default=None)
