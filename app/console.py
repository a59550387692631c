"""What the commands share: language, output and running the workbench."""

import asyncio
import json
import sys
from collections.abc import Awaitable, Callable, Container, Iterable, Sequence
from enum import StrEnum
from typing import Annotated, TypeVar

import typer
from rich.console import Console as RichConsole
from rich.console import JustifyMethod
from rich.table import Table

from app.workbench import Workbench
from core.base.notices import JupanError, notices_json
from core.base.preferences import system_language
from core.base.text import Language, Text, tr

T = TypeVar("T")


def help_text(name: str, catalogue: str = "app") -> str:
    return tr(f"{catalogue}.help_{name}")[system_language()]


class LanguageChoice(StrEnum):
    KO = "ko"
    EN = "en"


LanguageOption = Annotated[
    LanguageChoice | None, typer.Option("--lang", case_sensitive=False, help=help_text("lang"))
]
JsonOption = Annotated[bool, typer.Option("--json", help=help_text("json"))]


class Console:
    def __init__(self, language: LanguageChoice | None, *, as_json: bool = False) -> None:
        self.as_json = as_json
        self._chosen: Language | None = (
            None if language is None else "ko" if language == LanguageChoice.KO else "en"
        )
        self.language = self._chosen or system_language()

    def run(self, work: Callable[[Workbench], Awaitable[T]]) -> T:
        """Runs `work` with a workbench, which is always closed. A `JupanError` ends in exit status 1."""

        async def confirm(question: Text) -> bool:
            return bool(sys.stdin and sys.stdin.isatty()) and typer.confirm(question[self.language], err=True)

        async def with_workbench() -> T:
            workbench = Workbench()
            workbench.confirm = confirm
            self.language = self._chosen or workbench.settings.active_language
            try:
                result = await work(workbench)
                if workbench.migrating and not workbench.migrating.done():
                    self.tell(tr("history.converting"))
                    await workbench.migrating
                return result
            finally:
                await workbench.close()

        try:
            return asyncio.run(with_workbench())
        except JupanError as error:
            self.tell(error.message)
            if self.as_json:
                notices = notices_json([error.as_notice("critical")], self.language)
                self.print_json({"status": "error", "notices": notices})
            raise typer.Exit(1) from error

    def tell(self, message: Text) -> None:
        """Prints progress or a problem to standard error."""
        print(message[self.language], file=sys.stderr, flush=True)

    def print_json(self, document: object) -> None:
        print(json.dumps(document, ensure_ascii=False, indent=2))

    def print_table(
        self, headings: Sequence[Text], rows: Iterable[Sequence[Text]], amounts: Container[int] = ()
    ) -> None:
        """`amounts` are the places of the columns that are set to the right."""
        table = Table(box=None, pad_edge=False)
        for place, heading in enumerate(headings):
            justify: JustifyMethod = "right" if place in amounts else "left"
            table.add_column(heading[self.language], justify=justify, overflow="fold")
        for row in rows:
            table.add_row(*(cell[self.language] for cell in row))
        width = None if sys.stdout.isatty() else 200  # a pipe would get 80 columns, and ids folded in two
        RichConsole(markup=False, highlight=False, emoji=False, width=width).print(table)

    def usage_error(self, message: Text) -> typer.BadParameter:
        return typer.BadParameter(message[self.language])
