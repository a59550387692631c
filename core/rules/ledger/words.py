"""The words that the tests look for, from resources/ledger_words.toml."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

import polars as pl
import rtoml

from core.base.frozen import Frozen
from core.base.paths import RESOURCES


class Kind(Frozen):
    kind: str
    words: tuple[str, ...]
    anywhere: bool = False
    always: bool = False


class PrivateWords(Frozen):
    for_staff: tuple[str, ...]
    kinds: tuple[Kind, ...]


class Words(Frozen):
    format: Literal[1]
    standing: tuple[str, ...]
    dues: tuple[Kind, ...]
    private: PrivateWords


@cache
def words() -> Words:
    return Words(**rtoml.load(RESOURCES / "ledger_words.toml"))


def mentions(column: str | pl.Expr, patterns: Iterable[str]) -> pl.Expr:
    # A Unicode word boundary puts the whole search on an engine that is fifty times slower.
    pattern = "|".join(patterns).replace(r"\b", r"(?-u:\b)")
    return (pl.col(column) if isinstance(column, str) else column).str.contains(f"(?i){pattern}")


def mentions_any(column: str | pl.Expr, kinds: Iterable[Kind]) -> pl.Expr:
    return mentions(column, (word for kind in kinds for word in kind.words))


def first_kind(column: str, kinds: Sequence[Kind]) -> pl.Expr:
    """Null where none matches."""
    return pl.coalesce(pl.when(mentions(column, kind.words)).then(pl.lit(kind.kind)) for kind in kinds)
