"""Reading an invented company's exports, after a test has changed them."""

from core.importers.loading import load_books
from tests.support.invented import invent
from tests.support.layouts import Cut, save

COMPANY = invent(5, years=2, first_month=1)
EARLIER, YEAR = COMPANY.years


def cut(months=(0, 12), year=YEAR, **how):
    return Cut.of(COMPANY, year, months, **how)


def read(folder, *exports, profile=None, as_text=False, **choices):
    """The files are called a.xlsx, b.xlsx and so on."""
    files = [save(folder, name, sheets, as_text) for name, sheets in zip("abcdefg", exports, strict=False)]
    if profile:
        files.append(folder / "company.toml")
        files[-1].write_text(profile, encoding="utf-8")
    return load_books(files, **choices)


def figures(books, year=YEAR):
    (statement,) = [s for s in books.statements if s.period_end == year.end]
    return {key: int(statement.values[key].value) for key in year.figures if key in statement.values}


def told(books, code):
    return " ".join(notice.message.en for notice in books.notices if notice.code == code)


def troubles(books):
    return {notice.code for notice in books.notices if notice.level != "info"}


def only_sheet(sheets):
    (rows,) = sheets.values()
    return rows


def sheet_of(sheets, code):
    return next(name for name in sheets if f"({code}00)" in name)
