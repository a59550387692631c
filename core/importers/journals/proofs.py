"""Proving a table's lines against the running balances and totals that it prints.

A `section` is a run of rows under one account; a plain journal is one section. A check gives None where
the printed figures hardly ever fit: they are then something that we do not understand, and prove nothing.
"""

from dataclasses import dataclass
from math import isqrt

import polars as pl

from core.importers.journals.journal import IS_ENTRY, IS_FORWARD, KIND, NET

_IS_LINE = IS_ENTRY | IS_FORWARD
_SIDES = ("debit", "credit")
# Balances at the top of a section open it. Later ones only repeat what the lines above them come to.
_OPENS = IS_FORWARD & (IS_ENTRY.cum_sum().over("section") == 0)


@dataclass(frozen=True)
class Miss:
    origin: int
    row: int
    role: str  # the column of the printed figure
    printed: int
    read: int


def rounding_of(table: pl.DataFrame, scale: int) -> int:
    """By how much a sum may miss its total, where each amount was rounded to the file's unit."""
    return scale * isqrt(len(table))


def with_unwritten_openings(table: pl.DataFrame) -> pl.DataFrame:
    """Gives amounts to the openings that only the balance column shows.

    `by_nature` marks those whose side no later line reveals; their amount is left among the debits.
    """
    is_printed = pl.col("balance").is_not_null() & _IS_LINE
    is_blank = _OPENS & is_printed & (pl.col("debit") == 0) & (pl.col("credit") == 0)
    step = pl.when(is_printed).then("balance").forward_fill().over("section")
    table = table.with_columns(is_blank=is_blank, step=step).with_columns(
        step=pl.col("step") - pl.col("step").shift().over("section"),
        moved=pl.when(IS_ENTRY & is_printed & (NET != 0)).then(NET),
    )
    agreement = (pl.col("step") == pl.col("moved")).cast(pl.Int32) - (pl.col("step") == -pl.col("moved"))
    table = table.with_columns(sign=agreement.sum().over("section").sign())
    amount = pl.col("step").fill_null(pl.col("balance")) * pl.col("sign").replace(0, 1)
    by_nature = pl.col("is_blank") & (pl.col("sign") == 0)
    table = table.with_columns(
        debit=pl.when(by_nature).then(amount).when("is_blank").then(amount.clip(0)).otherwise("debit"),
        credit=pl.when(pl.col("is_blank") & ~by_nature).then((-amount).clip(0)).otherwise("credit"),
        by_nature=by_nature,
    )
    if not table.select(IS_FORWARD.any()).item():
        table = _with_implied_openings(table)
    return table.drop("is_blank", "step", "moved", "sign")


def _with_implied_openings(table: pl.DataFrame) -> pl.DataFrame:
    """An export with no 전기이월 rows at all may still start each balance from its opening."""
    lines = table.with_row_index().filter(IS_ENTRY).with_columns(running=NET.cum_sum().over("section"))
    firsts = lines.filter(pl.col("balance").is_not_null()).group_by("section", maintain_order=True).first()
    unsigned = (
        pl.when(pl.col("sign") == 0)
        .then(pl.col("running").sign() * pl.col("balance").sign())
        .otherwise("sign")
    )
    firsts = firsts.filter(pl.col("balance") * unsigned != pl.col("running"))
    is_sided, net = pl.col("sign") != 0, pl.col("net")
    # Where one line gives no side, the balance goes by the account's nature and the line is taken off it.
    parts = [
        firsts.with_columns(net=pl.col("balance") * pl.col("sign") - pl.col("running")),
        firsts.filter(~is_sided).with_columns(net="balance", by_nature=True),
    ]
    implied = pl.concat(parts).with_columns(
        debit=pl.when("by_nature").then(net).otherwise(net.clip(0)),
        credit=pl.when("by_nature").then(0).otherwise((-net).clip(0)),
        kind=pl.lit("implied", KIND),
        memo=pl.lit("전기이월"),
        **{name: pl.lit(None, table.schema[name]) for name in ("balance", "day", "date", "party", "voucher")},
    )
    if implied.is_empty():
        return table
    joined = pl.concat([implied.select(table.columns), table])
    return joined.sort("section", maintain_order=True)


def balance_misses(table: pl.DataFrame, tolerance: int) -> list[Miss] | None:
    """The rows from which a printed balance no longer follows from the lines. Signs are ignored."""
    running = pl.when(IS_ENTRY | _OPENS).then(NET).otherwise(0)
    checked = (
        table.with_columns(running=running)
        .with_columns(pl.col("running").cum_sum().over("section"))
        .filter(IS_ENTRY | IS_FORWARD, pl.col("balance").is_not_null())
        .with_columns(ties=(pl.col("balance").abs() - pl.col("running").abs()).abs() <= tolerance)
    )
    follows = pl.col("balance").diff().abs() == pl.col("running").diff().abs()
    if len(checked) > 2 and checked.select((follows | pl.col("ties")).mean() < 0.5).item():
        return None
    is_lost = ~pl.col("ties").cum_max(reverse=True).over("section")
    lost = checked.filter(is_lost).group_by("section", maintain_order=True).first()
    return [
        Miss(origin, row, "balance", abs(balance), abs(read))
        for origin, row, balance, read in lost.select("origin", "row", "balance", "running").rows()
    ]


def total_misses(table: pl.DataFrame, tolerance: int) -> list[Miss] | None:
    """The 월계, 누계 and 합계 rows that no run of lines beside them adds up to."""
    is_total = (pl.col("kind") == "total") & ((pl.col("debit") != 0) | (pl.col("credit") != 0))
    if not table.select(is_total.any()).item():
        return []
    # Programs differ on whether balances brought forward and cancelled vouchers count in a total.
    counted = [IS_ENTRY]
    if table.select(IS_FORWARD.any()).item():
        is_written = _OPENS & (pl.col("kind") != "implied")
        is_any = ~pl.col("kind").is_in(["total", "other", "implied"])
        counted += [IS_ENTRY | is_written, is_any, IS_ENTRY | (is_written & (pl.col("kind") == "carried"))]
    if table["is_cancelled"].any():
        counted += [wanted | pl.col("is_cancelled") for wanted in counted]
    totals = table.filter(is_total).with_columns(ties=False, is_whole=False)
    for wanted in counted:
        found = _tied(table, wanted, is_total, tolerance)
        is_first = "read_debit" not in totals.columns or wanted is counted[1]
        totals = totals.with_columns(
            *(found.select("read_debit", "read_credit") if is_first else ()),
            ties=pl.col("ties") | found["ties"],
            is_whole=pl.col("is_whole") | found["is_whole"],
        )
        if totals["ties"].all():
            return []
    if totals["section"].n_unique() > 2 and not totals["ties"].any():
        return None
    # A total of everything up to a later row proves the lines, whatever a subtotal before it says.
    lost = totals.filter(~pl.col("ties"), ~pl.col("is_whole").cum_max(reverse=True).over("section"))
    return [
        Miss(row["origin"], row["row"], side, row[side], row[f"read_{side}"])
        for row in lost.group_by("section", maintain_order=True).first().rows(named=True)
        for side in ["debit" if row["debit"] != row["read_debit"] else "credit"]
    ]


def _tied(table: pl.DataFrame, counted: pl.Expr, is_total: pl.Expr, tolerance: int) -> pl.DataFrame:
    """For each total: whether it `ties`, whether it does so from its section's start, and what was read."""
    own = {side: pl.when(counted).then(pl.col(side).fill_null(0)).otherwise(0) for side in _SIDES}
    table = table.with_columns(**{f"own_{side}": amount for side, amount in own.items()})
    table = table.with_columns(pl.col(f"own_{side}").cum_sum().alias(f"to_{side}") for side in _SIDES)
    scopes = ("section", "account_run", "origin")
    edges = []
    for side, scope in ((side, scope) for side in _SIDES for scope in scopes):
        before = (pl.col(f"to_{side}") - pl.col(f"own_{side}")).first().over(scope)
        edges += [
            before.alias(f"{scope}_{side}"),
            pl.col(f"to_{side}").last().over(scope).alias(f"{scope}_end_{side}"),
        ]
    label = pl.concat_str("date", "voucher", "code", "account", "memo", ignore_nulls=True)
    totals = table.with_columns(edges).filter(is_total)
    totals = totals.with_columns(label=label.str.replace_all(r"[\W\d]", ""))
    is_running = pl.col("label").str.contains("(?i)누계|총|grand")

    def spans(side: str) -> dict[str, list[pl.Expr]]:
        so_far, start = pl.col(f"to_{side}"), pl.col(f"section_{side}")
        since_like = so_far - so_far.shift().over("section", "label").fill_null(start)
        return {
            "whole": [so_far, *(so_far - pl.col(f"{scope}_{side}") for scope in scopes)],
            "part": [
                since_like,
                so_far - so_far.shift(fill_value=0),
                so_far - so_far.shift().over("section").fill_null(start),
                so_far.shift(-1).over("section").fill_null(pl.col(f"section_end_{side}")) - so_far,
                *(pl.col(f"{scope}_end_{side}") - pl.col(f"{scope}_{side}") for scope in scopes),
            ],
            "step": [since_like + pl.col(side).shift().over("section", "label")],
        }

    def equals(span: str) -> pl.Expr:
        debit, credit = pl.col("debit"), pl.col("credit")
        is_net = (debit == 0) | (credit == 0)
        return pl.any_horizontal(
            (((debit - d).abs() <= tolerance) & ((credit - c).abs() <= tolerance))
            | (is_net & (((debit - credit).abs() - (d - c).abs()).abs() <= tolerance))
            for d, c in zip(spans("debit")[span], spans("credit")[span], strict=True)
        ).fill_null(False)

    totals = totals.with_columns(
        is_whole=equals("whole"),
        is_part=equals("part"),
        is_step=equals("step") & is_running,
        **{
            f"read_{side}": pl.when(is_running)
            .then(spans(side)["whole"][1])
            .otherwise(spans(side)["part"][0])
            for side in _SIDES
        },
    )
    # The first 누계 of a later month's export includes the months before it.
    is_head_start = is_running & pl.col("is_part").shift().over("section").fill_null(False)
    is_head_start &= pl.col("label").cum_count().over("section", "label") == 1
    is_head_start &= (pl.col("debit") >= pl.col("read_debit")) & (pl.col("credit") >= pl.col("read_credit"))
    ties = pl.any_horizontal("is_whole", "is_part", "is_step", is_head_start)
    return totals.select("is_whole", "read_debit", "read_credit", ties=ties)
