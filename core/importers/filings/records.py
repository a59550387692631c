"""A record of a list, whether it is a row of a sheet or an object in JSON."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from core.base.facts import Source
from core.base.masking import mask
from core.base.notices import JupanError, Notice
from core.books.accounts import Kind, normalise
from core.importers.filings.entries import Entry, written_item
from core.importers.sheets.dates import TimeClues, UnclearDateError, read_period
from core.importers.statements.items import Item
from core.importers.statements.titles import title_kind

_KINDS: dict[str, Kind] = {"BS": "balance", "IS": "income", "CIS": "income", "CF": "cash_flow"}


@dataclass(frozen=True)
class Record:
    fields: Mapping[str, str]  # by normalised name
    locate: Callable[[str, str], Source]  # from a field's name and the record's label

    def text(self, *names: str) -> str:
        return next(filter(None, map(self.fields.get, names)), "")

    def item(self, label: str, standard_id: str, *names: str) -> Item:
        """The line, with its amount from the first of the named fields that is filled."""
        name = next((name for name in names if self.text(name)), names[0])
        return written_item(label, standard_id, self.text(name), self.locate(name, label))

    def currency(self, name: str) -> str:
        code = normalise(self.text(name)).upper()
        if code in ("", "원"):
            return "KRW"
        if not re.fullmatch("[A-Z]{3}", code):
            raise JupanError(
                "filings.unknown_currency", place=str(self.locate(name, "")), value=mask(self.text(name))
            )
        return code

    def period(self, name: str) -> TimeClues:
        written = self.text(name)
        if re.fullmatch(r"[345]\d{4}", written):  # a date that lost its format in Excel
            return TimeClues(end=date(1899, 12, 30) + timedelta(int(written)))
        try:
            if (period := _read_period(written)).end:
                return period
        except UnclearDateError:
            pass
        raise JupanError("books.unclear_date", place=str(self.locate(name, "")), value=mask(written))


_read_period = lru_cache(maxsize=256)(read_period)


@lru_cache(maxsize=256)
def statement_kind(written: str) -> Kind | None:
    """None for the statement of changes in equity, which Jupan does not use."""
    kind = _KINDS.get(normalise(written).upper()) or title_kind(written)
    return kind if kind in ("balance", "income", "cash_flow") else None


class Layout(ABC):
    """One publisher's choice of fields. Their names are normalised: `account_nm` is `accountnm`."""

    kind: str
    required: frozenset[str]
    label_field: str
    statement_field: str
    filer_fields = ("corpname", "stockcode", "corpcode")

    @abstractmethod
    def entries(
        self, records: Sequence[Record], company: str | None, file: str, notices: list[Notice]
    ) -> Iterator[Entry]:
        """The entries in one company's records."""
