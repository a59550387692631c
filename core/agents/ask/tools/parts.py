"""What a figure is made of, by the investigation's own reading of the statements."""

from dataclasses import replace

from core.agents.ask.answer import Line, UnanswerableError, say
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import Subject, line_label
from core.agents.ask.tools.figures import cautions, dated, share_of, when
from core.agents.ask.views import total, view_of
from core.base.text import tr
from core.books.accounts import accounts
from core.books.derive import BY_GROUPS
from core.books.statements import Statement
from core.tools.line_items import PROFITS, Item, paired_items, terms_of

_TOTALS = {*PROFITS, *BY_GROUPS, "expenses", "cost_of_sales", "labour", "borrowings"}
_TOTALS |= {"total_assets", "total_liabilities", "total_equity"}


def parts_in(key: str, now: Statement, before: Statement | None = None) -> list[tuple[int, Item]]:
    """The line items of a figure: 1 where one is added, and -1 where it is taken off."""
    figure, parts = "costs" if key == "expenses" else key, []
    for term, sign in terms_of(figure, now).items():
        if before is None or term in before.values:
            items = [] if term == "revenue" != key else paired_items(figure, term, now, before)
            whole = Item(
                term, accounts()[term].label, now.values[term], before.values[term] if before else None
            )
            parts += [(sign, replace(i, label=line_label(i.name, i.label))) for i in items or [whole]]
    return parts


def is_divisible(subject: Subject) -> bool:
    """Whether the subject is a total, of which the statements may show the parts."""
    return subject.kind == "account" and subject.key in _TOTALS - {"revenue"}


@TOOLS.add(tr("ask.tool_breakdown"))
def breakdown(request: Request) -> list[Line]:
    subject, view, day = (
        request.subject,
        view_of(request.dossier, request.period),
        when(request, request.period),
    )
    whole = dated(view.figure(subject), day)
    parts = sorted(parts_in(subject.key, view.statement), key=lambda part: -abs(part[1].now.value))
    if not parts or parts[0][1].name == subject.key or whole.value <= 0:
        raise UnanswerableError("no_parts", what=subject.label)
    shown = (parts[::-1] if request.reading.asks("bottom") else parts)[: request.reading.top or 10]
    lines = [say("parts", what=subject.label, period=day, value=whole)]
    for sign, part in shown:
        if sign > 0 and 0 < part.now.value <= whole.value:
            lines.append(
                say("item_share", "item", what=part.label, value=part.now, share=share_of(part.now, whole))
            )
        else:
            lines.append(say("item" if sign > 0 else "item_taken", "item", what=part.label, value=part.now))
    taken, added = ([part.now for sign, part in shown if sign == way] for way in (-1, 1))
    rest = total("rest", tr("ask.rest"), [whole, *taken], added)
    lines += [say("item", "item", what=rest.label, value=rest)] if rest.value else []
    return lines + cautions(request, request.period)
