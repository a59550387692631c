"""A sheet as rows of cells, with no meaning attached."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from core.facts import Source
from core.notices import JupanError

MAX_ROWS = 20_000
MAX_COLUMNS = 256


@dataclass(frozen=True, slots=True)
class Cell:
    row: int
    column: int
    text: str
    number: Decimal | None = None  # set where the workbook stores a number, not text


Row = dict[int, Cell]  # the filled cells, by position


@dataclass(frozen=True)
class Sheet:
    file: str
    name: str
    rows: list[Row]

    @property
    def place(self) -> str:
        return Source(file=self.file, sheet=self.name).place

    def source(self, cell: Cell, label: str = "") -> Source:
        return Source(file=self.file, sheet=self.name, row=cell.row, column=cell.column, label=label)

    def transposed(self) -> "Sheet":
        columns: dict[int, Row] = {}
        for index, row in enumerate(self.rows):
            for position, cell in row.items():
                columns.setdefault(position, {})[index] = cell
        return Sheet(self.file, self.name, [columns[position] for position in sorted(columns)])


def to_rows(raw_rows: Iterable[Sequence[object]], file: str) -> list[Row]:
    rows = []
    for number, raw in enumerate(raw_rows, 1):
        cells = (_cell(number, column, value) for column, value in enumerate(raw, 1) if value != "")
        row = {cell.column: cell for cell in cells if cell.text}
        if row and number > MAX_ROWS:
            raise JupanError("books.too_many_rows", file=file, limit=MAX_ROWS)
        if len(row) > MAX_COLUMNS:
            raise JupanError("books.too_many_columns", file=file, limit=MAX_COLUMNS)
        if row:
            rows.append(row)
    return rows


def _cell(row: int, column: int, value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        number = Decimal(str(value))
        return Cell(row, column, f"{number.normalize():f}", number)
    if isinstance(value, date):
        return Cell(row, column, value.isoformat()[:10])
    # macOS saves Hangul decomposed, and pasted text brings invisible marks along.
    text = unicodedata.normalize("NFC", str(value)).translate(_INVISIBLE)
    return Cell(row, column, " ".join(text.split())[:500])


_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x00\x1a"))
