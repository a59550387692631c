"""What each file turned out to be, and how its accounts were placed: the matter of the review step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

from core.books.amounts import Denomination
from core.notices import Notice

if TYPE_CHECKING:
    from core.books.reader import FileReading, Part
    from core.ledger.groups import LedgerAccount
    from core.ledger.tables import LedgerTables


@dataclass
class EntryTotals:
    rows: int
    debit_total: int
    credit_total: int
    unbalanced_vouchers: int = 0


@dataclass
class FileSummary:
    name: str
    digest: str = ""
    kinds: tuple[str, ...] = ()  # catalogue keys
    company: str | None = None
    companies: tuple[str, ...] = ()  # all that a bulk file offers
    period_start: date | None = None
    period_end: date | None = None
    unit: Denomination | None = None
    totals: EntryTotals | None = None
    headings: dict[int, str] = field(default_factory=dict)  # of a ledger table, by position
    columns: dict[str, int] = field(default_factory=dict)  # by what they were taken to hold
    problem: Notice | None = None

    def add_ledgers(self, unbalanced: Mapping[str, int], spans: Mapping[str, tuple[date, date]]) -> None:
        if self.totals and self.name in unbalanced:
            self.totals.unbalanced_vouchers = unbalanced[self.name]
        if self.name in spans:
            self.period_start, self.period_end = spans[self.name]


@dataclass(frozen=True)
class AccountRow:
    key: str  # under which a correction is kept
    title: str
    amount: int
    target: str | None  # a ledger group or a key of accounts.toml; None where it is unmapped
    basis: str
    in_ledger: bool


def summarise(
    name: str, digest: str, tables: "LedgerTables", printed: "FileReading", notices: Sequence[Notice]
) -> FileSummary:
    summary = FileSummary(name, digest, companies=tuple(printed.companies))
    summary.problem = next((problem for problem in notices if problem.level == "error"), None)
    summary.kinds = tuple(dict.fromkeys([*tables.kinds, *([printed.kind] if printed.parts else [])]))
    for layout in tables.layouts[:1]:
        summary.headings, summary.columns = layout.names, layout.columns
    for captions in [*(j.captions for j in tables.journals), *(b.captions for b in tables.balances)][:1]:
        summary.company, summary.unit = captions.company, captions.unit
        summary.period_start, summary.period_end = captions.start, captions.end
    for listed in tables.invoices[:1]:
        summary.company = listed.company
        days = listed.invoices["date"].sort().to_list()
        summary.period_start, summary.period_end = (days[0], days[-1]) if days else (None, None)
    if printed.parts:
        newest = max(printed.parts, key=lambda p: (p.period.end or date.min, p.period.start is not None))
        summary.company, summary.unit = newest.company, newest.unit
        summary.period_start, summary.period_end = newest.period.start, newest.period.end
    summary.totals = _totals(tables)
    return summary


def _totals(tables: "LedgerTables") -> EntryTotals | None:
    if lines := [journal.lines for journal in tables.journals]:
        debit, credit = (sum(int(table[side].sum()) for table in lines) for side in ("debit", "credit"))
        return EntryTotals(sum(map(len, lines)), debit, credit)
    rows = [row for table in tables.balances if table.has_sides for row in table.rows]
    if not any(row.debit or row.credit for row in rows):
        return None
    return EntryTotals(len(rows), sum(row.debit for row in rows), sum(row.credit for row in rows))


def ledger_rows(accounts: Sequence[tuple["LedgerAccount", int]]) -> list[AccountRow]:
    return [
        AccountRow(
            key=account.correction_key,
            title=account.title,
            amount=amount,
            target=None if account.group == "unmapped" else account.key or account.group,
            basis=account.basis,
            in_ledger=True,
        )
        for account, amount in accounts
    ]


def statement_rows(parts: Sequence["Part"]) -> list[AccountRow]:
    """The lines that no account and no subtotal explains, each with its newest amount."""
    rows: dict[str, AccountRow] = {}
    for part in sorted(parts, key=lambda part: part.period.end or date.min, reverse=True):
        for line in part.mapped.unmapped:
            rows.setdefault(
                line.key, AccountRow(line.key, line.label.ko, int(line.value), None, "none", False)
            )
    return list(rows.values())
