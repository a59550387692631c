"""Whether a sentence says that a figure moved, or stands, otherwise than the books show."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

from core.books.accounts import accounts
from core.facts import Fact
from core.pipeline.grounding.lexicon import Lexicon, lexicon
from core.text import Language

_FLAT_WITHIN = Decimal("0.03")
_BETTER_WHEN_LOWER = {
    *(key for key, account in accounts().items() if account.expense),
    *("debt_ratio", "borrowings", "total_liabilities", "current_liabilities", "payables"),
    *("receivables", "inventories", "related_party_loans"),
}


def contradicts(
    sentence: str, facts: Mapping[str, Fact], language: Language, *, is_advice: bool = False
) -> bool:
    """A statement about a figure that the books do not give counts too: it was invented."""
    words, text = lexicon(language), sentence.casefold().replace("’", "'")
    checks = [_movements(words, text, facts, is_advice), _comparisons(words, text, facts)]
    if not is_advice:  # advice names the conditions that it aims for
        checks.append(_conditions(words, text, facts))
    return not all(is_true for check in checks for is_true in check)


def _asserted(words: Lexicon, pattern: re.Pattern[str], text: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Each match that is stated as fact, and whether it is negated."""
    for match in pattern.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        if not words.hypothetical_before.search(before) and not words.hypothetical_after.match(after):
            inside = bool(match.groupdict().get("negated"))
            yield (
                match,
                inside or bool(words.negated_before.search(before) or words.negated_after.match(after)),
            )


def _meanings(words: Lexicon, phrase: str) -> Iterator[tuple[str, ...]]:
    for name in words.any_subject.findall(phrase):
        measures = next(
            (subject.measures for subject in words.subjects if subject.pattern.fullmatch(name)), ()
        )
        if measures:
            yield measures


def _movements(words: Lexicon, text: str, facts: Mapping[str, Fact], is_advice: bool) -> Iterator[bool]:
    for pattern in words.movements_in_advice if is_advice else words.movements:
        for match, negated in _asserted(words, pattern, text):
            said = next(
                (way for way in ("up", "better", "worse", "flat") if match.groupdict().get(way)), "down"
            )
            for measures in _meanings(words, match["subjects"]):
                changes = (facts[f"{key}_change"] for key in measures if f"{key}_change" in facts)
                yield any((said in _ways(change)) != negated for change in changes)


def _ways(change: Fact) -> set[str]:
    """Every word for a change that is true of it."""
    now, prior = change.inputs
    ways = {"flat"} if abs(change.value) <= abs(prior.value) * _FLAT_WITHIN else set()
    if change.value:
        rose = change.value > 0
        ways |= {"up" if rose else "down", "worse" if rose == (now.key in _BETTER_WHEN_LOWER) else "better"}
    return ways


def _comparisons(words: Lexicon, text: str, facts: Mapping[str, Fact]) -> Iterator[bool]:
    def growths(phrase: str) -> list[Decimal] | None:
        measures = next(_meanings(words, phrase), None)
        if measures is None:
            return None
        return [facts[f"{key}_growth"].value for key in measures if f"{key}_growth" in facts]

    for pattern in words.comparisons:
        for match, negated in _asserted(words, pattern, text):
            faster, slower = growths(match["faster"]), growths(match["slower"])
            if faster is not None and slower is not None:
                yield any((one > other) != negated for one in faster for other in slower)


def _conditions(words: Lexicon, text: str, facts: Mapping[str, Fact]) -> Iterator[bool]:
    for condition in words.conditions:
        for _, negated in _asserted(words, condition.pattern, text):
            values = [facts[key].value for key in condition.measures if key in facts]
            low, high = condition.above, condition.below
            yield any(
                ((low is None or value > low) and (high is None or value < high)) != negated
                for value in values
            )
