"""How a figure moved: its change, split into parts that add up to it exactly, and then its cause."""

from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import polars as pl

from core.agents.ask.answer import Line, UnanswerableError, say
from core.agents.ask.footing import on_one_footing
from core.agents.ask.periods import period_before
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.tools import figures
from core.agents.ask.tools.causes import cause_of
from core.agents.ask.tools.figures import cautions, dated, difference, figure, figure_in, share_of, stated
from core.agents.ask.tools.parts import parts_in
from core.agents.ask.tools.review import related_lines
from core.agents.ask.views import View, lines_view, total
from core.base.facts import Fact
from core.base.text import Text, tr
from core.books.accounts import is_contra
from core.rules.finance.ratios import QUOTIENTS
from core.tools.bridges import bridges
from core.tools.subjects import change_in


@TOOLS.add(tr("ask.tool_explain_change"))
def explain_change(request: Request) -> list[Line]:
    period = request.period
    now = figure_in(request, period)
    base = request.base or period_before(request.dossier.client, period)
    try:
        if base is None:
            raise UnanswerableError("no_earlier", period=period.label)
        if figures.differ_in_length(request, figure_in(request, base), (period, base)):
            return figure(request)
        alike = on_one_footing(request, (period, base))
    except UnanswerableError as error:
        # Within a year, a balance has no like period, and is compared with the opening one.
        moved = change_in(request.dossier.books, request.subject.key)
        if moved and period.age == 0 and not (base or request.party):
            since = say("since_opening", what=moved.amount.label, value=moved.amount)
            return [stated(request, now), since, *cause_of(request, moved.amount)]
        if not (request.base or request.reading.asks("rise", "fall", "change")):
            # "Why is it high?" is answered by what it is made of.
            return [*figure(request), *cause_of(request), Line(text=error.reason, kind="note")]
        known = stated(request, now).text
        raise UnanswerableError("not_comparable", known=known, reason=error.reason) from error
    own, before = figure_in(alike, period), figure_in(alike, base)
    change, views = difference(own, before), (alike.view(period), alike.view(base))
    heading, effects = _effects(alike, views, own, before)
    # Each line's first fact is its effect. What pushed the figure the way it went comes first.
    effects = sorted((e for e in effects if e.facts[0].value), key=lambda e: -abs(e.facts[0].value))
    effects = sorted(effects[: request.listed], key=lambda e: (e.facts[0].value > 0) != (change.value > 0))
    rest = total("rest", tr("ask.rest"), [change], [effect.facts[0] for effect in effects])
    cause = cause_of(request, change, effects[0].facts[1:] if effects else ())
    rest = rest.model_copy(update={"unit": change.unit})
    if effects and abs(rest.value) >= Decimal("0.005"):
        effects.append(say("item_change", "item", what=rest.label, change=rest))
    lack = say("no_split" if request.dossier.ledger else "no_split_journal", "note")
    split = [heading, *effects] if effects else [] if cause else [lack]
    if request.is_deeper:
        return [stated(request, now), *cause]
    lines = [stated(request, now), *figures.compared(alike, own, before, base), *split, *cause]
    return lines + cautions(request, period) + (related_lines(request) if period.age == 0 else [])


def _effects(request: Request, views: tuple[View, View], now: Fact, before: Fact) -> tuple[Line, list[Line]]:
    subject, dossier = request.subject, request.dossier
    if request.party:
        return say("split_amount"), []
    if quotient := QUOTIENTS.get(subject.key) if subject.kind == "ratio" else None:
        if quotient.denominator != "revenue" or not (parts := _paired(quotient.numerator, views)):
            return say("split_quotient"), _of_quotient(now, before)
        # A margin is 100% less each cost's share of revenue, so those shares' changes add up to its own.
        sales, earlier = (dated(view.statement.values["revenue"], view.period.label) for view in views)
        return say("split_margin", before=earlier, now=sales), [
            _effect(label, sign, share_of(own, sales), share_of(then, earlier))
            for label, sign, own, then in parts
            if own.key != "revenue"
        ]
    if subject.key == "cash" and request.period.age == 0 and not request.base:
        found = (each for each in bridges(dossier.client, dossier.review) if each.name == "cash")
        if flows := [say("item_change", "item", what=b.label, change=b) for each in found for b in each.bars]:
            return say("split_cash"), flows
    parts = _paired(subject.key, views) if subject.kind == "account" else []
    is_one = sum(not is_contra(label.ko) for label, *_ in parts) < 2
    if subject.key in ("revenue", "receivables", "payables") or is_one:
        with suppress(UnanswerableError):
            if effects := _of_parties(request, views):
                return say("split_parties"), effects
    return say("split_amount"), [_effect(*part) for part in parts] * (not is_one)


def _effect(label: Text, sign: int, now: Fact, before: Fact, size: Fact | None = None) -> Line:
    sides = (now, before) if sign > 0 else (before, now)
    size = size or difference(*sides, tr("ask.effect_of", what=label))
    return say("effect", "item", what=label, change=size, before=before, now=now)


def _paired(key: str, views: tuple[View, View]) -> list[tuple[Text, int, Fact, Fact]]:
    now, before = (view.period.label for view in views)
    return [
        (item.label, sign, dated(item.now, now), dated(then.model_copy(update={"label": item.label}), before))
        for sign, item in parts_in(key, views[0].statement, views[1].statement)
        if (then := item.before)
    ]


def _of_quotient(now: Fact, before: Fact) -> list[Line]:
    """Splits a ratio's change: the numerator's move over the earlier denominator, then the rest."""
    if len(now.inputs) != 2 or len(before.inputs) != 2 or not before.inputs[1].value:
        return []
    (top, bottom), (top_before, bottom_before) = now.inputs, before.inputs
    scale = {"percent": 100, "days": 365}.get(now.unit, 1)
    formula = tr("ask.between", top=top.label, bottom=bottom.label)
    value = top.value * scale / bottom_before.value
    update = {"label": formula, "formula": formula, "value": value, "inputs": (top, bottom_before)}
    between = now.model_copy(update=update)
    steps = ((top, top_before, between, before), (bottom, bottom_before, now, between))
    return [
        _effect(own.label, 1, own, then, difference(later, earlier, tr("ask.effect_of", what=own.label)))
        for own, then, later, earlier in steps
    ]


def _of_parties(request: Request, views: tuple[View, View]) -> list[Line]:
    """Between two periods of the journal. Against last year's statements, the investigation does this."""
    lines = (lines_view(request.dossier, request.subject, view.period) for view in views)
    now, before = ({group.key: group.now for group in each.groups(pl.col("party"))} for each in lines)
    named = {*now, *before} & request.dossier.parties.keys()
    moved = sorted(named, key=lambda party: (-abs(now.get(party, 0) - before.get(party, 0)), party))
    owns = [replace(request, party=party) for party in moved[: request.listed]]
    return [_effect(own.party_name, 1, *(figure_in(own, view.period) for view in views)) for own in owns]
