"""Industry figures: the bundled ones, and the tables that a user adds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Literal

import rtoml

from core.base.facts import Source
from core.base.notices import JupanError, Notice, notice
from core.base.paths import RESOURCES
from core.base.text import Text, tr, verbatim
from core.books.accounts import normalise
from core.books.ksic import ksic_code
from core.importers.sheets.amounts import decimal_mark_of, parse_amount
from core.importers.sheets.formats import load_sheets, read_bytes
from core.importers.sheets.grid import Cell, Row, Sheet
from core.rules.finance.ratios import RATIOS

Size = Literal["sme", "large", "all"]
TABLE_FORMAT = 1

_COLUMNS = {
    "year": ("year", "연도", "년도", "사업연도", "기준연도"),
    "ksic": ("ksic", "code", "업종코드", "산업코드", "산업분류", "코드"),
    "industry": ("industry", "업종", "업종명", "산업"),
    "size": ("size", "규모", "기업규모"),
    "metric": ("metric", "ratio", "지표", "지표명", "비율", "항목"),
    "value": ("value", "값", "수치"),
    "source": ("source", "출처"),
    "format": ("format",),
}
_REQUIRED = {"year", "ksic", "metric", "value"}
_SIZES: dict[str, Size] = {
    "sme": "sme", "중소기업": "sme", "중소": "sme", "large": "large", "대기업": "large",
    "all": "all", "종합": "all", "전체": "all", "": "all",
}  # fmt: skip


@dataclass(frozen=True)
class Benchmark:
    year: int
    ksic: str
    industry: Text
    size: Size
    ratio: str
    value: Decimal
    credit: Text
    source: Source
    caution: Text | None = None
    is_own: bool = False


@cache
def bundled_benchmarks() -> tuple[Benchmark, ...]:
    table = rtoml.load(RESOURCES / "industries.toml")
    return tuple(
        Benchmark(
            year=int(year),
            ksic=industry["ksic"],
            industry=Text(**industry["name"]),
            size=industry["size"],
            ratio=ratio,
            value=Decimal(str(value)),
            credit=Text(**table["sources"][industry["source"]]),
            source=Source(file="한국은행 기업경영분석", label=f"{year} {industry['name']['ko']}"),
            caution=Text(**caution) if (caution := industry.get("cautions", {}).get(ratio)) else None,
        )
        for industry in table["industries"]
        for ratio, years in industry["ratios"].items()
        for year, value in years.items()
    )


def own_benchmarks(folder: Path) -> tuple[list[Benchmark], list[Notice]]:
    """The figures in the user's own tables. One that cannot be read is skipped whole, with a notice."""
    found: list[Benchmark] = []
    notices: list[Notice] = []
    for path in sorted(folder.glob("[!.~]*")):
        try:
            found += _read_table(path, notices)
        except JupanError as error:
            notices.append(error.as_notice("warning"))
    return found, notices


@cache
def _ratio_names() -> dict[str, str]:
    return {
        normalise(name): key
        for key, each in RATIOS.items()
        for name in (key, each.label.en, each.label.ko, *each.listed_as, *each.listed_in_percent_as)
    }


def _read_table(path: Path, notices: list[Notice]) -> list[Benchmark]:
    tables = [
        table for sheet in load_sheets(read_bytes(path), path.name, notices) if (table := _table(sheet))
    ]
    if not tables:
        raise JupanError("ratios.table_header", file=path.name)
    found: dict[tuple[int, str, Size, str], Benchmark] = {}
    unknown = []
    for table in tables:
        for row in table.rows:
            name = table.text(row, "metric")
            if normalise(name) not in _ratio_names():
                unknown.append(name)
                continue
            new = table.benchmark(row)
            if found.setdefault((new.year, new.ksic, new.size, new.ratio), new).value != new.value:
                raise JupanError("ratios.table_twice", place=new.source.place, cell=new.source.cell)
    if _are_fractions(found.values()):
        raise JupanError("ratios.table_fractions", file=path.name)
    if unknown:
        names = ", ".join(list(dict.fromkeys(unknown))[:10])
        notices.append(notice("warning", "ratios.table_metrics", file=path.name, names=names))
    return list(found.values())


def _are_fractions(benchmarks: Iterable[Benchmark]) -> bool:
    """Whether the percentages seem to be stored as fractions, as Excel stores 108% as 1.08."""
    percents = [b for b in benchmarks if RATIOS[b.ratio].unit == "percent"]
    return bool(percents) and all(
        abs(b.value) < (10 if RATIOS[b.ratio].is_near_hundred else 1) for b in percents
    )


@dataclass(frozen=True)
class _Table:
    sheet: Sheet
    columns: dict[str, int]
    rows: list[Row]

    def cell(self, row: Row, name: str) -> Cell:
        column = self.columns.get(name, 0)
        return row.get(column) or Cell(next(iter(row.values())).row, column, "")

    def text(self, row: Row, name: str) -> str:
        return self.cell(row, name).text

    def refusal(self, row: Row, name: str) -> JupanError:
        cell = self.cell(row, name)
        return JupanError(
            "ratios.table_cell",
            place=self.sheet.place,
            cell=self.sheet.source(cell).cell,
            value=cell.text,
            expected=tr(f"ratios.expected_{name}"),
        )

    def benchmark(self, row: Row) -> Benchmark:
        if self.text(row, "format") not in ("", str(TABLE_FORMAT)):
            raise JupanError("ratios.table_format", file=self.sheet.file)
        year = re.fullmatch(r"(?i)(?:fy ?)?(20\d\d)(?:\.0+| ?년도?)?", self.text(row, "year"))
        ksic, size = ksic_code(self.text(row, "ksic")), _SIZES.get(normalise(self.text(row, "size")))
        if year is None or ksic is None or size is None:
            raise self.refusal(row, "year" if year is None else "ksic" if ksic is None else "size")
        ratio = _ratio_names()[normalise(self.text(row, "metric"))]
        return Benchmark(
            year=int(year[1]),
            ksic=ksic,
            industry=verbatim(self.text(row, "industry") or ksic),
            size=size,
            ratio=ratio,
            value=self._value(row, ratio),
            credit=verbatim(self.text(row, "source") or self.sheet.file),
            source=self.sheet.source(self.cell(row, "value")),
            is_own=True,
        )

    def _value(self, row: Row, ratio: str) -> Decimal:
        cell = self.cell(row, "value")
        digits, unit = _split_unit(cell.text)
        value = (
            cell.number if cell.number is not None else parse_amount(digits, decimal_mark_of([digits]) or ".")
        )
        if value is None:
            raise self.refusal(row, "value")
        names = RATIOS[ratio].listed_in_percent_as
        in_percent = unit == "%" or (not unit and normalise(self.text(row, "metric")) in names)
        return value / 100 if names and in_percent else value


def _split_unit(text: str) -> tuple[str, str]:
    digits = re.sub(r"(?i) ?(%|배|회|일|x|times|days)$", "", text)
    return digits, text[len(digits) :].strip()


def _table(sheet: Sheet) -> _Table | None:
    for index, row in enumerate(sheet.rows):
        columns = dict(_headings(row))
        if columns.keys() >= _REQUIRED:
            blank = ("", "-")  # a figure that the source does not give
            rows = [
                r
                for r in sheet.rows[index + 1 :]
                if columns["metric"] in r and (cell := r.get(columns["value"])) and cell.text not in blank
            ]
            return _Table(sheet, columns, rows)
    return None


def _headings(row: Row) -> Iterator[tuple[str, int]]:
    for position, cell in row.items():
        yield from ((name, position) for name, names in _COLUMNS.items() if normalise(cell.text) in names)
