"""Reading the bundled tables ahead of the first run. Each is cached where it is read."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial

from holidays import country_holidays

from core.base.paths import RESOURCES
from core.base.text import catalogue
from core.books.accounts import find_account
from core.knowledge.books_graph import ontology
from core.knowledge.integrity import integrity_shapes
from core.library.notes import search_notes
from core.rules.discovery import rules
from core.rules.finance.benchmarks import bundled_benchmarks
from core.rules.finance.thresholds import bundled_shapes


def warming_steps() -> Iterator[Callable[[], object]]:
    """A function to load each table, in the order in which a run needs them."""
    yield partial(find_account, "no such account")  # which tries every table of names
    yield ontology
    yield from (integrity_shapes, bundled_shapes)
    yield bundled_benchmarks
    yield from (partial(getattr, rule, "logic") for rule in rules())
    yield partial(country_holidays, "KR", years=date.today().year)
    yield from (partial(catalogue, file.stem) for file in (RESOURCES / "translations").glob("*.toml"))
    yield partial(search_notes, "")
