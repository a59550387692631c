"""Catching words that have a figure move or stand otherwise than the evidence and the books do."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import chain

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
    checks = chain(
        _movements_hold(text, evidence, measures, language),
        _agrees_with(text, evidence, measures, language),
        _levels_hold(text, measures, language),
    )
    return not all(checks)


def _movements_hold(
    text: str, evidence: str, measures: Mapping[str, Fact], language: Language
) -> Iterator[bool]:
    true = {(key.removesuffix("_change"), way) for key, fact in measures.items() for way in _ways(key, fact)}
    for keys, way, negated in _movements(evidence, language):
        true |= {(key, each) for key in keys if not negated for each in _both_ways(key, way)}
    known = {key for key, _ in true}
    for keys, way, negated in _movements(text, language):
        yield any(((key, way) in true) != negated for key in keys if key in known)


def _agrees_with(
    text: str, evidence: str, measures: Mapping[str, Fact], language: Language
) -> Iterator[bool]:
    said, shown = _loose_movements(text, language), _loose_movements(evidence, language)
    # A measure that no pattern lists, such as a new rule's ratio, is known by the end of its label.
    changes = (fact for key, fact in measures.items() if _ways(key, fact) and fact.value)
    shown |= {(each.inputs[0].label[language].casefold().split()[-1], each.value > 0) for each in changes}
    yield from ((name, not rose) not in shown for name, rose in said - shown)
    for pair in table(language)["opposites"]:
        if sides_shown := _sides(pair, evidence, language):
            yield _sides(pair, text, language) <= sides_shown


def _levels_hold(text: str, measures: Mapping[str, Fact], language: Language) -> Iterator[bool]:
    """For each statement such as "debt is low" or "costs outgrew sales" that the measures can judge."""

    def values(keys: list[str], suffix: str = "") -> list[Decimal]:
        return [measures[key + suffix].value for key in keys if key + suffix in measures]

    for keys, side, bound, written in table(language)["conditions"]:
        for _, negated in _stated(written, text, language) if values(keys.split()) else ():
            yield any((v > bound if side == "above" else v < bound) != negated for v in values(keys.split()))
    for written in table(language)["comparisons"]:
        for match, negated in _stated(written, text, language):
            faster, slower = (
                values(_meant(match[which], language), "_growth") for which in ("faster", "slower")
            )
            if faster and slower:
                yield any((one > other) != negated for one in faster for other in slower)


def _sides(opposites: list[str], text: str, language: Language) -> set[bool]:
    """Which of the two the text states. To deny one is to state the other."""
    return {
        bool(side) != negated
        for side, written in enumerate(opposites)
        for _, negated in _stated(written, text, language)
    }


def _stated(written: str, text: str, language: Language) -> Iterator[tuple[re.Match[str], bool]]:
    """Each match that is stated as a fact, not supposed or advised, and whether it is negated."""
    for match in compiled(written, language).finditer(text):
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
    for implied, written in (
        *(("", each) for each in table(language)["movements"]),
        *table(language)["paraphrases"],
    ):
        for match, negated in _stated(written, text, language):
            way = next((way for way in _WAYS if match.groupdict().get(way)), "down")
            names = compiled("<<subject>>", language).findall(match.groupdict().get("subjects") or "")
            for keys in filter(None, [implied.split(), *(_meant(name, language) for name in names)]):
                yield keys, way, negated


def _meant(name: str, language: Language) -> list[str]:
    subjects = table(language)["subjects"].items()
    return next((keys.split() for keys, words in subjects if compiled(words, language).fullmatch(name)), [])


def _loose_movements(text: str, language: Language) -> set[tuple[str, bool]]:
    """Any word that is said to rise or fall, such as one of the client's own accounts, and if it rose."""
    return {
        (match["name"], bool(match["up"]))
        for written in table(language)["loose_movements"]
        for match, negated in _stated(written, text, language)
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
