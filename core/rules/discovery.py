"""Finding the rules. Each is a folder that holds a `rule.toml`, so no list names them."""

from functools import cache
from pathlib import Path
from typing import TypeVar

import rtoml
from pydantic import BaseModel, ValidationError

from core.base.findings import Article
from core.rules.rule import Guidance, Rule, Stage, TaxRule

ROOT = Path(__file__).resolve().parent
Model = TypeVar("Model", bound=BaseModel)


class RuleError(ValueError):
    """A mistake in a rule's folder. The message names the file and the key."""


@cache
def rules(family: str = "") -> tuple[Rule, ...]:
    """All rules in order, or those of one family: finance, ledger, tax, or tax/<regime>."""
    found = [rule_at(path) for path in (ROOT / family).rglob("rule.toml")]
    return tuple(sorted(found, key=lambda rule: (rule.family, rule.order, rule.name)))


@cache
def tax_rules_by_name(regime: str = "") -> dict[str, TaxRule]:
    """The rules of every regime, or of one, by the keys of their results."""
    return {rule.name: rule for rule in rules(f"tax/{regime}".rstrip("/")) if isinstance(rule, TaxRule)}


def at_stages(*stages: Stage) -> list[str]:
    """The names of the tax rules that are reviewed at these stages."""
    return [
        name
        for name, rule in tax_rules_by_name().items()
        if rule.stage in stages and hasattr(rule.logic, "review")
    ]


def rule_at(file: str | Path) -> Rule:
    """The rule in whose folder this file lies. A rule's logic starts with `RULE = rule_at(__file__)`."""
    return _rule_in(Path(file).resolve().parent)


def find_rule(family: str, name: str) -> Rule | None:
    """Two families may use one name: `fines` is a ledger test, and also a tax adjustment."""
    return next((rule for rule in rules(family) if rule.name == name), None)


@cache
def rules_by_finding() -> dict[str, Rule]:
    """The rule behind each `Finding.rule`. A firm's shapes and a consultant's own findings have none."""
    found: dict[str, Rule] = {}
    for rule in rules():
        if rule.finding_name and (first := found.setdefault(rule.finding_name, rule)) is not rule:
            raise RuleError(f"{first.folder} and {rule.folder} both raise the finding {rule.finding_name}")
    return found


def guidance_for(finding: str) -> Guidance | None:
    rule = rules_by_finding().get(finding)
    return rule.finding if rule else None


def cited_articles(family: str = "") -> set[Article]:
    return {article for rule in rules(family) for article in rule.cited()}


def read_declaration(path: Path, model: type[Model], /, **from_its_place: object) -> Model:
    """Read a TOML file of a rule's folder. Raises `RuleError`."""
    try:
        return model.model_validate(rtoml.load(path) | from_its_place)
    except rtoml.TomlParsingError as error:
        raise RuleError(f"{path}: {error}") from None
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise RuleError(f"{path}: {'; '.join(faults)}") from None


@cache
def _rule_in(folder: Path) -> Rule:
    family = folder.parent.relative_to(ROOT).as_posix()
    model = TaxRule if family.startswith("tax/") else Rule
    return read_declaration(folder / "rule.toml", model, folder=folder, family=family)
