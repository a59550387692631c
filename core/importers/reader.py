"""Giving a file, or each file in a zip, to the importer that claims it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.base.notices import JupanError, Notice, notice
from core.importers import profile_file, tables
from core.importers.filings import lists, pdf, report, turtle, xbrl
from core.importers.filings.archives import unpack
from core.importers.importer import FileReading, Importer, joined
from core.importers.sheets.formats import Choices, SourceFile, open_source, read_bytes
from core.importers.sheets.workbooks import PasswordNeededError
from core.importers.statements.dating import corrected_dates

IMPORTERS: tuple[Importer, ...] = (tables, profile_file, pdf, xbrl, report, lists, turtle)

_MOST_DAMAGE_NOTICES = 10
_ANSWERED_BY_A_PERIOD = ("books.dates_assumed", "filings.unknown_length", "filings.months_without_year")
_LABELS_OR_ORDER = re.compile(rb"(?:presentation|label)Link\b")
_XBRL_COMPANION = re.compile(rb"<(?:\w+:)?(?:linkbase|schema)\b")
_MARKS_OF_A_LOCK = ("EncryptedPackage".encode("utf-16-le"), b"/Encrypt")


def read_source(source: SourceFile, choices: Choices) -> FileReading:
    """Raises `JupanError` where the file holds nothing to analyse."""
    reading = _read_archive(source, choices) if source.format == "zip" else _extract(source, choices)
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


def _extract(source: SourceFile, choices: Choices) -> FileReading:
    if importer := next((importer for importer in IMPORTERS if importer.claims(source)), None):
        return importer.extract(source, choices)
    raise JupanError("filings.other_data", file=source.name)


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
            readings.append(_read_member(members[name], name, choices, _linkbases(name, members)))
        except PasswordNeededError:
            raise
        except JupanError as error:
            failures.append(error)
    if not readings:
        raise failures[0] if failures else JupanError("filings.no_amounts", file=source.name)
    reading = joined(readings)
    reading.notices += [failure.as_notice("warning") for failure in failures]
    return reading


def _linkbases(instance: str, members: dict[str, bytes]) -> list[bytes]:
    """Those named after the instance or, as in older filings, all in its folder and those under it."""
    if not re.search(rb"<(?:\w+:)?xbrl\b", members[instance][:2000]):
        return []
    useful = {name: data for name, data in members.items() if _LABELS_OR_ORDER.search(data)}
    archive, _, path = instance.rpartition(" › ")
    folder = path[: path.rfind("/") + 1]
    for prefix in (instance.rpartition(".")[0], f"{archive} › {folder}", f"{archive} › "):
        if own := [data for name, data in useful.items() if name.startswith(prefix)]:
            return own
    return []


def _read_member(data: bytes, file: str, choices: Choices, linkbases: list[bytes]) -> FileReading:
    notices: list[Notice] = []
    source = open_source(data, file, choices.passwords, notices)
    reading = _extract(replace(source, is_packed=True, linkbases=linkbases), choices)
    reading.notices += notices
    return reading


def _with_damage_counted(notices: list[Notice], file: str) -> list[Notice]:
    """Excel shortens every large amount in a file, which may be thousands."""
    rest = set([n for n in notices if n.code == "books.shortened_amount"][_MOST_DAMAGE_NOTICES:])
    counted = [notice("warning", "filings.more_shortened", file=file, count=len(rest))] if rest else []
    return [n for n in notices if n not in rest] + counted


def needs_password(path: Path, passwords: Sequence[str]) -> bool:
    """Whether none of these passwords opens the file. Any other fault is left for the reading to report."""
    try:
        data = read_bytes(path)
        if path.suffix.casefold() == ".xls" or any(mark in data for mark in _MARKS_OF_A_LOCK):
            source = open_source(data, path.name, passwords, [])
            if source.format == "pdf":
                read_source(source, Choices(passwords=passwords))
    except JupanError as error:
        return isinstance(error, PasswordNeededError)
    return False
