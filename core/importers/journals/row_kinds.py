"""Telling a table's entries from its balances brought forward, its totals and its titles."""

import polars as pl

from core.importers.journals.journal import IS_ENTRY, IS_FORWARD, KIND

# Matched against text without spaces or signs.
TOTAL = (
    r"(?i)^(?:[0-9년]*(?:월|일|[0-9]분기|분기|반기)?(?:누|소|합|총|총합|전표|계정|거래처)?계(?:건수)?[0-9]*건?"
    r"|(?:sub|grand|monthly)?totals?[0-9]*)$"
)
_NAMED_TOTAL = r"\s(?:계|소계|합계|누계)\W*$"  # 보통예금 계
_CARRIED_OUT = (
    r"(?i)^(?:(?:차[기월면일]|익월|다음[면장]|뒷면)(?:으로|로)?이월(?:액|잔액)?|carriedforward|balancecf)$"
)
_CARRIED = (
    r"(?i)^(?:(?:전[월일면]|앞면|전기월|전월기)(?:에서)?(?:이월(?:액|금|잔액|금액|분)?|말?잔[액고]|누계)"
    r"|이월(?:액|금|잔액|금액|잔고)?|(?:balance)?broughtforward|balancebf)$"
)
_OPENING_WORDS = (
    r"(?i)^(?:전기이월|전년도?이월|기초이월|기초잔[액고]|개시잔액|개시분개|(?:opening|beginning)balance)"
)
_OPENING = _OPENING_WORDS + "(?:액|금|잔액|금액|분|전표|분개|입력)?$"
_OF_AN_ENTRY = "이익|결손|회수|입금|지급|상환|대체|정리|납부|결제|수금|수정"  # 전기이월 외상대 회수
_MAY_BE_LABEL = r"(?i)이\s*월|계\W*\d*\W*$|잔\s*[액고]|개\s*시|total|balance|forward"
_CAPTION = r"[:：~\[]"  # of a repeated title, whose account, period or page stands above the amounts
_LABELLED = ("date", "voucher", "code", "account", "side")


def says(pattern: str, *roles: str) -> pl.Expr:
    bare = (pl.col(role).str.normalize().str.replace_all(r"[\W_]", "") for role in roles)
    return pl.any_horizontal(text.str.contains(pattern).fill_null(False) for text in bare)


def with_kinds(table: pl.DataFrame, *, names_each_line: bool) -> pl.DataFrame:
    """Adds `kind`, and `is_bare` for an undated amount that may be no line, but a note or a total."""
    is_named = pl.col("account").is_not_null() | pl.col("code").is_not_null()
    is_dated = pl.col("day").is_not_null()
    names = table.select(pl.col("account").unique())
    labels = names.filter(
        says(f"{TOTAL}|{_CARRIED}", "account") | pl.col("account").str.contains(_NAMED_TOTAL)
    )
    # Nearly all rows are plain, so the slower tests run on the others alone.
    is_plain = is_named & is_dated & ~pl.col("memo").str.contains(_MAY_BE_LABEL).fill_null(False)
    if not labels.is_empty():
        is_plain &= ~pl.col("account").is_in(labels["account"].implode()).fill_null(False)
    if not names_each_line:
        is_plain &= pl.col("debit_text").is_not_null() | pl.col("credit_text").is_not_null()
    odd = table.with_row_index().filter(~is_plain)
    is_named &= names_each_line
    is_bare = (
        ~is_named
        & ~pl.col("date").str.contains(r"\d").fill_null(False)
        & (pl.col("balance").is_null() | pl.col("memo").is_null())
    )
    found = odd.select("index", kind=_kind(is_named, is_dated, names_each_line), is_bare=is_bare)
    table = table.with_columns(
        kind=pl.repeat("entry", len(table), dtype=KIND, eager=True).scatter(found["index"], found["kind"]),
        is_bare=pl.repeat(False, len(table), eager=True).scatter(found["index"], found["is_bare"]),
    )
    if not names_each_line or not found.select(IS_FORWARD.any()).item() or not table["memo"].has_nulls():
        return table
    # A voucher may carry its memo on its first line alone.
    number = pl.col("voucher").forward_fill()
    worded = pl.when(pl.col("memo").is_not_null() | ~IS_ENTRY).then("kind").forward_fill()
    above = worded.over(pl.col("day").forward_fill(), number)
    follows = IS_ENTRY & number.is_not_null() & above.is_in(["opening", "carried"])
    return table.with_columns(kind=pl.when(follows).then(above).otherwise("kind"))


def _kind(is_named: pl.Expr, is_dated: pl.Expr, names_each_line: bool) -> pl.Expr:
    def is_labelled(pattern: str) -> pl.Expr:
        return says(pattern, *_LABELLED, "memo", "party")

    # A dated line of an account may well have 합계 for its memo, or a counterparty called 토탈.
    is_label = ~is_dated | pl.col("memo").str.contains(r"^\W").fill_null(False)
    is_label |= ~is_named & (names_each_line | (pl.col("party").is_null() & pl.col("balance").is_null()))
    is_total = says(TOTAL, *_LABELLED) | (is_label & says(TOTAL, "memo", "party"))
    ends_in_total = (pl.col(role).str.contains(_NAMED_TOTAL) for role in ("date", "code", "account"))
    is_total |= pl.any_horizontal(ends_in_total).fill_null(False)
    says_total = pl.any_horizontal(pl.col("memo", "party").str.contains(_NAMED_TOTAL)).fill_null(False)
    is_total |= ~is_dated & ~is_named & says_total
    has_amount = (pl.col("debit") != 0).fill_null(False) | (pl.col("credit") != 0).fill_null(False)
    is_bare_sum = ~is_named & ~is_dated & has_amount & (pl.col("debit") == pl.col("credit")).fill_null(False)
    day = pl.col("day")
    may_open = ~is_dated | (day.dt.day() == 1) | (day == day.dt.month_end())
    is_opening = is_labelled(_OPENING) | (
        may_open & says(_OPENING_WORDS, "memo") & ~says(_OF_AN_ENTRY, "memo")
    )
    written = pl.concat_str("debit_text", "credit_text", ignore_nulls=True)
    is_damaged = written.str.contains(r"\d|#") & (is_dated | ~written.str.contains(_CAPTION))
    is_damaged &= pl.col("debit").is_null() | pl.col("credit").is_null()
    is_line = (is_named | is_dated) & (is_damaged | (is_named & (is_dated | written.str.contains("0"))))
    has_more = pl.any_horizontal(written != "", pl.col("balance").is_not_null())
    is_line |= is_dated & has_more & ~written.str.contains(_CAPTION)
    in_order = (
        (is_labelled(_CARRIED_OUT), "carried_out"),
        (is_labelled(_CARRIED), "carried"),
        (is_total, "total"),
        (is_opening, "opening"),
        (is_bare_sum, "total"),
        (has_amount | is_line, "entry"),
    )
    first_that_fits = pl.coalesce(pl.when(fits).then(pl.lit(kind)) for fits, kind in in_order)
    return first_that_fits.fill_null("other").cast(KIND)
