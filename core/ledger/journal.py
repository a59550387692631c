"""Reading the entry lines of a journal or of the sheets of a 계정별원장."""

import re
from dataclasses import dataclass, field

import polars as pl

from core.books.grid import RawSheet, tidy
from core.facts import Source
from core.ledger import columns
from core.ledger.captions import Captions
from core.ledger.headings import Layout
from core.ledger.ledger import Origin
from core.notices import JupanError, Notice, notice

# Matched against text without spaces or signs.
_TOTAL = (
    r"(?i)^(?:(?:[0-9]*월|일|누|소|합|총|총합|전표|분기|반기)?계(?:건수)?[0-9]*건?"
    r"|차[기월]이월|(?:sub|grand)?total)$"
)
_BROUGHT_FORWARD = r"^(?:전월이월|전일이월)$"
OPENING = r"(?i)^(?:전기이월|전년이월|기초이월|기초잔액|기초잔고|개시잔액|개시분개|이월잔액|openingbalance)"
_DEBIT_SIDE = r"(?i)^(?:차변?|결차|출금|d|dr|debit|[135])$"
_CREDIT_SIDE = r"(?i)^(?:대변?|결대|입금|c|cr|credit|[246])$"
_CODED = re.compile(
    r"[\[(]?(?P<code>\d{3,8})[\])._]? ?(?P<name>[^\d\W].*)|(?P<first>.+?) ?[\[(](?P<last>\d{3,8})[\])]"
)
_ACCOUNT_CAPTION = r"계\s*정\s*(?:과\s*목|명)\s*[:：]\s*(.+)"


@dataclass
class Journal:
    """Lines as one sheet gives them. `date` is null only for an opening balance."""

    origin: Origin
    captions: Captions
    lines: pl.DataFrame
    has_vouchers: bool
    is_by_account: bool
    is_damaged: bool = False
    notices: list[Notice] = field(default_factory=list)


def split_code(label: str) -> tuple[str, str]:
    """`[108] 외상매출금` and `외상매출금(108)` give the code and the name."""
    found = _CODED.fullmatch(label)
    return (found["code"] or found["last"], found["name"] or found["first"]) if found else ("", label)


def bare(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"[\W_]", "")


def read_journal(sheet: RawSheet, layout: Layout, captions: Captions) -> Journal:
    roles = layout.columns
    origin = Origin(
        file=sheet.file,
        sheet=sheet.name,
        debit_column=roles.get("debit") or roles["amount"],
        credit_column=roles.get("credit") or roles["amount"],
    )
    journal = Journal(origin, captions, pl.DataFrame(), "voucher" in roles, layout.kind == "account_ledger")
    body = sheet.frame().slice(layout.last_row)
    table = _by_role(body, layout)
    if journal.is_by_account:
        table = table.with_columns(account=_section_accounts(body, sheet, layout))
    if "debit_account" in roles and "credit_account" in roles:
        table = _one_side_each(table, roles)
    table = _with_amounts(table, journal, layout)
    table, totals = _entry_rows(table, journal, layout)
    if table.is_empty() and not journal.is_by_account:
        raise JupanError("ledger.no_lines", place=sheet.place)
    _check_width(body, journal, layout)
    _check_cells(table, journal)
    journal.lines = _lines(table, journal, layout)
    _check_totals(totals, journal)
    return journal


def _by_role(body: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    def text(role: str) -> pl.Expr:
        position = str(layout.columns.get(role))
        return (pl.col(position) if position in body.columns else pl.lit(None, pl.String)).alias(role)

    plain = (
        "date",
        "voucher",
        "code",
        "account",
        "party",
        "party_code",
        "party_number",
        "memo",
        "entered",
        "side",
    )
    table = body.select("row", *map(text, dict.fromkeys((*plain, "debit", "credit", *layout.columns))))
    if layout.columns["date"] == layout.columns.get("day") and "month" in layout.columns:
        parts = [pl.col(role).forward_fill() for role in ("year", "month") if role in layout.columns]
        table = table.with_columns(date=pl.concat_str(*parts, "day", separator="-"))
    return table


def _section_accounts(body: pl.DataFrame, sheet: RawSheet, layout: Layout) -> pl.Series:
    """A 계정별원장 names each account above its lines, or in the name of its sheet."""
    above = [text for row in layout.captions for text in row]
    named = [found[1] for row in layout.captions if (found := re.search(_ACCOUNT_CAPTION, " ".join(row)))]
    named += [text for text in [*above, re.sub(r"^\d{1,3}_", "", sheet.name)] if _is_coded(text)]
    named += [re.sub(r"^\d{1,3}_", "", sheet.name)] if re.search("[가-힣]", sheet.name) else []
    if not named or re.search("원장|시트", named[0]):
        raise JupanError("ledger.no_account_column", place=sheet.place)
    cells = pl.exclude("row")
    whole_row = pl.concat_str(cells, separator=" ", ignore_nulls=True)
    alone = pl.when(pl.sum_horizontal(cells.is_not_null()) == 1).then(whole_row)
    later = pl.coalesce(whole_row.str.extract(_ACCOUNT_CAPTION), alone.str.extract(r"^\s*(\[\d{3,8}\].+)"))
    return body.select(later.forward_fill().fill_null(named[0])).to_series()


def _is_coded(text: str) -> bool:
    return bool(split_code(text)[0]) and not re.match(r"\d{4} ?년", text)


def _one_side_each(table: pl.DataFrame, roles: dict[str, int]) -> pl.DataFrame:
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
    return pl.concat(sides).sort("row", maintain_order=True)


def _with_amounts(table: pl.DataFrame, journal: Journal, layout: Layout) -> pl.DataFrame:
    place, scale = _place(journal), journal.captions.unit.scale
    if "amount" not in table.columns or {"debit", "credit"} <= layout.columns.keys():
        return table.with_columns(
            debit_text="debit",
            credit_text="credit",
            debit=columns.amounts(table["debit"], place, scale),
            credit=columns.amounts(table["credit"], place, scale),
        )
    amount, side = columns.amounts(table["amount"], place, scale), pl.col("side").str.strip_chars()
    if table.select(side.str.contains(_DEBIT_SIDE).any()).item():
        is_debit, is_credit = side.str.contains(_DEBIT_SIDE), side.str.contains(_CREDIT_SIDE)
        unknown = pl.when(is_debit | is_credit | (amount == 0)).then(0)
        debit, credit = (
            pl.when(is_debit).then(amount).otherwise(unknown),
            pl.when(is_credit).then(amount).otherwise(0),
        )
    elif (amount < 0).any() and abs(int(amount.sum())) * 10 < int(
        amount.abs().sum()
    ):  # credits carry a minus
        debit, credit = pl.lit(amount).clip(lower_bound=0), (-pl.lit(amount)).clip(lower_bound=0)
    else:
        raise JupanError("ledger.no_sides", place=place)
    texts = {"debit_text": pl.col("amount"), "credit_text": pl.col("amount")}
    return table.with_columns(debit=debit.cast(pl.Int64), credit=credit.fill_null(0), **texts)


def _entry_rows(table: pl.DataFrame, journal: Journal, layout: Layout) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The entry lines, and the printed totals. Titles and repeated headings are neither."""
    start, end = journal.captions.start, journal.captions.end
    year_start = start or (end and end.replace(month=1, day=1))
    table = table.with_columns(
        day=columns.dates(table["date"], _place(journal), year_start),
        account=columns.names(table["account"]),
        code=columns.names(table["code"], lambda code: re.sub(r"\.0+$|[\[\]]", "", tidy(code))),
    )
    is_named = pl.col("account").is_not_null() | pl.col("code").is_not_null()
    accounts = table["account"].unique().to_frame()
    total_names = accounts.filter(bare(pl.col("account")).str.contains(_TOTAL))["account"].to_list()
    # Nearly all rows are plain, so the slower tests run on the others alone.
    is_plain = is_named & pl.col("day").is_not_null() & ~pl.col("account").is_in(total_names).fill_null(False)
    is_plain &= not journal.is_by_account
    odd = table.with_row_index("index").filter(~is_plain)
    if odd.is_empty():
        return table, odd

    def says(pattern: str) -> pl.Expr:
        texts = ("date", "voucher", "code", "account", "memo", "side")
        return pl.any_horizontal(bare(pl.col(role)).str.contains(pattern).fill_null(False) for role in texts)

    has_amount = (pl.col("debit") != 0).fill_null(False) | (pl.col("credit") != 0).fill_null(False)
    is_damaged = pl.concat_str("debit_text", "credit_text", ignore_nulls=True).str.contains(r"\d|#")
    is_heading = bare(pl.col("date")).str.to_lowercase() == layout.names.get(layout.columns["date"], "")
    is_bare_sum = ~is_named & pl.col("day").is_null() & (pl.col("debit") == pl.col("credit")).fill_null(False)
    is_total = says(_TOTAL) | says(_BROUGHT_FORWARD) | is_bare_sum
    is_entry = has_amount | (is_damaged & is_named) | (is_named & pl.col("day").is_not_null())
    skipped = odd.filter(is_total | is_heading.fill_null(False) | ~is_entry)
    first_line = table.with_row_index("index").filter(~pl.col("index").is_in(skipped["index"].implode()))
    # What the earlier months left counts only where the sheet starts with it.
    carried = skipped.filter(says(_BROUGHT_FORWARD) & has_amount & (pl.col("row") < first_line["row"].min()))
    if journal.is_by_account and not carried.is_empty():
        journal.is_damaged = True
        journal.notices.append(notice("warning", "ledger.starts_mid_year", place=_place(journal)))
    return first_line.drop("index"), skipped.filter(is_total & has_amount)


def _lines(table: pl.DataFrame, journal: Journal, layout: Layout) -> pl.DataFrame:
    memo = pl.col("memo").fill_null("").str.strip_chars()
    may_open = pl.col("day").is_null() | (pl.col("day") <= pl.col("day").min().dt.offset_by("1d"))
    may_open |= pl.col("day").is_in(
        table.select(pl.col("day").unique().dt.month_start().implode()).to_series()
    )
    marked = (
        table.select("row", "memo", "date", "day")
        .filter(may_open)
        .filter(bare(pl.col("memo")).str.contains(OPENING) | bare(pl.col("date")).str.contains(OPENING))
    )
    is_opening = pl.col("row").is_in(marked["row"].implode())
    is_undated = pl.col("day").is_null() & ~is_opening
    is_misdated = is_undated & pl.col("date").str.contains(r"\S").fill_null(False)
    day = pl.when(is_undated).then(pl.col("day").forward_fill()).otherwise("day")
    if table["day"].has_nulls():
        is_lost = is_misdated | (day.is_null() & ~is_opening)
        _report(table.filter(is_lost), journal, "bad_date", layout.columns["date"])
    if not table.is_empty() and table["day"].null_count() == len(table) > len(marked):
        raise JupanError("ledger.no_dates", place=_place(journal))
    party = pl.coalesce(columns.names(table["party"]), columns.names(table["party_code"], _party_code))
    return table.select(
        "row",
        date=pl.when(is_opening).then(day).otherwise(day.backward_fill()),
        voucher=pl.col("voucher").str.strip_chars().replace("", None).forward_fill().fill_null(""),
        code=pl.col("code").fill_null(""),
        account=pl.col("account").fill_null(""),
        debit=pl.col("debit").fill_null(0),
        credit=pl.col("credit").fill_null(0),
        party=party.fill_null(""),
        party_number=columns.names(table["party_number"], lambda text: re.sub(r"\D", "", text)).fill_null(""),
        memo=memo,
        entered=_entered(table["entered"], journal),
        is_cash_slip=pl.col("side").is_in(["입금", "출금"]).fill_null(False),
        is_opening=is_opening,
    )


def _entered(texts: pl.Series, journal: Journal) -> pl.Series:
    try:
        return columns.dates(texts, _place(journal))
    except JupanError:  # only one test needs it, and that says when it has none
        return pl.repeat(None, len(texts), dtype=pl.Date, eager=True)


def _party_code(text: str) -> str:
    return tidy(text).lstrip("0")


def _check_width(body: pl.DataFrame, journal: Journal, layout: Layout) -> None:
    """An unquoted comma moves a row's cells to the right. That matters unless the amounts are past."""
    last = max(layout.names)
    if journal.origin.sheet or str(last + 1) not in body.columns:
        return
    spilled = body.filter(pl.col(str(last + 1)).str.contains(r"\S"))
    if not spilled.is_empty() and last != layout.columns.get("memo"):
        raise JupanError("ledger.too_many_cells", place=_place(journal), row=spilled["row"][0])


def _check_cells(table: pl.DataFrame, journal: Journal) -> None:
    origin = journal.origin
    for side, position in (("debit", origin.debit_column), ("credit", origin.credit_column)):
        damaged = table.filter(pl.col(side).is_null()).with_columns(date=f"{side}_text")
        is_shortened = pl.col("date").str.contains(r"(?i)\de\+").fill_null(False)
        _report(damaged.filter(is_shortened), journal, "shortened_amount", position)
        _report(damaged.filter(~is_shortened), journal, "not_an_amount", position)
    unnamed = table.filter(pl.col("account").is_null() & pl.col("code").is_null())
    shown = pl.coalesce("debit_text", "credit_text")
    _report(unnamed.with_columns(date=shown), journal, "no_account", origin.debit_column)


def _report(rows: pl.DataFrame, journal: Journal, problem: str, position: int) -> None:
    """`rows` has the text at fault in its `date` column."""
    if rows.is_empty():
        return
    journal.is_damaged |= problem in ("shortened_amount", "not_an_amount")
    cell = Source(file=journal.origin.file, sheet=journal.origin.sheet, row=rows["row"][0], column=position)
    value = tidy(rows["date"][0] or "")[:40]
    journal.notices.append(
        notice("warning", f"ledger.{problem}", place=str(cell), value=value, count=len(rows))
    )


def _check_totals(totals: pl.DataFrame, journal: Journal) -> None:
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
                place=_place(journal),
                printed=printed["debit"],
                read=int(read),
            )
        )


def _place(journal: Journal) -> str:
    return Source(file=journal.origin.file, sheet=journal.origin.sheet).place
