"""`jupan inspect`: what was read, and from where."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console as RichConsole
from rich.table import Table

from app.console import Console, JsonOption, LanguageOption, help_text
from app.workbench import Workbench
from core.books.accounts import accounts
from core.books.inspection import books_json
from core.books.loading import Books, load_books
from core.books.statements import Statement
from core.notices import gravest_first
from core.text import Language, tr


def inspect(
    files: Annotated[list[Path], typer.Argument(readable=False, help=help_text("files"))],
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    async def read(_: Workbench) -> Books:
        return load_books(files)

    console = Console(lang, as_json=as_json)
    books = console.run(read)
    for problem in gravest_first(books.notices):
        console.tell(problem.message)
    if as_json:
        console.print_json(books_json(books, console.language))
    else:
        for statement in books.statements:
            RichConsole(markup=False, highlight=False, emoji=False).print(_table(statement, console.language))
    failed = not books.statements and any(problem.level == "error" for problem in books.notices)
    raise typer.Exit(1 if failed else 0)


def _table(statement: Statement, language: Language) -> Table:
    scope = statement.scope and tr(f"report.{statement.scope}")[language]
    title = " · ".join(
        filter(None, (statement.company, scope, statement.label[language], statement.currency))
    )
    table = Table(title=title, title_justify="left", show_header=False, box=None, padding=(0, 2))
    table.add_column()
    table.add_column(justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    for fact in filter(None, map(statement.values.get, accounts())):
        table.add_row(fact.label[language], fact.exact[language], ", ".join(map(str, fact.sources())))
    return table
