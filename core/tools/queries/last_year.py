"""The same period a year before: from last year's journal if it was given, and else from its statements."""

from core.base.evidence import Evidence, Slice
from core.base.facts import Fact
from core.base.text import tr
from core.rules.ledger.scope import dotted
from core.tools.describing import name_of_party
from core.tools.subjects import change_in, sides_of
from core.tools.view import TOOLS, View


def _sides(view: View) -> tuple[Fact, Fact] | None:
    books, within = view.books, view.within
    if view.earlier_rows is not None:
        label = dotted(view.name, *([] if within.party is None else [name_of_party(view, within.party)]))
        return view.summed(label), view.summed(tr("measures.prior", what=label), earlier=True)
    change = change_in(books, view.subject.figure) if view.subject.figure else None
    if change is None or within != Slice(term=within.term, part=within.part):
        return None
    if within == Slice():
        return sides_of(change)
    part = View(books, change, within).part
    return (part.now, part.before) if part and part.before else None


@TOOLS.add(tr("investigation.tool_last_year"), when=lambda view: _sides(view) is not None)
def last_year(view: View) -> list[Evidence]:
    sides = _sides(view)
    assert sides
    now, before = sides
    text = tr("investigation.then_and_now", what=now.label, before=before.spoken, now=now.spoken)
    lines = next((source.lines for source in now.sources() if source.lines), None)
    return [
        Evidence(text=text, name=now.label, amount=now, lines=lines, within=view.within, figures=(before,))
    ]
