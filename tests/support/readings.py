"""Reading one file's statements, from bytes."""

import io
import zipfile

import openpyxl
import pytest

from core.base.notices import JupanError
from core.books.corrections import Corrections, FileCorrection
from core.importers.merging import merge
from core.importers.reader import read_source
from core.importers.sheets.formats import Choices, open_source


class Read:
    def __init__(self, content, name="file", *, company=None, passwords=(), accounts=None, **correction):
        data = content.encode() if isinstance(content, str) else content
        corrections = Corrections(accounts=accounts or {}, files={name: FileCorrection(**correction)})
        choices = Choices(company=company, passwords=passwords, corrections=corrections)
        self.reading = read_source(open_source(data, name, passwords, []), choices)
        self.statements, notices = merge(self.reading.parts)
        self.notices = self.reading.notices + notices

    def values(self, *keys, index=0):
        """All of them by key, or those asked for in order."""
        values = {key: fact.value for key, fact in self.statements[index].values.items()}
        return [values.get(key) for key in keys] if keys else values

    @property
    def periods(self):
        return [f"{s.period_start or ''}~{s.period_end or ''}" for s in self.statements]

    @property
    def unmapped(self):
        return [(fact.label.ko, fact.value) for fact in self.reading.parts[0].mapped.unmapped]

    @property
    def problems(self):
        return [notice.code.partition(".")[2] for notice in self.notices if notice.level != "info"]

    def message(self, code):
        return next(notice.message.en for notice in self.notices if notice.code.endswith(code))


def refusal(content, name="file", **choices):
    with pytest.raises(JupanError) as caught:
        Read(content, name, **choices)
    return caught.value


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(sheets):
    """Each sheet as text, with a bar between cells. Whole numbers are stored as numbers."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.split("\n"):
            sheet.append([int(c) if c.lstrip("-").isdecimal() else c or None for c in line.split("|")])
    book.save(data := io.BytesIO())
    return data.getvalue()


def sheets_read(content, **choices):
    """From one sheet's text, or several by name, as `workbook` takes them."""
    return Read(workbook(content if isinstance(content, dict) else {"Sheet1": content}), "a.xlsx", **choices)
