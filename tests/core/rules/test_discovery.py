import subprocess
import sys
from datetime import date

import pytest

from core.base.facts import Fact
from core.base.frozen import Frozen
from core.rules.discovery import ROOT, RuleError, read_declaration, rules
from core.rules.rule import Rule
from tests.support.cases import CASES, file_of, written_for

TITLE = 'title = { en = "Gifts", ko = "선물" }\n'
FINDING = '[finding]\nwhy = { en = "a", ko = "가" }\naction = { en = "b", ko = "나" }\n'


def read(folder, text):
    (folder / "rule.toml").write_text(text, encoding="utf-8")
    return read_declaration(folder / "rule.toml", Rule, folder=folder, family="ledger")


def test_every_rule_has_cases_and_every_file_of_cases_a_rule():
    assert [f"{rule.family}/{rule.name}" for rule in rules() if not written_for(rule)] == []
    assert set(CASES.rglob("*.yaml")) == {file_of(rule) for rule in rules()}


def test_no_shape_or_measure_lies_in_a_folder_that_is_no_rule():
    homes = {rule.folder for rule in rules()} | {ROOT / "finance"}
    assert {path.parent for name in ("shape.ttl", "measures.toml") for path in ROOT.rglob(name)} <= homes


@pytest.mark.parametrize("family", ["finance", "ledger"])
def test_every_rule_has_a_case_in_which_it_finds_something(family):
    outcomes = {rule.name: {case["outcome"] for case in written_for(rule)} for rule in rules(family)}
    assert [name for name, found in outcomes.items() if found <= {"clear", "not checked"}] == []


def test_reading_the_rules_imports_none_of_their_logic():
    script = (
        "import sys; from core.rules.discovery import rules; assert rules();"
        "print([m for m in sys.modules if m in ('polars', 'rdflib') or m.startswith('core.rules.ledger')])"
    )
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT.parents[1], capture_output=True, check=True)
    assert ran.stdout.strip() == b"[]"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('title.en = "Gifts"', "title.ko: Field required"),
        ("title = ", "line 1"),
        (TITLE + "oder = 3", "oder: Extra inputs"),
        (TITLE + 'applies_to = ["trust"]', "applies_to.0: Input should be 'company' or"),
        (TITLE + FINDING + 'gauge = { mesure = "cash" }', "finding.gauge.mesure"),
        (TITLE + 'wording.message = { en = "{amount}", ko = "금액" }', "only one language has {amount}"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(tmp_path, text, fault):
    with pytest.raises(RuleError) as error:
        read(tmp_path, text)
    assert fault in str(error.value)
    assert str(tmp_path / "rule.toml") in str(error.value)


def test_a_rule_fills_its_wording_with_particles_and_spans(tmp_path):
    rule = read(tmp_path, TITLE + 'wording.message = { en = "Spent {amount}", ko = "{amount:을/를} 씀" }')
    said = rule.say("message", amount=Fact(key="gifts", label=rule.title, value=3_000).spoken)
    assert (said.en, said.ko) == ("Spent ₩3,000", "3,000원을 씀")
    assert [said[language][start:end] for language, start, end, _ in said.spans] == ["3,000원", "₩3,000"]


def test_a_later_parameter_applies_from_its_day_and_keeps_the_rest(tmp_path):
    class Limits(Frozen):
        limit: int
        days: int

    entries = (
        "{ limit = 1, days = 7 }, { starts = 2024-01-01, limit = 2 },"
        '{ starts = 2025-03-01, turns_on = "filing", days = 9 }'
    )
    rule = read(tmp_path, f"{TITLE}parameters = [{entries}]")
    assert rule.in_force(Limits, date(2023, 12, 31), filing=date(2025, 2, 28)) == Limits(limit=1, days=7)
    assert rule.in_force(Limits, date(2024, 1, 1), filing=date(2025, 3, 1)) == Limits(limit=2, days=9)
