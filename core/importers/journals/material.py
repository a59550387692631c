"""All that one company's files hold for its ledgers."""

from dataclasses import dataclass, field
from datetime import date

from core.books.statements import Statement
from core.importers.journals.balances import BalanceTable
from core.importers.journals.invoices import InvoiceList
from core.importers.journals.journal import Journal
from core.importers.journals.party_balances import PartyBalances


@dataclass
class Material:
    journals: list[Journal] = field(default_factory=list)
    balances: list[BalanceTable] = field(default_factory=list)
    invoices: list[InvoiceList] = field(default_factory=list)
    parties: list[PartyBalances] = field(default_factory=list)
    printed: list[Statement] = field(default_factory=list)
    year_end_month: int | None = None
    founded: date | None = None
