"""Entries and months that stand out from these books' own habits."""

import polars as pl

from core.base.facts import Lines, spoken_money
from core.base.period import month_end
from core.base.text import Text, tr, verbatim
from core.books.groups import EXPENSES, INCOME, Group
from core.rules.ledger.results import Flag, LedgerTest
from core.rules.ledger.scope import Row, Scope, dotted, skipped
from core.rules.ledger.words import mentions, words

_SIGNALS = ("round", "holiday", "back_dated")
_MILLION = 1_000_000
_HABIT = 0.2  # a signal that more than this share of an account's lines give says nothing
_RECURRING_MONTHS = 3
_LATE_DAYS = 45  # beyond the delay within which nine in ten lines are typed in
# Set at the closing or paid at fixed times of year, so that neither their size nor their month says anything.
_SEASONAL = (
    "상여",
    "상각",
    "퇴직",
    "충당",
    "세금과",
    "법인세",
    "평가",
    "환산",
    "처분",
    "손상",
    "전입",
    "환입",
    "보험료",
    "연차",
    "배당",
)

_LEAST_MONTHS = 6
_TIMES_USUAL, _DEVIATIONS = 2.5, 6


def unusual_entries(scope: Scope) -> LedgerTest:
    """One signal is enough for a large entry, or a back-dated one. Any other needs two."""
    size = pl.col("net").abs()
    sizeable = scope.entries.filter(size >= scope.trivial)
    usual_delay = _usual_delay(scope)
    delay = (pl.col("entered") - pl.col("date")).dt.total_days()
    is_adjustment = pl.col("account").is_in(scope.named(*_SEASONAL)) | scope.in_groups(["cost_of_sales"])
    parks_money = pl.col("account").is_in(scope.named("선급금", "미수금", "가지급")) & (pl.col("net") > 0)
    telling = (
        scope.in_groups([*INCOME, *EXPENSES]) | parks_money | pl.col("account").is_in(scope.named("가수"))
    )
    lines = sizeable.filter(telling, ~is_adjustment).with_columns(
        round=_is_round(),
        holiday=_on_day_off(scope),
        back_dated=(delay > usual_delay + _LATE_DAYS).fill_null(False),
    )
    # One line alone is no habit, however few lines its account has.
    habits = [((pl.col(name).sum() - 1) / pl.len()).over("account") > _HABIT for name in ("round", "holiday")]
    lines = lines.with_columns(round=pl.col("round") & ~habits[0], holiday=pl.col("holiday") & ~habits[1])
    lines = _without_standing(scope, sizeable, lines.filter(pl.any_horizontal(_SIGNALS)))
    groups = (
        _without_routine(scope, sizeable, lines)
        .sort(size, descending=True, maintain_order=True)
        .group_by("voucher_id")
        .agg(pl.col(_SIGNALS).any(), pl.col("line").first(), amount=size.first(), delay=delay.first())
        .with_columns(signals=pl.sum_horizontal(_SIGNALS))
        .filter(
            (pl.col("signals") >= 2)
            | pl.col("back_dated")
            | ((pl.col("signals") == 1) & (pl.col("amount") >= scope.large))
        )
    )
    counts = scope.entries.filter(pl.col("voucher_id").is_in(groups["voucher_id"].implode()))["voucher_id"]
    groups = groups.join(counts.value_counts(name="count"), on="voucher_id")
    vouchers = scope.lines_of_vouchers(scope.weightiest(groups)["voucher_id"])

    def describe(row: Row) -> Flag:
        late = [tr("audit.typed_late", days=row["delay"])] if row["back_dated"] else []
        detail = dotted(scope.describe(row["line"]), *late)
        signals = [name for name in _SIGNALS if row[name]]
        return scope.flag(
            scope.voucher(row["line"]), detail, row["amount"], vouchers[row["voucher_id"]], *signals
        )

    notes: list[Text] = [] if scope.entries["entered"].count() else [tr("audit.note_no_entry_dates")]
    notes += [tr("audit.note_books_days_off")] if _books_on_days_off(scope) else []
    return scope.result("unusual_entries", groups, describe, notes=notes)


def _is_round() -> pl.Expr:
    """Whole millions, with at most two digits that are not zero."""
    size = pl.col("net").abs()
    step = pl.lit(10, pl.Int64).pow((size.log10().floor().cast(pl.Int64) - 1).clip(lower_bound=0))
    return (size % _MILLION == 0) & (size % step == 0)


def _books_on_days_off(scope: Scope) -> bool:
    days = scope.daily.filter(_is_chosen_day())
    return int(days.filter(pl.col("date").is_in(scope.days_off))["count"].sum()) > _HABIT * int(
        days["count"].sum()
    )


def _is_chosen_day() -> pl.Expr:
    """A month's first and last day date accruals and monthly invoices, whichever day of the week they are."""
    return (pl.col("date") != pl.col("date").dt.month_end()) & (pl.col("date").dt.day() != 1)


def _on_day_off(scope: Scope) -> pl.Expr:
    return pl.col("date").is_in([] if _books_on_days_off(scope) else scope.days_off) & _is_chosen_day()


def _usual_delay(scope: Scope) -> float:
    """An office that books a quarter at a time types everything in late."""
    delays = scope.entries.select((pl.col("entered") - pl.col("date")).dt.total_days()).to_series()
    return max(0.0, delays.quantile(0.9) or 0.0)


def _without_standing(scope: Scope, sizeable: pl.DataFrame, lines: pl.DataFrame) -> pl.DataFrame:
    """Pay and rent are routine from their first month on, unless one towers over the account's others."""
    size, month, standing = pl.col("net").abs(), pl.col("date").dt.month_start(), words().standing
    names = pl.Series([account.plain_name for account in scope.ledger.accounts], dtype=pl.String)
    lines = lines.with_columns(
        month=month,
        name=names.gather(lines["account"]),
        memo=scope.ledger.lines["memo"].gather(lines["line"]),
    )
    peaks = sizeable.group_by("account", month=month).agg(peak=size.max())
    usual = (
        lines.select("account", "month")
        .unique()
        .join(peaks, on="account")
        .filter(pl.col("month") != pl.col("month_right"))
        .group_by("account", "month")
        .agg(usual=pl.col("peak").median())
    )
    is_routine = (
        scope.in_groups([*INCOME, *EXPENSES])
        & (mentions("name", standing) | mentions("memo", standing))
        & (size < _TIMES_USUAL * pl.col("usual")).fill_null(scope.months < _RECURRING_MONTHS)
    )
    return lines.join(usual, on=["account", "month"], how="left", maintain_order="left").with_columns(
        round=pl.col("round") & ~is_routine, holiday=pl.col("holiday") & ~is_routine
    )


def _without_routine(scope: Scope, sizeable: pl.DataFrame, lines: pl.DataFrame) -> pl.DataFrame:
    """A round price with VAT on it has an invoice. Rent keeps its amount, and payday its date."""
    own = sizeable.filter(pl.col("account").is_in(lines["account"].unique().implode()))
    months = pl.col("date").dt.month().n_unique()
    same_amount = (
        own.filter(pl.col("net").is_in(lines["net"].implode())).group_by("account", "net").agg(amounts=months)
    )
    same_day = scope.daily.group_by("account", day=pl.col("date").dt.day()).agg(days=months)
    days_booked = scope.daily.group_by("account").agg(days_booked=pl.len())
    with_vat = scope.entries.filter(pl.col("account").is_in(scope.named("부가세", "부가가치세")))[
        "voucher_id"
    ]
    has_own_day = (pl.col("days") >= 2 * _RECURRING_MONTHS) & (pl.col("days") * 4 >= pl.col("days_booked"))
    return (
        lines.with_columns(day=pl.col("date").dt.day())
        .join(same_amount, on=["account", "net"], maintain_order="left")
        .join(same_day, on=["account", "day"], maintain_order="left")
        .join(days_booked, on="account", maintain_order="left")
        .with_columns(
            round=pl.col("round")
            & (pl.col("amounts") < min(_RECURRING_MONTHS, max(2, scope.months)))
            & ~pl.col("voucher_id").is_in(with_vat.implode()),
            holiday=pl.col("holiday") & ~has_own_day,
        )
    )


def unusual_months(scope: Scope) -> LedgerTest:
    """Against the account's median month, for accounts that move in most months."""
    ledger, months = scope.ledger, scope.months
    if months < _LEAST_MONTHS:
        return skipped("unusual_months", "few_months")
    groups: list[Group] = [
        "production_costs",
        "sga",
        "non_operating_expenses",
        "non_operating_income",
        "revenue",
    ]
    booked = scope.monthly.filter(scope.in_groups(groups), ~pl.col("account").is_in(scope.named(*_SEASONAL)))
    regular = booked.filter(pl.len().over("account") >= months * 2 / 3)
    calendar = pl.date_range(ledger.start.replace(day=1), ledger.end, "1mo", eager=True).alias("month")
    calendar = calendar.filter(calendar.dt.month_end() <= ledger.end)  # a month half booked is no low month
    total, usual = pl.col("total"), pl.col("usual")
    gap = (total - usual).abs()
    flagged = (
        regular.select(pl.col("account").unique())
        .join(calendar.to_frame(), how="cross")
        .join(regular, on=["account", "month"], how="left")
        .with_columns(pl.col("net", "count").fill_null(0))
        .with_columns(total=pl.when(scope.in_groups(INCOME)).then(-pl.col("net")).otherwise("net"))
        .with_columns(usual=total.median().over("account").cast(pl.Int64))
        .filter(gap >= _DEVIATIONS * gap.median().over("account"), gap >= scope.trivial * 2, usual > 0)
        .filter((total >= usual * _TIMES_USUAL) | (total <= usual / _TIMES_USUAL**2))
        .with_columns(amount=gap)
        # An account with many odd months is merely uneven, so only what towers over those counts.
        .filter(gap > 2 * gap.sort(descending=True).slice(2, 1).sum().over("account"))
        .sort("account", "month")
        .with_row_index("line")
    )

    def describe(row: Row) -> Flag:
        first = row["month"]
        label = dotted(scope.title(row["account"]), verbatim(f"{first:%Y-%m}"))
        detail = tr("audit.against_usual", total=spoken_money(row["total"]), usual=spoken_money(row["usual"]))
        lines = Lines(
            accounts=(row["account"],), first=first, last=month_end(first.year, first.month), roles=("entry",)
        )
        signal = "high_month" if row["total"] > row["usual"] else "low_month"
        return scope.flag(label, detail, row["amount"], lines, signal, count=row["count"])

    return scope.result("unusual_months", flagged, describe)
