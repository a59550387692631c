"""The importer of company.toml."""

from core.books.profile import read_profile
from core.importers.importer import FileReading
from core.importers.sheets.formats import Choices, SourceFile


def claims(source: SourceFile) -> bool:
    return source.format == "profile"


def extract(source: SourceFile, choices: Choices) -> FileReading:
    profile, notices = read_profile(source.data, source.name)
    return FileReading(notices=notices, profiles=[profile])
