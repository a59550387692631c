"""The one document model that every renderer draws. All its strings are plain text, never markup."""

from typing import Annotated, Literal

from pydantic import Field

from core.frozen import Frozen
from core.text import Language

Tone = Literal["bad", "warn", "info", "good", "plain"]


class Heading(Frozen):
    kind: Literal["heading"] = "heading"
    text: str
    level: Literal[2, 3] = 2
    badge: str = ""
    tone: Tone = "plain"


class Paragraph(Frozen):
    kind: Literal["paragraph"] = "paragraph"
    lead: str = ""  # a bold line above the text
    text: str
    muted: bool = False


class Items(Frozen):
    kind: Literal["items"] = "items"
    items: tuple[str, ...]
    muted: bool = False


class Remark(Frozen):
    label: str
    text: str
    by_model: bool = False


class Card(Frozen):
    kind: Literal["card"] = "card"
    tone: Tone
    title: str
    badge: str = ""
    text: str = ""
    remarks: tuple[Remark, ...] = ()
    footnotes: tuple[str, ...] = ()


class Tile(Frozen):
    label: str
    value: str
    note: str = ""


class Tiles(Frozen):
    kind: Literal["tiles"] = "tiles"
    tiles: tuple[Tile, ...]


class Cell(Frozen):
    text: str
    number: int | float | None = None  # for spreadsheets
    trace: str = ""  # its source cell or formula


class Row(Frozen):
    cells: tuple[Cell, ...]
    strong: bool = False


class Table(Frozen):
    kind: Literal["table"] = "table"
    header: tuple[str, ...]
    numeric: tuple[bool, ...]  # for each column
    rows: tuple[Row, ...]


Block = Annotated[Heading | Paragraph | Items | Card | Tiles | Table, Field(discriminator="kind")]


class Document(Frozen):
    language: Language
    title: str
    subtitle: str
    blocks: tuple[Block, ...]
