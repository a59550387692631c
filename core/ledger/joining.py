"""Joining journals into one table of lines, in which what two files both hold stands once."""

from collections.abc import Sequence

import polars as pl

from core.facts import Source
from core.ledger.classify import Named, plain_name, split_code
from core.ledger.groups import code_key
from core.ledger.journal import Journal
from core.ledger.ledger import Origin
from core.notices import Notice, notice

_NET = pl.col("debit") - pl.col("credit")


class AccountIndex:
    """Numbers the accounts of all files, so that 0101, 101 and 10100 현금 are one."""

    def __init__(self) -> None:
        self.named: list[Named] = []
        self._by_code: dict[str, list[int]] = {}

    def number(self, account: Named) -> int:
        found = self._find(account)
        if found is None:
            found = len(self.named)
            self.named.append(Named(account.code, account.name, 0, account.section))
            self._by_code.setdefault(_short(account.code), []).append(found)
        known = self.named[found]
        self.named[found] = Named(
            known.code, known.name or account.name, known.net + account.net, known.section or account.section
        )
        return found

    def _find(self, account: Named) -> int | None:
        if not account.code:
            same = [n for n, known in enumerate(self.named) if known.name == account.name]
            same = same or [n for n, k in enumerate(self.named) if k.code and _is_alike(k.name, account.name)]
            return same[0] if len(same) == 1 else None
        for number in self._by_code.get(_short(account.code), []):
            known = self.named[number]
            if code_key(known.code) == code_key(account.code) or _is_alike(known.name, account.name):
                return number
        return None


def _short(code: str) -> str:
    key = code_key(code)
    return key[:3] if key.isdecimal() and len(key) in (5, 7) and not key[3:].strip("0") else key


def _is_alike(name: str, other: str) -> bool:
    return "".join(name.split()) == "".join(other.split())


def numbered(journal: Journal, origin: int, index: AccountIndex) -> pl.DataFrame:
    """With `account` as a number in place of its code and name."""
    lines = journal.lines
    totals = lines.group_by("code", "account").agg(net=_NET.sum()).sort("code", "account")
    numbers = []
    for code, name, net in totals.rows():
        own_code, own_name = (code, name) if code else split_code(name)
        numbers.append(index.number(Named(own_code, own_name, net)))
    table = totals.select("code", "account", number=pl.Series(numbers, dtype=pl.UInt32))
    key = (
        "code"
        if table["code"].is_unique().all()
        else "account"
        if table["account"].is_unique().all()
        else None
    )
    if key:  # much faster than joining on both
        account = table["number"].gather(lines[key].cast(pl.Enum(table[key])).to_physical())
    else:
        account = lines.join(table, on=["code", "account"], how="left", maintain_order="left")["number"]
    return lines.drop("code").with_columns(account=account, origin=pl.lit(origin, pl.UInt16))


def with_cash_lines(
    lines: pl.DataFrame, journal: Journal, index: AccountIndex, notices: list[Notice]
) -> pl.DataFrame:
    """Some exports leave out the cash side of 입금 and 출금 slips."""
    if not lines["is_cash_slip"].any():
        return lines
    cash = [number for number, account in enumerate(index.named) if plain_name(account.name) == "현금"]
    slips = lines.filter("is_cash_slip")
    if (
        slips["account"].is_in(cash).any()
        or not slips.group_by("date", "voucher").agg(_NET.sum() != 0)["debit"].any()
    ):
        return lines
    notices.append(notice("info", "ledger.cash_implied", file=journal.origin.file, count=len(slips)))
    number = cash[0] if cash else index.number(Named("", "현금"))
    other_sides = slips.with_columns(debit="credit", credit="debit", account=pl.lit(number, pl.UInt32))
    return pl.concat([lines, other_sides]).sort("row", maintain_order=True)


def with_voucher_ids(lines: pl.DataFrame, journal: Journal) -> pl.DataFrame:
    """Numbers start again each day, so a voucher is its date and its number."""
    if journal.is_by_account:
        return lines.with_columns(voucher_id=pl.lit(None, pl.UInt32))
    keys = lines.select(pl.col("voucher").hash(1) ^ pl.col("date").hash(2)).to_series()
    runs = keys.rle_id()
    is_first = runs.ne_missing(runs.shift())
    if lines["voucher"][-1] == "" or is_first.all():
        # No numbers, or those of rows: a voucher ends with its day, or where its sides are equal.
        is_even = (_NET.cum_sum().over("date") == 0).shift(fill_value=True)
        starts = is_even | pl.col("date").ne_missing(pl.col("date").shift())
        return lines.with_columns(voucher_id=starts.cum_sum().cast(pl.UInt32) - 1)
    if keys.filter(is_first).n_unique() == is_first.sum():  # each voucher's lines stand together
        return lines.with_columns(voucher_id=runs.cast(pl.UInt32))
    return lines.with_columns(voucher_id=keys.rank("dense").cast(pl.UInt32) - 1)


def join_lines(
    journals: Sequence[Journal],
    tables: Sequence[pl.DataFrame],
    origins: Sequence[Origin],
    notices: list[Notice],
) -> pl.DataFrame:
    """A journal wins over a 계정별원장, and a longer export over a shorter one."""
    files: dict[tuple[bool, str, str], list[pl.DataFrame]] = {}
    for journal, table in zip(journals, tables, strict=True):
        sheet = "" if journal.is_by_account else journal.origin.sheet
        files.setdefault((journal.is_by_account, journal.origin.file, sheet), []).append(table)
    sets = sorted(
        ((loose, pl.concat(parts)) for (loose, *_), parts in files.items()), key=lambda s: (s[0], -len(s[1]))
    )
    kept, taken = sets[0][1], len(sets[0][1])
    for is_loose, lines in sets[1:]:
        new = _not_yet_in(kept, lines, is_loose, origins, notices)
        kept = pl.concat([kept, new.with_columns(pl.col("voucher_id") + taken)])
        taken += len(lines)
    return kept


def _not_yet_in(
    kept: pl.DataFrame, lines: pl.DataFrame, is_loose: bool, origins: Sequence[Origin], notices: list[Notice]
) -> pl.DataFrame:
    keys = ["day", "account" if is_loose else "number"]
    marks = {
        "day": pl.when("is_opening").then(pl.date(1, 1, 1)).otherwise("date"),  # openings may have none
        "number": pl.col("voucher").str.strip_chars_start("0"),  # Excel drops leading zeros
    }

    def sums(table: pl.DataFrame) -> pl.DataFrame:
        content = (pl.col("account").cast(pl.Int128) * 1_000_003 + 1) * _NET
        return (
            table.with_columns(**marks)
            .group_by(keys)
            .agg(pl.col("origin", "row", "date").first(), size=pl.col("debit").sum(), content=content.sum())
        )

    shared = sums(kept).join(sums(lines), on=keys).sort(keys)
    differing = shared.filter(
        (pl.col("content") != pl.col("content_right")) | (pl.col("size") != pl.col("size_right"))
    )
    if shared.is_empty():
        return lines

    def place(origin: int, row: int = 0) -> str:
        at = origins[origin]
        return str(Source(file=at.file, sheet=at.sheet, row=row, column=at.debit_column))

    first = shared.row(0, named=True)
    files = {"file": place(first["origin_right"]), "other": place(first["origin"])}
    if len(differing) * 2 > len(shared):  # 일반전표 and 매입매출전표, or two branches, each numbered from 1
        notices.append(notice("warning", "ledger.separate_books", count=len(shared), **files))
        return lines
    notices.append(notice("info", "ledger.overlap", count=len(shared), **files))
    notices.extend(
        notice(
            "warning",
            "ledger.disagreement",
            day=str(entry["date"]),
            kept=entry["size"],
            kept_place=place(entry["origin"], entry["row"]),
            other=entry["size_right"],
            other_place=place(entry["origin_right"], entry["row_right"]),
            count=len(differing),
        )
        for entry in differing.head(3).rows(named=True)
    )
    return lines.with_columns(**marks).join(shared, on=keys, how="anti", maintain_order="left").drop(*marks)
