"""Building one fiscal year's ledger: joining its exports, adding openings, and tying it out."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import polars as pl

from core.base.notices import notice
from core.base.period import Period, month_end
from core.books.gaps import TRIVIAL, Break
from core.books.groups import EXPENSES, INCOME
from core.books.ledger import LINES, Ledger
from core.books.monthly import movements
from core.books.vouchers import imbalance_notices
from core.importers.journals.carried import carried_breaks
from core.importers.journals.completeness import Circumstances, ledger_gaps
from core.importers.journals.exports import Export
from core.importers.journals.gate import Verdict
from core.importers.journals.joining import Joined, Joiner
from core.importers.journals.journal import NET
from core.importers.journals.opening_choice import OpeningChoice
from core.importers.journals.openings import Openings
from core.importers.journals.roles import line_roles
from core.importers.journals.settling import Settled
from core.importers.journals.statements import closed_profit
from core.importers.journals.surroundings import BookedYear, Surroundings
from core.importers.journals.years import booked_end

_DAY = pl.col("date")


def book_year(
    year: Period, exports: Sequence[Export], around: Surroundings, earlier: BookedYear | None
) -> BookedYear:
    joined = Joiner(year, around.accounts, around.origins, around.answers).join(exports)
    verdict = _verdict_on(joined, exports, around)
    if len(joined.journals) > 1:  # a closing shows only against the whole year
        joined.entries = joined.entries.with_columns(role=line_roles(joined.entries, around.accounts))
    booked = joined.entries.select("date", "account", "debit", "credit", "role")
    booked = booked.filter(_DAY.is_between(year.start, year.end))
    first, last = booked.select(first=_DAY.min(), last=_DAY.max()).row(0)
    closing = next((table for table in around.tables if _closes(table, booked, year, around)), None)
    openings = OpeningChoice(year.start, around, joined, verdict).choose(booked, earlier, closing)
    given = [around.answers.corrections.for_file(journal.file).period_end for journal in joined.journals]
    given.append(closing.table.captions.end if closing else None)
    given += [
        s.period_end for s in around.material.printed if s.period_end == month_end(last.year, last.month)
    ]
    titled = [j.captions.end for j in joined.journals if j.captions.end and j.captions.end <= year.end]
    sure = [day for day in given if day and last <= day <= year.end]
    end = max(sure) if sure else booked_end(booked, max(titled, default=None))
    ledger = Ledger(_lines(joined.entries, openings), around.accounts, tuple(around.origins), year.start, end)
    ledger = _from_founding(ledger, around.material.founded)
    result = BookedYear(ledger, movements(ledger), verdict, joined.journals[0].captions.denomination.currency)
    _check_sides(result)
    if "one_sided" not in verdict.gaps:
        _check_completeness(result, joined, around, has_closing_table=bool(closing and closing.has_results))
        for export in (*joined.used, *filter(lambda export: export.is_sound, joined.agreeing)):
            breaks = [] if export in joined.added else carried_breaks(export, result.ledger, first)
            verdict.add_breaks(breaks, export.place)
    return result


def _verdict_on(joined: Joined, exports: Sequence[Export], around: Surroundings) -> Verdict:
    """The year's faults. Those of an export count only if its lines were used."""
    files = frozenset(journal.file for journal in joined.journals)
    place = ", ".join(sorted(files)) if len(joined.journals) > 1 else joined.journals[0].place
    verdict = Verdict(place, files, around.answers.is_complete(files), remarks=joined.notices)
    verdict.add_breaks(joined.breaks)
    for export in exports:
        if export.journals[0] in joined.journals:
            verdict.add_breaks(export.breaks, export.place)
        else:
            verdict.remarks += [found.cause for found in export.breaks]
    return verdict


def _closes(settled: Settled, booked: pl.DataFrame, year: Period, around: Surroundings) -> bool:
    """Whether it is the trial balance that these entries lead to."""
    end = settled.table.captions.end
    is_later = end is None or booked["date"].sort()[-1] <= end <= year.end
    if settled.breaks or not settled.has_balance_sheet or not is_later:
        return False
    if not settled.has_results:  # printed after the closing entries
        return end is not None and bool((booked["role"] == "closing").any())
    nets = booked.filter(pl.col("role") != "closing").group_by("account").agg(NET.sum()).rows()
    for groups in (INCOME, EXPENSES):
        own = sum(net for number, net in nets if around.accounts[number].group in groups)
        printed = sum(row.net for row in settled.rows if row.account.group in groups)
        if abs(own - printed) > settled.table.rounding:
            return False
    return True


def _lines(entries: pl.DataFrame, openings: Openings | None) -> pl.DataFrame:
    lines = entries.with_columns(line=pl.lit(0, pl.UInt32)).select(LINES.names())
    if openings:
        if (lines["role"] == "opening").any():
            lines = lines.filter(pl.col("role") != "opening")
        lines = pl.concat([openings.lines, lines] if openings.basis == "own" else [lines, openings.lines])
    return lines.with_columns(line=pl.int_range(pl.len(), dtype=pl.UInt32))


def _from_founding(ledger: Ledger, founded: date | None) -> Ledger:
    """A company that is founded in May has a first year from May."""
    first = ledger.lines.filter(_DAY.min() == _DAY)
    day = first["date"][0]
    if (first["role"] == "opening").any() or day < ledger.start:
        return ledger
    if founded and ledger.start < founded <= ledger.end:
        return replace(ledger, start=min(founded, day))  # what was spent on founding it belongs to the year
    pays_in = first.filter(pl.col("account").is_in(ledger.numbers(groups=["capital_stock"])), role="entry")
    is_later = not founded and day <= ledger.end and day.month != ledger.start.month
    return replace(ledger, start=day) if is_later and not pays_in.is_empty() else ledger


def _check_sides(year: BookedYear) -> None:
    verdict, accounts = year.verdict, year.booked.accounts
    booked = [movement for movement in year.movements if movement.role in ("entry", "transfer")]
    debit, credit = sum(m.debit for m in booked), sum(m.credit for m in booked)
    difference = abs(debit - credit)
    kinds = {accounts[movement.account].group in INCOME + EXPENSES for movement in booked}
    is_lopsided = len(kinds) < 2 or difference * 5 > max(abs(debit), abs(credit))
    if difference > TRIVIAL and is_lopsided and not verdict.gaps:
        verdict.add({"one_sided": notice("error", "ledger.gap_one_sided", place=verdict.place)})
        return
    verdict.remarks += imbalance_notices(year.booked)
    if difference > TRIVIAL and "damaged" not in verdict.gaps:
        cause = notice("warning", "ledger.sides_differ", place=verdict.place, difference=difference)
        verdict.add_breaks([Break("untied", cause)])


def _check_completeness(
    year: BookedYear, joined: Joined, around: Surroundings, *, has_closing_table: bool
) -> None:
    ledger, verdict = year.booked, year.verdict
    closed, profit = closed_profit(ledger.accounts, year.movements)
    printed = (s.values.get("net_income") for s in around.material.printed if s.period_end == ledger.end)
    exports = [
        export for export in (*joined.used, *joined.agreeing) if export.is_balanced and len(export.entries)
    ]
    captions = [journal.captions for export in exports for journal in export.journals]
    known = Circumstances(
        founded=around.material.founded,
        is_confirmed=has_closing_table or profit in (closed, *(fact.value for fact in printed if fact)),
        has_all_accounts=any(export.journals[0].is_by_account for export in exports),
        titled=[(c.start, c.end) for c in captions if c.start and c.end],
        spans=[export.entries.select(first=_DAY.min(), last=_DAY.max()).row(0) for export in exports],
    )
    gaps, remarks = ledger_gaps(ledger, year.movements, verdict.place, known)
    verdict.add(gaps)
    if closed is not None and closed != profit:
        remarks.append(notice("warning", "ledger.closing_differs", closed=closed, derived=profit))
    verdict.remarks += [] if year.ledger.withholds("entries") else remarks
