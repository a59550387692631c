"""From all the ledger-like tables of one company to its ledgers and the statements that follow from them."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date

import polars as pl

from core.base.notices import Notice, notice
from core.base.period import DAY, Period
from core.books.classify import Chart, Named, classify
from core.books.gaps import EXCUSABLE
from core.books.groups import INCOME, LedgerAccount
from core.books.ledger import INVOICES, Ledger
from core.books.monthly import TrialRow, trial_balance
from core.books.statements import Statement
from core.books.vouchers import unbalanced_vouchers
from core.importers.journals.account_index import AccountIndex
from core.importers.journals.answers import Answers
from core.importers.journals.balances import BalanceTable
from core.importers.journals.booking import book_year
from core.importers.journals.cross_check import cross_check
from core.importers.journals.exports import Export, numbered_lines
from core.importers.journals.gate import Verdict
from core.importers.journals.journal import IS_ENTRY, NET
from core.importers.journals.printed_openings import as_balance_table
from core.importers.journals.roles import line_roles
from core.importers.journals.settling import Settled, settle
from core.importers.journals.statements import table_gaps, table_statement
from core.importers.journals.surroundings import BookedYear, Material, Surroundings
from core.importers.journals.table_dates import complete_period, date_last_years, end_bare_years
from core.importers.journals.years import (
    booked_years,
    day_counts,
    days_opened,
    first_month_of,
    known_starts,
    year_of,
)


@dataclass
class Assembled:
    ledgers: list[Ledger] = field(default_factory=list)  # oldest first
    statements: list[Statement] = field(default_factory=list)
    accounts: list[tuple[LedgerAccount, TrialRow]] = field(default_factory=list)
    unbalanced: Counter[str] = field(default_factory=Counter)  # vouchers, by file
    spans: dict[str, tuple[date, date]] = field(default_factory=dict)  # first and last day, by file
    faults: dict[str, Notice] = field(default_factory=dict)  # by file
    notices: list[Notice] = field(default_factory=list)


class Assembly:
    def __init__(self, material: Material, chart: Chart, answers: Answers) -> None:
        self._material = material
        self._result = Assembled(notices=[told for journal in material.journals for told in journal.notices])
        self._first_month = material.year_end_month % 12 + 1 if material.year_end_month else None
        index = AccountIndex()
        self._lines = numbered_lines(material.journals, index, self._result.notices)
        sheets = [table for s in material.printed if material.journals and (table := as_balance_table(s))]
        numbers = {table: _numbers(table, index) for table in (*material.balances, *sheets)}
        parties = [(index.number(listed.account), listed) for listed in material.parties]
        earnings = [number for number, account in enumerate(index.named) if "이월이익잉여금" in account.name]
        earnings = earnings or [index.number(Named("", "이월이익잉여금"))]
        accounts = classify(index.named, chart, answers.corrections.accounts)
        settled = {table: settle(table, [accounts[n] for n in own]) for table, own in numbers.items()}
        self._around = Surroundings(
            material,
            answers,
            accounts,
            earnings[0],
            origins=[origin for journal in material.journals for origin in journal.origins],
            tables=[settled[table] for table in material.balances],
            sheets=[settled[table] for table in sheets],
            parties=parties,
        )

    def assemble(self) -> Assembled:
        material, around, result = self._material, self._around, self._result
        years = self._book_years() if material.journals else []
        if not material.journals:
            result.notices += [notice("warning", "ledger.invoices_alone")] * bool(material.invoices)
            result.notices += [notice("error", "ledger.parties_alone")] * bool(material.parties)
        end_bare_years(material.balances, self._first_month)
        tables = {s: self._verdict_on(s, years) for s in around.tables if s not in around.opening_tables}
        if tables or material.printed or around.outdated:
            sources = [(year.statements()[0], year.verdict) for year in years]
            cross_check([*sources, *((table_statement(s, v.gaps), v) for s, v in tables.items())], around)
        for year in years:
            invoices = self._invoices(year.booked)
            result.ledgers.append(replace(year.ledger, invoices=invoices, origins=tuple(around.origins)))
            result.statements += year.statements()
            result.notices += [*year.verdict.notices, *_strays(year.booked)]
        for settled, verdict in tables.items():
            result.statements.append(table_statement(settled, verdict.gaps))
            result.notices += verdict.notices
        for verdict in (*(year.verdict for year in years), *tables.values()):
            if error := next((told for told in verdict.reasons.values() if told.level == "error"), None):
                result.faults |= dict.fromkeys(verdict.files, error)
        result.accounts = self._newest_balances(years)
        result.notices += _unmapped_notices(result.accounts)
        return result

    def _book_years(self) -> list[BookedYear]:
        around, journals, notices = self._around, self._material.journals, self._result.notices
        for journal, lines in zip(journals, self._lines, strict=True):
            self._note_file(journal.file, lines)
        counts = day_counts(self._lines)
        if not counts:
            notices.append(notice("error", "ledger.no_lines", place=journals[0].file))
            return []
        self._first_month, is_guess = first_month_of(counts, known_starts(around, self._lines))
        years = booked_years(counts, self._first_month, days_opened(around, self._lines, counts[0][1]))
        notices += [notice("info", "ledger.year_assumed", day=str(years[0].start))] * is_guess
        end_bare_years(self._material.balances, self._first_month)
        date_last_years(around.tables, self._lines, around.accounts, years[0].start)
        booked: list[BookedYear] = []
        for position, year in enumerate(years):
            earlier = booked[-1] if booked else None
            booked.append(book_year(year, self._exports(years, position), around, earlier))
        return booked

    def _exports(self, years: list[Period], position: int) -> list[Export]:
        """A mistyped date puts its line in the nearest year before it."""
        year, day = years[position], pl.col("date")
        is_own = day >= year.start if position else pl.lit(True)
        is_own &= day < years[position + 1].start if position + 1 < len(years) else pl.lit(True)
        # Openings may be dated on the eve of their year.
        opens = day.fill_null(years[0].start).is_between(year.start - DAY, year.end - DAY)
        exports = []
        for journal, lines in zip(self._material.journals, self._lines, strict=True):
            entries = lines.filter(IS_ENTRY, is_own)
            forward = lines.filter(~IS_ENTRY, opens).with_columns(day.fill_null(year.start).clip(year.start))
            if len(entries) or len(forward):
                entries = entries.with_columns(role=line_roles(entries, self._around.accounts))
                is_booked = pl.col("role").is_in(["entry", "transfer"])
                imbalance = entries.select(NET.filter(is_booked).sum()).item()
                exports.append(Export((journal,), entries, forward, imbalance))
        return exports

    def _note_file(self, file: str, lines: pl.DataFrame) -> None:
        spans = self._result.spans
        if lines["voucher_id"].count():
            self._result.unbalanced[file] += len(unbalanced_vouchers(lines))
        if days := [*spans.get(file, ()), *lines["date"].drop_nulls().unique().to_list()]:
            spans[file] = min(days), max(days)

    def _verdict_on(self, settled: Settled, years: list[BookedYear]) -> Verdict:
        table, files = settled.table, frozenset([settled.table.file])
        verdict = Verdict(table.place, files, self._around.answers.is_complete(files))
        verdict.add_breaks(settled.breaks)
        verdict.add(table_gaps(settled), EXCUSABLE | {"openings"})
        if not settled.has_results and any(row.debit for row in settled.rows if row.account.group in INCOME):
            verdict.remarks.append(notice("warning", "ledger.after_closing", place=table.place))
        ledgers = [year.booked for year in years]
        verdict.remarks += complete_period(settled, ledgers, self._first_month, self._material.founded)
        return verdict

    def _invoices(self, ledger: Ledger) -> pl.DataFrame:
        origins, tables = self._around.origins, [pl.DataFrame(schema=INVOICES)]
        for listed in self._material.invoices:
            origins += [listed.origin] * (listed.origin not in origins)
            table = listed.invoices.with_columns(origin=origins.index(listed.origin))
            tables.append(table.select(INVOICES.names()).cast(INVOICES))
        year = year_of(ledger.start, self._first_month or 1)
        invoices = pl.concat(tables).filter(pl.col("date").is_between(year.start, year.end))
        return invoices.unique(["direction", "approval"], keep="first", maintain_order=True)

    def _newest_balances(self, years: list[BookedYear]) -> list[tuple[LedgerAccount, TrialRow]]:
        rows = trial_balance(years[-1].movements) if years else {}
        tables = sorted(self._around.tables, key=lambda settled: settled.table.captions.end or date.min)
        for r in (row for settled in tables if not years for row in settled.rows):
            rows[r.account.number] = TrialRow(r.net - r.debit + r.credit, r.debit, r.credit)
        return [(self._around.accounts[number], row) for number, row in sorted(rows.items())]


def _numbers(table: BalanceTable, index: AccountIndex) -> list[int]:
    numbers: list[int] = []
    for row in table.rows:
        numbers.append(index.number(row.account, numbers[-1] if numbers else None))
    return numbers


def _unmapped_notices(placed: list[tuple[LedgerAccount, TrialRow]]) -> list[Notice]:
    unmapped = [
        (account, abs(row.closing)) for account, row in placed if account.group == "unmapped" and row.closing
    ]
    unmapped.sort(key=lambda pair: -pair[1])
    listed = ", ".join(f"{account.title} ({amount:,})" for account, amount in unmapped[:10])
    return [notice("warning", "ledger.unmapped", count=len(unmapped), accounts=listed)] if unmapped else []


def _strays(ledger: Ledger) -> list[Notice]:
    outside = ledger.lines.filter(~pl.col("date").is_between(ledger.start, ledger.end))
    if outside.is_empty():
        return []
    first = {"place": str(ledger.cell(outside["line"][0])), "day": str(outside["date"][0])}
    period = f"{ledger.start} ~ {ledger.end}"
    return [notice("warning", "ledger.outside_period", count=len(outside), period=period, **first)]
