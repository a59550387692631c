"""What can be asked about, and the words for it in resources/ask/words.toml."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import rtoml

from core.base.paths import RESOURCES
from core.base.text import Text, tr, verbatim
from core.books.accounts import accounts
from core.rules.discovery import find_rule, rules, tax_rules_by_name
from core.rules.finance.ratios import RATIOS

# account: one of accounts.toml. line: any other line of the books, under its normalised name.
Kind = Literal["account", "line", "ratio", "tax", "test", "finding", "topic"]
_FAMILIES = {"tax": "tax", "test": "ledger"}


@dataclass(frozen=True)
class Subject:
    kind: Kind
    key: str
    names: tuple[str, ...] = ()  # of a line: every normalised name that the books have for it

    @property
    def is_figure(self) -> bool:
        return self.kind in ("account", "line", "ratio")

    @property
    def label(self) -> Text:
        match self.kind:
            case "account":
                return tr(f"ask.{self.key}") if self.key in SUMS else accounts()[self.key].label
            case "line":
                names = self.names or (self.key,)
                return line_label(names[0], verbatim(", ".join(names)))
            case "ratio":
                return RATIOS[self.key].label
            case "tax" | "test":
                rule = find_rule(_FAMILIES[self.kind], self.key)
                return rule.title if rule else verbatim(self.key)
        return tr(f"ask.topic_{self.key}") if self.kind == "topic" else verbatim(self.key)


# Asked for like accounts, though no statement prints them.
SUMS = ("expenses", "purchases", "working_capital")


@cache
def words() -> dict[str, Any]:
    return rtoml.load(RESOURCES / "ask" / "words.toml") | rtoml.load(RESOURCES / "ask" / "routes.toml")


def wordings(line_names: set[str]) -> Iterator[tuple[str, Subject]]:
    """Each way to name a subject. Of two subjects with one wording, the earlier is meant."""
    table = words()
    kinds: tuple[Kind, ...] = ("topic", "ratio", "account", "tax", "test")
    for kind in kinds:
        for key, names in [*table.get(kind, {}).items(), *_asked_as(kind).items()]:
            yield from ((name, Subject(kind, key)) for name in names)
    for key, ratio in RATIOS.items():
        yield from ((name, Subject("ratio", key)) for name in _both(ratio.label))
    for key, account in accounts().items():
        spellings = (account.en, account.ko, *account.names, *account.losses)
        yield from ((name, Subject("account", key)) for name in spellings)
    yield from ((name, Subject("line", name, (name,))) for name in sorted(line_names))
    for key, names in table["line"].items():
        held = tuple(name for name in key.split("|") if name in line_names)
        subject = Subject("line", (held or key.split("|"))[0], held)
        yield from ((name, subject) for name in (*names, *key.split("|")))
    for key, account in accounts().items():
        yield from ((name, Subject("account", key)) for name in (*account.parts, *account.shares))
    yield from ((name, Subject("test", rule.name)) for rule in rules("ledger") for name in _both(rule.title))


def _asked_as(kind: Kind) -> dict[str, tuple[str, ...]]:
    if kind == "ratio":
        return {key: ratio.asked_as for key, ratio in RATIOS.items()}
    return {rule.name: rule.asked_as for rule in rules(_FAMILIES[kind])} if kind in _FAMILIES else {}


def line_label(name: str, written: Text) -> Text:
    """The label of a statement's line, with its English name if one is known."""
    english = [word for names, known in words()["line"].items() if name in names.split("|") for word in known]
    english += [a.en for a in accounts().values() if name == a.ko]
    if not english or not english[0].isascii() or written.en.isascii():
        return written
    return Text(en=f"{english[0].capitalize()} ({written.en})", ko=written.ko)


def _both(label: Text) -> Iterator[str]:
    return (re.sub(r"\(.*\)", "", name).strip() for name in (label.en, label.ko))


def tax_rules(subject: Subject) -> list[str]:
    """The keys of the tax results that bear on this subject."""
    if subject.kind in ("tax", "finding"):
        return [subject.key]
    return [name for name, rule in tax_rules_by_name().items() if subject.key in rule.accounts]
