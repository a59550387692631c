"""Statements that a tool has turned into one row for each account, scope and period."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.base.notices import Notice
from core.importers.filings.entries import Entry, Heading
from core.importers.filings.records import Layout, Record, statement_kind
from core.importers.sheets.dates import TimeClues
from core.importers.statements.titles import scope_of


class LongForm(Layout):
    kind = "filings.kind_records"
    required = frozenset({"reporttype", "labelko", "period", "amount"})
    label_field = "labelko"
    statement_field = "reporttype"

    def entries(
        self, records: Sequence[Record], company: str | None, file: str, notices: list[Notice]
    ) -> Iterator[Entry]:
        by_end = defaultdict(list)
        for record in records:
            by_end[record.period("period").end].append(record)
        for rank, end in enumerate(sorted(filter(None, by_end), reverse=True)):
            for record in by_end[end]:
                if kind := statement_kind(record.text("reporttype")):
                    period = TimeClues(start=record.period("period").start, end=end, rank=rank)
                    currency = record.currency("currency")
                    heading = Heading(company, scope_of([record.text("fstype")]), kind, period, currency)
                    yield heading, record.item(record.text("labelko"), record.text("conceptid"), "amount")
