"""The replies of OpenDART's statement services, as JSON or saved as a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.base.notices import Notice, notice
from core.base.period import month_end
from core.books.accounts import Kind
from core.books.statements import Scope
from core.importers.filings.entries import Entry, Heading, reported_period
from core.importers.filings.records import Layout, Record, statement_kind
from core.importers.sheets.dates import TimeClues

_MONTHS = {"11013": 3, "11012": 6, "11014": 9, "11011": 12}
_SCOPES: dict[str, Scope] = {"CFS": "consolidated", "OFS": "separate"}
_TERMS = ("thstrm", "frmtrm", "bfefrmtrm")


class OpenDart(Layout):
    kind = "filings.kind_opendart"
    required = frozenset({"sjdiv", "accountnm", "thstrmamount"})
    label_field = "accountnm"
    statement_field = "sjdiv"

    def entries(
        self, records: Sequence[Record], company: str | None, file: str, notices: list[Notice]
    ) -> Iterator[Entry]:
        implied = _implied_scope(records, file)
        cumulative = [record for record in records if record.text("thstrmaddamount")]
        quarter_alone = _texts(cumulative, "thstrmamount", "frmtrmqamount")
        quarter_alone -= _texts(records, "thstrmaddamount", "frmtrmaddamount")
        assumed = set()
        for record in records:
            if not (kind := statement_kind(record.text("sjdiv"))):
                continue
            scope = _SCOPES.get(record.text("fsdiv").upper(), implied)
            months = _MONTHS.get(record.text("reprtcode"), 12)
            for rank, term in enumerate(_TERMS):
                names = _amount_fields(term, kind, months)
                period = _period(record, kind, rank, months)
                item = record.item(record.text("accountnm"), record.text("accountid"), *names)
                # The profit that opens a quarter's cash flow statement may be that of three months.
                is_profit = item.standard_id.endswith("_ProfitLoss")
                if kind == "cash_flow" and is_profit and item.written in quarter_alone:
                    continue
                if item.source and period.end and not record.text(f"{term}dt"):
                    assumed.add(str(period.end))
                yield Heading(company, scope, kind, period, record.currency("currency")), item
        if assumed:
            days = ", ".join(sorted(assumed, reverse=True))
            notices.append(notice("info", "books.dates_assumed", file=file, days=days))


def _texts(records: Sequence[Record], *names: str) -> set[str]:
    return {record.text(name) for record in records for name in names} - {""}


def _amount_fields(term: str, kind: Kind, months: int) -> list[str]:
    if months == 12 or kind == "balance":
        return [f"{term}amount"]
    own = ["thstrmamount"] if term == "thstrm" else [f"{term}qamount"]
    return [f"{term}addamount", *(own if kind == "cash_flow" or months == 3 else [])]


def _period(record: Record, kind: Kind, rank: int, months: int) -> TimeClues:
    if record.text(name := f"{_TERMS[rank]}dt"):
        stated = record.period(name)
        if kind != "balance" and months < 12 and stated.end:  # the dates may be those of the last quarter
            return replace(reported_period(kind, stated.end, months, 0, is_interim=True), rank=rank)
        return TimeClues(start=stated.start, end=stated.end, rank=rank)
    if not re.fullmatch(r"(?:19|20)\d\d", year := record.text("bsnsyear")):
        return TimeClues(rank=rank)
    return reported_period(kind, month_end(int(year), months), months, rank, is_interim=kind != "balance")


def _implied_scope(records: Sequence[Record], file: str) -> Scope | None:
    """The full reply does not repeat which scope was asked for, but those who save it often do."""
    for record in records:
        if "Noncontrolling" in record.text("accountid") or re.match("연결|비지배", record.text("accountnm")):
            return "consolidated"
    named = re.search(r"(?<![A-Z])[CO]FS(?![A-Z])", file.upper())
    return _SCOPES[named[0]] if named else None
