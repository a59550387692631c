"""Bringing the many layouts of a journal into one: a row for each line, with a debit and a credit."""

import polars as pl

from core.base.notices import JupanError
from core.importers.journals import columns
from core.importers.journals.headings import NUMBERED_DAY, Layout

_DEBIT_SIDE = r"(?i)^(?:차변?|결차|출금|d|dr|debit|[135])$"
_CREDIT_SIDE = r"(?i)^(?:대변?|결대|입금|c|cr|credit|[246])$"
_TEXTS = "date voucher code account party party_code party_number memo entered side debit credit balance"


def by_role(body: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    """Columns of text, named by what they hold. Those that the sheet lacks are empty."""
    roles = layout.columns

    def text(role: str) -> pl.Expr:
        position = str(roles.get(role))
        return (pl.col(position) if position in body.columns else pl.lit(None, pl.String)).alias(role)

    table = body.select("origin", "row", *map(text, dict.fromkeys((*_TEXTS.split(), *roles))))
    if roles["date"] == roles.get("day") and "month" in roles:
        parts = [pl.col(role).forward_fill() for role in ("year", "month") if role in roles]
        table = table.with_columns(date=pl.concat_str(*parts, "day", separator="-"))
    if roles["date"] == roles.get("voucher"):
        table = table.with_columns(pl.col("date").str.strip_chars().str.replace(NUMBERED_DAY, "$1"))
    return table


def sides(table: pl.DataFrame, layout: Layout, place: str, scale: int) -> pl.DataFrame:
    """`debit` and `credit`, null where a cell is damaged, and the texts that they were read from."""
    if "amount" not in table.columns or {"debit", "credit"} <= layout.columns.keys():
        amounts = {side: columns.amounts(table[side], place, scale) for side in ("debit", "credit")}
        return table.select(debit_text="debit", credit_text="credit", **amounts)
    table = table.select(
        "side",
        debit_text="amount",
        credit_text="amount",
        amount=columns.amounts(table["amount"], place, scale),
    )
    amount, side = pl.col("amount"), pl.col("side").str.strip_chars()
    is_debit, is_credit = side.str.contains(_DEBIT_SIDE), side.str.contains(_CREDIT_SIDE)
    if table.select(is_debit.any()).item():
        debit = pl.when(is_debit).then(amount).when(is_credit | (amount == 0)).then(0).cast(pl.Int64)
        credit = pl.when(is_credit).then(amount).otherwise(0)
    elif table.select(amount.sum().abs() * 10 < amount.abs().sum()).item():  # credits carry a minus
        debit, credit = amount.clip(lower_bound=0), (-amount).clip(lower_bound=0).fill_null(0)
    else:
        raise JupanError("ledger.no_sides", place=place)
    return table.select("debit_text", "credit_text", debit=debit, credit=credit)


def one_side_each(table: pl.DataFrame, roles: dict[str, int]) -> pl.DataFrame:
    """A row that names a debit and a credit account is two lines."""
    sides = []
    for side, other in (("debit", "credit"), ("credit", "debit")):
        half = table.with_columns(
            pl.col(side if side in roles else "amount").alias(side),
            pl.lit(None, pl.String).alias(other),
            account=pl.col(f"{side}_account"),
            code=pl.col(f"{side}_code") if f"{side}_code" in roles else pl.lit(None, pl.String),
        )
        is_unused = pl.col("account").is_null() & pl.col(f"{other}_account").is_not_null()
        is_nil = pl.col(side).fill_null("0").str.strip_chars().is_in(["0", "", "-"]) | ("amount" in roles)
        sides.append(half.filter(~(is_unused & is_nil)).drop("amount", strict=False))
    return pl.concat(sides).sort("origin", "row", maintain_order=True)
