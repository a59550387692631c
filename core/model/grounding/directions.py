"""Catching sentences that describe a figure's level or direction differently from the books."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from core.base.facts import Fact
from core.base.text import Language
from core.books.accounts import accounts
from core.model.grounding.lexicon import Lexicon, lexicon
from core.rules.finance.ratios import RATIOS

_FLAT_WITHIN = Decimal("0.03")
_BETTER_WHEN_LOWER = {
    *(key for key, account in accounts().items() if account.expense),
    *(key for key, ratio in RATIOS.items() if ratio.better == "lower"),
    *("borrowings", "total_liabilities", "current_liabilities", "payables"),
    *("receivables", "inventories", "related_party_loans"),
}


def contradicts(
    sentence: str, facts: Mapping[str, Fact], language: Language, *, is_advice: bool = False
) -> bool:
    """Whether the facts contradict the sentence. A statement about a figure that they lack counts too."""
    words, text = lexicon(language), sentence.casefold().replace("’", "'")
    if is_advice:  # it names what it aims for, and states only what it takes for granted
        checks = [_movements(words, words.movements_in_advice, text, facts), _comparisons(words, text, facts)]
        checks += [_statements(words, match["clause"], facts) for match in words.presumed.finditer(text)]
    else:
        checks = [_statements(words, text, facts)]
    return not all(is_true for check in checks for is_true in check)


def reverses(sentence: str, rule: str, language: Language) -> bool:
    """Whether the sentence has this finding backwards, such as by swapping the lender and the borrower."""
    words = lexicon(language)
    matches = _asserted(words, words.reversals[rule], sentence.casefold()) if rule in words.reversals else ()
    return any(not negated for _, negated in matches)


def _statements(words: Lexicon, text: str, facts: Mapping[str, Fact]) -> Iterator[bool]:
    """For each statement in the text, whether the books confirm it."""
    yield from _movements(words, words.movements, text, facts)
    for paraphrase in words.paraphrases:
        for match, negated in _asserted(words, paraphrase.pattern, text):
            yield _moved_so(match, negated, paraphrase.measures, facts)
    yield from _comparisons(words, text, facts)
    yield from _conditions(words, text, facts)
    # No list of words is complete. A figure set against last year's in unknown ones cannot be verified.
    known = (*words.movements, *words.comparisons, *(p.pattern for p in words.paraphrases))
    for match, _ in _asserted(words, words.against_last_year, text):
        if any(_meanings(words, match["subjects"])):
            read = (found for pattern in known for found in pattern.finditer(text))
            yield any(found.start() < match.end() and match.start() < found.end() for found in read)


def _asserted(words: Lexicon, pattern: re.Pattern[str], text: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Each match that is stated as fact, and whether it is negated."""
    for match in pattern.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        is_supposed = words.hypothetical_before.search(before) or words.hypothetical_after.match(
            text, match.end()
        )
        if not is_supposed:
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


def _movements(
    words: Lexicon, patterns: Sequence[re.Pattern[str]], text: str, facts: Mapping[str, Fact]
) -> Iterator[bool]:
    for pattern in patterns:
        for match, negated in _asserted(words, pattern, text):
            for measures in _meanings(words, match["subjects"]):
                yield _moved_so(match, negated, measures, facts)


def _moved_so(
    match: re.Match[str], negated: bool, measures: Sequence[str], facts: Mapping[str, Fact]
) -> bool:
    said = next((way for way in ("up", "better", "worse", "flat") if match.groupdict().get(way)), "down")
    changes = (facts[f"{key}_change"] for key in measures if f"{key}_change" in facts)
    return any((said in _ways(change)) != negated for change in changes)


def _ways(change: Fact) -> set[str]:
    """All the direction words that are true of this change."""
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
