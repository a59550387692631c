"""Rule cases as data. `tests/cases/<family>/<rule>.yaml` is a list, each with a `case` that describes it.

Each family has a model of what its cases may say, so that a mistyped key fails and is never ignored.
"""

from pathlib import Path

import pytest
import yaml

from core.base.frozen import Frozen
from core.rules.discovery import rules

CASES = Path(__file__).parents[1] / "cases"


class Case(Frozen):
    case: str


def file_of(rule):
    return CASES / rule.family / f"{rule.name}.yaml"


def written_for(rule):
    path = file_of(rule)
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return (yaml.load(path.read_text(encoding="utf-8"), loader) or []) if path.exists() else []


def each_case(family, model):
    """Runs a test once for each `rule` of the family and each `case` of it, which is a `model`."""
    return pytest.mark.parametrize(
        ("rule", "case"),
        [
            pytest.param(rule, model.model_validate(case), id=f"{rule.name}-{number}")
            for rule in rules(family)
            for number, case in enumerate(written_for(rule), 1)
        ],
    )


def with_inputs(facts):
    return [each for fact in facts for each in (fact, *with_inputs(fact.inputs))]


def unexplained(text, facts):
    """The figures in a sentence that are none of these facts, nor of those that they rest on."""
    refs = {fact.ref for fact in with_inputs(facts)}
    return [text[language][start:end] for language, start, end, ref in text.spans if ref not in refs]
