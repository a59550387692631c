"""What the consultant has put right about how a client's files are read."""

from datetime import date
from typing import Annotated

from pydantic import Field

from core.frozen import Frozen

CORRECTIONS_FORMAT = 1
IGNORE = "ignore"


class FileCorrection(Frozen):
    unit: Annotated[int, Field(ge=1, le=10**12)] | None = None  # won per printed 1
    period_start: date | None = None  # of the file's newest period
    period_end: date | None = None
    # Column letters by what they hold: `current` and `prior` of a statement; `date`, `debit`… of a ledger.
    columns: dict[str, str] = {}
    digest: str = ""  # a period holds only for this very content, not for next year's file of the same name


class Corrections(Frozen):
    format: Annotated[int, Field(ge=1, le=CORRECTIONS_FORMAT)] = CORRECTIONS_FORMAT
    # By account code or normalised label: a key of accounts.toml, a ledger group, or IGNORE.
    accounts: dict[str, str] = {}
    files: dict[str, FileCorrection] = {}  # by file name

    def for_file(self, name: str) -> FileCorrection:
        return self.files.get(name, FileCorrection())
