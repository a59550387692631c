"""DART's bulk download (재무정보 일괄다운로드): one kind of statement for every listed company."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from itertools import pairwise

from core.base.notices import Notice, notice
from core.base.period import DAY, months_between
from core.importers.filings.entries import Entry, Heading, reported_period
from core.importers.filings.records import Layout, Record, statement_kind
from core.importers.sheets.dates import read_period
from core.importers.statements.titles import scope_of

_AMOUNTS = re.compile(r"(당|전|전전)기(\d?[반분]기)?(말|누적|3개월)?")
_scope = lru_cache(maxsize=64)(lambda title: scope_of([title]))


@dataclass(frozen=True)
class _Column:
    name: str
    rank: int
    is_interim: bool


class Bulk(Layout):
    kind = "filings.kind_bulk"
    required = frozenset({"재무제표종류", "회사명", "결산기준일", "항목명"})
    label_field = "항목명"
    statement_field = "재무제표종류"
    filer_fields = ("회사명", "종목코드", "고유번호")

    def entries(
        self, records: Sequence[Record], company: str | None, file: str, notices: list[Notice]
    ) -> Iterator[Entry]:
        columns = _columns(list(records[0].fields))
        reports = {(r.period("결산기준일").end or date.min, r.text("보고서종류")): r for r in records}
        ends = sorted({end for end, _ in reports})
        lengths = {key: _months(record, key[0], ends) for key, record in reports.items()}
        notices += [
            notice("warning", "filings.unknown_length", file=file, company=company or "", day=str(end))
            for (end, _), length in lengths.items()
            if length is None
        ]
        for record in records:
            title = record.text("재무제표종류")
            if not (kind := statement_kind(title)):
                continue
            end = record.period("결산기준일").end or date.min
            length = lengths[end, record.text("보고서종류")]
            months = _named_months(record.text("보고서종류")) or length or 12
            for column in columns if length else [column for column in columns if not column.rank]:
                period = reported_period(kind, end, months, column.rank, is_interim=column.is_interim)
                if length is None:
                    period = replace(period, start=None)
                elif length < 12 and column.rank:
                    continue  # a report does not date the short years before its own
                names = [column.name, *([column.name.replace("누적", "3개월")] if months == 3 else [])]
                heading = Heading(company, _scope(title), kind, period, record.currency("통화"))
                yield heading, record.item(record.text("항목명"), record.text("항목코드"), *names)


def _columns(names: list[str]) -> list[_Column]:
    found = (_AMOUNTS.fullmatch(name) for name in names)
    return [
        _Column(name[0], ("당", "전", "전전").index(name[1]), bool(name[2]))
        for name in found
        if name and name[3] != "3개월"
    ]


@lru_cache(maxsize=16)
def _named_months(report: str) -> int | None:
    return read_period(report).months


def _months(record: Record, end: date, ends: list[date]) -> int | None:
    """The length of the fiscal year. Property trusts close every three or six months."""
    if _named_months(record.text("보고서종류")):
        return 12
    gaps = [months_between(before + DAY, after) for before, after in pairwise(ends) if end in (before, after)]
    if gaps and gaps[0] < 12:
        return gaps[0]
    closing_month = record.text("결산월")
    return None if closing_month.isdecimal() and int(closing_month) != end.month else 12
