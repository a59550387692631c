"""From SHACL business rules to findings."""

import re
import string
from collections.abc import Collection, Sequence

from rdflib import Graph

from core.base.facts import Fact
from core.base.findings import SEVERITIES, Finding, NotChecked
from core.base.text import Text, catalogue, has_entry, join, tr, verbatim
from core.base.unknown import Unknown
from core.knowledge.books_graph import with_measures
from core.knowledge.shapes import Rule, Shapes
from core.rules.finance.measures import Measures, known

# Deposits and policy reserves are a financial company's stock in trade, so no threshold on these fits it.
_ORDINARY_ONLY = re.compile(r"_ratio$|_margin$|_cover$|_lead$|cash_flow")


def apply_rules(
    books: Graph,
    shapes: Shapes,
    measures: Measures,
    *,
    financial: bool = False,
    left_out: Collection[str] = (),
) -> tuple[list[Finding], list[NotChecked]]:
    if financial:
        exempt = Unknown(reason=tr("ratios.financial"))
        measures = measures | {key: exempt for key in measures if _ORDINARY_ONLY.search(key)}
    facts = known(measures)
    broken = [
        rule
        for rule, _ in shapes.validate(with_measures(books, facts))
        if set(rule.measures) <= facts.keys() and rule.name not in left_out
    ]
    findings: dict[str, Finding] = {}
    for rule in sorted(broken, key=lambda r: (SEVERITIES.index(r.severity), r.name)):
        findings.setdefault(rule.name, _finding(rule, facts))

    not_checked: dict[str, NotChecked] = {}
    for rule in shapes.rules:
        reasons = _reasons(rule.measures, measures)
        if reasons and rule.name not in (*findings, *left_out) and rule.severity != "strength":
            not_checked[rule.name] = NotChecked(
                rule=rule.name, area=rule.area, title=_title(rule), reason=reasons[0]
            )
    return list(findings.values()), list(not_checked.values())


def _reasons(keys: Sequence[str], measures: Measures) -> list[Text]:
    values = (measures.get(key, Unknown(reason=tr("measures.no_such_measure", key=key))) for key in keys)
    return [value.reason for value in values if isinstance(value, Unknown)]


def _title(rule: Rule) -> Text:
    key = f"findings.{rule.name}_title"
    return rule.title or (tr(key) if has_entry(key) else verbatim(rule.name))


def _finding(rule: Rule, facts: dict[str, Fact]) -> Finding:
    wording = rule.wording or rule.name
    used = _placeholders(wording) if has_entry(f"findings.{wording}") and not rule.message else None
    if used is not None and used <= facts.keys():
        spoken = {key: facts[key].spoken for key in used} | {f"{key}_size": facts[key].size for key in used}
        message = tr(f"findings.{wording}", limit=str(rule.limit), **spoken)
        in_words = tr(f"findings.{wording}_words")
    else:
        # A firm's own rule: its message as written, then the figures that it tested.
        used, in_words = set(), rule.message or _title(rule)
        figures = join(join([facts[key].label, facts[key].spoken], " ") for key in rule.measures)
        message = tr("findings.with_figures", message=in_words, figures=figures)
    amount = facts.get(rule.amount or "")
    return Finding(
        rule=rule.name,
        area=rule.area,
        severity=rule.severity,
        title=_title(rule),
        message=message,
        in_words=in_words,
        facts=tuple(facts[key] for key in dict.fromkeys([*rule.measures, *sorted(used)])),
        amount=abs(int(amount.value)) if amount else None,
    )


def _placeholders(wording: str) -> set[str]:
    templates = catalogue("findings")[wording].values()
    names = {name for template in templates for _, name, _, _ in string.Formatter().parse(template) if name}
    return {name.removesuffix("_size") for name in names} - {"limit"}
