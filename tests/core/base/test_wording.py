import ast
import re
import string

import pytest

from core.base.facts import spoken_money
from core.base.paths import RESOURCES
from core.base.text import catalogue, has_entry, particle


@pytest.mark.parametrize(
    ("amount", "english", "korean"),
    [
        (53_290, "₩53,290", "53,290원"),
        (99_999_999, "₩100.0 million", "1억 원"),
        (-1_234_567_890, "-₩1.23 billion", "-12억 3,457만 원"),
        (999_999_999, "₩1.00 billion", "10억 원"),
        (279_604_799_000_000, "₩279.60 trillion", "279조 6,048억 원"),
    ],
)
def test_money_in_words(amount, english, korean):
    assert (spoken_money(amount).en, spoken_money(amount).ko) == (english, korean)


@pytest.mark.parametrize(
    ("word", "pair", "chosen"),
    [
        ("3억 원", "이/가", "이"),
        ("55.4%", "으로/로", "로"),
        ("127", "으로/로", "로"),
        ("150,000", "으로/로", "으로"),
        ("ABC", "은/는", "은(는)"),
    ],
)
def test_particles(word, pair, chosen):
    assert particle(word, pair) == chosen


def test_both_languages_have_every_entry_with_the_same_values():
    def values(template):
        return {name for _, name, _, _ in string.Formatter().parse(template) if name}

    for file in (RESOURCES / "translations").glob("*.toml"):
        for key, entry in catalogue(file.stem).items():
            assert entry.keys() == {"en", "ko"}, key
            assert values(entry["en"]) == values(entry["ko"]), key


def test_every_key_named_in_the_source_is_in_a_catalogue():
    files = "|".join(file.stem for file in (RESOURCES / "translations").glob("*.toml"))
    sources = [path for top in ("app", "core", "ui") for path in (RESOURCES.parent / top).rglob("*.py")]
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    keys = [
        text
        for text in texts
        if re.fullmatch(rf"(?:{files})\.(?!ini|qss|html|typ|db|json|toml)[a-z_]*[a-z]", text)
    ]
    assert len(keys) > 150
    assert [key for key in keys if not has_entry(key)] == []
