"""The shared inputs that were once misread give their right values, or ask where they may."""

import json
import re

import pytest

from tests.conftest import SHARED

LISTED = SHARED / "faults" / "books" / "cases.json"
CASES = json.loads(LISTED.read_text(encoding="utf-8")) if LISTED.exists() else []


def at(found, path):
    for step in re.findall(r"\w+", path):
        found = found[int(step)] if step.isdecimal() else found.get(step)
    return found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_reported_fault(jupan, monkeypatch, case):
    monkeypatch.chdir(LISTED.parent / case["name"])
    found = json.loads(jupan(*case["command"], "--json")[1])
    if case.get("or_asks") and not found["values"]:
        assert (found["incomplete"], found["status"]) == (True, "partial")
    else:
        assert {path: at(found, path) for path in case["right"]} == case["right"]
