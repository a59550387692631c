"""The patterns in resources/grounding, compiled."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Any

import rtoml

from core.base.paths import RESOURCES
from core.base.text import Language
from core.rules.discovery import guidance_for, rules_by_finding
from core.rules.finance.ratios import QUOTIENTS, RATIOS


@dataclass(frozen=True)
class Subject:
    pattern: re.Pattern[str]
    measures: tuple[str, ...]  # what the word can mean; a claim stands if it is true of any


@dataclass(frozen=True)
class Paraphrase:
    """A movement whose figure is not named, as in "selling less"."""

    pattern: re.Pattern[str]
    measures: tuple[str, ...]


@dataclass(frozen=True)
class Condition:
    """Words that say how a figure stands, and the range in which they are true."""

    pattern: re.Pattern[str]
    measures: tuple[str, ...]
    above: Decimal | None
    below: Decimal | None


@dataclass(frozen=True)
class Lexicon:
    number: re.Pattern[str]
    citation: re.Pattern[str]
    complete: re.Pattern[str]
    subjects: tuple[Subject, ...]
    any_subject: re.Pattern[str]
    movements: tuple[re.Pattern[str], ...]
    movements_in_advice: tuple[re.Pattern[str], ...]
    paraphrases: tuple[Paraphrase, ...]
    against_last_year: re.Pattern[str]
    presumed: re.Pattern[str]
    reversals: dict[str, re.Pattern[str]]  # by finding
    comparisons: tuple[re.Pattern[str], ...]
    conditions: tuple[Condition, ...]
    hypothetical_before: re.Pattern[str]
    hypothetical_after: re.Pattern[str]
    negated_before: re.Pattern[str]
    negated_after: re.Pattern[str]


@cache
def lexicon(language: Language) -> Lexicon:
    table = rtoml.load(RESOURCES / "grounding" / f"{language}.toml")
    table["subjects"] = [*_tested_ratios(table["subjects"], language), *table["subjects"]]
    terms = table["terms"] | {"subject": "|".join(subject["words"] for subject in table["subjects"])}

    def compiled(pattern: str) -> re.Pattern[str]:
        """Compiles a pattern in which `<<name>>` stands for a term, and line breaks are ignored."""
        while "<<" in pattern:
            pattern = re.sub(r"<<(\w+)>>", lambda name: f"(?:{terms[name[1]]})", pattern)
        return re.compile(re.sub(r"\n\s*", "", pattern))

    reversals = {
        name: rule.finding.reversed_by[language]
        for name, rule in rules_by_finding().items()
        if rule.finding and rule.finding.reversed_by
    }
    return Lexicon(
        number=compiled(table["number"]),
        citation=compiled(table["citation"]),
        complete=compiled(table["complete"]),
        subjects=tuple(Subject(compiled(s["words"]), _meant(s["measures"])) for s in table["subjects"]),
        any_subject=compiled("<<subject>>"),
        movements=tuple(map(compiled, table["movements"])),
        movements_in_advice=tuple(map(compiled, table["movements_in_advice"])),
        paraphrases=tuple(
            Paraphrase(compiled(p["words"]), _meant(p["measures"])) for p in table["paraphrases"]
        ),
        against_last_year=compiled(table["against_last_year"]),
        presumed=compiled(table["presumed"]),
        reversals={rule: compiled(pattern) for rule, pattern in reversals.items()},
        comparisons=tuple(map(compiled, table["comparisons"])),
        conditions=tuple(
            Condition(compiled(c["words"]), _meant(c["measures"]), c.get("above"), c.get("below"))
            for c in table["conditions"]
        ),
        hypothetical_before=compiled(table["hypothetical_before"]),
        hypothetical_after=compiled(table["hypothetical_after"]),
        negated_before=compiled(table["negated_before"]),
        negated_after=compiled(table["negated_after"]),
    )


def _meant(names: list[str]) -> tuple[str, ...]:
    """The keys that these names stand for. A name is a measure's key, or a `loosely` name of some ratios."""
    return tuple(
        key for name in names for key in [k for k, r in RATIOS.items() if r.loosely == name] or [name]
    )


def _tested_ratios(listed: list[dict[str, Any]], language: Language) -> list[dict[str, Any]]:
    """An entry for each ratio that a rule follows and `listed` lacks, named by the ratio's label."""
    followed = {own.gauge.measure for own in map(guidance_for, rules_by_finding()) if own and own.gauge}
    known = {key for subject in listed for key in _meant(subject["measures"])}
    return [
        {"words": re.escape(ratio.label[language].casefold()), "measures": [key]}
        for key, ratio in QUOTIENTS.items()
        if key in followed - known
    ]
