"""Reading the figures out of a sentence, so that 3.4억 원, 3억 4,000만 원 and ₩340 million compare equal."""

import re
from decimal import Decimal

Figure = tuple[Decimal, str]  # its value, and a key of `_UNITS`, or "" for money and counts

_SCALES = {"조": 12, "trillion": 12, "billion": 9, "bn": 9, "억": 8, "천만": 7, "백만": 6, "million": 6}
_SCALES |= {"m": 6, "만": 4, "thousand": 3, "천": 3, "k": 3}
_UNITS = {
    "percent": r"%|퍼센트|per ?cent",
    "times": r"배|times|×",
    "years": r"개?년|years?",
    "months": r"개월|달|months?",
    "month": r"월",
    "days": r"일|days?",
}
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_SCALE = rf"(?:{'|'.join(_SCALES)})(?![a-z])"
_PART = re.compile(rf"({_NUMBER}) ?({_SCALE})?")
_UNIT = "|".join(f"(?P<{name}>{words})" for name, words in _UNITS.items())
_FIGURE = re.compile(
    rf"(?P<parts>(?:{_NUMBER} ?[조억만천] ?(?=\d))*{_NUMBER}(?: ?{_SCALE})?)[ -]?(?:{_UNIT})?"
)
_YEAR = "january february march april may june july august september october november december"
_MONTHS = {name: number for number, name in enumerate(_YEAR.split(), 1)}
_MAY = r"(?:(?<=\bin |\bof |\bto |\bby |.\d )|(?<=since |until | from ))may\b"  # elsewhere it is the verb
_MONTH = re.compile(rf"\b(?:{'|'.join(_MONTHS)})\b(?<!may)|{_MAY}")
_SMALL = {
    word: number
    for words in (
        "two three four five six seven eight nine ten eleven twelve",
        "두 세 네 다섯 여섯 일곱 여덟 아홉 열",
    )
    for number, word in enumerate(words.split(), 2)
}
_SMALL_IN_WORDS = re.compile(
    rf"\b(?:{'|'.join(_SMALL)})(?:(?<=[a-z])\b|(?= (?:곳|건|개|배|달|명|군데|차례)))"
)


def in_digits(text: str) -> str:
    """The lower-case text with "three years" as "3 years", and "may" as "5월" where it is the month."""
    text = _SMALL_IN_WORDS.sub(lambda word: str(_SMALL[word[0]]), text)
    return _MONTH.sub(lambda name: f"{_MONTHS[name[0]]}월", text)


def figures(text: str) -> set[Figure]:
    """The figures of a text that has been through `in_digits`."""
    return {
        (
            sum(
                (
                    Decimal(digits.replace(",", "")).scaleb(_SCALES.get(scale, 0))
                    for digits, scale in _PART.findall(match["parts"])
                ),
                Decimal(),
            ),
            next((unit for unit in _UNITS if match[unit]), ""),
        )
        for match in _FIGURE.finditer(text)
    }
