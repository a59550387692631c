"""The tax results, the bridge's add-backs, and the deadlines."""

import re

from core.agents.ask.answer import Line, Observation, UnanswerableError, citing, say
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import tax_rules, words
from core.agents.ask.tools.review import finding_line
from core.base.text import Text, join, tr
from core.rules.discovery import at_stages, tax_rules_by_name
from core.rules.tax.formulas import won
from core.rules.tax.outlook import Bridge
from core.rules.tax.results import TaxResult


def _named(request: Request) -> list[str]:
    question = request.reading.question.lower()
    return [key for key, pattern in words()["figure"].items() if re.search(pattern, question)]


def _check_year(request: Request) -> None:
    if request.period.age != 0:
        raise UnanswerableError("tax_other_period", period=request.period.label)


def _not_checked(result: TaxResult) -> UnanswerableError:
    return UnanswerableError(
        "tax_not_checked", title=result.title, needs=result.needs.reason if result.needs else ""
    )


def is_taxed(request: Request) -> bool:
    results = request.dossier.review.tax
    return request.period.age == 0 and any(rule in results for rule in tax_rules(request.subject))


@TOOLS.add(
    Text(en="Read the tax result", ko="세무 계산 조회"),
    Text(en="its tax amount or limit", ko="세액이나 한도"),
    when=is_taxed,
    order=8,
)
def tax_result(request: Request) -> Observation:
    _check_year(request)
    review = request.dossier.review
    results = {rule: review.tax[rule] for rule in tax_rules(request.subject) if rule in review.tax}
    if not results:
        raise UnanswerableError("no_tax_result", what=request.subject.label)
    if all(result.needs and not result.figures for result in results.values()):
        raise _not_checked(next(iter(results.values())))
    lines = [line for rule, result in results.items() for line in _result_lines(request, rule, result)]
    finding = next((result.finding for result in results.values() if result.finding), None)
    lines += [say("related"), finding_line(request.dossier, finding)] if finding else []
    lines += citing(tuple(article for result in results.values() for article in result.articles))
    return Observation(lines=tuple(lines), in_words=finding.in_words if finding else tr("ask.seen_tax"))


def _result_lines(request: Request, rule: str, result: TaxResult) -> list[Line]:
    figures, status = result.figures, tr(f"ask.status_{result.status}")
    # Where SME status is unknown, there is no "limit" but a "limit_if_sme" and a "limit_if_not_sme".
    leads = [
        key
        for name in _named(request)
        for key in ([name] if name in figures else [key for key in figures if name in key])
    ]
    if not leads and figures:
        declared = tax_rules_by_name().get(rule)  # a stored run may hold a rule that is no more
        leads = [key for key in (declared.leads if declared else ()) if key in figures] or [list(figures)[-1]]
    if result.needs:
        wording = "tax_checked_in_part" if result.is_partial else "tax_not_checked"
        lines = [say(wording, title=result.title, needs=result.needs.reason)]
    elif result.conclusion:
        lines = [say("finding", title=result.title, message=result.conclusion)]
    else:
        lines = [
            say("tax_figure", what=figures[key].label, value=figures[key], status=status) for key in leads
        ]
    lines += [say("item", "item", what=fact.label, value=fact) for fact in figures.values()] * (
        len(figures) > 1
    )
    bridge = request.dossier.review.tax_outlook and request.dossier.review.tax_outlook.bridge
    is_main = result is request.dossier.review.main_tax
    projection = [bridge.projection] if is_main and bridge and bridge.projection else []
    results = request.dossier.review.tax
    rules = [key for key in at_stages("relief") if key in results] if rule == "reliefs" else [rule]
    standing = [line for key in rules for line in _standing(key, results[key], bridge)] if bridge else []
    return [*lines, *standing, *(Line(text=text, kind="note") for text in (*projection, *result.remarks))]


def _standing(rule: str, result: TaxResult, bridge: Bridge) -> list[Line]:
    """A line that says whether the expected tax includes this result's amounts."""
    if rule in at_stages("relief") and won(result.figures.get("amount")):
        is_counted = any(line.rule == rule for line in bridge.lines)
    elif result.adjustments:
        is_counted = all(line.counted for line in result.adjustments)
    else:
        return []
    return [say("in_the_tax" if is_counted else "not_in_the_tax", what=result.title)]


@TOOLS.add(Text(en="Read the tax bridge", ko="세무조정 조회"))
def add_backs(request: Request) -> Observation:
    _check_year(request)
    review = request.dossier.review
    bridge = review.tax_outlook.bridge if review.tax_outlook else None
    if bridge is None:
        raise _not_checked(review.main_tax)
    steps = [line for line in bridge.lines if line.part == "income" and line.treatment]
    lines = [say("bridge", profit=bridge.line("book_profit").fact, income=bridge.line("income").fact)]
    lines += [
        say("flag", "item", what=step.fact.label, value=step.fact, detail=step.treatment or "")
        for step in steps
    ]
    lines += [
        say("declined" if line.declined else "pending", "item", what=line.fact.label, value=line.fact)
        for line in bridge.pending
    ]
    lines += citing(tuple(article for step in steps for article in step.articles))
    return Observation(lines=tuple(lines), in_words=tr("ask.seen_tax"))


@TOOLS.add(Text(en="Read the deadlines", ko="기한 조회"))
def deadlines(request: Request) -> Observation:
    outlook = request.dossier.review.tax_outlook
    asked = {subject.key for subject in request.reading.of_kind("tax")}
    kinds = [rule.due for name, rule in tax_rules_by_name().items() if name in asked and rule.due]
    kinds = ["local_tax"] if "local_tax" in _named(request) else kinds
    every = outlook.deadlines if outlook else ()
    found = [deadline for deadline in every if any(kind in deadline.key for kind in kinds) or not kinds]
    if not found:
        raise UnanswerableError("no_deadlines")
    is_dated = request.reading.asks("when") or request.subject in request.reading.subjects
    if not is_dated and not any(deadline.amount for deadline in found):
        raise UnanswerableError("no_vat")
    lines = [say("deadlines", day=request.dossier.client.current.label)]
    for deadline in found:
        what: Text = join([tr("ask.due", day=str(deadline.day)), deadline.title], " · ")
        if deadline.amount:
            lines.append(say("item", "item", what=what, value=deadline.amount))
        else:
            lines.append(Line(text=what, kind="item"))
        lines += [Line(text=deadline.note, kind="note")] if deadline.note else []
    lines += citing(tuple(article for deadline in found for article in deadline.articles))
    return Observation(lines=tuple(lines), in_words=tr("ask.seen_list"))
