"""Reading the lines of a journal's sheet, or of all the sheets of a 계정별원장 at once."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import polars as pl

from core.base.masking import mask, mask_column
from core.base.notices import JupanError, Level, notice
from core.books.ledger import Origin
from core.importers.journals import columns
from core.importers.journals.arranging import by_role, one_side_each, sides
from core.importers.journals.cancelled import is_left_out, status_marks
from core.importers.journals.captions import Captions, TextRows
from core.importers.journals.dating import dated
from core.importers.journals.headings import Layout
from core.importers.journals.journal import (
    IS_ENTRY,
    IS_FORWARD,
    KIND,
    Journal,
    check_accounts,
    check_amounts,
    check_width,
)
from core.importers.journals.readings import proved
from core.importers.journals.row_kinds import TOTAL, says, with_kinds
from core.importers.journals.sections import with_sections
from core.importers.sheets.grid import RawSheet, tidy

_FOOTER_ROWS, _SAMPLE_ROWS = 8, 50
_JAMO = re.compile("[\u1100-\u11ff]")


@dataclass(frozen=True)
class JournalSheet:
    sheet: RawSheet
    layout: Layout
    body: pl.DataFrame  # the rows under the headings, as text

    @classmethod
    def open(cls, sheet: RawSheet, layout: Layout) -> "JournalSheet":
        body = sheet.frame().slice(layout.last_row)
        if any(_JAMO.search(cell) for row in body.head(_SAMPLE_ROWS).rows() for cell in row[1:] if cell):
            body = body.with_columns(pl.col(pl.String).str.normalize())  # macOS saves Hangul decomposed
        return cls(sheet, layout, body)

    @property
    def footer(self) -> TextRows:
        """The rows of text below the last line."""
        rows: list[list[str]] = []
        for _, *cells in reversed(self.body.tail(_FOOTER_ROWS).rows()):
            texts = [tidy(cell) for cell in cells if cell and cell.strip()]
            if len(texts) > 3 or any(re.fullmatch(r"[-\d,.]+", text) for text in texts):
                break
            rows += [texts] if texts else []
        return rows


def read_journal(sheets: Sequence[JournalSheet], captions: Captions, *, is_corrected: bool) -> Journal:
    """Reads sheets that share one layout. `is_corrected` means that the consultant gave the period."""
    layout, roles = sheets[0].layout, sheets[0].layout.columns
    debit, credit = (roles.get(side) or roles["amount"] for side in ("debit", "credit"))
    origins = [
        Origin(file=s.sheet.file, sheet=mask(s.sheet.name), debit_column=debit, credit_column=credit)
        for s in sheets
    ]
    journal = Journal(origins, captions, layout.kind == "account_ledger", sheets[0].sheet.is_hidden)
    body = pl.concat([s.body for s in sheets], how="diagonal")
    counts = pl.Series([len(s.body) for s in sheets])
    body = body.with_columns(origin=_numbered(counts))
    if str(min(debit, credit)) not in body.columns or body.is_empty():
        raise JupanError("ledger.no_lines", place=journal.place)
    table = by_role(body, layout).with_columns(status=status_marks(body, layout))
    table = _with_accounts(table, body, sheets, journal)
    is_paired = {"debit_account", "credit_account"} <= roles.keys()
    table = _parsed(one_side_each(table, roles) if is_paired else table, journal, layout)
    table = with_kinds(table, names_each_line=not journal.is_by_account)
    if not is_paired:
        check_width(body, table, journal, layout)
    table = _without_cancelled(table, journal)
    check_amounts(table.filter(IS_ENTRY | IS_FORWARD), journal)
    table = proved(table.with_columns(pl.col("debit", "credit").fill_null(0)), journal, layout)
    lines = _booked(table, journal)
    if lines.is_empty():
        raise JupanError("ledger.no_lines", place=journal.place)
    check_accounts(lines, journal)
    journal.lines = _tidied(dated(lines, journal, roles["date"], is_corrected=is_corrected), journal)
    return journal


def _numbered(counts: pl.Series) -> pl.Expr:
    """The number of the sheet that each row came from."""
    if len(counts) == 1:
        return pl.lit(0, pl.UInt16)
    ends = pl.lit(counts.cum_sum())
    return ends.search_sorted(pl.int_range(pl.len()), side="right").cast(pl.UInt16)


def _with_accounts(
    table: pl.DataFrame, body: pl.DataFrame, sheets: Sequence[JournalSheet], journal: Journal
) -> pl.DataFrame:
    if journal.is_by_account:
        return with_sections(table, body, [(s.sheet, s.layout) for s in sheets])
    roles = sheets[0].layout.columns
    table = table.with_columns(section_party=pl.lit(None, pl.String), section_start=pl.lit(None, pl.Date))
    has_balances, has_vouchers = "balance" in roles, "voucher" in roles
    keys = [["code", "account"]] if has_balances or not has_vouchers else []
    keys += [["code", "account", "party"]] if has_balances and "party" in roles else []  # a 거래처원장
    if any(_is_listed_by(table, key, has_balances) for key in keys):
        journal.is_by_account = True
        return _named_from_above(table)
    return table


def _is_listed_by(table: pl.DataFrame, key: list[str], has_balances: bool) -> bool:
    """A 계정별원장 with a column of accounts: each account's lines stand together."""
    account = pl.concat_str(key, ignore_nulls=True).replace("", None).drop_nulls()
    runs = table.select(account=account.rle().struct.field("value"))
    if not has_balances and len(runs) * 3 > len(table):
        return False
    is_label = says(f"{TOTAL}|계$|^(?:계정)?(?:코드)?(?:계정)?과목", "account")
    accounts = runs.filter(~is_label)["account"].rle().struct.field("value")
    return len(accounts) > (not has_balances) and accounts.is_unique().all()


def _named_from_above(table: pl.DataFrame) -> pl.DataFrame:
    is_blank = pl.col("account").is_null() & pl.col("code").is_null()
    is_name = ~is_blank & ~says(f"{TOTAL}|^계정(?:과목|코드)", "account", "code")
    return table.with_columns(
        pl.when(is_blank).then(pl.when(is_name).then(role).forward_fill()).otherwise(role).alias(role)
        for role in ("account", "code")
    )


def _parsed(table: pl.DataFrame, journal: Journal, layout: Layout) -> pl.DataFrame:
    place, scale = journal.place, journal.captions.denomination.scale
    with ThreadPoolExecutor(4) as pool:  # polars lets go of the interpreter, so columns run side by side
        amounts = pool.submit(sides, table, layout, place, scale)
        parsed = {
            "day": pool.submit(columns.dates, table["date"], place, may_lack_year=True),
            "entered": pool.submit(_entered, table["entered"], place),
            "account": pool.submit(columns.private_names, table["account"]),
            "code": pool.submit(columns.names, table["code"], _account_code),
            "party": pool.submit(columns.private_names, table["party"]),
            "section_party": pool.submit(columns.private_names, table["section_party"]),
            "party_code": pool.submit(
                columns.names, table["party_code"], lambda c: mask(tidy(c)).lstrip("0")
            ),
            "party_number": pool.submit(columns.names, table["party_number"], columns.business_number),
            "memo": pool.submit(mask_column, table["memo"]),
            "balance": pool.submit(_balances, table["balance"], place, scale),
        }
    return table.with_columns(*amounts.result(), **{name: job.result() for name, job in parsed.items()})


def _account_code(text: str) -> str:
    return re.sub(r"\.0+$|[\[\]]", "", tidy(text))


def _balances(texts: pl.Series, place: str, scale: int) -> pl.Series:
    """Each row's printed running balance, or null."""
    if texts.count() == 0:
        return texts.cast(pl.Int64)
    is_written = texts.str.contains(r"\S")
    return pl.select(pl.when(is_written).then(columns.amounts(texts, place, scale))).to_series()


def _entered(texts: pl.Series, place: str) -> pl.Series:
    try:
        return columns.dates(texts, place)
    except JupanError:  # only one test needs it, and that says when it has none
        return pl.repeat(None, len(texts), dtype=pl.Date, eager=True)


def _without_cancelled(table: pl.DataFrame, journal: Journal) -> pl.DataFrame:
    if table["status"].count() == 0:
        return table.with_columns(is_cancelled=False)
    table = table.with_columns(is_cancelled=is_left_out(table))
    status = pl.col("status").forward_fill().backward_fill()
    for (mark,), lines in table.filter("is_cancelled").group_by(status, maintain_order=True):
        place = journal.cell(lines["origin"][0], lines["row"][0], journal.origins[0].debit_column)
        level: Level = "info" if mark == "cancelled" else "warning"
        amount = int(lines["debit"].sum())
        journal.notices.append(notice(level, f"ledger.{mark}", place=place, count=len(lines), amount=amount))
    return table.with_columns(kind=pl.when("is_cancelled").then(pl.lit("other", KIND)).otherwise("kind"))


def _booked(table: pl.DataFrame, journal: Journal) -> pl.DataFrame:
    """The entries, and the balances brought forward to them."""
    if table.select(IS_ENTRY.all()).item():
        return table
    is_forward = IS_FORWARD & ((pl.col("debit") != 0) | (pl.col("credit") != 0) | (not journal.is_by_account))
    if journal.is_by_account:  # a later page or month repeats its balance
        is_forward &= IS_ENTRY.cum_sum().over("section") == 0
    else:
        is_forward &= pl.col("account").is_not_null() | pl.col("code").is_not_null()
    # A row that is left out may still give its date to the lines under it.
    dates_others = (
        IS_ENTRY | (pl.col("kind") == "carried") | pl.col("is_cancelled") | pl.col("memo").is_not_null()
    )
    above = pl.when(dates_others & (pl.col("kind") != "total")).then("day").forward_fill().over("section")
    day = pl.when(IS_ENTRY & pl.col("date").is_null()).then(above).otherwise("day")
    return table.with_columns(day=day).filter(IS_ENTRY | is_forward)


def _tidied(lines: pl.DataFrame, journal: Journal) -> pl.DataFrame:
    voucher = pl.col("voucher").str.strip_chars()
    voucher = pl.when(voucher != "").then(voucher)
    return lines.select(
        "origin",
        "row",
        "kind",
        "debit",
        "credit",
        "by_nature",
        "entered",
        date="day",
        voucher=pl.when(IS_ENTRY | (not journal.is_by_account))
        .then(voucher.forward_fill())
        .otherwise(voucher)
        .fill_null(""),
        code=pl.col("code").fill_null(""),
        account=pl.col("account").fill_null(""),
        party=pl.coalesce("party", "section_party", "party_code").fill_null(""),
        party_number=pl.col("party_number").fill_null(""),
        memo=pl.col("memo").str.strip_chars().fill_null(""),
        is_cash_slip=pl.col("side").is_in(["입금", "출금"]).fill_null(False),
    )
