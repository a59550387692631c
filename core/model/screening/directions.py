"""Catching words that have a figure move or stand otherwise than the evidence and the books do."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

from core.base.facts import Fact
from core.base.text import Language
from core.books.accounts import accounts
from core.model.screening.patterns import compiled, pattern, table
from core.rules.finance.ratios import RATIOS

_FLAT_WITHIN = Decimal("0.03")
_BETTER_WHEN_LOWER = {
    *(key for key, account in accounts().items() if account.expense),
    *(key for key, ratio in RATIOS.items() if ratio.better == "lower"),
    *("borrowings", "total_liabilities", "current_liabilities", "payables"),
    *("receivables", "inventories", "related_party_loans"),
}
_WAYS = ("up", "down", "better", "worse", "flat")


def has_wrong_direction(text: str, evidence: str, measures: Mapping[str, Fact], language: Language) -> bool:
    """Both texts are in lower case. A movement of a figure that neither source shows counts as wrong."""
    true = {(key.removesuffix("_change"), way) for key, fact in measures.items() for way in _ways(key, fact)}
    for keys, way, negated in _movements(evidence, language):
        true |= {(key, each) for key in keys if not negated for each in _both_ways(key, way)}
    known = {key for key, _ in true}
    for keys, way, negated in _movements(text, language):
        if not any(((key, way) in true) != negated for key in keys if key in known):
            return True
    said, shown = _loose_movements(text, language), _loose_movements(evidence, language)
    if any((name, not rose) in shown for name, rose in said - shown):
        return True
    for pair in table(language)["opposites"]:
        said_so, shown_so = (
            {
                side
                for side in pair
                if any(not no for _, no in _stated(compiled(side, language), words, language))
            }
            for words in (text, evidence)
        )
        if shown_so and said_so - shown_so:
            return True
    return False


def _stated(wanted: re.Pattern[str], text: str, language: Language) -> Iterator[tuple[re.Match[str], bool]]:
    """Each match that is stated as a fact, not supposed or advised, and whether it is negated."""
    for match in wanted.finditer(text):
        before = text[: match.start()]
        if not (
            pattern("supposed_before", language).search(before)
            or pattern("supposed_after", language).match(text, match.end())
        ):
            negated = (
                match.groupdict().get("negated")
                or pattern("negated_before", language).search(before)
                or pattern("negated_after", language).match(text, match.end())
            )
            yield match, bool(negated)


def _movements(text: str, language: Language) -> Iterator[tuple[list[str], str, bool]]:
    """For each movement of a listed subject: the measures that it can mean, its way, and if it is denied."""
    subjects = {keys: compiled(words, language) for keys, words in table(language)["subjects"].items()}
    for written in table(language)["movements"]:
        for match, negated in _stated(compiled(written, language), text, language):
            way = next((way for way in _WAYS if match.groupdict().get(way)), "down")
            for name in compiled("<<subject>>", language).findall(match["subjects"]):
                if keys := next((k.split() for k, words in subjects.items() if words.fullmatch(name)), None):
                    yield keys, way, negated


def _loose_movements(text: str, language: Language) -> set[tuple[str, bool]]:
    """Any word that is said to rise or fall, such as one of the client's own accounts, and if it rose."""
    return {
        (match["name"], bool(match["up"]))
        for written in table(language)["loose_movements"]
        for match, negated in _stated(compiled(written, language), text, language)
        if not negated
    }


def _ways(key: str, change: Fact) -> set[str]:
    """All the ways that are true of a measure, if it is a change."""
    if not key.endswith("_change") or len(change.inputs) != 2:
        return set()
    now, prior = change.inputs
    ways = {"flat"} if abs(change.value) <= abs(prior.value) * _FLAT_WITHIN else set()
    return ways | _both_ways(now.key, "up" if change.value > 0 else "down") if change.value else ways


def _both_ways(key: str, way: str) -> set[str]:
    """The way, and the other word for it: a cost that went up also got worse."""
    good, bad = ("down", "up") if key in _BETTER_WHEN_LOWER else ("up", "down")
    return next((pair for pair in ({good, "better"}, {bad, "worse"}) if way in pair), {way})
