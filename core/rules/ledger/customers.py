"""Who the company sells to, and how long they have owed."""

from decimal import Decimal

import polars as pl

from core.base.facts import Fact, Lines, spoken_money
from core.base.text import tr
from core.rules.ledger.results import AGE_BANDS, AgedBalance, Customer, Flag, LedgerTest, party_name
from core.rules.ledger.scope import Row, Scope, skipped
from core.rules.ledger.tracing import traced

_LISTED = 10
_ONE_CUSTOMER, _THREE_CUSTOMERS = 0.3, 0.7  # of sales
_NAMED_ENOUGH = 0.5
_UNNAMED_RECEIPTS = 0.1
_NO_CUSTOMER = r"카드|페이|현금|소매|일반\s*(고객|소비자)|기타|불특정"  # stands for many


def top_customers(scope: Scope) -> tuple[Customer, ...]:
    sales = None if scope.why_no_sums else _sales(scope)
    if sales is None:
        return ()
    everything = Lines(
        accounts=scope.ledger.numbers(groups=["revenue"]),
        first=scope.ledger.start,
        last=scope.ledger.end,
        roles=("entry",),
    )
    label = tr("audit.all_sales")
    total = traced(scope.ledger, "sales", label, sales["total"][0], everything, label.ko)
    customers = []
    for row in sales.head(_LISTED).iter_rows(named=True):
        own = traced(
            scope.ledger, "sales", party_name(row["name"]), row["amount"], _lines(scope, row), row["name"]
        )
        share = Fact(
            key="sales_share",
            label=tr("audit.share"),
            value=Decimal(row["amount"]) * 100 / total.value,
            unit="percent",
            formula=tr("audit.share_formula"),
            inputs=(own, total),
        )
        customers.append(Customer(name=row["name"], sales=own, share=share))
    return tuple(customers)


def customer_concentration(scope: Scope) -> LedgerTest:
    if reason := scope.why_no_sums:
        return skipped("customer_concentration", reason)
    sales = _sales(scope)
    if sales is None or "sales_months" in scope.ledger.gaps:
        return skipped("customer_concentration", "customers" if sales is None else "sales_months")
    share = pl.col("amount") / pl.col("total")
    top = _three_largest(sales).with_columns(share=share)
    groups = top if top["share"].sum() >= _THREE_CUSTOMERS else top.filter(share >= _ONE_CUSTOMER)

    def describe(row: Row) -> Flag:
        detail = tr("audit.share_of_sales", share=f"{row['share']:.1%}")
        return scope.flag(
            party_name(row["name"]),
            detail,
            row["amount"],
            _lines(scope, row),
            "concentration",
            count=row["count"],
        )

    return scope.result("customer_concentration", groups, describe)


def top_share(scope: Scope) -> Fact | None:
    """Always of three customers, whereas the finding names one, two or three."""
    if (sales := _sales(scope)) is None or (top := _three_largest(sales)).is_empty():
        return None
    ledger = scope.ledger
    parts = tuple(
        traced(ledger, "sales", party_name(row["name"]), row["amount"], _lines(scope, row), row["name"])
        for row in top.iter_rows(named=True)
    )
    return Fact(
        key="top_share",
        label=tr("audit.top_share"),
        value=sum((part.value for part in parts), Decimal(0)) * 100 / sales["total"][0],
        unit="percent",
        formula=tr("audit.top_share_formula"),
        inputs=parts,
    )


def _three_largest(sales: pl.DataFrame) -> pl.DataFrame:
    return sales.filter(~pl.col("name").str.contains(_NO_CUSTOMER)).head(3)


def _lines(scope: Scope, row: Row) -> Lines:
    ledger = scope.ledger
    return Lines(
        accounts=ledger.numbers(groups=["revenue"]),
        party=row["name"],
        first=ledger.start,
        last=ledger.end,
        roles=("entry",),
    )


def _sales(scope: Scope) -> pl.DataFrame | None:
    """The largest customers first. None where too few sales name one."""
    parties = (
        scope.entries.lazy()
        .filter(scope.in_groups(["revenue"]))
        .group_by("party")
        .agg(pl.col("line").first(), amount=-pl.col("net").sum(), count=pl.len())
        .with_columns(total=pl.col("amount").sum())
        .filter(pl.col("party") != 0, pl.col("amount") > 0, pl.col("total") > 0)
        .sort(-pl.col("amount"), "line")
        .collect()
    )
    if parties.is_empty() or parties["amount"].sum() < _NAMED_ENOUGH * parties["total"][0]:
        return None
    return parties.with_columns(name=scope.ledger.lines["party"].gather(parties["line"]))


def ageing(scope: Scope) -> tuple[LedgerTest, tuple[AgedBalance, ...]]:
    """Receipts settle the oldest debts first, so what is left is the newest."""
    ledger, accounts = scope.ledger, tuple(scope.with_key("receivables"))
    lines = scope.booked.filter(pl.col("account").is_in(accounts))
    if reason := _why_not_aged(scope, lines):
        return skipped("ageing", reason), ()
    parties = _aged(scope, lines)
    everything = Lines(accounts=accounts, first=ledger.start, last=ledger.end)

    def lines_of(row: Row) -> Lines:
        return everything.model_copy(update={"party": scope.text(row["line"], "party")})

    def describe(row: Row) -> Flag:
        last = row["last_receipt"]
        balance = spoken_money(row["balance"])
        detail = (
            tr("audit.last_receipt", balance=balance, date=str(last))
            if last
            else tr("audit.no_receipt", balance=balance)
        )
        signals = ("overdue",) if last else ("overdue", "dormant")
        return scope.flag(
            party_name(scope.text(row["line"], "party")),
            detail,
            row["amount"],
            lines_of(row),
            *signals,
            count=row["count"],
        )

    ranked = parties.sort(-pl.col("amount"), -pl.col("balance"), "line")
    table = [
        AgedBalance(
            party=scope.text(row["line"], "party"),
            balance=row["balance"],
            bands={band: row[band] for band in AGE_BANDS},
            lines=lines_of(row),
        )
        for row in ranked.head(_LISTED).iter_rows(named=True)
    ]
    if rest := int(lines["net"].sum()) - sum(row.balance for row in table):
        bands = {band: int(ranked[band][_LISTED:].sum()) for band in AGE_BANDS}
        table.append(AgedBalance(party="", balance=rest, bands=bands, lines=everything))
    unnamed = int(lines.filter(pl.col("party") == 0, pl.col("role") == "opening")["net"].sum())
    notes = [tr("audit.note_unaged", amount=spoken_money(unnamed))] if unnamed else []
    if not _can_be_overdue(scope):
        return skipped("ageing", "few_months_to_age"), tuple(table)
    test = scope.result("ageing", parties.filter(pl.col("amount") >= scope.trivial), describe, notes=notes)
    return test, tuple(table)


def _can_be_overdue(scope: Scope) -> bool:
    """Until then nothing booked is old enough, and what was brought forward may be recent."""
    return (scope.ledger.end - scope.ledger.start).days > 180


def _why_not_aged(scope: Scope, lines: pl.DataFrame) -> str | None:
    if scope.why_no_balances:
        return scope.why_no_balances
    receipts = lines.filter(pl.col("net") < 0)
    unnamed = receipts.filter(pl.col("party") == 0)["net"].sum()
    return "receipts" if unnamed < _UNNAMED_RECEIPTS * int(receipts["net"].sum()) else None


def _aged(scope: Scope, lines: pl.DataFrame) -> pl.DataFrame:
    net, age = pl.col("net"), (pl.lit(scope.ledger.end) - pl.col("date")).dt.total_days()
    is_new = (net > 0) & (pl.col("role") != "opening")
    balance = pl.col("balance")
    within = [pl.min_horizontal(balance, name) for name in ("within_90", "within_180", "within_year")]
    return (
        lines.lazy()
        .filter(pl.col("party") != 0)
        .with_columns(
            within_90=net * (is_new & (age <= 90)),
            within_180=net * (is_new & (age <= 180)),
            within_year=net * is_new,
            last_receipt=pl.when(net < 0).then("date"),
        )
        .group_by("party")
        .agg(
            pl.col("^within_.*$").sum(),
            pl.col("last_receipt").max(),
            pl.col("line").first(),
            balance=net.sum(),
            count=pl.len(),
        )
        .filter(balance > 0)
        .with_columns(
            current=within[0],
            over_90=within[1] - within[0],
            over_180=within[2] - within[1],
            brought_forward=balance - within[2],
        )
        .with_columns(
            amount=pl.col("over_180") + (pl.col("brought_forward") if _can_be_overdue(scope) else 0)
        )
        .collect()
    )
