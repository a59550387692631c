"""Telling opening, cost-transfer and closing lines from ordinary entries, so that none counts twice."""

from collections.abc import Iterable, Sequence

import polars as pl

from core.ledger.groups import ASSETS, EQUITY, EXPENSES, INCOME, LIABILITIES, Group, LedgerAccount
from core.ledger.ledger import ROLE

_CLOSING_MEMO = (
    r"손익\s*(?:계정)?\s*(?:에|으로)?\s*대체|집합\s*손익|잉여금\s*(?:에|으로)\s*대체|(?i)closing entr"
)
_NET = pl.col("debit") - pl.col("credit")


def with_roles(lines: pl.DataFrame, accounts: Sequence[LedgerAccount]) -> pl.DataFrame:
    """`lines` are one year's, with `is_opening` where their memo says so."""

    def within(*groups: Group) -> pl.Expr:
        return _among(account.number for account in accounts if account.group in groups)

    def vouchers(condition: pl.Expr) -> pl.Series:
        return lines.select(pl.col("voucher_id").filter(condition).drop_nulls().unique()).to_series()

    def rows_of(wanted: pl.Series) -> pl.DataFrame:
        return lines.filter(pl.col("voucher_id").is_in(wanted.implode()))

    loose = lines.filter(pl.col("voucher_id").is_null())
    opening = _unmarked_opening(rows_of(vouchers(within("capital_stock"))), lines, accounts)
    closing = [
        _closing(rows_of(vouchers(within("closing", "retained_earnings"))), lines, accounts),
        loose.filter(pl.col("memo").str.contains(_CLOSING_MEMO) | within("closing"))["line"],
    ]
    relieves_costs, takes_stock = (
        within("production_costs") & (_NET < 0),
        within("inventories", "cost_of_sales"),
    )
    # Buying stock touches one such account and a payable; a transfer has both its sides among them.
    giving = rows_of(vouchers(relieves_costs | (within("inventories") & (_NET < 0))))
    transfer = [
        giving.filter(
            (takes_stock & (_NET > 0)).any().over("voucher_id")
            & (relieves_costs | takes_stock)
            & (relieves_costs.any().over("voucher_id") | takes_stock.all().over("voucher_id"))
        )["line"],
        loose.filter(relieves_costs & pl.col("memo").str.contains("대체"))["line"],
    ]
    is_opening = pl.col("is_opening") & ~within(*INCOME, *EXPENSES)
    role = (
        pl.when(is_opening | _listed([opening]))
        .then(pl.lit("opening", ROLE))
        .when(_listed(closing))
        .then(pl.lit("closing", ROLE))
        .when(_listed(transfer))
        .then(pl.lit("transfer", ROLE))
        .otherwise(pl.lit("entry", ROLE))
    )
    return lines.with_columns(role=role)


def _among(numbers: Iterable[int]) -> pl.Expr:
    return pl.col("account").is_in(list(numbers))


def _listed(lines: list[pl.Series]) -> pl.Expr:
    return pl.col("line").is_in(pl.concat(lines).implode())


def _unmarked_opening(
    capital: pl.DataFrame, lines: pl.DataFrame, accounts: Sequence[LedgerAccount]
) -> pl.Series:
    """A first-day voucher of capital and retained earnings, with balance-sheet accounts only."""
    earnings = _among(a.number for a in accounts if a.group == "retained_earnings")
    standing = _among(a.number for a in accounts if a.group in (*ASSETS, *LIABILITIES, *EQUITY, "unmapped"))
    is_first = (pl.col("date") == lines["date"].min()) & (pl.col("date").dt.day() == 1)
    is_whole = earnings.any().over("voucher_id") | (pl.len().over("voucher_id") >= 4)
    return capital.filter(is_first, is_whole, standing.all().over("voucher_id"))["line"]


def _closing(candidates: pl.DataFrame, lines: pl.DataFrame, accounts: Sequence[LedgerAccount]) -> pl.Series:
    """`candidates` are the vouchers that touch 손익 or retained earnings."""
    if candidates.is_empty():
        return candidates["line"]
    results = [account for account in accounts if account.group in INCOME + EXPENSES]
    is_result = _among(account.number for account in results)
    is_summary = _among(account.number for account in accounts if account.group == "closing")
    is_earnings = _among(account.number for account in accounts if account.group == "retained_earnings")
    nets = lines.filter(is_result).group_by("account").agg(net=_NET.sum())
    is_emptied = _among(nets.filter(net=0)["account"])
    # Without 손익, a correction of last year's error must not pass for a closing: that empties accounts.
    closes = is_summary.any().over("voucher_id") | (is_result & is_emptied).any().over("voucher_id")
    debits_income = _among(a.number for a in results if (a.group in INCOME) != a.is_contra)
    reverses = pl.when(debits_income).then(_NET > 0).otherwise(_NET < 0)
    is_only_line = pl.len().over("voucher_id", "account") == 1
    return candidates.filter(
        (closes & (is_summary | is_earnings | (is_result & (reverses | (is_only_line & is_emptied)))))
        | is_earnings.all().over("voucher_id") & ~pl.col("is_opening")
    )["line"]
