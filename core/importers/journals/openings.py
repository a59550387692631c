"""A year's opening balances: the places that they can come from, and whether those agree."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import polars as pl

from core.base.facts import Source
from core.base.notices import Notice, notice
from core.books.gaps import TRIVIAL
from core.books.groups import ASSETS, EQUITY, EXPENSES, INCOME, LIABILITIES, Group, LedgerAccount, namesakes
from core.books.ledger import LINES, Ledger, Origin
from core.books.monthly import closing_balances
from core.importers.journals.journal import NET
from core.importers.journals.settling import Settled

_RESULTS: tuple[Group, ...] = (*INCOME, *EXPENSES, "closing")
_BROUGHT_FORWARD = {"voucher": "", "party": "", "party_number": "", "memo": "전기이월", "role": "opening"}
_NAMED = 5

# own: the export's 전기이월. listed: a list of balances. printed: last year's balance sheet.
# carried: last year's lines. derived: the closing trial balance less this year's entries.
Basis = Literal["own", "listed", "printed", "carried", "derived"]


@dataclass(frozen=True, eq=False)
class Openings:
    lines: pl.DataFrame
    basis: Basis
    place: str
    files: frozenset[str]
    scale: int = 1

    @property
    def imbalance(self) -> int:
        return int(self.lines.select(NET.sum()).item())

    @property
    def tolerance(self) -> int:
        return max(TRIVIAL, self.scale * len(self.lines))

    @property
    def is_balanced(self) -> bool:
        return abs(self.imbalance) <= self.tolerance and self.lines["account"].n_unique() > 1


class OpeningBooks:
    """Makes opening lines for one day. It adds to `origins` the places that the amounts come from."""

    def __init__(
        self, accounts: Sequence[LedgerAccount], earnings: int, origins: list[Origin], start: date
    ) -> None:
        self._accounts, self._earnings, self._origins, self._start = accounts, earnings, origins, start

    def own(self, forward: pl.DataFrame, place: str, files: Iterable[str], scale: int) -> Openings:
        """Openings from the export's own lines. Last year's unclosed results go to retained earnings."""
        account = pl.when(self._within(_RESULTS)).then(self._earnings).otherwise("account").cast(pl.UInt32)
        lines = with_sides(forward, self._accounts).with_columns(
            line=pl.lit(0, pl.UInt32),
            account=account,
            date=self._start,
            role=pl.lit("opening", LINES["role"]),
        )
        return Openings(lines.select(LINES.names()), "own", place, frozenset(files), scale)

    def listed(self, settled: Settled, basis: Basis) -> Openings:
        """Last year's trial balance opens this year once its income and expenses are folded into equity."""
        rows = [row for row in settled.rows if row.account.group not in _RESULTS]
        nets = [(row.account.number, row.net, row.source) for row in rows]
        if len(rows) < len(settled.rows):
            nets.append((self._earnings, -sum(row.net for row in rows), settled.rows[0].source))
        return self._of_table(nets, settled, basis)

    def carried(self, earlier: Ledger) -> Openings:
        files = sorted(
            {earlier.origins[origin].file for origin in earlier.lines.filter(role="entry")["origin"].unique()}
        )
        balances = closing_balances(earlier)
        balances[self._earnings] = balances.get(self._earnings, 0) + balances.pop(-1, 0)
        nets = [(account, net, Source(file=files[-1])) for account, net in balances.items()]
        return Openings(self._lines(nets), "carried", ", ".join(files), frozenset(files))

    def derived(self, closing: Settled, booked: pl.DataFrame) -> Openings:
        """Openings worked back from a closing trial balance, less `booked`, the year's entries."""
        is_standing = ~self._within((*_RESULTS, "retained_earnings"))
        moved = dict(booked.filter(is_standing).group_by("account").agg(NET.sum()).sort("account").rows())
        nets = [
            (row.account.number, row.net - moved.pop(row.account.number, 0), row.source)
            for row in closing.rows
            if row.account.group not in (*_RESULTS, "retained_earnings")
        ]
        whole = Source(file=closing.table.file, sheet=closing.table.sheet)
        nets += [(account, -net, whole) for account, net in moved.items()]
        earnings = next(
            (row.source for row in closing.rows if row.account.group == "retained_earnings"), whole
        )
        nets.append((self._earnings, -sum(net for _, net, _ in nets), earnings))
        return self._of_table(nets, closing, "derived")

    def of_parties(self, account: int, balances: Sequence[tuple[str, int, Source]]) -> pl.DataFrame:
        sign = self._accounts[account].sign
        lines = self._lines((account, amount * sign, source) for _, amount, source in balances)
        return lines.with_columns(
            party=pl.Series([party for party, amount, _ in balances if amount], dtype=pl.String)
        )

    def by_party(self, openings: Openings, details: Iterable[pl.DataFrame]) -> Openings:
        """Splits an account's opening among its counterparties, where a 거래처원장 adds up to it."""
        lines = openings.lines
        for detail in details:
            is_unnamed, is_named = (pl.col("party") == "").all(), (pl.col("party") != "").any()
            sums = [
                table.group_by("account").agg(net=NET.sum(), fits=fits).filter("fits")
                for table, fits in ((lines, is_unnamed), (detail, is_named))
            ]
            is_split = pl.col("account").is_in(
                sums[0].join(sums[1], on=["account", "net"])["account"].implode()
            )
            own = lines.filter(is_split).unique("account").select("account", "voucher_id")
            parts = detail.drop("voucher_id").join(own, on="account", maintain_order="left")
            lines = pl.concat([lines.filter(~is_split), parts.select(LINES.names())])
        return replace(openings, lines=lines)

    def disagree(self, one: Openings, other: Openings) -> bool:
        """A printed statement nets some assets against liabilities, so only its equity must agree."""
        is_printed = "printed" in (one.basis, other.basis)
        for groups in (EQUITY,) if is_printed else (EQUITY, ASSETS):
            sums = [
                found.lines.select(NET.filter(self._within(groups)).sum()).item() for found in (one, other)
            ]
            if abs(sums[0] - sums[1]) > max(one.tolerance, other.tolerance):
                return True
        return False

    def differences(self, kept: Openings, other: Openings, *, of_all: bool) -> list[Notice]:
        """Names the accounts that differ most. Unless `of_all`, only accounts that both have."""
        sums = [
            found.lines.filter(~self._within(["retained_earnings"]))
            .group_by(account=pl.lit(pl.Series(namesakes(self._accounts))).gather(pl.col("account")))
            .agg(pl.col("origin", "row").first(), net=NET.sum())
            for found in (kept, other)
        ]
        both = sums[0].join(sums[1], on="account", how="full" if of_all else "inner", coalesce=True)
        gap = (pl.col("net").fill_null(0) - pl.col("net_right").fill_null(0)).abs()
        differing = both.filter(gap >= max(kept.scale, other.scale)).sort(-gap, "account").head(_NAMED)
        return [
            notice(
                "warning",
                "ledger.opening_differs",
                account=self._accounts[account].title,
                kept=(net or 0) * self._accounts[account].sign,
                kept_place=self._place(origin, row, net) or kept.place,
                other=(other_net or 0) * self._accounts[account].sign,
                other_place=self._place(other_origin, other_row, other_net) or other.place,
            )
            for account, origin, row, net, other_origin, other_row, other_net in differing.rows()
        ]

    def is_out_in_equity(self, openings: Openings) -> bool:
        """Whether the difference lies in equity: a line of it on the wrong side, or no retained earnings."""
        lines, present = openings.lines, {self._accounts[n].group for n in openings.lines["account"].unique()}
        halves = [self._accounts[n] for n in lines.filter(openings.imbalance == NET * 2)["account"]]
        is_debit = openings.imbalance > 0
        odd = [account for account in halves if ((account.sign > 0) != account.is_contra) != is_debit]
        if odd:
            return all(account.group in EQUITY for account in odd)
        lacks_earnings = "capital_stock" in present and "retained_earnings" not in present
        return lacks_earnings and not present.isdisjoint(LIABILITIES)

    def _within(self, groups: Iterable[Group]) -> pl.Expr:
        wanted = set(groups)
        return pl.col("account").is_in([a.number for a in self._accounts if a.group in wanted])

    def _place(self, origin: int | None, row: int, net: int) -> str:
        if origin is None:
            return ""
        at = self._origins[origin]
        column = at.debit_column if net > 0 else at.credit_column
        return str(Source(file=at.file, sheet=at.sheet, row=row, column=column))

    def _of_table(self, nets: list[tuple[int, int, Source]], settled: Settled, basis: Basis) -> Openings:
        table = settled.table
        return Openings(
            self._lines(nets), basis, table.place, frozenset([table.file]), table.captions.denomination.scale
        )

    def _lines(self, nets: Iterable[tuple[int, int, Source]]) -> pl.DataFrame:
        places = {origin: position for position, origin in enumerate(self._origins)}
        rows = []
        for account, net, at in (entry for entry in nets if entry[1]):
            origin = Origin(file=at.file, sheet=at.sheet, debit_column=at.column, credit_column=at.column)
            if origin not in places:
                places[origin] = len(self._origins)
                self._origins.append(origin)
            line = {"line": 0, "origin": places[origin], "row": at.row, "date": self._start}
            amounts = {"account": account, "debit": max(net, 0), "credit": max(-net, 0)}
            rows.append(_BROUGHT_FORWARD | line | amounts)
        return pl.DataFrame(rows, schema=LINES)


def with_sides(forward: pl.DataFrame, accounts: Sequence[LedgerAccount]) -> pl.DataFrame:
    """Puts the balances that were printed without a side on the one that makes them all balance."""
    if not forward["by_nature"].any():
        return forward
    readings = []
    for signs in (
        [-account.sign if account.is_contra else account.sign for account in accounts],
        [account.sign for account in accounts],
        [1] * len(accounts),
    ):
        net = (
            pl.when("by_nature").then(NET * pl.lit(pl.Series(signs)).gather(pl.col("account"))).otherwise(NET)
        )
        readings.append(forward.with_columns(debit=net.clip(0), credit=(-net).clip(0), by_nature=False))
    return min(readings, key=lambda lines: lines.select(NET.sum() != 0).item())
