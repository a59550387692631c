"""The patterns in resources/screening, compiled."""

import re
from functools import cache
from typing import Any

import rtoml

from core.base.paths import RESOURCES
from core.base.text import Language


@cache
def table(language: Language) -> dict[str, Any]:
    return rtoml.load(RESOURCES / "screening" / f"{language}.toml")


@cache
def compiled(written: str, language: Language) -> re.Pattern[str]:
    """Compiles a pattern in which `<<name>>` stands for a term, and line breaks are ignored."""
    terms = table(language)["terms"] | {"subject": "|".join(table(language)["subjects"].values())}
    while "<<" in written:
        written = re.sub(r"<<(\w+)>>", lambda name: f"(?:{terms[name[1]]})", written)
    return re.compile(re.sub(r"\n\s*", "", written))


def pattern(name: str, language: Language) -> re.Pattern[str]:
    return compiled(table(language)[name], language)
