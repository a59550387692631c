"""From all the ledger-like tables of one company to its ledgers and the statements that follow from them."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

import polars as pl

from core.books.corrections import Corrections
from core.books.periods import years_before
from core.books.statements import Statement
from core.ledger.balances import BalanceTable
from core.ledger.classify import Chart, Named, classify
from core.ledger.completeness import ledger_gaps
from core.ledger.groups import EXPENSES, INCOME, LedgerAccount
from core.ledger.invoices import InvoiceList
from core.ledger.joining import AccountIndex, join_lines, numbered, with_cash_lines, with_voucher_ids
from core.ledger.journal import Journal
from core.ledger.ledger import INVOICES, LINES, Ledger, Origin
from core.ledger.monthly import TrialRow, movements, trial_balance
from core.ledger.openings import Opening, carried_over, opening_differences, opening_lines, without_results
from core.ledger.printed_openings import as_balance_table
from core.ledger.roles import line_roles
from core.ledger.statements import closing_notices, ledger_statements, signed_amounts, table_statement
from core.ledger.vouchers import imbalance_notices, unbalanced_vouchers
from core.ledger.years import Year, booked_years, day_counts, first_month_of
from core.notices import Notice, notice


@dataclass
class Material:
    journals: list[Journal] = field(default_factory=list)
    balances: list[BalanceTable] = field(default_factory=list)
    invoices: list[InvoiceList] = field(default_factory=list)
    printed: list[Statement] = field(default_factory=list)
    year_end_month: int | None = None


@dataclass
class Assembled:
    ledgers: list[Ledger] = field(default_factory=list)  # oldest first
    statements: list[Statement] = field(default_factory=list)
    accounts: list[tuple[LedgerAccount, TrialRow]] = field(default_factory=list)
    unbalanced: Counter[str] = field(default_factory=Counter)  # vouchers, by file
    spans: dict[str, tuple[date, date]] = field(default_factory=dict)  # first and last day, by file
    notices: list[Notice] = field(default_factory=list)


class Assembly:
    def __init__(self, material: Material, chart: Chart, corrections: Corrections) -> None:
        self._material, self._corrections = material, corrections
        self.result = Assembled()
        self._origins: list[Origin] = [journal.origin for journal in material.journals]
        self._booked: dict[int, TrialRow] = {}  # of the newest year
        index, notices = AccountIndex(), self.result.notices
        self._tables = [
            with_voucher_ids(
                with_cash_lines(numbered(journal, origin, index), journal, index, notices), journal
            )
            for origin, journal in enumerate(material.journals)
        ]
        self._printed = [
            table for s in material.printed if material.journals and (table := as_balance_table(s))
        ]
        listed = [*material.balances, *self._printed]
        self._numbers = {id(table): [index.number(row.account) for row in table.rows] for table in listed}
        earnings = (n for n, account in enumerate(index.named) if "이월이익잉여금" in account.name)
        self._earnings = next(earnings, None) or index.number(Named("", "이월이익잉여금"))
        self._accounts = classify(index.named, chart, corrections.accounts)

    def assemble(self) -> Assembled:
        tables = list(self._material.balances)
        if self._material.journals:
            self._assemble_ledgers(tables)
        elif self._material.invoices:
            self.result.notices.append(notice("warning", "ledger.invoices_alone"))
        for table in tables:
            is_complete = self._corrections.for_file(table.file).is_complete
            statement, notices = table_statement(table, self._placed(table), is_complete)
            self.result.statements.append(self._dated_like_ledger(statement, table))
            self.result.notices += notices
        self.result.accounts = self._newest_balances()
        self.result.notices += self._unmapped_notices()
        return self.result

    def _placed(self, table: BalanceTable) -> list[LedgerAccount]:
        return [self._accounts[number] for number in self._numbers[id(table)]]

    def _assemble_ledgers(self, tables: list[BalanceTable]) -> None:
        """Takes out of `tables` those that serve as opening balances and as nothing else."""
        journals, notices = self._material.journals, self.result.notices
        for journal, table in zip(journals, self._tables, strict=True):
            self._note_file(journal, table)
        lines = join_lines(journals, self._tables, self._origins, notices)
        counts = day_counts(lines)
        if not counts:
            notices.append(notice("error", "ledger.no_lines", place=journals[0].origin.file))
            return
        first_month, is_guess = first_month_of(counts, self._known_starts(lines))
        years = booked_years(counts, first_month)
        if is_guess:
            notices.append(notice("info", "ledger.year_assumed", day=str(next(iter(years)).start)))
        for position, (year, end) in enumerate(years.items()):
            day = pl.col("date").fill_null(next(iter(years)).start)
            is_own = day >= year.start if position else pl.lit(True)
            is_own &= day < list(years)[position + 1].start if position + 1 < len(years) else pl.lit(True)
            self._add_year(lines.filter(is_own) if len(years) > 1 else lines, year, end, tables)

    def _note_file(self, journal: Journal, lines: pl.DataFrame) -> None:
        file, spans = journal.origin.file, self.result.spans
        if not journal.is_by_account:
            self.result.unbalanced[file] += len(unbalanced_vouchers(lines))
        if days := [*spans.get(file, ()), *lines["date"].drop_nulls().unique().to_list()]:
            spans[file] = min(days), max(days)

    def _known_starts(self, lines: pl.DataFrame) -> list[date | None]:
        material, day = self._material, timedelta(days=1)
        summary = [account.number for account in self._accounts if account.group == "closing"]
        closed = lines.filter(pl.col("account").is_in(summary))["date"].unique().to_list()
        opened = lines.filter("is_opening")["date"].drop_nulls().unique().to_list()
        captions = [journal.captions for journal in material.journals]
        return [
            *(self._corrections.for_file(journal.origin.file).period_start for journal in material.journals),
            date(2000, material.year_end_month % 12 + 1, 1) if material.year_end_month else None,
            closed[0] + day if len({closing.month for closing in closed}) == 1 else None,
            (opened[0] + day) if len({opening.month for opening in opened}) == 1 else None,
            *(statement.period_start for statement in material.printed if statement.months == 12),
            *(c.start for c in captions if c.start and c.end and (c.end - c.start).days in (364, 365)),
        ]

    def _add_year(self, lines: pl.DataFrame, year: Year, end: date, tables: list[BalanceTable]) -> None:
        lines = lines.with_columns(
            date=pl.when("is_opening").then(pl.lit(year.start)).otherwise("date").fill_null(year.start)
        )
        lines = _renumbered(lines)
        lines = lines.with_columns(role=line_roles(lines, self._accounts)).select(LINES.names())
        journals = [self._material.journals[origin] for origin in lines["origin"].unique().sort()]
        end = max(
            [end, *(j.captions.end for j in journals if j.captions.end and j.captions.end <= year.last_day)]
        )
        ledger = Ledger(lines, self._accounts, tuple(self._origins), year.start, end)
        self._date_earlier_table(ledger, tables)
        given = self._given_openings(year.start, tables)
        if (lines["role"] == "opening").any():
            self.result.notices += opening_differences(ledger, given)
        elif given:
            lines = pl.concat([lines, opening_lines(given, year.start, self._origins)])
            ledger = replace(ledger, lines=_renumbered(lines), origins=tuple(self._origins))
        ledger = _from_founding(ledger)

        moved = movements(ledger)
        self._booked = trial_balance(moved)
        gaps, remarks = ledger_gaps(ledger, moved)
        if all(self._corrections.for_file(journal.origin.file).is_complete for journal in journals):
            remarks += [notice("info", "ledger.taken_as_complete")] * bool(gaps)
            gaps = {gap: problem for gap, problem in gaps.items() if gap in ("openings", "one_sided")}
        for journal in (journal for journal in journals if journal.is_damaged):
            gaps["damaged"] = notice("warning", "ledger.gap_damaged", place=journal.origin.file)
        ledger = replace(
            ledger, gaps=tuple(gaps), invoices=self._invoices(year), origins=tuple(self._origins)
        )
        self.result.ledgers.append(ledger)
        self.result.statements += ledger_statements(ledger, moved, journals[0].captions.unit.currency)
        self.result.notices += [*gaps.values(), *remarks, *closing_notices(ledger, moved), *_strays(ledger)]
        self.result.notices += imbalance_notices(ledger) if "one_sided" not in gaps else []

    def _date_earlier_table(self, ledger: Ledger, tables: list[BalanceTable]) -> None:
        """Of two undated trial balances, where one has the journal's sales, the other is last year's."""
        undated = [table for table in tables if table.captions.end is None]
        if len(undated) != 2 or self.result.ledgers:
            return
        is_sale = pl.col("account").is_in(ledger.numbers(groups=["revenue"])) & (pl.col("role") != "closing")
        booked = ledger.lines.filter(is_sale).select((pl.col("credit") - pl.col("debit")).sum()).item()
        others = [table for table in undated if self._sales(table) != booked]
        if booked and len(others) == 1:
            others[0].captions = replace(others[0].captions, end=ledger.start - timedelta(days=1))

    def _sales(self, table: BalanceTable) -> int:
        placed = self._placed(table)
        amounts = zip(placed, signed_amounts(table, placed), strict=True)
        return sum(amount for account, amount in amounts if account.group == "revenue")

    def _given_openings(self, start: date, tables: list[BalanceTable]) -> list[Opening]:
        eve, ledgers = start - timedelta(days=1), self.result.ledgers
        for table in [*tables, *self._printed]:
            placed = self._placed(table)
            amounts = signed_amounts(table, placed)
            has_results = any(
                n and a.group in INCOME + EXPENSES for a, n in zip(placed, amounts, strict=True)
            )
            is_undated = table.captions.end is None and not has_results and not ledgers
            is_movements = any(row.debit and row.credit for row in table.rows)
            if table.is_damaged or not (
                table.captions.end in (eve, start) or (is_undated and not is_movements)
            ):
                continue
            if not has_results and table in tables:
                tables.remove(table)
                self.result.notices.append(
                    notice("info", "ledger.used_as_openings", place=table.place, day=str(start))
                )
            openings = [
                Opening(account.number, amount * account.sign, row.source)
                for row, account, amount in zip(table.rows, placed, amounts, strict=True)
            ]
            return without_results(openings, self._accounts, self._earnings)
        if ledgers and ledgers[-1].end == eve and not ledgers[-1].gaps:
            return carried_over(ledgers[-1], self._earnings)
        return []

    def _invoices(self, year: Year) -> pl.DataFrame:
        tables = [pl.DataFrame(schema=INVOICES)]
        for listed in self._material.invoices:
            self._origins += [listed.origin] * (listed.origin not in self._origins)
            table = listed.invoices.with_columns(origin=self._origins.index(listed.origin))
            tables.append(table.select(INVOICES.names()).cast(INVOICES))
        invoices = pl.concat(tables).filter(pl.col("date").is_between(year.start, year.last_day))
        return invoices.unique(["direction", "approval"], keep="first", maintain_order=True)

    def _dated_like_ledger(self, statement: Statement, table: BalanceTable) -> Statement:
        if statement.period_end or not self.result.ledgers:
            return statement
        newest = self.result.ledgers[-1]
        if statement.rank:
            end = years_before(newest.start - timedelta(days=1), statement.rank - 1)
            return statement.model_copy(update={"period_end": end, "rank": 0})
        self.result.notices.append(
            notice("warning", "books.dates_borrowed", place=table.place, day=str(newest.end))
        )
        return statement.model_copy(update={"period_start": newest.start, "period_end": newest.end})

    def _newest_balances(self) -> list[tuple[LedgerAccount, TrialRow]]:
        rows: dict[int, TrialRow] = {}
        for table in self._material.balances if not self._booked else ():
            placed = self._placed(table)
            for account, row, amount in zip(placed, table.rows, signed_amounts(table, placed), strict=True):
                rows[account.number] = TrialRow(
                    amount * account.sign - row.debit + row.credit, row.debit, row.credit
                )
        return [(self._accounts[number], row) for number, row in sorted((rows | self._booked).items())]

    def _unmapped_notices(self) -> list[Notice]:
        unmapped = [
            (a, row.closing) for a, row in self.result.accounts if a.group == "unmapped" and row.closing
        ]
        unmapped.sort(key=lambda pair: -abs(pair[1]))
        listed = ", ".join(f"{account.title} ({abs(amount):,})" for account, amount in unmapped[:10])
        return (
            [notice("warning", "ledger.unmapped", count=len(unmapped), accounts=listed)] if unmapped else []
        )


def _renumbered(lines: pl.DataFrame) -> pl.DataFrame:
    return lines.with_columns(line=pl.int_range(pl.len(), dtype=pl.UInt32))


def _from_founding(ledger: Ledger) -> Ledger:
    """A company that is founded in May has a first year from May."""
    first = ledger.lines.filter(pl.col("date") == pl.col("date").min())
    day = first["date"][0]
    pays_in = first.filter(pl.col("account").is_in(ledger.numbers(groups=["capital_stock"])), role="entry")
    is_later = ledger.start < day <= ledger.end and day.month != ledger.start.month
    return replace(ledger, start=day) if is_later and not pays_in.is_empty() else ledger


def _strays(ledger: Ledger) -> list[Notice]:
    outside = ledger.lines.filter(~pl.col("date").is_between(ledger.start, ledger.end))
    if outside.is_empty():
        return []
    place, period = str(ledger.cell(outside["line"][0])), f"{ledger.start} ~ {ledger.end}"
    return [
        notice(
            "warning",
            "ledger.outside_period",
            count=len(outside),
            place=place,
            day=str(outside["date"][0]),
            period=period,
        )
    ]
