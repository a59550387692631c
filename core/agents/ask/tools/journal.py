"""Questions that only the journal answers: counterparties, memos, ageing and single entries."""

from dataclasses import replace
from decimal import Decimal

import polars as pl

from core.agents.ask.answer import Line, UnanswerableError, details, say
from core.agents.ask.dossier import Dossier
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import Subject, line_label
from core.agents.ask.tools.figures import figure, when
from core.agents.ask.views import accounts_of, is_balance, journal_for, lines_of, lines_view, view_of_lines
from core.base.evidence import Evidence
from core.base.facts import Fact, Lines
from core.base.text import Text, join, tr, verbatim
from core.books.groups import EXPENSES, INCOME
from core.books.ledger import Ledger
from core.books.monthly import BOOKED_ROLES
from core.rules.ledger.tracing import NET
from core.tools import view as queries
from core.tools.journal import BROUGHT_FORWARD
from core.tools.subjects import level_of

EVERYTHING = Subject("topic", "journal")
_LONGEST_MEMO = 80
_WAYS = {"increases": 1, "decreases": -1}
_NO_BALANCE_BY_PARTY = (*INCOME, *EXPENSES, "inventories", "tangible_assets")


def evidence_line(evidence: Evidence) -> Line:
    facts = (evidence.amount, evidence.share, *evidence.figures)
    return Line(text=evidence.text, kind="item", facts=tuple(filter(None, facts)))


def _listed(view: queries.View, tool: str, count: int) -> list[Evidence]:
    """What one of the investigation's tools finds, the largest first."""
    found = queries.TOOLS[tool].run(replace(view, listed=count)) if view.takes(tool) else []
    return sorted((e for e in found if e.by != "spread"), key=lambda e: -e.amount.value if e.amount else 0)


def _item(evidence: Evidence) -> Line:
    name, amount, share = evidence.name or evidence.text, evidence.amount, evidence.share
    assert amount
    if share and 0 < share.value <= 100:
        return say("item_share", "item", what=name, value=amount, share=share)
    return say("item", "item", what=name, value=amount)


@TOOLS.add(tr("ask.tool_counterparties"))
def counterparties(request: Request) -> list[Line]:
    dossier, subject, reading = request.dossier, request.subject, request.reading
    view, least = lines_view(dossier, subject, request.period), reading.at_least or 1
    whole = view.subject.amount
    if not (whole.value and view.takes("by_counterparty") and view.rows is not None):
        raise UnanswerableError("no_parties", what=subject.label, period=request.period.label)
    sums = dict(view.rows.group_by("party").agg(pl.col("amount").sum()).iter_rows())
    unnamed = [party for party in ("", BROUGHT_FORWARD) if sums.pop(party, 0)]
    order = "smallest" if reading.asks("bottom") else "largest"
    ranked = [party for party, amount in sums.items() if amount >= least]
    found = _listed(view, "by_counterparty", len(sums) + 2 if order == "smallest" else request.listed + 2)
    items = [_item(each) for each in found if each.within.party in ranked]
    day = when(request, request.period)
    lines = [say(f"parties_{order}", what=subject.label, period=day, count=f"{len(ranked):,}", value=whole)]
    lines += (items[::-1] if order == "smallest" else items)[: request.listed]
    for party in unnamed:
        key, name = ("unnamed_opening", "brought_forward") if party else ("unnamed", "unnamed")
        lines.append(say(key, "note", value=view.narrowed(party=party).summed(tr(f"investigation.{name}"))))
    if negative := sum(amount < 0 for amount in sums.values()):
        lines.append(say("negative_parties", "note", count=negative))
    ledger = journal_for(dossier, request.period)[0]
    is_withheld = is_balance(dossier, subject) and ledger.withholds("balances")
    return [say("movements_only", "note"), *lines] if is_withheld else lines


@TOOLS.add(tr("ask.tool_split"))
def split(request: Request) -> list[Line]:
    view = lines_view(request.dossier, request.subject, request.period, request.party)
    tool = "by_account" if view.takes("by_account") and not request.reading.asks("by_memo") else "by_memo"
    whole = view.subject.amount
    if not (found := _listed(view, tool, request.listed) if whole.value > 0 else []):
        raise UnanswerableError("no_parts", what=request.what)
    heading = say("parts", what=request.what, period=when(request, request.period), value=whole)
    return [heading, *map(_item, found), *[say("by_memo", "note")] * (tool == "by_memo")]


@TOOLS.add(tr("ask.tool_ageing"))
def ageing(request: Request) -> list[Line]:
    books = request.dossier.books
    subject = level_of(books, "receivables")
    found = _listed(queries.View(books, subject), "ageing", request.listed) if subject else []
    return [say("aged"), *map(evidence_line, found)] if found else []


@TOOLS.add(tr("ask.tool_counterparty"))
def counterparty(request: Request) -> list[Line]:
    """A counterparty's amount in the subject, then in every account that it appears in."""
    dossier, subject, party = request.dossier, request.subject, request.party or ""
    ledger, period = journal_for(dossier, request.period)
    so_far = Lines(first=ledger.start, last=period.last, roles=BOOKED_ROLES)
    named = ledger.select(so_far.model_copy(update={"party": tuple(dossier.parties[party])}))
    asked, items, is_in_subject = accounts_of(dossier, subject), [], False
    for account in (ledger.accounts[number] for number in sorted({*named["account"], *asked})):
        label = line_label(account.plain_name, verbatim(account.title))
        lines = so_far.model_copy(update={"accounts": (account.number,)})
        standing = view_of_lines(dossier, ledger, label, lines, party).subject
        own = ledger.select(standing.lines or lines)
        moved = own.filter(pl.col("date") >= period.first, pl.col("role") == "entry")
        is_in_subject |= account.number in asked and not own.is_empty()
        if account.group in _NO_BALANCE_BY_PARTY or "부가" in account.plain_name:
            fact = _of_lines(request, ledger, label, moved, NET * account.sign)
            items += [say("item", "item", what=label, value=fact)] * (not moved.is_empty())
        elif not own.is_empty():
            up, down = (_of_way(request, ledger, label, moved, account.sign, way) for way in _WAYS)
            items.append(say("party_balance", "item", what=label, value=standing.amount, up=up, down=down))
    found = figure(request) if is_in_subject else []
    if not found and subject != EVERYTHING:
        found.append(say("not_in_subject", party=request.party_name, what=subject.label))
    items.sort(key=lambda line: -max(abs(fact.value) for fact in line.facts))
    heading = say("party" if items else "party_idle", party=request.party_name, period=period.label)
    found += details([heading, *items[:10]]) if is_in_subject else [heading, *items[:10]]
    # Without opening balances by counterparty, one counterparty's balance is only its net movement.
    if ledger.withholds("balances"):
        return [*found, say("movements_only", "note")]
    is_unnamed = dossier.review.ledger and dossier.review.ledger.has_unnamed_openings
    is_flow = is_in_subject and not is_balance(dossier, subject)
    note = [say("no_party_openings", "note")] if is_unnamed else []
    return found + (details(note) if is_flow else note)


def _entries_of(request: Request) -> tuple[Ledger, pl.DataFrame]:
    """The period's entries in the subject's accounts, with the counterparty if one is named."""
    dossier, party = request.dossier, request.party
    ledger, period = journal_for(dossier, request.period)
    within = Lines(first=period.first, last=period.last, roles=("entry",))
    if request.subject == EVERYTHING:
        within = within.model_copy(update={"party": party and tuple(dossier.parties[party])})
    else:
        within = within.model_copy(update={"accounts": lines_of(dossier, request.subject, period).accounts})
        within = view_of_lines(dossier, ledger, request.what, within, party).subject.lines or within
    return ledger, ledger.select(within)


@TOOLS.add(tr("ask.tool_flows"))
def flows(request: Request) -> list[Line]:
    """What was added to a balance, and what was taken off it: loans raised and repaid, sales collected."""
    ledger, found = _entries_of(request)
    sign = ledger.accounts[accounts_of(request.dossier, request.subject)[0]].sign
    # A voucher that only moves a loan from long-term to current has neither raised nor repaid one.
    moved = found.remove(pl.col("voucher_id").is_not_null() & (NET.sum().over("voucher_id") == 0))
    facts = [_of_way(request, ledger, request.what, moved, sign, way) for way in _WAYS]
    lines = [say("figure", what=fact.label, period=request.period.label, value=fact) for fact in facts]
    return [*(lines if request.reading.asks("borrowed") else lines[::-1]), say("any_entry", "note")]


def _of_way(request: Request, ledger: Ledger, what: Text, rows: pl.DataFrame, sign: int, way: str) -> Fact:
    chosen = rows.filter(NET * sign * _WAYS[way] > 0)
    return _of_lines(request, ledger, tr(f"ask.{way}", what=what), chosen, NET.abs())


def _of_lines(request: Request, ledger: Ledger, label: Text, rows: pl.DataFrame, amount: pl.Expr) -> Fact:
    source = ledger.source(Lines(numbers=tuple(rows["line"].sort()), last=ledger.end), label.ko)
    value, currency = Decimal(rows.select(amount.sum()).item()), request.dossier.client.current.currency
    return Fact(key="sum", label=label, value=value, currency=currency, source=source)


def memo_words(dossier: Dossier, words: tuple[str, ...], subject: Subject) -> list[str]:
    """Those of `words` that occur in the memo of some entry in the subject's accounts."""
    if dossier.ledger is None or not words:
        return []
    numbers = None if subject == EVERYTHING else accounts_of(dossier, subject)
    memos = dossier.ledger.select(Lines(accounts=numbers, roles=("entry",)))["memo"].unique()
    memos = memos.str.to_lowercase()
    return [w for w in words if not w.isdecimal() and memos.str.contains(w.lower(), literal=True).any()]


@TOOLS.add(tr("ask.tool_entries"))
def entries(request: Request) -> list[Line]:
    dossier, subject, reading, period = request.dossier, request.subject, request.reading, request.period
    ledger, found = _entries_of(request)
    filters = [subject.label, *[request.party_name] * bool(request.party)]
    for word in memo_words(dossier, reading.unread, subject):
        found = found.filter(pl.col("memo").str.contains_any([word], ascii_case_insensitive=True))
        filters.append(tr("ask.with_memo", word=word))
    if reading.at_least:
        found = found.filter(NET.abs() >= reading.at_least)
        filters.append(tr("ask.at_least", amount=f"{reading.at_least:,}"))
    if subject == EVERYTHING:
        # Both sides of a voucher would count it twice. What it was for says more than how it was paid.
        results = found.filter(pl.col("account").is_in(ledger.numbers(groups=INCOME + EXPENSES)))
        debits = found.filter(
            NET > 0,
            ~pl.col("voucher_id").is_in(results["voucher_id"].implode()).fill_null(not results.is_empty()),
        )
        found = pl.concat([results, debits]).unique("line") if len(results) + len(debits) else found
    what = join(filters, " · ")
    if found.is_empty():
        return [say("no_entries", what=what, period=period.label)]
    order = "smallest" if reading.asks("bottom") else "largest"
    if reading.asks("when") and not reading.asks("top", "bottom"):
        order = "latest"
    heading = say(f"entries_{order}", what=what, period=period.label, count=f"{len(found):,}")
    items = entry_lines(dossier, ledger, found, request.listed, order)
    sums = []
    if len(filters) > 1 + bool(reading.at_least and subject == EVERYTHING):
        for rows in sorted(found.partition_by("account"), key=len, reverse=True)[:5]:
            account = ledger.accounts[rows["account"][0]]
            fact = _of_lines(request, ledger, verbatim(account.title), rows, NET * account.sign)
            sums.append(say("entries_total", account=account.title, count=f"{len(rows):,}", value=fact))
    sums += [say("by_memo", "note")] if memo_words(dossier, reading.unread, subject) else []
    return [heading, *items, *sums]


def entry_lines(dossier: Dossier, ledger: Ledger, rows: pl.DataFrame, count: int, order: str) -> list[Line]:
    by = pl.col("date") if order == "latest" else NET.abs()
    ordered = rows.filter(role="entry").sort(by, "line", descending=[order != "smallest", False])
    return [_entry(dossier, ledger, row) for row in ordered.head(count).iter_rows(named=True)]


def _entry(dossier: Dossier, ledger: Ledger, row: dict[str, int | str]) -> Line:
    account, net = ledger.accounts[int(row["account"])], int(row["debit"]) - int(row["credit"])
    words = [row["date"], account.title, row["party"], " ".join(str(row["memo"]).split())[:_LONGEST_MEMO]]
    label = verbatim(" · ".join(map(str, filter(None, words))))
    source, currency = ledger.cell(int(row["line"])), dossier.client.current.currency
    fact = Fact(key="entry", label=label, value=Decimal(net * account.sign), currency=currency, source=source)
    return say("item", "item", what=label, value=fact)
