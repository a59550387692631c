"""Reading lists of records, from a sheet or from JSON, for the chosen company."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from lxml import etree

from core.base.facts import Source
from core.base.files import decode
from core.base.masking import mask
from core.base.notices import JupanError, Notice, notice
from core.books.accounts import normalise
from core.importers.filings.bulk import Bulk
from core.importers.filings.companies import Filer, choose_company, names_to_choose, some_of, stock_code
from core.importers.filings.entries import read_entries
from core.importers.filings.long_form import LongForm
from core.importers.filings.opendart import OpenDart
from core.importers.filings.records import Layout, Record, statement_kind
from core.importers.importer import FileReading
from core.importers.sheets.formats import Choices, SourceFile
from core.importers.sheets.grid import RawSheet, Row, tidy
from core.importers.sheets.xml_tree import local_name, text_of
from core.importers.statements.titles import title_kind

MAX_RECORDS = 20_000  # that are read at once; a longer list is read for one company
_LAYOUTS: tuple[Layout, ...] = (Bulk(), OpenDart(), LongForm())
_HEADING_ROWS = 30


def _layout_with(names: Iterable[str]) -> Layout | None:
    present = set(map(normalise, names))
    return next((layout for layout in _LAYOUTS if layout.required <= present), None)


def read_list(sheet: RawSheet, choices: Choices) -> FileReading | None:
    """None where the sheet is no list of a known layout."""
    for row in sheet.head.rows[:_HEADING_ROWS]:
        if layout := _layout_with(cell.text for cell in row.values()):
            return _read_sheet(sheet, row, layout, choices)
    return None


def _read_sheet(sheet: RawSheet, headings: Row, layout: Layout, choices: Choices) -> FileReading:
    import polars as pl

    positions = {normalise(cell.text): position for position, cell in reversed(headings.items())}
    first = next(iter(headings.values()))
    frame = sheet.frame().filter(pl.col("row") > first.row)
    frame = frame.select(
        "row",
        **{name: pl.col(str(position)) for name, position in positions.items() if name not in ("", "row")},
    )
    # Files that were joined end to end repeat their headings.
    repeated = headings[positions[layout.label_field]].text
    frame = frame.filter(~pl.col(layout.label_field).str.strip_chars().is_in(["", repeated]))
    identity = [name for name in layout.filer_fields if name in positions]
    spellings = frame.select(identity).unique(maintain_order=True).to_dicts() if identity else [{}]

    def locate(row: int, name: str, label: str) -> Source:
        return Source(file=sheet.file, sheet=sheet.name, row=row, column=positions.get(name, 1), label=label)

    def records_of(wanted: list[dict[str, Any]] | None) -> list[Record]:
        rows = frame
        if wanted is not None:
            own = pl.DataFrame(wanted, schema=dict.fromkeys(identity, pl.String))
            rows = frame.join(own, on=identity, how="semi", nulls_equal=True).sort("row")
        if len(rows) > MAX_RECORDS:
            raise JupanError("books.too_many_rows", file=sheet.file, limit=MAX_RECORDS)
        return [Record(_tidied(row), partial(locate, row["row"])) for row in rows.iter_rows(named=True)]

    return _read(
        layout, spellings, len(frame), records_of, Source(file=sheet.file, sheet=sheet.name), choices
    )


def claims(source: SourceFile) -> bool:
    return source.format == "json" or source.root_name == "result"  # OpenDART answers in either


def extract(source: SourceFile, choices: Choices) -> FileReading:
    reply = _json_reply(source.data, source.name) if source.format == "json" else _xml_reply(source.root)
    return _read_reply(reply, source.name, choices)


def _xml_reply(root: etree._Element) -> object:
    rows = [{local_name(field): text_of(field) for field in row} for row in root.iter("list")]
    return {local_name(field): text_of(field) for field in root if not len(field)} | {"list": rows}


def _json_reply(data: bytes, file: str) -> object:
    try:
        return json.loads(decode(data, file), parse_float=str, parse_int=str)
    except json.JSONDecodeError as error:
        raise JupanError("filings.bad_json", file=file, line=error.lineno) from error
    except RecursionError as error:
        raise JupanError("filings.too_deep", file=file) from error


def _read_reply(reply: object, file: str, choices: Choices) -> FileReading:
    """What OpenDART answered, or its list alone."""
    if isinstance(reply, dict) and "message" in reply and reply.get("status", "000") != "000":
        status, message = tidy(str(reply["status"])), tidy(str(reply["message"]))
        key = "filings.no_data" if status == "013" else "filings.error_reply"
        raise JupanError(key, file=file, status=status, message=message)
    listing = reply.get("list") if isinstance(reply, dict) else reply
    rows = [row for row in listing if isinstance(row, dict)] if isinstance(listing, list) else []
    if not (layout := _layout_with({name for row in rows for name in row})):
        raise JupanError("filings.other_data", file=file)
    names = {normalise(name): name for row in rows for name in row}
    rows = [{normalise(name): value for name, value in row.items()} for row in rows]
    owners = [{name: str(row.get(name) or "") for name in layout.filer_fields} for row in rows]

    def locate(index: int, name: str, label: str) -> Source:
        return Source(file=file, sheet=f"list[{index}].{names.get(name, name)}", label=label)

    def records_of(wanted: list[dict[str, Any]] | None) -> list[Record]:
        indexes = [index for index, owner in enumerate(owners) if wanted is None or owner in wanted]
        if len(indexes) > MAX_RECORDS:
            raise JupanError("books.too_many_rows", file=file, limit=MAX_RECORDS)
        return [Record(_tidied(rows[index]), partial(locate, index)) for index in indexes]

    spellings = list({tuple(owner.values()): owner for owner in owners}.values())
    return _read(layout, spellings, len(rows), records_of, Source(file=file), choices)


def _tidied(row: Mapping[str, object]) -> dict[str, str]:
    # JSON can spell half a character, which nothing could store.
    texts = {name: str("" if value is None else value) for name, value in row.items()}
    return {name: tidy(text.encode(errors="replace").decode()) for name, text in texts.items()}


def _read(
    layout: Layout,
    spellings: list[dict[str, Any]],
    size: int,
    records_of: Callable[[list[dict[str, Any]] | None], list[Record]],
    place: Source,
    choices: Choices,
) -> FileReading:
    """`spellings` are the distinct values of the fields that name a company."""
    owners = [_filer(layout, _tidied(spelling)) for spelling in spellings]
    filers = [filer for filer in owners if filer.key]
    offered = names if len(names := names_to_choose(filers)) > 1 else []
    notices: list[Notice] = []
    wanted = None
    if offered and choices.company:
        try:
            chosen = choose_company(filers, choices.company, place.file)
        except JupanError as error:
            return FileReading(layout.kind, offered, notices=[error.as_notice("error")])
        wanted = [s for s, filer in zip(spellings, owners, strict=True) if filer.key == chosen.key]
    elif offered:
        unchosen = JupanError(
            "filings.choose_company", file=place.file, count=len(offered), companies=some_of(filers)
        )
        if size > MAX_RECORDS:
            return FileReading(layout.kind, offered, notices=[unchosen.as_notice("error")])
        notices.append(unchosen.as_notice("info"))

    by_filer: dict[Filer, list[Record]] = defaultdict(list)
    for record in records_of(wanted):
        by_filer[_filer(layout, record.fields)].append(record)
    reading = FileReading(layout.kind, offered, notices=notices)
    for filer, records in by_filer.items():
        name = filer.name or (filer.code if offered else None)
        notices += _of_unknown_statements(layout, records, place)
        entries = list(layout.entries(records, name, place.file, notices))
        own = read_entries(entries, layout.kind, place, choices.corrections)
        reading.parts += [
            replace(p, stock_code=filer.stock_code or None, filer=filer.code) for p in own.parts
        ]
        notices += own.notices
    if not reading.parts and all(problem.level == "info" for problem in notices):
        raise JupanError("filings.no_amounts", file=place.file)
    return reading


def _of_unknown_statements(layout: Layout, records: list[Record], place: Source) -> list[Notice]:
    titles = dict.fromkeys(record.text(layout.statement_field) for record in records)
    return [
        notice("warning", "filings.unknown_statement", place=place.place, title=mask(title))
        for title in titles
        if title and not statement_kind(title) and normalise(title) != "sce" and not title_kind(title)
    ]


def _filer(layout: Layout, fields: Mapping[str, str]) -> Filer:
    name, stock, corp = (fields.get(field, "") for field in layout.filer_fields)
    return Filer(name, stock_code(stock), corp and stock_code(corp).zfill(8))
