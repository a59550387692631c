"""Why a figure moved: its change, split into parts that add up to it exactly."""

from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal

from core.agents.ask.answer import Line, Observation, UnanswerableError, say
from core.agents.ask.footing import on_one_footing
from core.agents.ask.periods import Timeframe, period_before
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import Subject
from core.agents.ask.tools.figures import (
    cautions,
    compared,
    dated,
    differ_in_length,
    difference,
    figure,
    figure_in,
    share_of,
    stated,
    way_of,
)
from core.agents.ask.tools.journal import amounts_by_party
from core.agents.ask.tools.parts import Parts, nothing, parts_in
from core.agents.ask.tools.review import related_lines
from core.agents.ask.views import View, is_balance, lines_of, summed, total
from core.base.facts import Fact, Lines
from core.base.text import Text, join, tr, verbatim
from core.rules.finance.coverage import why_unlike
from core.rules.finance.measures import is_averaged
from core.rules.finance.ratios import QUOTIENTS


@dataclass(frozen=True)
class Effect:
    """One part's share of the change."""

    label: Text
    size: Fact
    now: Fact
    before: Fact
    is_party: bool = False


@TOOLS.add(
    Text(en="Split the change", ko="증감 분해"),
    Text(en="why it changed", ko="변한 이유"),
    when=lambda request: request.subject.is_figure and not request.party,
    order=2,
)
def explain_change(request: Request) -> Observation:
    subject, period = request.subject, request.period
    now = figure_in(request, period)
    base = request.base or period_before(request.dossier.client, period)
    try:
        if base is None:
            raise UnanswerableError("no_earlier", period=period.label)
        if differ_in_length(request, figure_in(request, base), (period, base)):
            return figure(request)
        alike = on_one_footing(request, (period, base))
    except UnanswerableError as error:
        if not (request.base or request.reading.asks("rise", "fall", "change")):
            # "Why is it high?" is answered by what it is made of.
            found = figure(request)
            return found.model_copy(update={"lines": (*found.lines, Line(text=error.reason, kind="note"))})
        known = stated(request, now).text
        raise UnanswerableError("not_comparable", known=known, reason=error.reason) from error
    own, before = figure_in(alike, period), figure_in(alike, base)
    change, views = difference(own, before), (alike.view(period), alike.view(base))
    effects, heading = _effects(alike, views, own, before)
    # What pushed it the way it went comes first.
    effects = sorted((e for e in effects if e.size.value), key=lambda e: -abs(e.size.value))[: request.listed]
    effects.sort(key=lambda effect: (effect.size.value > 0) != (change.value > 0))
    lines = [stated(request, now), *compared(alike, own, before, base)]
    if effects:
        lines += [heading, *map(_item, effects)]
        rest = total("rest", tr("ask.rest"), [change], [effect.size for effect in effects])
        if abs(rest.value) >= Decimal("0.005"):
            lines.append(
                say(
                    "item_change",
                    "item",
                    what=rest.label,
                    change=rest.model_copy(update={"unit": change.unit}),
                )
            )
    else:
        lines.append(say("no_split", "note"))
    lines += cautions(request, period)
    lines += related_lines(request) if period.age == 0 else []
    words = [tr(f"ask.seen_{way_of(change)}", what=subject.label)]
    if effects and not effects[0].is_party:
        moved = way_of(difference(effects[0].now, effects[0].before))
        words.append(tr(f"ask.seen_cause_{moved}", what=effects[0].label))
    return Observation(
        lines=tuple(lines),
        in_words=join(words, " "),
        changes=_changes(*views) | {f"{subject.key}_change": change},
    )


def _item(effect: Effect) -> Line:
    if effect.size == effect.now:  # a flow, which has no earlier amount
        return say("item_change", "item", what=effect.label, change=effect.size)
    return say("effect", "item", what=effect.label, change=effect.size, before=effect.before, now=effect.now)


def _changes(now: View, before: View) -> dict[str, Fact]:
    pairs = ((key, fact, before.measures.get(key)) for key, fact in now.measures.items())
    return {
        f"{key}_change": difference(a, b)
        for key, a, b in pairs
        if isinstance(a, Fact) and isinstance(b, Fact)
        if not why_unlike(key, [now.statement, before.statement]) and is_averaged(a) == is_averaged(b)
    }


def _effects(
    request: Request, views: tuple[View, View], now: Fact, before: Fact
) -> tuple[list[Effect], Line]:
    subject = request.subject
    if request.party:
        return [], say("split_amount")
    if quotient := QUOTIENTS.get(subject.key) if subject.kind == "ratio" else None:
        if quotient.denominator == "revenue" and (effects := _of_margin(quotient.numerator, views)):
            revenue, earlier = (_revenue(view) for view in views)
            return effects, say("split_margin", before=earlier, now=revenue)
        return _of_quotient(now, before), say("split_quotient")
    if subject.key == "operating_cash_flow":
        return _of_cash_flow(request, views), say("split_amount")
    if subject.key == "cash" and (flows := _cash_flows(request, views)):
        return flows, say("split_cash")
    parts = parts_in(subject.key, *views) if subject.kind == "account" else [{}, {}]
    if subject.key in ("revenue", "receivables", "payables") or max(map(len, parts)) < 2:
        with suppress(UnanswerableError):
            if effects := _of_parties(request, views[1].period):
                return effects, say("split_parties")
    pairs = _paired(parts, views) if max(map(len, parts)) > 1 else []
    return [_effect(label, sign, own, earlier) for label, sign, own, earlier in pairs], say("split_amount")


def _effect(label: Text, sign: int, now: Fact, before: Fact) -> Effect:
    name = tr("ask.effect_of", what=label)
    return Effect(
        label, difference(now, before, name) if sign > 0 else difference(before, now, name), now, before
    )


def _paired(parts: list[Parts], views: tuple[View, View]) -> list[tuple[Text, int, Fact, Fact]]:
    pairs = []
    for name, (sign, fact) in (parts[1] | parts[0]).items():
        now, before = (
            dated(held[name][1] if name in held else nothing(fact), view.period.label)
            for held, view in zip(parts, views, strict=True)
        )
        pairs.append((fact.label, sign, now, before))
    return pairs


def _revenue(view: View) -> Fact:
    return dated(view.statement.values["revenue"], view.period.label)


def _of_margin(numerator: str, views: tuple[View, View]) -> list[Effect]:
    """A margin is 100% less each cost's share of revenue, so those shares' changes add up to its own."""
    return [
        _effect(label, sign, share_of(now, _revenue(views[0])), share_of(before, _revenue(views[1])))
        for label, sign, now, before in _paired(parts_in(numerator, *views), views)
        if now.key != "revenue"
    ]


def _of_quotient(now: Fact, before: Fact) -> list[Effect]:
    """Splits a ratio's change: the numerator's move over the earlier denominator, then the rest."""
    (top, bottom), (top_before, bottom_before) = now.inputs, before.inputs
    scale = {"percent": 100, "days": 365}.get(now.unit, 1)
    between = now.model_copy(
        update={
            "label": (formula := tr("ask.between", top=top.label, bottom=bottom.label)),
            "formula": formula,
            "value": top.value * scale / bottom_before.value,
            "inputs": (top, bottom_before),
        }
    )
    return [
        Effect(top.label, difference(between, before, tr("ask.effect_of", what=top.label)), top, top_before),
        Effect(
            bottom.label,
            difference(now, between, tr("ask.effect_of", what=bottom.label)),
            bottom,
            bottom_before,
        ),
    ]


def _of_cash_flow(request: Request, views: tuple[View, View]) -> list[Effect]:
    """Splits the change in operating cash flow into profit and what working capital tied up."""
    effects = []
    for key, sign in (
        ("net_income", 1),
        ("receivables_change", -1),
        ("inventories_change", -1),
        ("payables_change", 1),
    ):
        now, before = (view.measures.get(key) for view in views)
        if isinstance(now, Fact) and isinstance(before, Fact):
            effects.append(
                _effect(
                    now.label, sign, dated(now, request.period.label), dated(before, views[1].period.label)
                )
            )
    return effects


def _cash_flows(request: Request, views: tuple[View, View]) -> list[Effect]:
    """Splits a change in cash by the cash-flow statement of the one period between the two balances."""
    if views[1].period != period_before(request.dossier.client, request.period):
        return []
    keys = ("operating_cash_flow", "investing_cash_flow", "financing_cash_flow")
    flows = [views[0].statement.values[key] for key in keys if key in views[0].statement.values]
    return [Effect(flow.label, flow, flow, nothing(flow)) for flow in flows]


def _of_parties(request: Request, base: Timeframe) -> list[Effect]:
    dossier, ledger = request.dossier, request.dossier.ledger
    subject: Subject = request.subject
    lines, sign = lines_of(dossier, subject, request.period)
    if ledger is None:
        return []
    if is_balance(dossier, subject) and base.last and (ledger.start - base.last).days == 1:
        earlier = Lines(accounts=lines.accounts, roles=("opening",))
    else:
        earlier = lines_of(dossier, subject, base)[0]
    now, before = (amounts_by_party(ledger, selected, sign) for selected in (lines, earlier))
    # Where the opening balances name nobody, every party would seem to have started from nothing.
    if not any(before) and any(before.values()):
        return []
    moved = sorted(filter(None, {*now, *before}), key=lambda p: (-abs(now.get(p, 0) - before.get(p, 0)), p))
    return [
        replace(
            _effect(
                verbatim(dossier.parties[party][0]),
                1,
                dated(summed(dossier, ledger, subject.label, lines, sign, party), request.period.label),
                dated(summed(dossier, ledger, subject.label, earlier, sign, party), base.label),
            ),
            is_party=True,
        )
        for party in moved[: request.listed]
    ]
