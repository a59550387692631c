"""What the review found: findings, ledger tests, ratios, and gather's own tools on a finding."""

import re
from dataclasses import replace

from core.agents.ask.answer import Line, Observation, UnanswerableError, citing, say
from core.agents.ask.dossier import Dossier
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import Subject, tax_rules
from core.agents.ask.views import view_of
from core.base.areas import AREAS
from core.base.facts import Fact, Source
from core.base.findings import Finding
from core.base.text import Text, join, tr
from core.books.profile import Profile
from core.review.passages import quotes_in
from core.rules.finance.ratios import RATIOS
from core.rules.review import top_priorities
from core.tools import gathering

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
    own = [
        finding
        for finding in review.findings
        if finding.rule == subject.key
        or (
            finding.area != "tax"
            and finding.rule != "behind_industry"
            and finding.facts
            and _MOVEMENT.sub("", finding.facts[0].key) == subject.key
        )
    ]
    return [finding for finding in review.findings if finding in own or finding in taxed]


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
    return (
        [say("related"), *(finding_line(request.dossier, f) for f in found), *citing(articles)]
        if found
        else []
    )


def _has_finding(request: Request) -> bool:
    return (
        request.period.age == 0 and not request.party and bool(findings_on(request.dossier, request.subject))
    )


@TOOLS.add(
    Text(en="Read the findings", ko="검토 결과 조회"),
    Text(en="risks found", ko="발견한 위험"),
    when=lambda request: _has_finding(request) and request.subject.kind == "topic",
    order=9,
)
def findings(request: Request) -> Observation:
    dossier, subject = request.dossier, request.subject
    if subject.key == "ledger_tests" and dossier.review.ledger is None:
        raise UnanswerableError("needs_journal")
    found = findings_on(dossier, subject)
    shown = found[: request.listed]
    lines = [Line(text=tr(f"report.risk_{dossier.review.risk}"))] if subject.key == "risks" else []
    lines += [finding_line(dossier, finding) for finding in shown] or [say("no_findings", what=subject.label)]
    lines += [say("more_findings", "note", count=len(found) - len(shown))] * (len(found) > len(shown))
    lines += _if_withheld(dossier) if subject.key == "ledger_tests" else []
    lines += citing(tuple(article for finding in shown for article in finding.articles))
    return Observation(lines=tuple(lines), in_words=shown[0].in_words if shown else tr("ask.seen_nothing"))


@TOOLS.add(Text(en="List what was not checked", ko="미확인 항목 조회"))
def not_checked(request: Request) -> Observation:
    items = dict.fromkeys((item.title, item.reason) for item in request.dossier.review.not_checked)
    lines = [say("finding", "item", title=title, message=reason) for title, reason in items]
    return Observation(
        lines=(say("not_checked" if items else "all_checked"), *lines), in_words=tr("ask.seen_list")
    )


@TOOLS.add(Text(en="List questions", ko="질문 목록 조회"))
def client_questions(request: Request) -> Observation:
    audit = request.dossier.review.ledger
    if audit is None:
        raise UnanswerableError("needs_journal")
    lines = [
        Line(text=q.in_full, kind="item", facts=tuple(flag.amount for flag in q.items))
        for q in audit.questions
    ]
    return Observation(
        lines=(say("questions" if lines else "no_questions"), *lines, *_if_withheld(request.dossier)),
        in_words=tr("ask.seen_list"),
    )


def _if_withheld(dossier: Dossier) -> list[Line]:
    audit = dossier.review.ledger
    return [Line(text=tr("audit.note_withheld"), kind="note")] if audit and audit.is_withheld else []


@TOOLS.add(Text(en="Read a ledger test", ko="장부 검사 조회"))
def ledger_test(request: Request) -> Observation:
    audit = request.dossier.review.ledger
    if audit is None:
        raise UnanswerableError("needs_journal")
    test = audit.test(request.subject.key)
    if test.skipped:
        raise UnanswerableError("test_skipped", test=test.title, reason=test.skipped.reason)
    lines = [
        say("test_flagged" if test.flags else "test_clear", test=test.title, count=f"{test.flag_count:,}")
    ]
    lines += [
        say("flag", "item", what=flag.label, value=flag.amount, detail=flag.detail)
        for flag in test.flags[: request.listed]
    ]
    lines += [Line(text=text, kind="note") for text in (test.method, *test.notes)]
    words = test.declared.say("in_words") if test.flags else tr("ask.seen_nothing")
    return Observation(lines=(*lines, *citing(test.articles)), in_words=words)


@TOOLS.add(Text(en="Compute ratios", ko="재무비율 조회"))
def ratios(request: Request) -> Observation:
    view, industry = view_of(request.dossier, request.period), request.dossier.review.industry
    rows = {row.key: row for row in industry.rows} if industry and request.period.age == 0 else {}
    lines = []
    main = {area: [key for key, r in RATIOS.items() if r.is_main and r.area == area] for area in AREAS}
    for key in main.get(request.subject.key) or [key for keys in main.values() for key in keys]:
        if isinstance(fact := view.measures.get(key), Fact):
            if key in rows:
                lines.append(
                    say(
                        "item_industry",
                        "item",
                        what=RATIOS[key].label,
                        value=fact,
                        benchmark=rows[key].benchmark,
                    )
                )
            else:
                lines.append(say("item", "item", what=RATIOS[key].label, value=fact))
    if not lines:
        raise UnanswerableError("no_figure", what=request.subject.label, period=request.period.label)
    notes = [
        *view.cautions(Subject("ratio", "gross_margin")),
        *((*industry.bases, *industry.notes) if industry and rows else ()),
    ]
    lines += [Line(text=text, kind="note") for text in notes]
    return Observation(
        lines=(say("ratios", period=request.period.label), *lines), in_words=tr("ask.seen_list")
    )


@TOOLS.add(Text(en="Read the profile", ko="고객사 정보 조회"))
def employees(request: Request) -> Observation:
    profile: Profile = request.dossier.client.profile
    if profile.employees is None:
        raise UnanswerableError("no_employees")
    source = Source(file="company.toml", label="employees")
    fact = Fact(
        key="employees", label=tr("ask.topic_profile"), value=profile.employees, unit="count", source=source
    )
    return Observation(lines=(say("employees", value=fact),), in_words=tr("ask.seen_list"))


@TOOLS.add(
    Text(en="Read the guidance", ko="안내문 조회"),
    Text(en="what to do about it", ko="조치 방법"),
    when=_has_finding,
    order=10,
)
def search_notes(request: Request) -> Observation:
    return _from_gather(request)


@TOOLS.add(
    Text(en="Compare periods", ko="기간 비교"),
    Text(en="how its accounts moved", ko="관련 계정의 움직임"),
    when=lambda request: _has_finding(request) and request.subject.kind == "ratio",
    order=11,
)
def compare_periods(request: Request) -> Observation:
    return _from_gather(request)


def _from_gather(request: Request) -> Observation:
    """Runs gather's tool of the same name on the subject's gravest findings."""
    dossier = request.dossier
    found = findings_on(dossier, request.subject)[: 3 if request.subject.kind == "topic" else 1]
    texts = []
    for finding in found:
        quotes = tuple(quotes_in(dossier.passages.get(finding.rule, [])))
        context = gathering.ToolContext(
            finding, dossier.graph, "en", dossier.client, dossier.folder, quotes, dossier.ledger
        )
        run = gathering.TOOLS[request.tool].run
        en, ko = " ".join(run(context)), " ".join(run(replace(context, language="ko")))
        texts += [(finding.title, Text(en=en, ko=ko))] if en and ko else []
    if not texts:
        raise UnanswerableError("no_findings", what=request.subject.label)
    lines = [say("finding", "item", title=title, message=text) for title, text in texts]
    return Observation(lines=(say(request.tool), *lines), in_words=join((text for _, text in texts[:1]), " "))
