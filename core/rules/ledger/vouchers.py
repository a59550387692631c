"""Vouchers that do not balance, lie outside the year, or stand twice."""

import polars as pl

from core.base.facts import spoken_money
from core.base.text import join, tr, verbatim
from core.books.vouchers import unbalanced_vouchers as differences
from core.rules.ledger.results import Flag, LedgerTest
from core.rules.ledger.scope import LOOSE, Row, Scope, dotted, skipped
from core.rules.ledger.tracing import NET

_LEAST_DUPLICATE = 30_000  # under it, the same fee or fare twice in a day is ordinary
_NEAR_DAYS = 3
_USUAL_GAP_DAYS = 20  # an entry that recurs more often than this may well recur within days
_HABIT = 3  # what is repeated on this many occasions is how the business works
_MOST_COPIES = 3  # more are a batch of like items


def unbalanced_vouchers(scope: Scope) -> LedgerTest:
    """By day, for lines without a voucher number."""
    if "one_sided" in scope.ledger.gaps:
        return skipped("unbalanced_vouchers", "one_sided")
    day = pl.col("date").cast(pl.Int64).abs().cast(pl.UInt32) + LOOSE
    lines = scope.ledger.lines.with_columns(pl.col("voucher_id").fill_null(day))
    groups = (
        lines.lazy()
        .filter(pl.col("voucher_id").is_in(differences(lines)["voucher_id"].implode()))
        .sort(NET.abs(), descending=True, maintain_order=True)
        .group_by("voucher_id")
        .agg(
            pl.col("debit", "credit").sum(),
            pl.col("line").first(),
            lines="line",
            amount=NET.sum(),
            count=pl.len(),
        )
        .collect()
    )

    def describe(row: Row) -> Flag:
        sides = tr("audit.sides", debit=f"{row['debit']:,}", credit=f"{row['credit']:,}")
        detail = dotted(sides, scope.describe(scope.telling_line(row["lines"][:50])))
        return scope.flag(scope.voucher(row["line"]), detail, abs(row["amount"]), row["lines"], "unbalanced")

    notes = [tr("audit.note_by_day")] if (scope.entries["voucher_id"] >= LOOSE).any() else []
    return scope.result("unbalanced_vouchers", groups, describe, warn_from=1, notes=notes)


def outside_period(scope: Scope) -> LedgerTest:
    ledger = scope.ledger
    groups = (
        ledger.lines.lazy()
        .filter(~pl.col("date").is_between(ledger.start, ledger.end))
        .sort(NET.abs(), descending=True, maintain_order=True)
        .group_by("date")
        .agg(
            pl.col("line").first(),
            lines="line",
            amount=pl.max_horizontal(pl.col("debit").abs().sum(), pl.col("credit").abs().sum()),
            count=pl.len(),
        )
        .collect()
    )

    def describe(row: Row) -> Flag:
        when = tr("audit.before_period" if row["date"] < ledger.start else "audit.after_period")
        detail = dotted(when, scope.describe(scope.telling_line(row["lines"][:50])))
        return scope.flag(verbatim(str(row["date"])), detail, row["amount"], row["lines"], "outside")

    return scope.result("outside_period", groups, describe, warn_from=1)


def duplicates(scope: Scope) -> LedgerTest:
    vouchers = _signed_vouchers(scope)
    doubled = vouchers.filter(pl.col("unpaired") == 0).select(
        "line", "count", amount=pl.col("amount") // 2, vouchers=pl.concat_list("voucher_id")
    )
    groups = pl.concat([_repeated(scope, vouchers), doubled], how="diagonal").filter(
        pl.col("amount") >= _LEAST_DUPLICATE
    )
    lines = scope.lines_of_vouchers(scope.weightiest(groups)["vouchers"].explode().drop_nulls())

    def describe(row: Row) -> Flag:
        each = [lines[voucher] for voucher in row["vouchers"]]
        label = join((scope.voucher(numbers[0]) for numbers in each), " = ")
        how = tr(
            "audit.doubled" if len(each) == 1 else "audit.repeated",
            amount=spoken_money(row["amount"] // max(1, len(each) - 1)),
        )
        detail = dotted(how, scope.describe(scope.telling_line(each[0][:50])))
        return scope.flag(
            label, detail, row["amount"], [line for numbers in each for line in numbers], "duplicate"
        )

    return scope.result("duplicates", groups, describe, warn_from=scope.large)


def _signed_vouchers(scope: Scope) -> pl.DataFrame:
    """A voucher's `signature` sums its amounts, each times a hash of its account and counterparty.

    So the order of lines does not matter, and a reversal has the opposite signature. Overflow wraps around.
    """
    place = (pl.col("party") ^ pl.col("account").hash()).reinterpret(signed=True) | 1
    # Without vouchers, the two sides of a repeated entry would each be flagged.
    is_loose = pl.col("voucher_id") >= LOOSE
    return (
        scope.entries.lazy()
        .filter(~is_loose | (pl.col("net") > 0))
        .with_columns(
            signature=place * pl.col("net"),
            size=pl.col("net").abs(),
            is_transfer=pl.col("account").is_in(scope.with_key("cash")),
        )
        .group_by("voucher_id")
        .agg(
            pl.col("line", "date").first(),
            pl.col("signature").sum(),
            pl.col("is_transfer").all(),
            pl.col("party").max(),
            unpaired=pl.col("signature").bitwise_xor(),
            amount=pl.col("size").sum(),
            count=pl.len(),
        )
        .with_columns(amount=pl.when(is_loose).then("amount").otherwise(pl.col("amount") // 2))
        .filter(pl.col("amount") >= _LEAST_DUPLICATE, pl.col("signature") != 0, ~pl.col("is_transfer"))
        .collect()
    )


def _repeated(scope: Scope, vouchers: pl.DataFrame) -> pl.DataFrame:
    """The same voucher on the same day, or within days where that is not its rhythm."""
    day, signature = pl.col("date").cast(pl.Int32), pl.col("signature")
    is_close = (signature == signature.shift()) & (day.diff() <= _NEAR_DAYS)
    in_order = vouchers.filter(signature.is_duplicated()).sort("signature", "date", "line")
    repeats = in_order.filter(signature.is_in(in_order.filter(is_close)["signature"].implode()))
    usual_gap = ((day.max() - day.min()) / (pl.len() - 1)).over("signature")
    is_rare = (pl.len().over("signature") == 2) | (usual_gap >= _USUAL_GAP_DAYS)
    is_telling = is_rare & (pl.col("party") != 0) & (pl.col("amount") >= scope.trivial)
    repeats = repeats.with_columns(is_repeat=(is_close & ((day.diff() == 0) | is_telling)).fill_null(False))
    clusters = (
        repeats.with_columns(cluster=(~pl.col("is_repeat")).cum_sum())
        .filter(pl.col("is_repeat") | pl.col("is_repeat").shift(-1))
        .filter(
            pl.len().over("cluster") <= _MOST_COPIES, pl.col("cluster").n_unique().over("signature") < _HABIT
        )
    )
    reversed_later = vouchers.filter(pl.col("signature").is_in((-clusters["signature"]).implode()))[
        "signature"
    ]
    memos = scope.ledger.lines["memo"].gather(clusters["line"])
    return (
        clusters.with_columns(memo=memos)
        .filter(~pl.col("signature").is_in((-reversed_later).implode()))
        .group_by("cluster")
        .agg(
            pl.col("line").first(),
            pl.col("count").sum(),
            amount=pl.col("amount").first() * (pl.len() - 1),
            vouchers="voucher_id",
            memos=pl.col("memo").n_unique(),
        )
        # Different memos mostly mean different things, such as two months' rent paid together.
        .filter((pl.col("memos") == 1) | (pl.col("amount") >= scope.large))
        .select("line", "count", "amount", "vouchers")
    )
