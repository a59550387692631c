"""Signs that a journal's cells are damaged, have moved, or are missing."""

import re

import polars as pl

from core.books.grid import tidy
from core.facts import Source
from core.ledger.headings import Layout
from core.ledger.journal import Journal
from core.notices import JupanError, notice


def check_width(body: pl.DataFrame, journal: Journal, layout: Layout) -> None:
    """In delimited text, an unquoted comma moves a row's cells to the right."""
    if journal.origin.sheet:
        return
    credit, last = pl.col(str(journal.origin.credit_column)), max(layout.names)
    rest_of_amount = (credit.str.len_bytes() == 3) & credit.str.starts_with("0")  # the 000 of 1,000
    # A memo in the last column loses only its own ending.
    may_spill = str(last + 1) in body.columns and last != layout.columns.get("memo")
    spills = pl.col(str(last + 1)).str.contains(r"\S") if may_spill else pl.lit(False)
    moved = body.select(pl.col("row").filter(rest_of_amount & (credit != "0.0") | spills).min()).item()
    if moved:
        raise JupanError("ledger.too_many_cells", place=journal.place, row=moved)


def check_cells(table: pl.DataFrame, journal: Journal) -> None:
    origin = journal.origin
    for side, position in (("debit", origin.debit_column), ("credit", origin.credit_column)):
        damaged = table.filter(pl.col(side).is_null()).with_columns(date=f"{side}_text")
        is_shortened = pl.col("date").str.contains(r"(?i)\de\+").fill_null(False)
        report(damaged.filter(is_shortened), journal, "shortened_amount", position)
        report(damaged.filter(~is_shortened), journal, "not_an_amount", position)
    unnamed = table.filter(pl.col("account").is_null() & pl.col("code").is_null())
    shown = pl.coalesce("debit_text", "credit_text")
    report(unnamed.with_columns(date=shown), journal, "no_account", origin.debit_column)


def report(rows: pl.DataFrame, journal: Journal, problem: str, position: int) -> None:
    """`rows` has the text at fault in its `date` column."""
    if rows.is_empty():
        return
    journal.is_damaged |= problem in ("shortened_amount", "not_an_amount")
    cell = Source(file=journal.origin.file, sheet=journal.origin.sheet, row=rows["row"][0], column=position)
    value = tidy(rows["date"][0] or "")[:40]
    journal.notices.append(
        notice("warning", f"ledger.{problem}", place=str(cell), value=value, count=len(rows))
    )


def check_totals(totals: pl.DataFrame, journal: Journal) -> None:
    """A grand total below the last line shows whether rows were lost."""
    if totals.is_empty() or journal.is_by_account or journal.is_damaged:
        return
    printed = totals.row(-1, named=True)
    label = re.sub(
        r"\s", "", "".join(printed[role] or "" for role in ("date", "voucher", "code", "account", "memo"))
    )
    read = journal.lines["debit"].sum()
    is_grand = (
        len(totals) == 1 and printed["row"] > journal.lines["row"][-1] and not re.search("[월일]계", label)
    )
    if is_grand and printed["debit"] not in (read, None, 0):
        journal.notices.append(
            notice(
                "warning",
                "ledger.total_differs",
                place=journal.place,
                printed=printed["debit"],
                read=int(read),
            )
        )
