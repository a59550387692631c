"""Telling opening, cost-transfer and closing lines from ordinary entries, so that none counts twice."""

from collections.abc import Iterable, Sequence

import polars as pl

from core.books.groups import ASSETS, EQUITY, EXPENSES, INCOME, LIABILITIES, Group, LedgerAccount
from core.books.ledger import ROLE, ROLES
from core.importers.journals.journal import NET

_CLOSING_MEMO = r"손익\s*(?:계정)?\s*(?:에|으로)?\s*대체|집합\s*손익|손익\s*마감|(?i)closing entr"
_APPROPRIATION_MEMO = r"대체|이월|당기\s*순|처분\s*전|미\s*처[분리]|마감|(?i)closing"


def line_roles(lines: pl.DataFrame, accounts: Sequence[LedgerAccount]) -> pl.Series:
    """`lines` are one year's entries, without the balances that are labelled as brought forward."""
    if lines.is_empty():
        return pl.Series(dtype=ROLE)
    lines = lines.select("date", "voucher_id", "account", "debit", "credit", "memo").with_row_index("line")
    loose, lines = lines.filter(pl.col("voucher_id").is_null()), lines.drop("memo")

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

    relieves_costs = within("production_costs") & (NET < 0)
    takes_stock = within("inventories", "cost_of_sales")
    # Buying stock touches one such account and a payable; a transfer has both its sides among them.
    giving = vouchers_with(relieves_costs | (within("inventories") & (NET < 0)))
    marks = giving.select(
        "voucher_id", takes=takes_stock & (NET > 0), relieves=relieves_costs, only_stock=takes_stock
    )
    kinds = marks.group_by("voucher_id").agg(pl.col("takes", "relieves").any(), pl.col("only_stock").all())
    transfers = kinds.filter("takes", pl.col("relieves") | pl.col("only_stock"))["voucher_id"]
    found = {
        "transfer": [
            giving.filter(pl.col("voucher_id").is_in(transfers.implode()), relieves_costs | takes_stock),
            _loose_transfers(loose, relieves_costs, takes_stock),
        ],
        "closing": [
            _closing(vouchers_with(within("closing", "retained_earnings")), lines, accounts),
            _loose_closing(loose, accounts),
        ],
        "opening": [_unmarked_opening(vouchers_with(within("capital_stock")), lines, accounts)],
    }
    roles = pl.repeat(ROLES.index("entry"), len(lines), dtype=pl.UInt8, eager=True)
    for role, tables in found.items():
        roles.scatter(pl.concat([table["line"] for table in tables]), ROLES.index(role))
    return pl.Series(ROLES, dtype=ROLE).gather(roles)


def _among(accounts: Iterable[LedgerAccount], *groups: Group) -> pl.Expr:
    return pl.col("account").is_in([account.number for account in accounts if account.group in groups])


def _loose_transfers(loose: pl.DataFrame, relieves_costs: pl.Expr, takes_stock: pl.Expr) -> pl.DataFrame:
    """Without vouchers, a transfer shows in its memo, or in a month's last line that empties a cost."""
    if loose.is_empty():
        return loose
    memo, is_last_day = pl.col("memo"), pl.col("date") == pl.col("date").dt.month_end()
    empties = is_last_day & (NET.cum_sum().over("account") == 0)
    is_transfer = (relieves_costs & empties) | ((relieves_costs | takes_stock) & memo.str.contains("대체"))
    is_counterpart = takes_stock & is_last_day & (memo == "") & is_transfer.any().over("date")
    return loose.filter(is_transfer | is_counterpart)


def _loose_closing(loose: pl.DataFrame, accounts: Sequence[LedgerAccount]) -> pl.DataFrame:
    """Without vouchers, a closing shows in its memos, or in last lines that empty nearly every result."""
    if loose.is_empty():
        return loose
    is_result = _among(accounts, *INCOME, *EXPENSES) & ~_among(accounts, "production_costs")
    is_summary, is_earnings = _among(accounts, "closing"), _among(accounts, "retained_earnings")
    nets = loose.filter(is_result).group_by("account").agg(net=NET.sum())["net"]
    are_emptied = len(nets) > 1 and (nets == 0).sum() * 5 >= len(nets) * 4
    is_worded = pl.col("memo").str.contains(_CLOSING_MEMO)
    is_last_day = pl.col("date") == pl.col("date").max()
    largest = pl.col("line").sort_by(is_last_day, NET.abs(), "line").last().over("account")
    is_largest = pl.col("line") == largest
    empties = is_last_day & is_largest & (NET.sum().over("account") == 0) & ~is_worded.any().over("account")
    loose = loose.with_columns(closes=is_summary | (is_result & (is_worded | (empties & are_emptied))))
    closes, that_day = pl.col("closes"), is_earnings & pl.col("closes").any().over("date")
    # Which lines of retained earnings belong to the closing is proved by the other lines' balancing.
    readings = [
        closes | (that_day & pl.col("memo").str.contains(_APPROPRIATION_MEMO)),
        closes | that_day,
        closes,
    ]
    return loose.filter(min(readings, key=lambda r: loose.select(NET.filter(~r).sum() != 0).item()))


def _unmarked_opening(
    capital: pl.DataFrame, lines: pl.DataFrame, accounts: Sequence[LedgerAccount]
) -> pl.DataFrame:
    """A first-day voucher of capital and retained earnings, with balance-sheet accounts only."""
    earnings = _among(accounts, "retained_earnings")
    standing = _among(accounts, *ASSETS, *LIABILITIES, *EQUITY, "unmapped")
    is_first = (pl.col("date") == lines["date"].min()) & (pl.col("date").dt.day() == 1)
    is_whole = earnings.any().over("voucher_id") | (pl.len().over("voucher_id") >= 4)
    return capital.filter(is_first, is_whole, standing.all().over("voucher_id"))


def _closing(
    candidates: pl.DataFrame, lines: pl.DataFrame, accounts: Sequence[LedgerAccount]
) -> pl.DataFrame:
    """`candidates` are the vouchers that touch 손익 or retained earnings."""
    is_result = _among(accounts, *INCOME, *EXPENSES)
    is_summary, is_earnings = _among(accounts, "closing"), _among(accounts, "retained_earnings")
    touched = pl.col("account").is_in(candidates.filter(is_result)["account"].unique().to_list())
    nets = lines.lazy().filter(touched).group_by("account").agg(net=NET.sum()).collect()
    is_emptied = pl.col("account").is_in(nets.filter(net=0)["account"].to_list())
    # Without 손익, a correction of last year's error must not pass for a closing: that empties accounts.
    closes = is_summary.any().over("voucher_id") | (is_result & is_emptied).any().over("voucher_id")
    debits_income = _among((a for a in accounts if (a.group in INCOME) != a.is_contra), *INCOME, *EXPENSES)
    reverses = pl.when(debits_income).then(NET > 0).otherwise(NET < 0)
    is_only_line = pl.len().over("voucher_id", "account") == 1
    return candidates.filter(
        (closes & (is_summary | is_earnings | (is_result & (reverses | (is_only_line & is_emptied)))))
        | is_earnings.all().over("voucher_id")
    )
