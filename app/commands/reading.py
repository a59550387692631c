"""The options that correct how files are read, shared by the commands that read them."""

import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from getpass import getpass
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from app.console import Console, help_text
from core.base.notices import JupanError
from core.base.text import tr
from core.books.corrections import Corrections, answers_about


def _option(name: str, metavar: str | None = None) -> Any:
    return typer.Option(f"--{name}", metavar=metavar, help=help_text(name, "files"))


MapOption = Annotated[list[str] | None, _option("map", "ACCOUNT=TARGET")]
ColumnOption = Annotated[list[str] | None, _option("column", "[FILE:]ROLE=LETTER")]
UnitOption = Annotated[list[str] | None, _option("unit", "[FILE:]UNIT")]
PeriodOption = Annotated[list[str] | None, _option("period", "[FILE:][START~]END")]
CompleteOption = Annotated[bool, _option("complete")]
NewerOption = Annotated[list[Path] | None, _option("newer", "FILE")]
AddOption = Annotated[list[Path] | None, _option("add", "FILE")]
ForgetOption = Annotated[bool, _option("forget")]
PasswordOption = Annotated[list[str] | None, _option("password")]


@dataclass(frozen=True)
class ReadingOptions:
    mappings: list[str] | None
    columns: list[str] | None
    units: list[str] | None
    periods: list[str] | None
    complete: bool
    forget: bool
    newer: list[Path] | None  # the newest first
    added: list[Path] | None

    def corrections(self, files: Sequence[Path], console: Console) -> Corrections:
        if not any(vars(self).values()):
            return Corrections()
        from core.importers import correcting  # it brings polars along

        names = [unicodedata.normalize("NFC", f.name) for f in files if f.suffix.casefold() != ".toml"]
        changes: dict[str, dict[str, Any]] = {
            name: correcting.blank() if self.forget else {} for name in names
        }
        try:
            for name, text in _by_file(self.units, names):
                changes[name]["unit"] = correcting.parse_unit(text)
            for name, text in _by_file(self.periods, names):
                changes[name] |= correcting.parse_period(text)
            for name, text in _by_file(self.columns, names):
                changes[name].setdefault("columns", {}).update(correcting.parse_column(text))
            for name in names if self.complete else ():
                changes[name]["is_complete"] = True
            for name, answer in _answers(files, self.newer or [], self.added or []).items():
                changes.setdefault(name, {}).update(answer)
            accounts = dict(map(correcting.parse_mapping, self.mappings or []))
            return Corrections.model_validate({"accounts": accounts, "files": changes})
        except JupanError as error:
            raise console.usage_error(error.message) from error
        except ValidationError as error:
            raise console.usage_error(tr("files.bad_value", value=str(error.errors()[0]["input"]))) from error


def _answers(files: Sequence[Path], newer: list[Path], added: list[Path]) -> dict[str, dict[str, Any]]:
    """They name the other files by their content, so they never hold for a later export."""
    if not newer and not added:
        return {}
    from core.importers.loading import load_files

    loaded = {
        path.resolve(): file for path, file in zip(files, load_files(files), strict=False) if file.digest
    }

    def name_of(wanted: Path) -> str:
        same = [file for path, file in loaded.items() if wanted.resolve() == path or str(wanted) == file.name]
        if not same:
            names = ", ".join(file.name for file in loaded.values())
            raise JupanError("files.no_such_file", value=str(wanted), files=names)
        return same[0].name

    digests = {file.name: file.digest for file in loaded.values()}
    return answers_about(digests, newer=list(map(name_of, newer)), added=list(map(name_of, added)))


def _by_file(values: list[str] | None, names: list[str]) -> Iterator[tuple[str, str]]:
    for value in values or []:
        prefix, _, rest = unicodedata.normalize("NFC", value).rpartition(":")
        name = Path(prefix).name if prefix else names[0] if len(names) == 1 else None
        if name not in names:
            raise JupanError("files.which_file", value=value, files=", ".join(names))
        yield name, rest


def passwords_for(files: Sequence[Path], given: list[str] | None, console: Console) -> list[str]:
    """Asks at a terminal for those that are still needed."""
    passwords = [*(given or []), *filter(None, [os.environ.get("JUPAN_PASSWORD")])]
    if not sys.stdin or not sys.stdin.isatty():
        return passwords
    from core.importers.reader import needs_password

    for file in files:
        while needs_password(file, passwords) and (
            typed := getpass(tr("files.ask_password", file=file.name)[console.language])
        ):
            passwords.append(typed)
    return passwords
