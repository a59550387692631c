"""What a figure is made of."""

from collections import defaultdict
from decimal import Decimal
from itertools import accumulate

from core.agents.ask.answer import Observation, UnanswerableError, say
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import Subject, line_label
from core.agents.ask.tools.figures import cautions, dated, share_of, when
from core.agents.ask.views import View, total, view_of
from core.base.facts import Fact
from core.base.text import Text, tr
from core.books.accounts import find_account
from core.books.classify import plain_name

Parts = dict[
    str, tuple[int, Fact]
]  # by name: 1 where it is added and -1 where it is taken off, and its amount

_OPERATING = ("revenue", "-cost_of_sales", "-sga")
_PRETAX = (*_OPERATING, "non_operating_income", "-non_operating_expenses")
_CURRENT = ("cash", "receivables", "related_party_loans", "inventories")
_FIXED = ("tangible_assets", "intangible_assets", "investments")
_TERMS = {
    "gross_profit": _OPERATING[:2],
    "operating_income": _OPERATING,
    "pretax_income": _PRETAX,
    "net_income": (*_PRETAX, "-income_tax"),
    "expenses": ("cost_of_sales", "sga", "non_operating_expenses"),
    "current_assets": _CURRENT,
    "non_current_assets": _FIXED,
    "total_assets": _CURRENT + _FIXED,
    "current_liabilities": ("payables", "short_term_borrowings"),
    "total_liabilities": ("payables", "borrowings"),
    "total_equity": ("capital_stock", "capital_surplus", "retained_earnings"),
}
_ITEMISED = ("cost_of_sales", "sga", "non_operating_expenses")


def parts_in(key: str, *views: View) -> list[Parts]:
    """For each view, parts that can be compared with the others'. They need not add up to the whole."""
    if key not in _TERMS:
        listed = [_lines_of(view, key) for view in views]
        return listed if all(listed) else [{} for _ in views]
    found: list[Parts] = [{} for _ in views]
    for term in _TERMS[key]:
        sign, name = (-1, term[1:]) if term.startswith("-") else (1, term)
        if not all(name in view.statement.values for view in views):
            continue
        itemised = parts_in(name, *views) if name in _ITEMISED else [{} for _ in views]
        for parts, view, lines in zip(found, views, itemised, strict=True):
            for line, (own, fact) in (lines or {"": (1, view.statement.values[name])}).items():
                parts[f"{name} {line}".strip()] = sign * own, fact
    return found


def _lines_of(view: View, key: str) -> Parts:
    """The lines that a figure was added up from, or that are printed under it and add up to it."""
    fact = view.statement.values.get(key)
    if fact is None:
        return {}
    terms = list(fact.inputs)
    if not terms:
        printed = [*view.statement.income_lines, *view.statement.balance_lines]
        after = next((at + 1 for at, line in enumerate(printed) if line.source == fact.source), len(printed))
        sums = list(accumulate(line.value for line in printed[after:]))
        terms = (
            printed[after : after + sums.index(fact.value) + 1] if fact.value and fact.value in sums else []
        )
    # A total lists what it adds first, then what it takes off.
    values = [term.value for term in terms]
    added = next((n for n in range(len(terms), 0, -1) if sum(values[:n]) - sum(values[n:]) == fact.value), 0)
    alike: dict[tuple[str, int], list[Fact]] = defaultdict(list)
    for at, term in enumerate(terms if added else ()):
        alike[_common_name(term), 1 if at < added else -1].append(term)
    return {
        f"{name}{sign}": (sign, total(name, line_label(name, facts[0].label), facts))
        for (name, sign), facts in alike.items()
    }


def _common_name(line: Fact) -> str:
    """One name for all spellings of a line, so that it is recognised from period to period."""
    match = find_account(line.key)
    return match.account.ko if match and match.account.key == "entertainment" else plain_name(line.label.ko)


def nothing(like: Fact) -> Fact:
    """A zero, for a line that is absent from a complete list."""
    return Fact(
        key=like.key, label=like.label, value=Decimal(0), currency=like.currency, formula=tr("ask.no_line")
    )


@TOOLS.add(Text(en="Break down", ko="구성 조회"))
def breakdown(request: Request) -> Observation:
    subject: Subject = request.subject
    view, day = view_of(request.dossier, request.period), when(request, request.period)
    whole = dated(view.figure(subject), day)
    parts = sorted(parts_in(subject.key, view)[0].values(), key=lambda part: -abs(part[1].value))
    if not parts or whole.value <= 0:
        raise UnanswerableError("no_parts", what=subject.label)
    if request.reading.asks("bottom"):
        parts.reverse()
    shown = parts[: request.reading.top or 10]
    lines = [say("parts", what=subject.label, period=day, value=whole)]
    for sign, part in shown:
        if sign > 0 and part.value <= whole.value:
            lines.append(say("item_share", "item", what=part.label, value=part, share=share_of(part, whole)))
        else:
            lines.append(say("item" if sign > 0 else "item_taken", "item", what=part.label, value=part))
    rest = total(
        "rest", tr("ask.rest"), [whole, *(p for s, p in shown if s < 0)], [p for s, p in shown if s > 0]
    )
    lines += [say("item", "item", what=rest.label, value=rest)] if rest.value else []
    lines += cautions(request, request.period)
    return Observation(
        lines=tuple(lines), in_words=tr("ask.seen_parts", what=subject.label, part=parts[0][1].label)
    )


def is_divisible(subject: Subject) -> bool:
    """Whether the subject is a total, of which the statements may show the parts."""
    return subject.kind == "account" and subject.key in (
        *_TERMS,
        *_ITEMISED,
        "labour",
        "borrowings",
        "inventories",
        "tangible_assets",
    )
