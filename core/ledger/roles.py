"""Telling opening, cost-transfer and closing lines from ordinary entries, so that none counts twice."""

from collections.abc import Iterable, Sequence

import polars as pl

from core.ledger.groups import ASSETS, EQUITY, EXPENSES, INCOME, LIABILITIES, Group, LedgerAccount
from core.ledger.ledger import ROLE, ROLES

_CLOSING_MEMO = (
    r"손익\s*(?:계정)?\s*(?:에|으로)?\s*대체|집합\s*손익|잉여금\s*(?:에|으로)\s*대체|(?i)closing entr"
)
_NET = pl.col("debit") - pl.col("credit")


def line_roles(lines: pl.DataFrame, accounts: Sequence[LedgerAccount]) -> pl.Series:
    """`lines` are one year's, numbered from 0, with `is_opening` where their memo says so."""
    loose = lines.filter(pl.col("voucher_id").is_null()).select("line", "account", "debit", "credit", "memo")
    lines = lines.select("line", "date", "voucher_id", "account", "debit", "credit", "is_opening")

    def within(*groups: Group) -> pl.Expr:
        return pl.lit(pl.Series([account.group in groups for account in accounts])).gather(pl.col("account"))

    def vouchers_with(condition: pl.Expr) -> pl.DataFrame:
        wanted = lines.select(pl.col("voucher_id").filter(condition).drop_nulls()).to_series()
        if wanted.is_empty():
            return lines.clear()
        is_wanted = pl.repeat(False, lines.select(pl.max("voucher_id")).item() + 1, eager=True).scatter(
            wanted, True
        )
        return lines.filter(is_wanted.gather(lines["voucher_id"]))

    relieves_costs = within("production_costs") & (_NET < 0)
    takes_stock = within("inventories", "cost_of_sales")
    # Buying stock touches one such account and a payable; a transfer has both its sides among them.
    giving = vouchers_with(relieves_costs | (within("inventories") & (_NET < 0)))
    marks = giving.select(
        "voucher_id", takes=takes_stock & (_NET > 0), relieves=relieves_costs, only_stock=takes_stock
    )
    kinds = marks.group_by("voucher_id").agg(pl.col("takes", "relieves").any(), pl.col("only_stock").all())
    transfers = kinds.filter("takes", pl.col("relieves") | pl.col("only_stock"))["voucher_id"]
    found = {
        "transfer": [
            giving.filter(pl.col("voucher_id").is_in(transfers.implode()), relieves_costs | takes_stock),
            loose.filter(relieves_costs, pl.col("memo").str.contains("대체")),
        ],
        "closing": [
            _closing(vouchers_with(within("closing", "retained_earnings")), lines, accounts),
            loose.filter(pl.col("memo").str.contains(_CLOSING_MEMO) | within("closing")),
        ],
        "opening": [
            lines.filter("is_opening").filter(~within(*INCOME, *EXPENSES)),
            _unmarked_opening(vouchers_with(within("capital_stock")), lines, accounts),
        ],
    }
    roles = pl.repeat(ROLES.index("entry"), len(lines), dtype=pl.UInt8, eager=True)
    for role, tables in found.items():
        roles.scatter(pl.concat([table["line"] for table in tables]), ROLES.index(role))
    return pl.Series(ROLES, dtype=ROLE).gather(roles)


def _among(numbers: Iterable[int]) -> pl.Expr:
    return pl.col("account").is_in(list(numbers))


def _unmarked_opening(
    capital: pl.DataFrame, lines: pl.DataFrame, accounts: Sequence[LedgerAccount]
) -> pl.DataFrame:
    """A first-day voucher of capital and retained earnings, with balance-sheet accounts only."""
    earnings = _among(a.number for a in accounts if a.group == "retained_earnings")
    standing = _among(a.number for a in accounts if a.group in (*ASSETS, *LIABILITIES, *EQUITY, "unmapped"))
    is_first = (pl.col("date") == lines["date"].min()) & (pl.col("date").dt.day() == 1)
    is_whole = earnings.any().over("voucher_id") | (pl.len().over("voucher_id") >= 4)
    return capital.filter(is_first, is_whole, standing.all().over("voucher_id"))


def _closing(
    candidates: pl.DataFrame, lines: pl.DataFrame, accounts: Sequence[LedgerAccount]
) -> pl.DataFrame:
    """`candidates` are the vouchers that touch 손익 or retained earnings."""
    results = [account for account in accounts if account.group in INCOME + EXPENSES]
    is_result = _among(account.number for account in results)
    is_summary = _among(account.number for account in accounts if account.group == "closing")
    is_earnings = _among(account.number for account in accounts if account.group == "retained_earnings")
    touched = _among(candidates.filter(is_result)["account"].unique())
    nets = lines.lazy().filter(touched).group_by("account").agg(net=_NET.sum()).collect()
    is_emptied = _among(nets.filter(net=0)["account"])
    # Without 손익, a correction of last year's error must not pass for a closing: that empties accounts.
    closes = is_summary.any().over("voucher_id") | (is_result & is_emptied).any().over("voucher_id")
    debits_income = _among(a.number for a in results if (a.group in INCOME) != a.is_contra)
    reverses = pl.when(debits_income).then(_NET > 0).otherwise(_NET < 0)
    is_only_line = pl.len().over("voucher_id", "account") == 1
    return candidates.filter(
        (closes & (is_summary | is_earnings | (is_result & (reverses | (is_only_line & is_emptied)))))
        | is_earnings.all().over("voucher_id") & ~pl.col("is_opening")
    )
