"""Sheets that a workbook holds beside its books: hidden drafts, and copies."""

import polars as pl

from core.base.notices import Notice, notice
from core.importers.journals.journal import IS_ENTRY, NET, Journal


def without_hidden_drafts(journals: list[Journal], notices: list[Notice]) -> list[Journal]:
    """A hidden sheet counts only where the others need it: as an earlier month, or as a missing account."""
    kept = [journal for journal in journals if not journal.is_hidden]
    hidden = [journal for journal in journals if journal.is_hidden]
    if not hidden:
        return kept
    shown = pl.concat([journal.lines for journal in kept]).filter(IS_ENTRY) if kept else None
    for journal in hidden:
        needed = (
            _needed(journal, shown) if shown is not None and not shown.is_empty() else journal.lines.clear()
        )
        left_out = set(range(len(journal.origins))) - set(needed["origin"])
        places = (journal.cell(origin, 0, 0) for origin in sorted(left_out))
        notices += [notice("info", "files.hidden_sheet", place=place) for place in places]
        if not needed.is_empty():
            journal.lines = needed
            kept.append(journal)
            notices.append(notice("info", "ledger.hidden_needed", place=journal.place))
    return kept


def _needed(journal: Journal, shown: pl.DataFrame) -> pl.DataFrame:
    lines = journal.lines
    if journal.is_by_account:
        known = shown.select("code", "account").unique()
        new = lines.join(known, on=known.columns, how="anti", maintain_order="left")
        balances = new.select(NET.filter(IS_ENTRY).sum()).item() == -shown.select(NET.sum()).item()
        is_within = new["date"].is_between(shown["date"].dt.truncate("1y").min(), shown["date"].max()).all()
        return new if balances and is_within else lines.clear()
    months, last = shown["date"].dt.month_start().unique().implode(), shown["date"].max()
    own = lines.filter(IS_ENTRY)["date"]
    # Of the same year: an older sheet may be another client's, left in a workbook that was copied.
    is_earlier = not own.dt.month_start().is_in(months).any() and (own < last).all()
    is_near = shown.select((pl.col("date").max() - own.min()).dt.total_days() < 366).item()
    return lines if is_earlier and is_near else lines.clear()


def copies_among(journal: Journal) -> set[int]:
    """The sheets that mostly repeat the lines of an earlier sheet."""
    if len(journal.origins) == 1:
        return set()
    lines = journal.lines.filter(IS_ENTRY).select(
        "origin", mark=pl.struct("date", "code", "account", "debit", "credit", "party", "memo").hash()
    )
    repeats = lines.select("origin", repeats=pl.col("origin") != pl.col("origin").min().over("mark"))
    return set(
        repeats.group_by("origin").agg(pl.col("repeats").mean()).filter(pl.col("repeats") > 0.5)["origin"]
    )
