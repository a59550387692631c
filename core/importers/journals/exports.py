"""One fiscal year of one export, with its accounts numbered and its vouchers told apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from core.base.notices import Notice, notice
from core.books.classify import Named, plain_name, split_code
from core.books.gaps import TRIVIAL, Break
from core.books.vouchers import unbalanced_vouchers
from core.importers.journals.account_index import AccountIndex
from core.importers.journals.journal import IS_ENTRY, NET, Journal


@dataclass(frozen=True, eq=False)
class Export:
    journals: tuple[Journal, ...]  # several where each holds only some accounts
    entries: pl.DataFrame
    forward: pl.DataFrame  # the balances brought forward
    imbalance: int  # of the entries, without those that close the year

    @property
    def place(self) -> str:
        return ", ".join(dict.fromkeys(journal.place for journal in self.journals))

    @property
    def files(self) -> set[str]:
        return {journal.file for journal in self.journals}

    @property
    def breaks(self) -> list[Break]:
        return [found for journal in self.journals for found in journal.breaks]

    @property
    def scale(self) -> int:
        return self.journals[0].captions.denomination.scale

    @property
    def is_balanced(self) -> bool:
        return abs(self.imbalance) <= TRIVIAL

    @property
    def is_sound(self) -> bool:
        return self.is_balanced and not self.breaks

    @property
    def is_named(self) -> bool:
        return any(journal.captions.identity for journal in self.journals)


def numbered_lines(
    journals: Sequence[Journal], index: AccountIndex, notices: list[Notice]
) -> list[pl.DataFrame]:
    """The lines with `account` as a number, and `origin` and `voucher_id` unique across journals."""
    # Codes go first, so that a file with names alone finds its accounts.
    coded_first = sorted(
        journals, key=lambda j: not (j.lines["code"][0] or split_code(j.lines["account"][0])[0])
    )
    numbers = {id(journal): index.numbers(journal.lines) for journal in coded_first}
    tables, origins, vouchers = [], 0, 0
    for journal in journals:
        lines = journal.lines.drop("code").with_columns(account=numbers[id(journal)])
        lines = _with_voucher_ids(_with_cash_lines(lines, journal, index, notices), journal)
        tables.append(lines.with_columns(pl.col("origin") + origins, pl.col("voucher_id") + vouchers))
        origins, vouchers = origins + len(journal.origins), vouchers + len(lines)
    return tables


def _with_cash_lines(
    lines: pl.DataFrame, journal: Journal, index: AccountIndex, notices: list[Notice]
) -> pl.DataFrame:
    """Some exports leave out the cash side of 입금 and 출금 slips."""
    if journal.is_by_account or not lines["is_cash_slip"].any():
        return lines
    cash = [number for number, account in enumerate(index.named) if plain_name(account.name) == "현금"]
    slips = lines.filter("is_cash_slip")
    is_whole = not slips.group_by("date", "voucher").agg(NET.sum() != 0)["debit"].any()
    if is_whole or slips["account"].is_in(cash).any():
        return lines
    notices.append(notice("info", "ledger.cash_implied", file=journal.file, count=len(slips)))
    number = cash[0] if cash else index.number(Named("", "현금"))
    other_sides = slips.with_columns(debit="credit", credit="debit", account=pl.lit(number, pl.UInt32))
    return pl.concat([lines, other_sides]).sort("row", maintain_order=True)


def _with_voucher_ids(lines: pl.DataFrame, journal: Journal) -> pl.DataFrame:
    """Numbers start again each day, so a voucher is its date and its number."""
    loose = lines.with_columns(voucher_id=pl.lit(None, pl.UInt32))
    if journal.is_by_account and lines["voucher"][-1] == "":
        return loose
    keys = lines.select(
        pl.col("voucher").hash(1) ^ pl.col("date").hash(2) ^ IS_ENTRY.cast(pl.UInt64)
    ).to_series()
    if journal.is_by_account:
        found = lines.with_columns(voucher_id=pl.when(IS_ENTRY).then(keys.rank("dense").cast(pl.UInt32) - 1))
        are_vouchers = len(unbalanced_vouchers(found)) * 10 < found["voucher_id"].n_unique()
        return found if are_vouchers else loose
    runs = keys.rle_id()
    is_first = runs.ne_missing(runs.shift())
    if lines["voucher"][-1] == "" or is_first.all():
        # No numbers, or those of rows: a voucher ends with its day, or where its sides are equal.
        is_even = (NET.cum_sum().over("date") == 0).shift(fill_value=True)
        starts = is_even | pl.col("date").ne_missing(pl.col("date").shift())
        return lines.with_columns(voucher_id=starts.cum_sum().cast(pl.UInt32) - 1)
    if keys.filter(is_first).n_unique() == is_first.sum():  # each voucher's lines stand together
        return lines.with_columns(voucher_id=runs.cast(pl.UInt32))
    return lines.with_columns(voucher_id=keys.rank("dense").cast(pl.UInt32) - 1)
