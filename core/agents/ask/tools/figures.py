"""One subject's figure: in a period, beside another, and by month, quarter or year."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

from core.agents.ask.answer import Line, UnanswerableError, notes, say
from core.agents.ask.footing import on_one_footing
from core.agents.ask.periods import Timeframe, divided, period_before, whole
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import Subject
from core.agents.ask.tools.review import related_lines
from core.agents.ask.views import is_balance, journal_for, sum_of_lines
from core.base.facts import Fact
from core.base.text import Text, join, tr
from core.books.accounts import accounts
from core.rules.finance.coverage import why_unlike
from core.rules.finance.measures import difference_of

_YEARS = 10
_TOTALS = re.compile("total_|(?:non_)?current_|short_term_borrowings|closing_cash")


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
    change = difference_of(now, before)
    return change.model_copy(update={"label": label}) if label else change


def share_of(part: Fact, whole: Fact) -> Fact:
    formula = join([part.label, whole.label], " ÷ ")
    value = part.value * 100 / whole.value
    inputs = (part, whole)
    return Fact(key="share", label=formula, value=value, unit="percent", formula=formula, inputs=inputs)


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
    key = "balance" if is_balance(request.dossier, request.subject) else "figure"
    return say(key, what=request.what, period=when(request, request.period), value=fact)


def cautions(request: Request, period: Timeframe) -> list[Line]:
    return notes(request.view(period).cautions(request.subject))


@TOOLS.add(tr("ask.tool_figure"))
def figure(request: Request) -> list[Line]:
    subject, period = request.subject, request.period
    now = figure_in(request, period)
    lines = [stated(request, now)]
    base = request.base or period_before(request.dossier.client, period)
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
    return lines


def _against_industry(request: Request) -> list[Line]:
    industry = request.dossier.review.industry
    row = next((row for row in industry.rows if row.key == request.subject.key), None) if industry else None
    if row is None or industry is None:
        return [say("no_benchmark", "note")] if request.reading.asks("industry") else []
    standing = tr(f"ratios.standing_{row.standing}") if row.standing else tr("ask.no_standing")
    return [say("industry", value=row.benchmark, standing=standing), *notes((row.basis, *industry.notes))]


@TOOLS.add(tr("ask.tool_share"))
def share(request: Request) -> list[Line]:
    """A counterparty's share of the subject, or the subject's of the other one named, or of revenue."""
    others = [subject for subject in request.reading.of_kind("account", "line") if subject != request.subject]
    default = "total_assets" if is_balance(request.dossier, request.subject) else "revenue"
    whole = request.subject if request.party else others[0] if others else Subject("account", default)
    part = figure_in(request, request.period)
    of = figure_in(replace(request, party=None), request.period, whole)
    if of.value <= 0:
        raise UnanswerableError("no_share", what=whole.label)
    names = {"what": request.what, "whole": whole.label, "period": request.period.label}
    line = say("share", share=share_of(part, of), value=part, of=of, **names)
    return [line, *cautions(request, request.period)]


@TOOLS.add(tr("ask.tool_by_month"))
def by_month(request: Request) -> list[Line]:
    return _series(request, 1)


@TOOLS.add(tr("ask.tool_by_quarter"))
def by_quarter(request: Request) -> list[Line]:
    return _series(request, 3)


def series_of(request: Request) -> list[tuple[Timeframe, Fact]]:
    period = request.period
    with suppress(UnanswerableError):
        period = journal_for(request.dossier, period)[1]
    if not (parts := divided(period, 1 if request.tool == "by_month" else 3)):
        raise UnanswerableError("needs_journal")
    return [(part, figure_in(request, part)) for part in parts]


def _series(request: Request, months: int) -> list[Line]:
    series, what = series_of(request), request.what
    ranked = sorted(series, key=lambda row: row[1].value)
    ends = [("highest", ranked[-1]), ("lowest", ranked[0])][:: -1 if request.reading.asks("bottom") else 1]
    lines = [say(end, what=what, period=when(request, part), value=fact) for end, (part, fact) in ends]
    if request.reading.asks("average") and series[0][1].unit == "money":
        mean = Fact(
            key="average",
            label=tr("measures.average", what=what),
            value=Decimal(round(sum(fact.value for _, fact in series) / len(series))),
            currency=series[0][1].currency,
            formula=tr("ask.average_formula", count=len(series)),
            inputs=tuple(fact for _, fact in series),
        )
        lines.insert(0, say(f"average_{months}", what=what, period=request.period.label, value=mean))
    lines += [say("item", "item", what=when(request, part), value=fact) for part, fact in series]
    return lines + cautions(request, series[0][0])


@TOOLS.add(tr("ask.tool_by_year"))
def by_year(request: Request) -> list[Line]:
    client, subject, periods, lacking = request.dossier.client, request.subject, [], []
    for period in (whole(client, age) for age in range(len(client.statements[:_YEARS]))):
        try:
            figure_in(request, period)
            periods.append(period)
        except UnanswerableError as error:
            lacking.append(error)
    if not periods:
        raise lacking[0]
    is_unequal = differ_in_length(request, figure_in(request, periods[0]), periods)
    not_compared = [say("unequal_periods", "note")] * is_unequal
    try:
        request = on_one_footing(request, periods)
    except UnanswerableError as error:
        not_compared.append(Line(text=error.reason, kind="note"))
    series = [(period, figure_in(request, period)) for period in periods]
    (_, newest), (first, oldest) = series[0], series[-1]
    lines = [*on_footing(request, newest), say("years" if series[1:] else "one_year", what=subject.label)]
    lines += [say("item", "item", what=when(request, period), value=fact) for period, fact in series]
    if not_compared or len(series) == 1:
        return lines + not_compared
    change = difference(newest, oldest)
    return [*lines, say(way_of(change), base=when(request, first), before=oldest, change=change)]


@TOOLS.add(tr("ask.tool_largest_changes"))
def largest_changes(request: Request) -> list[Line]:
    period, asked = request.period, request.reading.cues & {"rise", "fall"}
    base = request.base or period_before(request.dossier.client, period)
    if base is None or period.age is None or base.age is None:
        raise UnanswerableError("no_earlier", period=period.label)
    way = 0 if len(asked) != 1 else 1 if "rise" in asked else -1
    statements, lines = [request.view(each).statement for each in (period, base)], []
    now, before = (statement.values for statement in statements)
    shown = (key for key, account in accounts().items() if not (account.hidden or _TOTALS.match(key)))
    moves = {key: now[key].value - before[key].value for key in shown if key in now and key in before}
    keys = [key for key, by in moves.items() if by and by * way >= 0 and not why_unlike(key, statements)]
    keys.sort(key=lambda key: -abs(moves[key]))
    for name in ("flows", "balances")[period.months != base.months :]:
        own = [key for key in keys if (accounts()[key].statement == "balance") == (name == "balances")]
        lines += [say(f"changed_{name}", period=period.label, base=base.label)] * bool(own)
        for each in (replace(request, subject=Subject("account", key)) for key in own[: request.listed]):
            new, old = figure_in(each, period), figure_in(each, base)
            change = difference(new, old)
            lines.append(say("effect", "item", what=each.what, change=change, before=old, now=new))
    if not lines:
        raise UnanswerableError("no_earlier", period=period.label)
    return lines
