"""What the review found: findings, ledger tests, ratios, and the guidance on a finding."""

import re

from core.agents.ask.answer import Line, UnanswerableError, citing, details, notes, say
from core.agents.ask.dossier import Dossier
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import Subject, tax_rules
from core.agents.ask.views import view_of
from core.base.areas import AREAS
from core.base.facts import Fact, Source
from core.base.findings import Finding
from core.base.text import join, tr
from core.rules.discovery import guidance_for
from core.rules.finance.ratios import RATIOS
from core.rules.review import top_priorities

_MOVEMENT = re.compile(r"^prior_|_(?:growth|change|lead|rise)$")


def finding_line(dossier: Dossier, finding: Finding) -> Line:
    key = "ask.finding_dismissed" if finding.rule in dossier.dismissed else "ask.finding"
    text = tr(key, title=finding.title, message=finding.message)
    return Line(text=text, kind="item", facts=finding.facts, rule=finding.rule)


def findings_on(dossier: Dossier, subject: Subject) -> list[Finding]:
    review = dossier.review
    if subject.kind == "topic":
        return _of_topic(dossier, subject.key)
    taxed = [review.tax[rule].finding for rule in tax_rules(subject) if rule in review.tax]
    told = (f for f in review.findings if f.area != "tax" and f.rule != "behind_industry" and f.facts)
    own = [finding for finding in told if _MOVEMENT.sub("", finding.facts[0].key) == subject.key]
    return [f for f in review.findings if f.rule == subject.key or f in own or f in taxed]


def _of_topic(dossier: Dossier, topic: str) -> list[Finding]:
    review = dossier.review
    if topic == "strengths":
        return [finding for finding in review.findings if finding.severity == "strength"]
    if topic in ("profitability", "stability", "tax", "ledger_tests"):
        return review.findings_in(topic.removesuffix("_tests"))
    first = top_priorities(review) if topic == "risks" else []
    ranked = [*first, *(finding for finding in review.findings if finding not in first)]
    return [finding for finding in ranked if topic == "risks" and finding.severity != "strength"]


def related_lines(request: Request) -> list[Line]:
    found = [] if request.party else findings_on(request.dossier, request.subject)[:2]
    articles = tuple(article for finding in found for article in finding.articles)
    lines = [say("related"), *(finding_line(request.dossier, f) for f in found), *citing(articles)]
    return details(lines) if found else []


@TOOLS.add(tr("ask.tool_findings"))
def findings(request: Request) -> list[Line]:
    dossier, subject = request.dossier, request.subject
    if subject.key == "ledger_tests" and dossier.review.ledger is None:
        raise UnanswerableError("needs_journal")
    found = findings_on(dossier, subject)
    shown = found[: request.listed]
    lines = [Line(text=tr(f"report.risk_{dossier.review.risk}"))] if subject.key == "risks" else []
    lines += [finding_line(dossier, finding) for finding in shown] or [say("no_findings", what=request.what)]
    lines += [say("more_findings", "note", count=len(found) - len(shown))] * (len(found) > len(shown))
    lines += _if_withheld(dossier) if subject.key == "ledger_tests" else []
    lines += citing(article for finding in shown for article in finding.articles)
    return lines


@TOOLS.add(tr("ask.tool_not_checked"))
def not_checked(request: Request) -> list[Line]:
    items = dict.fromkeys((item.title, item.reason) for item in request.dossier.review.not_checked)
    lines = [say("finding", "item", title=title, message=reason) for title, reason in items]
    return [say("not_checked" if items else "all_checked"), *lines]


@TOOLS.add(tr("ask.tool_client_questions"))
def client_questions(request: Request) -> list[Line]:
    audit = request.dossier.review.ledger
    if audit is None:
        raise UnanswerableError("needs_journal")
    lines = [
        Line(text=q.in_full, kind="item", facts=tuple(flag.amount for flag in q.items))
        for q in audit.questions
    ]
    return [say("questions" if lines else "no_questions"), *lines, *_if_withheld(request.dossier)]


def _if_withheld(dossier: Dossier) -> list[Line]:
    audit = dossier.review.ledger
    return [Line(text=tr("audit.note_withheld"), kind="note")] if audit and audit.is_withheld else []


@TOOLS.add(tr("ask.tool_ledger_test"))
def ledger_test(request: Request) -> list[Line]:
    audit = request.dossier.review.ledger
    if audit is None:
        raise UnanswerableError("needs_journal")
    test = audit.test(request.subject.key)
    if test.skipped:
        raise UnanswerableError("test_skipped", test=test.title, reason=test.skipped.reason)
    lines = [say("test_clear", test=test.title)]
    if test.total:
        lines = [say("test_flagged", test=test.title, count=f"{test.flag_count:,}", value=test.total)]
    lines += [
        say("flag", "item", what=flag.label, value=flag.amount, detail=flag.detail)
        for flag in test.flags[: request.listed]
    ]
    return [*lines, *details(notes((test.method, *test.notes))), *citing(test.articles)]


@TOOLS.add(tr("ask.tool_ratios"))
def ratios(request: Request) -> list[Line]:
    view, industry = view_of(request.dossier, request.period), request.dossier.review.industry
    rows = {row.key: row for row in industry.rows} if industry and request.period.age == 0 else {}
    lines = []
    main = {area: [key for key, r in RATIOS.items() if r.is_main and r.area == area] for area in AREAS}
    for key in main.get(request.subject.key) or [key for keys in main.values() for key in keys]:
        if isinstance(fact := view.measures.get(key), Fact):
            beside = {"benchmark": rows[key].benchmark} if key in rows else {}
            lines.append(
                say(
                    "item_industry" if beside else "item",
                    "item",
                    what=RATIOS[key].label,
                    value=fact,
                    **beside,
                )
            )
    if not lines:
        raise UnanswerableError("no_figure", what=request.subject.label, period=request.period.label)
    lines += notes(view.cautions(Subject("ratio", "gross_margin")))
    lines += notes((*industry.bases, *industry.notes) if industry and rows else ())
    return [say("ratios", period=request.period.label), *lines]


@TOOLS.add(tr("ask.tool_employees"))
def employees(request: Request) -> list[Line]:
    if (count := request.dossier.client.profile.employees) is None:
        raise UnanswerableError("no_employees")
    source = Source(file="company.toml", label="employees")
    fact = Fact(key="employees", label=tr("ask.topic_profile"), value=count, unit="count", source=source)
    return [say("employees", value=fact)]


@TOOLS.add(tr("ask.tool_guidance"))
def guidance(request: Request) -> list[Line]:
    found = findings_on(request.dossier, request.subject)[: 3 if request.subject.kind == "topic" else 1]
    lines = [
        say("finding", "item", title=finding.title, message=join([advice.why, advice.action], " "))
        for finding in found
        if (advice := guidance_for(finding.rule))
    ]
    if not lines:
        raise UnanswerableError("no_findings", what=request.what)
    return [say("guidance"), *lines]
