"""What two exports have in common. Only days, accounts and amounts count: numbers and layouts differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

import polars as pl

from core.base.facts import Source
from core.base.notices import Notice, notice
from core.books.groups import ASSETS, EQUITY, EXPENSES, INCOME, LIABILITIES, LedgerAccount, is_payroll
from core.books.identity import company_key
from core.books.ledger import Origin
from core.importers.journals.journal import NET
from core.importers.journals.years import booked_end

# apart: other entries of the same client. same: what they both cover agrees, or one is an extract.
# differs: two versions of the same books. rival: each is a whole set of books, and they are not the same.
Verdict = Literal["apart", "same", "differs", "rival"]

_DAY = pl.col("date")
_ELEMENTS = (ASSETS, LIABILITIES, EQUITY, INCOME, EXPENSES)
_EXTRACT = 0.2  # an export that lacks whole accounts and this share of the lines was filtered, not edited
_TELLING_DAYS = timedelta(days=20)
_TELLING_PARTIES = 8
_CHANCE_PARTIES = 2
_LISTED = 20
_LINES_SHOWN = 3


@dataclass(frozen=True)
class Comparison:
    verdict: Verdict
    covered: pl.Series  # for each new line: whether the kept lines cover its day
    repeated: pl.Series  # and whether they hold it
    only_kept: pl.DataFrame
    only_new: pl.DataFrame


def compare(kept: pl.DataFrame, new: pl.DataFrame, accounts: Sequence[LedgerAccount]) -> Comparison:
    """Compares two sets of lines that have a `role` column. Closing entries are ignored."""
    new = new.with_row_index("index")
    firsts, lasts = zip(_span(kept), _span(new), strict=True)
    first, last = max(firsts), min(lasts)
    months = [lines["date"].unique().dt.month_start() for lines in (kept, new)]
    is_shared = _DAY.is_between(first, last) & _DAY.dt.month_start().is_in(
        months[0].filter(months[0].is_in(months[1].implode())).implode()
    )
    is_booked = pl.col("role") != "closing"
    ours, theirs = (lines.filter(is_shared, is_booked, NET != 0) for lines in (kept, new))
    only_kept, only_new = _unmatched(ours, theirs, accounts)
    found = max(1 - len(only_kept) / max(len(ours), 1), 1 - len(only_new) / max(len(theirs), 1))
    if ours.is_empty() or theirs.is_empty() or found < 0.5:
        is_telling = last - first >= _TELLING_DAYS or len(theirs) * 2 > len(new)
        are_rivals = is_telling and _are_both_whole(ours, theirs, accounts)
        verdict: Verdict = "rival" if are_rivals or are_strangers(kept, new, accounts) else "apart"
        covered = new.select(is_shared).to_series()
        return Comparison(verdict, covered, _in_equal_vouchers(ours, new), only_kept, only_new)

    is_cut = [_is_cut_short(kept, new), _is_cut_short(new, kept)]  # where the other's export stops or starts
    fringes = [
        lines.filter(is_booked, NET != 0, ~is_shared, _is_within_reach(lines, other))
        for lines, other in ((kept, new), (new, kept))
    ]
    lacking = [only_kept.filter(~is_cut[1]), only_new.filter(~is_cut[0])]
    extra = [pl.concat([lines, fringe]) for lines, fringe in zip(lacking, fringes, strict=True)]
    is_extract = (extra[1].is_empty() and _was_filtered(extra[0], ours, theirs)) or (
        extra[0].is_empty() and _was_filtered(extra[1], theirs, ours)
    )
    agree = is_extract or (extra[0].is_empty() and extra[1].is_empty())
    is_own = pl.col("index").is_in(only_new["index"].implode())
    closed_days = kept.filter(~is_booked)["date"].unique().implode()
    is_covered = (is_shared & ~(is_own & is_cut[0])) | pl.col("index").is_in(fringes[1]["index"].implode())
    is_repeated = pl.when(is_booked).then(is_shared & ~is_own).otherwise(_DAY.is_in(closed_days))
    covered, repeated = new.select(covered=is_covered, repeated=is_repeated)
    return Comparison("same" if agree else "differs", covered, repeated, *extra)


def _span(lines: pl.DataFrame) -> tuple[date, date]:
    first, last = lines.select(first=_DAY.min(), last=_DAY.max()).row(0)
    return first, last


def _is_cut_short(lines: pl.DataFrame, other: pl.DataFrame) -> pl.Expr:
    """The days on which `lines` may stop or start in mid-day, because `other` runs on past them."""
    (first, last), (other_first, other_last) = _span(lines), _span(other)
    return (_DAY.eq(last) & (other_last > last)) | (_DAY.eq(first) & (other_first < first))


def _is_within_reach(lines: pl.DataFrame, other: pl.DataFrame) -> pl.Expr:
    """Selects days outside the other export's entries, but in a month that it covers."""
    (first, last), (other_first, other_last) = _span(lines), _span(other)
    ends_alike = last <= booked_end(other)
    starts_alike = first >= other_first.replace(day=1) and other_first.day <= 7
    return ((other_last < _DAY) & ends_alike) | ((other_first > _DAY) & starts_alike)


def _unmatched(
    ours: pl.DataFrame, theirs: pl.DataFrame, accounts: Sequence[LedgerAccount]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The lines of each that the other lacks. Of two equal lines in one, the other must hold both."""
    # One may split what the other shows as one line, so each account's sum for the day is tried first.
    sums = [lines.group_by("date", "account").agg(net=NET.sum()) for lines in (ours, theirs)]
    equal = sums[0].join(sums[1], on=["date", "account", "net"])
    shared = set(sums[0]["account"].unique()) & set(sums[1]["account"].unique())
    # An account that only one of them has may be the other's under another name or code.
    kinds = pl.Series(
        [a.number if a.number in shared else -1 - _element(a) for a in accounts], dtype=pl.Int64
    )
    rests = [
        lines.join(equal, on=["date", "account"], how="anti", maintain_order="left")
        .with_columns(like=pl.lit(kinds).gather(pl.col("account")), net=NET)
        .with_columns(nth=pl.int_range(pl.len()).over("date", "like", "net"))
        for lines in (ours, theirs)
    ]
    keys = ["date", "like", "net", "nth"]
    left, right = (
        own.join(other.select(keys), on=keys, how="anti", maintain_order="left").drop(keys[1:])
        for own, other in (rests, rests[::-1])
    )
    return left, right


def _element(account: LedgerAccount) -> int:
    return next((index for index, groups in enumerate(_ELEMENTS) if account.group in groups), len(_ELEMENTS))


def _was_filtered(extra: pl.DataFrame, larger: pl.DataFrame, smaller: pl.DataFrame) -> bool:
    has_other_accounts = not extra["account"].is_in(smaller["account"].unique().implode()).all()
    return len(extra) >= max(10, len(larger) * _EXTRACT) and has_other_accounts


def _in_equal_vouchers(ours: pl.DataFrame, new: pl.DataFrame) -> pl.Series:
    """Which new lines repeat a kept voucher exactly, counterparties and memos included."""

    def marked(lines: pl.DataFrame) -> pl.DataFrame:
        voucher = pl.coalesce("voucher_id", pl.int_range(pl.len()) + 2**32)
        lines = lines.select(
            id=voucher, mark=pl.struct("date", "account", "debit", "credit", "party", "memo").hash()
        )
        lines = lines.with_columns(pl.col("mark").sum().over("id"))
        return lines.select("mark", nth=pl.col("id").rank("dense").over("mark"))

    if ours.is_empty():
        return pl.repeat(False, len(new), eager=True)
    held = marked(ours).unique().with_columns(is_held=True)
    matched = marked(new).join(held, on=["mark", "nth"], how="left", maintain_order="left")
    return matched["is_held"].fill_null(False)


@dataclass(frozen=True)
class _Contents:
    sales: bool
    payroll: bool
    is_whole: bool  # money comes in and goes out, and costs are booked
    is_of_invoices: bool  # 매입매출전표, nearly all of which carry VAT


def _contents(lines: pl.DataFrame, accounts: Sequence[LedgerAccount]) -> _Contents:
    totals = lines.group_by("account").agg(pl.col("debit", "credit").sum(), pl.len()).rows()
    used = [(accounts[number], debit, credit, count) for number, debit, credit, count in totals]
    cash = [(debit, credit) for account, debit, credit, _ in used if account.key == "cash"]
    has_costs = any(account.group in EXPENSES for account, *_ in used)
    with_vat = sum(count for account, _, _, count in used if account.plain_name.startswith("부가"))
    payroll = any(is_payroll(account) for account, *_ in used)
    return _Contents(
        sales=any(account.group == "revenue" for account, *_ in used),
        payroll=payroll,
        is_whole=has_costs and any(credit for _, credit in cash),
        is_of_invoices=not payroll and with_vat * 4 >= len(lines),
    )


def _are_both_whole(ours: pl.DataFrame, theirs: pl.DataFrame, accounts: Sequence[LedgerAccount]) -> bool:
    one, other = _contents(ours, accounts), _contents(theirs, accounts)
    overlap = (one.sales and other.sales) or (one.payroll and other.payroll)
    return one.is_whole and other.is_whole and overlap and one.is_of_invoices == other.is_of_invoices


def are_strangers(kept: pl.DataFrame, new: pl.DataFrame, accounts: Sequence[LedgerAccount]) -> bool:
    """Whether two sets of books share almost no counterparty, and so may be two companies'."""
    names = [lines["party"].unique() for lines in (kept, new)]
    if names[0].is_in(names[1].implode()).sum() > _CHANCE_PARTIES + 1:
        return False
    parties = [{company_key(name) for name in column if not name.isdecimal()} - {""} for column in names]
    fewest, shared = min(map(len, parties)), len(parties[0] & parties[1])
    are_apart = fewest >= _TELLING_PARTIES and shared <= min(_CHANCE_PARTIES, fewest // _TELLING_PARTIES)
    return are_apart and _are_both_whole(kept, new, accounts)


def difference_notices(
    found: Comparison, accounts: Sequence[LedgerAccount], origins: Sequence[Origin]
) -> list[Notice]:
    """Names the largest differing vouchers, by date. A changed one is named once for each file."""
    # Lines without vouchers are told by the day.
    voucher = pl.coalesce("voucher_id", -pl.col("date").cast(pl.Int64))
    sides = [lines.select(found.only_kept.columns) for lines in (found.only_kept, found.only_new)]
    vouchers = (
        pl.concat([lines.with_columns(side=side, id=voucher) for side, lines in enumerate(sides)])
        .with_columns(net=NET)
        .sort(NET.abs(), descending=True, maintain_order=True)
        .group_by("side", "id", maintain_order=True)
        .agg(pl.col("date", "voucher", "memo", "origin", "row").first(), "account", "net")
    )
    notices = []
    for entry in vouchers.head(_LISTED).sort("date", "voucher", "side").rows(named=True):
        origin, nets = origins[entry["origin"]], entry["net"][:_LINES_SHOWN]
        column = origin.debit_column if nets[0] > 0 else origin.credit_column
        lines = (
            f"{accounts[n].name or accounts[n].code} {abs(net):,}"
            for n, net in zip(entry["account"], nets, strict=False)
        )
        named = " ".join(filter(None, (str(entry["date"]), entry["voucher"] and f"#{entry['voucher']}")))
        shown = " / ".join([*lines, *filter(None, [entry["memo"][:40]])])
        place = str(Source(file=origin.file, sheet=origin.sheet, row=entry["row"], column=column))
        notices.append(notice("warning", "ledger.disagreement", voucher=named, lines=shown, place=place))
    if len(vouchers) > _LISTED:
        notices.append(notice("warning", "ledger.more_disagreements", count=len(vouchers) - _LISTED))
    return notices
