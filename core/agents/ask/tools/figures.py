"""One subject's figure: in a period, beside another, and month by month."""

from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal

from core.agents.ask.answer import Line, Observation, UnanswerableError, say
from core.agents.ask.footing import on_one_footing
from core.agents.ask.periods import Timeframe, divided, period_before
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import Subject
from core.agents.ask.tools.review import related_lines
from core.agents.ask.views import is_balance, journal_for, sum_of_lines
from core.base.facts import Fact
from core.base.text import Text, join, tr


def dated(fact: Fact, when: Text) -> Fact:
    return fact.model_copy(update={"label": join([fact.label, when], " · ")})


def when(request: Request, period: Timeframe) -> Text:
    return period.day if is_balance(request.dossier, request.subject) else period.label


def figure_in(request: Request, period: Timeframe, subject: Subject | None = None) -> Fact:
    subject = subject or request.subject
    if request.party:
        fact = sum_of_lines(request.dossier, subject, period, request.party)
    else:
        fact = request.view(period).figure(subject)
    return dated(fact, when(request, period))


def difference(now: Fact, before: Fact, label: Text | None = None) -> Fact:
    return Fact(
        key=f"{now.key}_change",
        label=label or tr("measures.change", what=now.label),
        value=now.value - before.value,
        unit="points" if now.unit == "percent" else now.unit,
        currency=now.currency,
        formula=join([now.label, before.label], " − "),
        inputs=(now, before),
    )


def share_of(part: Fact, whole: Fact) -> Fact:
    formula = join([part.label, whole.label], " ÷ ")
    value = part.value * 100 / whole.value
    return Fact(
        key="share", label=formula, value=value, unit="percent", formula=formula, inputs=(part, whole)
    )


def way_of(change: Fact) -> str:
    return "rose" if change.value > 0 else "fell" if change.value < 0 else "flat"


def compared(request: Request, now: Fact, before: Fact, base: Timeframe) -> list[Line]:
    """Lines that state the change, and that say so if the question assumed the opposite direction."""
    change = difference(now, before)
    values: dict[str, Fact | Text] = {"base": when(request, base), "before": before, "change": change}
    if now.unit == "money" and before.value > 0 and now.value >= 0 and change.value:
        lines = [say(f"{way_of(change)}_by", **values, change_rate=share_of(change, before))]
    else:
        lines = [say(way_of(change), **values)]
    assumed = request.reading.cues & {"rise", "fall"}
    if len(assumed) == 1 and change.value and ("rise" in assumed) != (change.value > 0):
        lines.append(say(f"not_as_asked_{way_of(change)}"))
    return [*on_footing(request, now), *lines]


def on_footing(request: Request, now: Fact) -> list[Line]:
    """Lines that say which part of the subject is compared, if not all, and what that part comes to."""
    return [say(f"footing_{request.footing}", value=now)] if request.footing else []


def differ_in_length(request: Request, fact: Fact, periods: Iterable[Timeframe]) -> bool:
    """Whether this is a flow over periods of unequal length, where more need not be a rise."""
    is_flow = fact.unit == "money" and not is_balance(request.dossier, request.subject)
    return is_flow and len({period.months for period in periods} - {None}) > 1


def stated(request: Request, fact: Fact) -> Line:
    what = (
        join([request.subject.label, request.party_name], " · ") if request.party else request.subject.label
    )
    key = "balance" if is_balance(request.dossier, request.subject) else "figure"
    return say(key, what=what, period=when(request, request.period), value=fact)


def cautions(request: Request, period: Timeframe) -> list[Line]:
    texts = request.view(period).cautions(request.subject)
    return [Line(text=text, kind="note") for text in texts]


def _has_months(request: Request) -> bool:
    return (
        request.subject.is_figure and request.period.age == 0 and bool(request.dossier.client.current.monthly)
    )


@TOOLS.add(
    Text(en="Look up", ko="금액·비율 조회"),
    Text(en="how much it is", ko="금액이나 비율"),
    when=lambda request: request.subject.is_figure,
    order=1,
)
def figure(request: Request) -> Observation:
    subject, period = request.subject, request.period
    now = figure_in(request, period)
    lines, words = [stated(request, now)], tr("ask.seen_figure", what=subject.label)
    base = request.base or period_before(request.dossier.client, period)
    changes = {}
    try:
        if base is None:
            raise UnanswerableError("no_earlier", period=period.label)
        earlier = figure_in(request, base)
        if differ_in_length(request, now, (period, base)):
            lines.append(say("beside", base=when(request, base), before=earlier))
            lines.append(say("unequal_periods", "note"))
        else:
            alike = on_one_footing(request, (period, base))
            own, before = figure_in(alike, period), figure_in(alike, base)
            lines += compared(alike, own, before, base)
            changes[f"{subject.key}_change"] = change = difference(own, before)
            words = tr(f"ask.seen_{way_of(change)}", what=subject.label)
    except UnanswerableError as error:
        if request.base or request.reading.asks("change", "rise", "fall"):
            raise UnanswerableError("not_comparable", known=lines[0].text, reason=error.reason) from error
    if now.inputs and now.formula and (subject.kind == "ratio" or 1 < len(now.inputs) <= 6):
        terms = [say("term", what=term.label, value=term) for term in now.inputs]
        text = tr("ask.working", formula=now.formula, terms=join((term.text for term in terms), "; "))
        lines.append(Line(text=text, kind="note", facts=now.inputs))
    lines += cautions(request, period)
    if period.age == 0:
        lines += [*_against_industry(request), *related_lines(request)]
    return Observation(lines=tuple(lines), in_words=words, changes=changes)


def _against_industry(request: Request) -> list[Line]:
    industry = request.dossier.review.industry
    row = next((row for row in industry.rows if row.key == request.subject.key), None) if industry else None
    if row is None or industry is None:
        return [say("no_benchmark", "note")] if request.reading.asks("industry") else []
    standing = tr(f"ratios.standing_{row.standing}") if row.standing else tr("ask.no_standing")
    notes = [Line(text=text, kind="note") for text in (row.basis, *industry.notes)]
    return [say("industry", value=row.benchmark, standing=standing), *notes]


@TOOLS.add(Text(en="Compute a share", ko="비중 계산"))
def share(request: Request) -> Observation:
    """The subject as a share of the other one that the question names, or of revenue."""
    others = [subject for subject in request.reading.of_kind("account", "line") if subject != request.subject]
    default = "total_assets" if is_balance(request.dossier, request.subject) else "revenue"
    whole = others[0] if others else Subject("account", default)
    part, of = figure_in(request, request.period), figure_in(request, request.period, whole)
    if of.value <= 0:
        raise UnanswerableError("no_share", what=whole.label)
    names = {"what": request.subject.label, "whole": whole.label, "period": request.period.label}
    line = say("share", share=share_of(part, of), value=part, of=of, **names)
    return Observation(lines=(line, *cautions(request, request.period)), in_words=tr("ask.seen_share"))


@TOOLS.add(Text(en="By month", ko="월별 조회"), Text(en="which month", ko="월별"), when=_has_months, order=3)
def by_month(request: Request) -> Observation:
    return _series(request, 1)


@TOOLS.add(
    Text(en="By quarter", ko="분기별 조회"), Text(en="which quarter", ko="분기별"), when=_has_months, order=4
)
def by_quarter(request: Request) -> Observation:
    return _series(request, 3)


def _series(request: Request, months: int) -> Observation:
    period = request.period
    with suppress(UnanswerableError):
        period = journal_for(request.dossier, period)[1]
    series = [(part, figure_in(request, part)) for part in divided(period, months)]
    if not series:
        raise UnanswerableError("needs_journal")
    ends = {
        "highest": max(series, key=lambda row: row[1].value),
        "lowest": min(series, key=lambda row: row[1].value),
    }
    what = (
        join([request.subject.label, request.party_name], " · ") if request.party else request.subject.label
    )
    lines = [
        say(end, what=what, period=when(request, part), value=fact) for end, (part, fact) in ends.items()
    ]
    if request.reading.asks("bottom"):
        lines.reverse()
    if request.reading.asks("average") and series[0][1].unit == "money":
        mean = Fact(
            key="average",
            label=tr("measures.average", what=what),
            value=Decimal(round(sum(fact.value for _, fact in series) / len(series))),
            currency=series[0][1].currency,
            formula=tr("ask.average_formula", count=len(series)),
            inputs=tuple(fact for _, fact in series),
        )
        lines.insert(0, say(f"average_{months}", what=what, period=period.label, value=mean))
    lines += [say("item", "item", what=when(request, part), value=fact) for part, fact in series]
    lines += cautions(request, series[0][0])
    return Observation(lines=tuple(lines), in_words=tr("ask.seen_series", what=request.subject.label))
