"""The cells of an .xlsx that calamine would read as empty or zero, although they stand for an amount."""

import re
import zipfile
from dataclasses import dataclass, field

from lxml import etree

from core.base.facts import Source
from core.base.notices import Notice, notice
from core.importers.sheets.grid import column_number

UNSAVED_FORMULA = "#FORMULA"

_ADDRESS = rb'<c [^>]*?\br="([A-Z]+)(\d+)"'
_ERROR = re.compile(_ADDRESS + rb'[^>]* t="e"[^>]*>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?(?:<v>([^<]*))?')
_FORMULA = re.compile(_ADDRESS + rb"([^>]*)>\s*(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)\s*(?:<v>([^<]*))?")
_NAMED = 5

Cells = dict[tuple[int, int], str]  # by row and column, from 0


@dataclass
class LostCells:
    """Collects them sheet by sheet. Each is then read as text that is no amount."""

    _errors: dict[str, Cells] = field(default_factory=dict)  # by the sheet's path in the archive
    _empty: dict[str, Cells] = field(default_factory=dict)
    _zero: dict[str, Cells] = field(default_factory=dict)
    _has_results: bool = False

    def scan(self, path: str, xml: bytes) -> None:
        for letters, row, text in _ERROR.findall(xml) if b' t="e"' in xml else ():
            self._errors.setdefault(path, {})[_position(letters, row)] = text.decode() or "#N/A"
        for letters, row, attributes, value in _FORMULA.findall(xml) if b"<f" in xml else ():
            if value == b"0" or (not value and b't="str"' not in attributes):
                found = self._zero if value else self._empty
                found.setdefault(path, {})[_position(letters, row)] = UNSAVED_FORMULA
            else:
                self._has_results = True

    def by_sheet(self, archive: zipfile.ZipFile, file: str, notices: list[Notice]) -> dict[str, Cells]:
        if not (self._errors or self._empty or self._zero):
            return {}
        unsaved = [self._empty]
        # Some programs save 0 for every formula, and leave it to Excel to work them out on opening.
        if not self._has_results and b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml"):
            unsaved.append(self._zero)
        names = _sheet_names(archive)
        cells: dict[str, Cells] = {}
        for key, kinds in (("books.error_cells", [self._errors]), ("files.unsaved_formulas", unsaved)):
            places = []
            for path, found in (item for kind in kinds for item in kind.items()):
                cells.setdefault(names.get(path, ""), {}).update(found)
                places += list(found)
            if places:
                listed = ", ".join(_address(*place) for place in places[:_NAMED])
                notices.append(notice("warning", key, file=file, count=len(places), cells=listed))
        return cells


def _sheet_names(archive: zipfile.ZipFile) -> dict[str, str]:
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    links = etree.fromstring(archive.read("xl/_rels/workbook.xml.rels"), parser)
    paths = {link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/xl/") for link in links}
    return {
        paths.get(str(value), ""): sheet.get("name", "")
        for sheet in etree.fromstring(archive.read("xl/workbook.xml"), parser).iter("{*}sheet")
        for name, value in sheet.items()
        if str(name).endswith("}id")
    }


def _position(letters: bytes, row: bytes) -> tuple[int, int]:
    return int(row) - 1, column_number(letters.decode()) - 1


def _address(row: int, column: int) -> str:
    return Source(file="", row=row + 1, column=column + 1).cell
