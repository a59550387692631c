"""Reading the entry lines of a journal, or of one sheet of a 계정별원장."""

import re
from concurrent.futures import ThreadPoolExecutor

import polars as pl

from core.books.grid import RawSheet, tidy
from core.ledger import columns
from core.ledger.arranging import by_role, sides
from core.ledger.captions import Captions
from core.ledger.headings import Layout
from core.ledger.journal import Journal
from core.ledger.journal_checks import check_cells, check_totals, check_width, report
from core.ledger.ledger import Origin
from core.notices import JupanError, notice

# Matched against text without spaces or signs.
_TOTAL = (
    r"(?i)^(?:(?:[0-9]*월|일|누|소|합|총|총합|전표|분기|반기)?계(?:건수)?[0-9]*건?"
    r"|차[기월]이월|(?:sub|grand)?total)$"
)
_BROUGHT_FORWARD = r"^(?:전월이월|전일이월)$"
_OPENING = r"(?i)^(?:전기이월|전년이월|기초이월|기초잔액|기초잔고|개시잔액|개시분개|이월잔액|openingbalance)"
_CAPTION = r"[:：~\[]"  # of a repeated title, whose account, period or page stands above the amounts


def read_journal(sheet: RawSheet, layout: Layout, captions: Captions) -> Journal:
    roles = layout.columns
    origin = Origin(
        file=sheet.file,
        sheet=sheet.name,
        debit_column=roles.get("debit") or roles["amount"],
        credit_column=roles.get("credit") or roles["amount"],
    )
    journal = Journal(origin, captions, is_by_account=layout.kind == "account_ledger")
    body = sheet.frame().slice(layout.last_row)
    if str(origin.credit_column) not in body.columns:
        raise JupanError("ledger.no_lines", place=sheet.place)
    check_width(body, journal, layout)
    table = by_role(body, sheet, layout)
    if ("voucher" not in roles or "balance" in roles) and _is_listed_by_account(table):
        table = _named_from_above(table)
        journal.is_by_account |= "voucher" not in roles
    table, totals = _entry_rows(_parsed(table, journal, layout), journal)
    if table.is_empty() and not journal.is_by_account:
        raise JupanError("ledger.no_lines", place=sheet.place)
    check_cells(table, journal)
    journal.lines = _lines(table, journal, layout)
    check_totals(totals, journal)
    return journal


def _is_listed_by_account(table: pl.DataFrame) -> bool:
    """A 계정별원장 with a column of accounts: each account's lines stand together."""
    runs = table.select(account=pl.coalesce("account", "code").drop_nulls().rle().struct.field("value"))
    if len(runs) * 3 > len(table):
        return False
    accounts = runs.filter(~_says(_TOTAL, "account"))["account"].rle().struct.field("value")
    return len(accounts) > 1 and accounts.is_unique().all()


def _named_from_above(table: pl.DataFrame) -> pl.DataFrame:
    is_blank = pl.col("account").is_null() & pl.col("code").is_null()
    is_name = ~is_blank & ~_says(_TOTAL, "account", "code")
    return table.with_columns(
        pl.when(is_blank).then(pl.when(is_name).then(role).forward_fill()).otherwise(role).alias(role)
        for role in ("account", "code")
    )


def _parsed(table: pl.DataFrame, journal: Journal, layout: Layout) -> pl.DataFrame:
    captions, place = journal.captions, journal.place
    year_start = captions.start or (captions.end and captions.end.replace(month=1, day=1))
    with ThreadPoolExecutor(4) as pool:  # polars lets go of the interpreter, so columns run side by side
        amounts = pool.submit(sides, table, layout, place, captions.unit.scale)
        parsed = {
            "day": pool.submit(columns.dates, table["date"], place, year_start),
            "entered": pool.submit(_entered, table["entered"], place),
            "account": pool.submit(columns.names, table["account"]),
            "code": pool.submit(columns.names, table["code"], _account_code),
            "party": pool.submit(columns.names, table["party"]),
            "party_code": pool.submit(
                columns.names, table["party_code"], lambda code: tidy(code).lstrip("0")
            ),
            "party_number": pool.submit(columns.names, table["party_number"], lambda n: re.sub(r"\D", "", n)),
        }
    return table.with_columns(*amounts.result(), **{name: job.result() for name, job in parsed.items()})


def _account_code(text: str) -> str:
    return re.sub(r"\.0+$|[\[\]]", "", tidy(text))


def _entered(texts: pl.Series, place: str) -> pl.Series:
    try:
        return columns.dates(texts, place)
    except JupanError:  # only one test needs it, and that says when it has none
        return pl.repeat(None, len(texts), dtype=pl.Date, eager=True)


def _says(pattern: str, *roles: str) -> pl.Expr:
    bare = (pl.col(role).str.normalize().str.replace_all(r"[\W_]", "") for role in roles)
    return pl.any_horizontal(text.str.contains(pattern).fill_null(False) for text in bare)


def _entry_rows(table: pl.DataFrame, journal: Journal) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The entry lines, and the printed totals. Titles and repeated headings are neither."""
    is_named = pl.col("account").is_not_null() | pl.col("code").is_not_null()
    is_dated = pl.col("day").is_not_null()
    total_names = table.select(pl.col("account").unique()).filter(_says(_TOTAL, "account"))["account"]
    # Nearly all rows are plain, so the slower tests run on the others alone.
    is_plain = is_named & is_dated & (not journal.is_by_account)
    if not total_names.is_empty():
        is_plain &= ~pl.col("account").is_in(total_names.implode()).fill_null(False)
    table = table.with_row_index("index")
    odd = table.filter(~is_plain)
    if odd.is_empty():
        return table, odd

    def is_labelled(pattern: str) -> pl.Expr:
        is_label = ~is_dated | ~is_named | pl.col("memo").str.contains(r"^\W|차\s*기").fill_null(False)
        return _says(pattern, "date", "voucher", "code", "account", "side") | (
            is_label & _says(pattern, "memo")
        )

    has_amount = (pl.col("debit") != 0).fill_null(False) | (pl.col("credit") != 0).fill_null(False)
    written = pl.concat_str("debit_text", "credit_text", ignore_nulls=True)
    is_damaged = written.str.contains(r"\d|#") & (is_dated | ~written.str.contains(_CAPTION))
    is_damaged &= pl.col("debit").is_null() | pl.col("credit").is_null()
    is_nil = written.str.contains("0")
    is_bare_sum = ~is_named & ~is_dated & (pl.col("debit") == pl.col("credit")).fill_null(False)
    is_total = is_labelled(_TOTAL) | is_labelled(_BROUGHT_FORWARD) | is_bare_sum
    is_entry = has_amount | (is_named & (is_damaged | is_dated | (is_nil & (not journal.is_by_account))))
    skipped = odd.filter(is_total | ~is_entry)
    entries = table.filter(~pl.col("index").is_in(skipped["index"].implode()))
    carried = skipped.filter(is_labelled(_BROUGHT_FORWARD), has_amount, pl.col("row") < entries["row"].min())
    if journal.is_by_account and not carried.is_empty():
        journal.is_damaged = True
        journal.notices.append(notice("warning", "ledger.starts_mid_year", place=journal.place))
    return entries, skipped.filter(is_total & has_amount)


def _lines(table: pl.DataFrame, journal: Journal, layout: Layout) -> pl.DataFrame:
    days = table["day"].unique().drop_nulls().sort()
    opening_days = pl.concat([days.head(1), days.dt.month_start()]).unique()
    may_open = pl.col("day").is_in(opening_days.implode()).fill_null(True)
    marked = (
        table.select("index", "memo", "date", "day").filter(may_open).filter(_says(_OPENING, "memo", "date"))
    )
    is_opening = pl.col("index").is_in(marked["index"].implode())
    day = pl.col("day")
    if table["day"].has_nulls():
        if days.is_empty() and len(table) > len(marked):
            raise JupanError("ledger.no_dates", place=journal.place)
        # The later lines of a voucher often leave its date out.
        is_written = pl.col("date").str.contains(r"\S").fill_null(False)
        is_lost = ~is_opening & day.is_null() & (is_written | day.forward_fill().is_null())
        report(table.filter(is_lost), journal, "bad_date", layout.columns["date"])
        filled = day.forward_fill() if not journal.is_by_account else day
        day = pl.when(is_opening).then(filled).otherwise(day.forward_fill().backward_fill())
    voucher = pl.col("voucher").str.strip_chars()
    return table.select(
        "row",
        "debit",
        "credit",
        "entered",
        date=day,
        voucher=pl.when(voucher != "").then(voucher).forward_fill().fill_null(""),
        code=pl.col("code").fill_null(""),
        account=pl.col("account").fill_null(""),
        party=pl.coalesce("party", "party_code").fill_null(""),
        party_number=pl.col("party_number").fill_null(""),
        memo=pl.col("memo").str.strip_chars().fill_null(""),
        is_cash_slip=pl.col("side").is_in(["입금", "출금"]).fill_null(False),
        is_opening=is_opening,
    ).with_columns(pl.col("debit", "credit").fill_null(0))
