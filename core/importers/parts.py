"""One period of one table, as the readers of statements give it."""

from dataclasses import dataclass, replace
from datetime import date

from core.base.facts import Fact
from core.base.notices import Notice, notice
from core.base.period import DAY, start_of
from core.base.text import join, tr, verbatim
from core.books.accounts import Kind, accounts
from core.books.identity import Identity
from core.books.statements import Scope
from core.importers.sheets.amounts import Denomination
from core.importers.sheets.dates import TimeClues
from core.importers.statements.mapping import Mapped


@dataclass(frozen=True)
class Part:
    place: str
    company: str | None
    scope: Scope | None
    period: TimeClues
    unit: Denomination
    mapped: Mapped
    by_month: tuple[dict[str, Fact], ...] = ()  # each month alone, up to the period's last
    filer: str = ""  # DART's code for a company that the file does not name
    derived: tuple[str, ...] = ()  # as in `Statement`, of books that Jupan itself exported
    is_incomplete: bool = False
    rounding: int = 1  # a filing made in thousands is stored in won, and misses its totals by as much
    business_number: str | None = None
    stock_code: str | None = None

    @property
    def identity(self) -> Identity:
        return Identity(self.company, self.business_number, self.stock_code)

    def of_company(self, company: Identity) -> "Part":
        return replace(
            self, company=company.name, business_number=company.business_number, stock_code=company.stock_code
        )

    @property
    def months(self) -> dict[date, dict[str, Fact]]:
        """By each month's last day. Empty until the period has dates, which another file may give."""
        if not (end := self.period.end):
            return {}
        count = len(self.by_month)
        return {
            start_of(end, count - number) - DAY: month
            for number, month in enumerate(self.by_month, 1)
            if month
        }

    @property
    def has_flows(self) -> bool:
        return bool(self.mapped.cost_lines) or any(
            key in accounts() and accounts()[key].statement != "balance" for key in self.mapped.values
        )


def not_read(place: str, kind: Kind, scope: Scope | None, company: str | None = None) -> Notice:
    """For a statement that a file holds and that gave no figures."""
    name = tr(f"filings.name_{kind}")
    name = tr(f"filings.name_{scope}", statement=name) if scope else name
    statement = join([verbatim(company), name], " · ") if company else name
    return notice("warning", "filings.statement_not_read", place=place, statement=statement)
