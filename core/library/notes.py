"""The bundled guidance notes, one per rule, and their search."""

import re
import tomllib
from functools import cache
from itertools import pairwise
from typing import Literal

import bm25s
from tqdm import tqdm

from core.findings import Finding
from core.frozen import Frozen
from core.paths import RESOURCES
from core.text import Language, Text


class Note(Frozen):
    rule: str
    why: Text
    action: Text


class Passage(Frozen):
    note: Note
    origin: Literal["rule", "search"]  # written for this very rule, or only suggested by search


@cache
def notes() -> dict[str, Note]:
    tables = (
        tomllib.loads(path.read_text(encoding="utf-8"))
        for path in sorted((RESOURCES / "notes").glob("*.toml"))
    )
    return {rule: Note(rule=rule, **entry) for table in tables for rule, entry in table.items()}


def _terms(text: str) -> list[str]:
    """English words, and character pairs for Korean, whose particles and compounds defeat whole words."""
    pairs = [a + b for word in re.findall(r"[가-힣]+", text) for a, b in pairwise(word)]
    return pairs + [word.removesuffix("s") for word in re.findall(r"[a-z]{4,}", text.casefold())]


@cache
def _index() -> bm25s.BM25:
    tqdm.monitor_interval = 0  # even the hidden progress bar of bm25s would start a thread that never ends
    index = bm25s.BM25()
    texts = (
        f"{n.rule.replace('_', ' ')} {n.why.en} {n.action.en} {n.why.ko} {n.action.ko}"
        for n in notes().values()
    )
    index.index([_terms(text) for text in texts], show_progress=False)
    return index


def search_notes(query: str, top: int = 3) -> list[Note]:
    terms = _terms(query)
    if not terms:
        return []
    scored = sorted(zip(_index().get_scores(terms), notes().values(), strict=True), key=lambda pair: -pair[0])
    return [note for score, note in scored[:top] if score > 0]


def passages_for(finding: Finding, language: Language) -> list[Passage]:
    """The rule's own note first, where it has one, then the nearest others."""
    own = [Passage(note=notes()[finding.rule], origin="rule")] if finding.rule in notes() else []
    found = search_notes(f"{finding.title[language]} {finding.in_words[language]}")
    return own + [Passage(note=note, origin="search") for note in found if note.rule != finding.rule][:2]
