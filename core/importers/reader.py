"""Reading the statements in one file, whatever its format."""

import re
from dataclasses import replace

from core.base.notices import JupanError, Notice, notice
from core.importers.filings.archives import unpack
from core.importers.filings.dart_fss import read_dart_fss
from core.importers.filings.documents import without_notes
from core.importers.filings.lists import read_json, read_list, read_reply
from core.importers.filings.markup import local_name, parse_xml, text_of
from core.importers.filings.other_tables import why_no_statement, why_unread
from core.importers.filings.report import read_report
from core.importers.filings.xbrl import read_xbrl
from core.importers.parts import FileReading, Part
from core.importers.sheets.formats import Choices, SourceFile, open_source
from core.importers.sheets.workbooks import PasswordNeededError
from core.importers.statements.dating import corrected_dates
from core.importers.statements.printed import read_printed

__all__ = ["FileReading", "Part", "read_source"]

_MOST_DAMAGE_NOTICES = 10
_ANSWERED_BY_A_PERIOD = ("books.dates_assumed", "filings.unknown_length", "filings.months_without_year")
_LABELS_OR_ORDER = re.compile(rb"(?:presentation|label)Link\b")
_XBRL_COMPANION = re.compile(rb"<(?:\w+:)?(?:linkbase|schema)\b")


def read_source(source: SourceFile, choices: Choices) -> FileReading:
    """Raises `JupanError` where the file holds no statement. One unclear table costs only itself."""
    reading = _read_archive(source, choices) if source.format == "zip" else _read(source, choices, [])
    correction = choices.corrections.for_file(source.name)
    if correction.period_start or correction.period_end:
        periods = [part.period for part in reading.parts]
        periods = corrected_dates(periods, correction.period_start, correction.period_end)
        reading.parts = [replace(p, period=period) for p, period in zip(reading.parts, periods, strict=True)]
        reading.notices = [n for n in reading.notices if n.code not in _ANSWERED_BY_A_PERIOD]
    if not reading.companies and any(part.mapped.is_financial for part in reading.parts):
        reading.notices.append(notice("info", "filings.financial", file=source.name))
    reading.notices = _with_damage_counted(list(dict.fromkeys(reading.notices)), source.name)
    return reading


def _read(source: SourceFile, choices: Choices, linkbases: list[bytes]) -> FileReading:
    if source.format == "pdf":
        from core.importers.filings.pdf import read_pdf  # slow to import, as rdflib is

        return read_pdf(source.data, source.name, choices)
    if source.format == "turtle":
        from core.importers.filings.turtle import read_turtle

        return read_turtle(source.data, source.name)
    if source.format == "json":
        return read_json(source.data, source.name, choices)
    if source.format == "xml":
        return _read_xml(source, choices, linkbases)
    return _read_sheets(source, choices)


def _read_xml(source: SourceFile, choices: Choices, linkbases: list[bytes]) -> FileReading:
    root = parse_xml(source.data, source.name)
    name = local_name(root)
    if name == "xbrl":
        beside = [parse_xml(linkbase, source.name) for linkbase in linkbases]
        return read_xbrl(root, beside, source.name, choices.corrections)
    if name == "DOCUMENT":
        return read_report(root, source.name, choices.corrections)
    if name == "result":  # OpenDART answers in XML too
        reply: dict[str, object] = {local_name(field): text_of(field) for field in root if not len(field)}
        reply["list"] = [{local_name(field): text_of(field) for field in row} for row in root.iter("list")]
        return read_reply(reply, source.name, choices)
    key = "filings.xbrl_companion" if name in ("linkbase", "schema") else "filings.other_data"
    raise JupanError(key, file=source.name)


def _read_sheets(source: SourceFile, choices: Choices) -> FileReading:
    saved, rest = read_dart_fss(source.sheets, choices.corrections)
    readings, sheets = [saved] if saved else [], []
    failures: list[JupanError] = []
    others: dict[str, str] = {}
    for raw in rest:
        try:
            if listed := read_list(raw, choices):
                readings.append(listed)
            elif kind := why_unread(raw.head):
                others[raw.place] = kind
            else:
                sheets.append(without_notes(raw.cells()))
        except JupanError as error:
            failures.append(error)
    readings += filter(None, [read_printed(sheets, source.name, choices.corrections)])
    if not readings:
        kind = next(iter(others.values()), why_no_statement(sheets))
        raise failures[0] if failures else JupanError(kind, file=source.name)
    reading = _joined(readings)
    reading.notices += [failure.as_notice("error") for failure in failures]
    for place, kind in others.items():
        reading.notices.append(notice("warning" if kind == "books.ledger" else "info", kind, file=place))
    return reading


def _read_archive(source: SourceFile, choices: Choices) -> FileReading:
    members = unpack(source.data, source.name)
    companions = {name for name, data in members.items() if _XBRL_COMPANION.search(data[:2000])}
    # What was corrected for the archive holds for all that is in it.
    correction = choices.corrections.for_file(source.name)
    files = dict.fromkeys(members, correction) | choices.corrections.files
    choices = replace(choices, corrections=choices.corrections.model_copy(update={"files": files}))
    readings, failures = [], []
    for name in (name for name in members if name not in companions):
        try:
            readings.append(_read_bytes(members[name], name, choices, _linkbases(name, members)))
        except PasswordNeededError:
            raise
        except JupanError as error:
            failures.append(error)
    if not readings:
        raise failures[0] if failures else JupanError("filings.no_amounts", file=source.name)
    reading = _joined(readings)
    reading.notices += [failure.as_notice("warning") for failure in failures]
    return reading


def _linkbases(instance: str, members: dict[str, bytes]) -> list[bytes]:
    """Those named after the instance or, as in older filings, all in its folder and those under it."""
    if not re.search(rb"<(?:\w+:)?xbrl\b", members[instance][:2000]):
        return []
    useful = {name: data for name, data in members.items() if _LABELS_OR_ORDER.search(data)}
    archive, _, path = instance.rpartition(" › ")
    for prefix in (
        instance.rpartition(".")[0],
        f"{archive} › {path[: path.rfind('/') + 1]}",
        f"{archive} › ",
    ):
        if own := [data for name, data in useful.items() if name.startswith(prefix)]:
            return own
    return []


def _read_bytes(data: bytes, file: str, choices: Choices, linkbases: list[bytes]) -> FileReading:
    notices: list[Notice] = []
    reading = _read(open_source(data, file, choices.passwords, notices), choices, linkbases)
    reading.notices += notices
    return reading


def _joined(readings: list[FileReading]) -> FileReading:
    kinds = {reading.kind for reading in readings}
    return FileReading(
        kind=kinds.pop() if len(kinds) == 1 else FileReading().kind,
        companies=list(dict.fromkeys(name for reading in readings for name in reading.companies)),
        parts=[part for reading in readings for part in reading.parts],
        notices=[problem for reading in readings for problem in reading.notices],
    )


def _with_damage_counted(notices: list[Notice], file: str) -> list[Notice]:
    """Excel shortens every large amount in a file, which may be thousands."""
    rest = set([n for n in notices if n.code == "books.shortened_amount"][_MOST_DAMAGE_NOTICES:])
    counted = [notice("warning", "filings.more_shortened", file=file, count=len(rest))] if rest else []
    return [n for n in notices if n not in rest] + counted
