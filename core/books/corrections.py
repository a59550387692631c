"""What the consultant has put right about how a client's files are read."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Annotated, Any

from pydantic import Field

from core.base.frozen import Frozen

CORRECTIONS_FORMAT = 1
IGNORE = "ignore"
AUTOMATIC = "auto"  # in place of an account's target: takes an earlier correction back


class FileCorrection(Frozen):
    unit: Annotated[int, Field(ge=1, le=10**12)] | None = None  # won per printed 1
    period_start: date | None = None  # of the file's newest period
    period_end: date | None = None
    # Column letters by what they hold: `current` and `prior` of a statement; `date`, `debit`… of a ledger.
    columns: dict[str, Annotated[str, Field(pattern=r"^[A-Za-z]{1,2}$")]] = {}
    is_complete: bool = False  # the books seem to lack something, and the consultant says that they do not
    # Other files, by `short_digest`, so that an answer never holds for an export that is yet to come.
    replaces: tuple[str, ...] = ()  # where they disagree, this file is the newer
    adds_to: tuple[str, ...] = ()  # this file holds other books of the same client, such as a branch's


def short_digest(digest: str) -> str:
    return digest[:16]


def answers_about(
    digests: Mapping[str, str], *, newer: Sequence[str] = (), added: Sequence[str] = ()
) -> dict[str, dict[str, Any]]:
    """Each file's correction for these answers, which replace earlier ones. `newer` is newest first."""

    def marks(without: Sequence[str]) -> tuple[str, ...]:
        return tuple(short_digest(digest) for name, digest in digests.items() if name not in without)

    return {
        name: {
            "replaces": marks([*newer[: newer.index(name) + 1], *added]) if name in newer else (),
            "adds_to": marks([name]) if name in added else (),
        }
        for name in digests
    }


class Corrections(Frozen):
    format: Annotated[int, Field(ge=1, le=CORRECTIONS_FORMAT)] = CORRECTIONS_FORMAT
    company: str | None = None  # whose files they are, where they name none or several
    owner: str | None = None  # in a file's own record: the id of the client with whom it is deleted
    # By account code or normalised label: a key of accounts.toml, a ledger group, or IGNORE.
    accounts: dict[str, str] = {}
    files: dict[str, FileCorrection] = {}  # by file name

    def for_file(self, name: str) -> FileCorrection:
        return self.files.get(name, FileCorrection())

    def only_for(self, names: Iterable[str]) -> "Corrections":
        return self.model_copy(update={"files": {n: self.files[n] for n in names if n in self.files}})

    def overlaid(self, newer: "Corrections") -> "Corrections":
        """These corrections with `newer` on top. Fields that it does not set stay as they are."""
        files = self.files | {
            name: self.for_file(name).model_copy(update=correction.model_dump(exclude_unset=True))
            for name, correction in newer.files.items()
        }
        return Corrections(
            company=newer.company or self.company,
            accounts={
                k: target for k, target in (self.accounts | newer.accounts).items() if target != AUTOMATIC
            },
            files={name: correction for name, correction in files.items() if any(dict(correction).values())},
        )
