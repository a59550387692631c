"""“Why?”: going on with the investigation, from a finding, a change or some lines, down to the entries."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import polars as pl

from core.agents.ask.answer import Line, UnanswerableError, say
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.tools.journal import entry_lines, evidence_line
from core.agents.ask.tools.review import finding_line, findings_on
from core.agents.ask.views import lines_view
from core.base.evidence import Evidence, Slice
from core.base.facts import Fact
from core.base.findings import Finding
from core.base.text import tr
from core.review.inquiry import Inquiry
from core.rules.ledger.tracing import NET
from core.tools import view as queries
from core.tools.casebook import Casebook
from core.tools.investigation import DEEPEST, next_steps, open_inquiry, take_step
from core.tools.subjects import change_in, change_of, sum_of

_ITEMISED = ("sga", "non_operating_expenses", "non_operating_income", "total_assets", "total_liabilities")
_SHOWN = 3


@TOOLS.add(tr("ask.tool_investigate"))
def investigate(request: Request) -> list[Line]:
    """How the figures that were asked for come about, and the causes of the findings on the subject."""
    dossier, facts = request.dossier, [each.fact for each in request.figures if each.fact]
    lines = [say("formula", what=f.label, value=f, formula=f.formula) for f in facts if f.formula]
    for finding in findings_on(dossier, request.subject)[:_SHOWN]:
        lines += [finding_line(dossier, finding), *_of_finding(request, finding)]
    if not lines and facts and (subject := sum_of(facts[0])):
        lines = _told(request, dossier.books, Inquiry(rule="", subject=subject))
    return lines or [say("no_further", "note")]


def cause_of(request: Request, change: Fact | None = None, largest: Sequence[Fact] = ()) -> list[Line]:
    """The cause of a figure's change. `largest` is its largest effect, as it was before and as it is now."""
    dossier, key, books = request.dossier, request.subject.key, request.dossier.books
    is_the_year = request.period.age == 0 and not request.party
    # Which account the cash left is no cause: the cash flows have said where it went.
    if key == "cash":
        return []
    if is_the_year and change and (not request.base or request.base.age == 1):
        if request.subject.kind == "line" and (view := _change_in_line(books, request.subject.names)):
            return _evidence(request, books, _looked_at(view, request.is_deeper))
        if subject := change_in(books, "costs" if key == "expenses" else key):
            known = (i for i in dossier.record.inquiries.values() if i.subject.amount == subject.amount)
            return _told(request, books, next(known, Inquiry(rule="", subject=subject)))
    if is_the_year and (found := findings_on(dossier, request.subject)):
        return _of_finding(request, found[0])
    # What has fallen is not explained by the lines that are left.
    if change is None or change.value > 0:
        with suppress(UnanswerableError):
            view = lines_view(dossier, request.subject, request.period, request.party)
            if view.subject.amount.value > 0:
                return _evidence(request, view.books, _looked_at(view, request.is_deeper))
    amounts = [fact.inputs[0] if fact.unit == "percent" else fact for fact in largest]
    if amounts and amounts[1].value > amounts[0].value and (subject := sum_of(amounts[1])):
        return _evidence(request, books, _looked_at(queries.View(books, subject), request.is_deeper))
    return []


def _of_finding(request: Request, finding: Finding) -> list[Line]:
    books = request.dossier.books
    inquiry = request.dossier.record.inquiries.get(finding.rule) or open_inquiry(books, finding)
    return _told(request, books, inquiry) if inquiry else []


def _told(request: Request, books: Casebook, inquiry: Inquiry) -> list[Line]:
    """The inquiry, taken to its end. Asked "why?" again, what lies within its cause."""
    for beyond in (False, True)[: 1 + request.is_deeper]:
        taken_before = len(inquiry.trail)
        while steps := next_steps(books, inquiry, beyond=beyond):
            inquiry = take_step(books, inquiry, steps[0], DEEPEST)
    cause, asked = inquiry.cause, [Line(text=inquiry.request.text, kind="note")] if inquiry.request else []
    if request.is_deeper:
        found = [each for taken in inquiry.trail[taken_before:] for each in taken.evidence[:1]]
        # An entry that does not stand out is routine, however much of a change it seems to be.
        found = [each for each in found if each.weight or each.by != "entry"]
        return (_evidence(request, books, found) or [say("no_further", "note")]) + asked
    parties = next((taken.evidence for taken in inquiry.trail if taken.step.tool == "by_counterparty"), ())
    evidence = _evidence(request, books, [*inquiry.evidence, *parties])
    if cause is None or cause.is_spread:
        return evidence + asked
    facts = (*cause.figures, *(fact for each in cause.evidence for fact in evidence_line(each).facts))
    return [Line(text=cause.text, facts=facts), *evidence, say("next_step", step=cause.next_step), *asked]


def _change_in_line(books: Casebook, names: tuple[str, ...]) -> queries.View | None:
    """The change in one line of the statements, which the tools know as a part of its total."""
    for whole in filter(None, (change_in(books, total) for total in _ITEMISED)):
        for part in queries.View(books, whole).parts:
            if (
                part.name in names
                and part.before
                and (subject := change_of(part.now, part.before, part.term))
            ):
                return queries.View(books, subject, Slice(term=part.term, part=part.name))
    return None


def _looked_at(view: queries.View, is_deeper: bool) -> list[Evidence]:
    """What stands out in the view by any of the analysts' steps or, looking deeper, the first of each."""
    steps = (name for name, tool in queries.TOOLS.items() if tool.order // 10 <= DEEPEST and view.takes(name))
    firsts = (each for name in steps for each in queries.TOOLS[name].run(view)[:1])
    # That all of a month's lines are in that month says nothing.
    found = [each for each in firsts if not (each.by == "month" and each.share and each.share.value == 100)]
    # A counterparty, a memo and an entry that come to one amount are the same thing, told three times.
    amounts = [each.amount and each.amount.value for each in found]
    found = [each for at, each in enumerate(found) if amounts[at] not in amounts[:at]]
    return found if is_deeper else [each for each in found if each.weight][:_SHOWN] or found[:_SHOWN]


def _evidence(request: Request, books: Casebook, found: Iterable[Evidence]) -> list[Line]:
    """The evidence, and the largest entries of the first piece that has any."""
    unique = list({each.text.ko: each for each in found}.values())[: request.listed]
    lines = [say("evidence"), *map(evidence_line, unique)] if unique else []
    first = next((each for each in unique if each.lines and each.by != "spread"), None)
    if first and first.lines and first.name and books.ledger:
        ledger = books.ledger.holding(first.lines)
        rows = ledger.select(first.lines).filter(role="entry")
        signs = [account.sign * (-1 if first.way == "fall" else 1) for account in ledger.accounts]
        pushing = rows.filter(NET * pl.lit(pl.Series(signs)).gather(pl.col("account")) > 0)
        rows = pushing if len(pushing) else rows
        if entries := entry_lines(request.dossier, ledger, rows, _SHOWN, "largest"):
            lines += [say("its_entries", what=first.name), *entries]
    return lines
