"""The context in which a year's exports are read, and the result of reading them."""

from dataclasses import dataclass, field, replace
from datetime import date

from core.books.groups import LedgerAccount
from core.books.ledger import Ledger, Origin
from core.books.monthly import Movement
from core.books.statements import Statement
from core.importers.journals.answers import Answers
from core.importers.journals.balances import BalanceTable
from core.importers.journals.gate import Verdict
from core.importers.journals.invoices import InvoiceList
from core.importers.journals.journal import Journal
from core.importers.journals.party_balances import PartyBalances
from core.importers.journals.settling import Settled
from core.importers.journals.statements import ledger_statements


@dataclass
class Material:
    journals: list[Journal] = field(default_factory=list)
    balances: list[BalanceTable] = field(default_factory=list)
    invoices: list[InvoiceList] = field(default_factory=list)
    parties: list[PartyBalances] = field(default_factory=list)
    printed: list[Statement] = field(default_factory=list)
    year_end_month: int | None = None
    founded: date | None = None


@dataclass
class Surroundings:
    material: Material
    answers: Answers
    accounts: tuple[LedgerAccount, ...]
    earnings: int  # the account that takes up a year's profit
    origins: list[Origin]
    tables: list[Settled]  # trial balances and lists of balances
    sheets: list[Settled]  # printed balance sheets, as lists
    parties: list[tuple[int, PartyBalances]]  # with the number of the account
    opening_tables: list[Settled] = field(default_factory=list)  # those that serve only as openings
    outdated: set[str] = field(default_factory=set)  # files whose closing balances a newer file overrules


@dataclass
class BookedYear:
    booked: Ledger  # before the verdict, to which other sources may yet add
    movements: list[Movement]
    verdict: Verdict
    currency: str

    @property
    def ledger(self) -> Ledger:
        return replace(self.booked, gaps=self.verdict.gaps)

    def statements(self) -> list[Statement]:
        return ledger_statements(self.ledger, self.movements, self.currency)
