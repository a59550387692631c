"""Questions that only the journal answers: counterparties, and single entries."""

from collections import Counter
from decimal import Decimal

import polars as pl

from core.agents.ask.answer import Line, Observation, UnanswerableError, say
from core.agents.ask.dossier import Dossier
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import Subject, line_label
from core.agents.ask.tools.figures import dated, figure, share_of, when
from core.agents.ask.views import accounts_of, is_balance, journal_for, lines_of, summed
from core.base.facts import Fact, Lines
from core.base.text import Text, join, tr, verbatim
from core.books.groups import EXPENSES, INCOME
from core.books.identity import company_key
from core.books.ledger import Ledger
from core.books.monthly import BOOKED_ROLES
from core.rules.ledger.tracing import NET, numbered

EVERYTHING = Subject("topic", "journal")
_LONGEST_MEMO = 80


def amounts_by_party(ledger: Ledger, lines: Lines, sign: int) -> dict[str, int]:
    """The lines' total for each key of `Dossier.parties`. Lines that name nobody are under ""."""
    amounts: Counter[str] = Counter()
    for name, net in ledger.select(lines).group_by("party").agg(NET.sum()).iter_rows():
        amounts[company_key(name)] += net * sign
    return dict(amounts)


def _is_booked(request: Request) -> bool:
    return bool(accounts_of(request.dossier, request.subject))


@TOOLS.add(
    Text(en="Rank counterparties", ko="거래처 순위"),
    Text(en="which customers or suppliers", ko="어느 거래처인지"),
    when=lambda request: _is_booked(request) and not request.party,
    order=6,
)
def counterparties(request: Request) -> Observation:
    dossier, subject, reading = request.dossier, request.subject, request.reading
    ledger, _ = journal_for(dossier, request.period)
    lines, sign = lines_of(dossier, subject, request.period)
    amounts = amounts_by_party(ledger, lines, sign)
    least = reading.at_least or 1
    ranked = sorted((p for p in amounts if p and amounts[p] >= least), key=lambda p: (-amounts[p], p))
    if not any(amounts):
        raise UnanswerableError("no_parties", what=subject.label, period=request.period.label)
    day = when(request, request.period)
    whole = dated(summed(dossier, ledger, subject.label, lines, sign), day)
    lacks_openings = is_balance(dossier, subject) and bool(ledger.withholds("balances"))
    order = "smallest" if reading.asks("bottom") else "largest"
    found = [say(f"parties_{order}", what=subject.label, period=day, count=f"{len(ranked):,}", value=whole)]
    for party in (ranked[::-1] if order == "smallest" else ranked)[: request.listed]:
        own = dated(summed(dossier, ledger, subject.label, lines, sign, party), day)
        name = dossier.parties[party][0]
        if 0 < own.value <= whole.value:
            found.append(say("item_share", "item", what=name, value=own, share=share_of(own, whole)))
        else:
            found.append(say("item", "item", what=name, value=own))
    if amounts.get(""):
        found.append(say("unnamed", "note", value=summed(dossier, ledger, subject.label, lines, sign, "")))
    if negative := sum(amount < 0 for party, amount in amounts.items() if party):
        found.append(say("negative_parties", "note", count=negative))
    if lacks_openings:
        found.insert(0, say("movements_only", "note"))
    return Observation(lines=tuple(found), in_words=tr("ask.seen_parties", what=subject.label))


@TOOLS.add(Text(en="Look up a counterparty", ko="거래처 조회"))
def counterparty(request: Request) -> Observation:
    """A counterparty's amount in the subject, then in every account that it appears in."""
    dossier, subject, party = request.dossier, request.subject, request.party or ""
    ledger, period = journal_for(dossier, request.period)
    so_far = ledger.select(Lines(first=ledger.start, last=period.last, roles=BOOKED_ROLES))
    own = so_far.filter(pl.col("party").is_in(dossier.parties[party]))
    found: list[Line] = []
    if set(accounts_of(dossier, subject)) & set(own["account"]):
        found += figure(request).lines
    elif subject != EVERYTHING:
        found.append(say("not_in_subject", party=request.party_name, what=subject.label))
    items = []
    for number, lines in own.partition_by("account", as_dict=True).items():
        account = ledger.accounts[number[0]]
        label, is_flow = (
            line_label(account.plain_name, verbatim(account.title)),
            account.group in INCOME + EXPENSES,
        )
        within = Lines(accounts=(account.number,), first=period.first, last=period.last, roles=("entry",))
        moved = lines.filter(pl.col("date") >= period.first, pl.col("role") == "entry")
        if is_flow or account.group in ("inventories", "tangible_assets") or "부가" in account.plain_name:
            if not moved.is_empty():
                fact = summed(dossier, ledger, label, within, account.sign, party)
                items.append(say("item", "item", what=label, value=fact))
            continue
        standing = Lines(accounts=(account.number,), first=ledger.start, last=period.last, roles=BOOKED_ROLES)
        sides = [_side(dossier, ledger, label, moved, side) for side in ("debit", "credit")][:: account.sign]
        balance = summed(dossier, ledger, label, standing, account.sign, party)
        items.append(say("party_balance", "item", what=label, value=balance, up=sides[0], down=sides[1]))
    items.sort(key=lambda line: -max(abs(fact.value) for fact in line.facts))
    found.append(say("party" if items else "party_idle", party=request.party_name, period=period.label))
    notes = [say("movements_only", "note")] if ledger.withholds("balances") else []
    return Observation(lines=(*found, *items[:10], *notes), in_words=tr("ask.seen_party"))


@TOOLS.add(Text(en="Add up increases and decreases", ko="증가·감소액 집계"))
def flows(request: Request) -> Observation:
    """What was added to a balance, and what was taken off it: loans raised and repaid, sales collected."""
    dossier, subject, reading = request.dossier, request.subject, request.reading
    ledger, period = journal_for(dossier, request.period)
    standing, sign = lines_of(dossier, subject, period)
    found = ledger.select(
        Lines(accounts=standing.accounts, first=period.first, last=period.last, roles=("entry",))
    )
    what = subject.label
    if request.party:
        found = found.filter(pl.col("party").is_in(dossier.parties[request.party]))
        what = join([what, request.party_name], " · ")
    # A voucher that only moves a loan from long-term to current has neither raised nor repaid one.
    is_moved = pl.col("voucher_id").is_not_null() & (NET.sum().over("voucher_id") == 0)
    lines = []
    for name, way in (("increases", 1), ("decreases", -1)):
        chosen = found.filter(~is_moved, NET * sign * way > 0)
        label = tr(f"ask.{name}", what=what)
        fact = _of_lines(dossier, ledger, label, chosen.select(NET.abs().sum()).item(), chosen)
        lines.append(say("figure", what=label, period=period.label, value=fact))
    if not reading.asks("borrowed"):
        lines.reverse()
    return Observation(lines=(*lines, say("any_entry", "note")), in_words=tr("ask.seen_list"))


def _side(dossier: Dossier, ledger: Ledger, label: Text, lines: pl.DataFrame, side: str) -> Fact:
    chosen, name = lines.filter(pl.col(side) != 0), join([label, tr(f"ask.{side}")], " · ")
    return _of_lines(dossier, ledger, name, int(chosen[side].sum()), chosen)


def _of_lines(dossier: Dossier, ledger: Ledger, label: Text, amount: int, lines: pl.DataFrame) -> Fact:
    source = ledger.source(numbered(lines["line"].to_list(), None), label.ko)
    return Fact(
        key="sum", label=label, value=Decimal(amount), currency=dossier.client.current.currency, source=source
    )


def memo_words(dossier: Dossier, words: tuple[str, ...], subject: Subject) -> list[str]:
    """Those of `words` that occur in the memo of some entry in the subject's accounts."""
    if dossier.ledger is None or not words:
        return []
    numbers = None if subject == EVERYTHING else accounts_of(dossier, subject)
    memos = dossier.ledger.select(Lines(accounts=numbers, roles=("entry",)))["memo"].unique()
    return [
        word
        for word in words
        if not word.isdecimal() and memos.str.contains_any([word], ascii_case_insensitive=True).any()
    ]


@TOOLS.add(
    Text(en="List entries", ko="분개 조회"),
    Text(en="single entries", ko="개별 분개"),
    when=_is_booked,
    order=7,
)
def entries(request: Request) -> Observation:
    dossier, subject, reading = request.dossier, request.subject, request.reading
    ledger, period = journal_for(dossier, request.period)
    numbers = None if subject == EVERYTHING else lines_of(dossier, subject, period)[0].accounts
    found = ledger.select(Lines(accounts=numbers, first=period.first, last=period.last, roles=("entry",)))
    filters = [subject.label]
    if request.party:
        found = found.filter(pl.col("party").is_in(dossier.parties[request.party]))
        filters.append(request.party_name)
    for word in memo_words(dossier, reading.unread, subject):
        found = found.filter(pl.col("memo").str.contains_any([word], ascii_case_insensitive=True))
        filters.append(tr("ask.with_memo", word=word))
    if reading.at_least:
        found = found.filter(NET.abs() >= reading.at_least)
        filters.append(tr("ask.at_least", amount=f"{reading.at_least:,}"))
    if numbers is None:
        # Both sides of a voucher would count it twice. What it was for says more than how it was paid.
        results = found.filter(pl.col("account").is_in(ledger.numbers(groups=INCOME + EXPENSES)))
        debits = found.filter(
            NET > 0,
            ~pl.col("voucher_id").is_in(results["voucher_id"].implode()).fill_null(not results.is_empty()),
        )
        found = (
            pl.concat([results, debits]).unique("line")
            if not (results.is_empty() and debits.is_empty())
            else found
        )
    what = join(filters, " · ")
    if found.is_empty():
        return Observation(
            lines=(say("no_entries", what=what, period=period.label),), in_words=tr("ask.seen_nothing")
        )
    order = "smallest" if reading.asks("bottom") else "largest"
    if reading.asks("when") and not reading.asks("top", "bottom"):
        order = "latest"
    heading = say(f"entries_{order}", what=what, period=period.label, count=f"{len(found):,}")
    ordered = found.sort(
        "date" if order == "latest" else NET.abs(), "line", descending=[order != "smallest", False]
    )
    items = [_entry(dossier, ledger, row) for row in ordered.head(request.listed).iter_rows(named=True)]
    sums = []
    if len(filters) > 1 + bool(reading.at_least and numbers is None):
        for (number,), lines in sorted(
            found.partition_by("account", as_dict=True).items(), key=lambda p: -len(p[1])
        )[:5]:
            account = ledger.accounts[number]
            fact = _of_lines(
                dossier, ledger, verbatim(account.title), lines.select(NET.sum()).item() * account.sign, lines
            )
            sums.append(say("entries_total", account=account.title, count=f"{len(lines):,}", value=fact))
    sums += [say("by_memo", "note")] if memo_words(dossier, reading.unread, subject) else []
    return Observation(lines=(heading, *items, *sums), in_words=tr("ask.seen_entries"))


def _entry(dossier: Dossier, ledger: Ledger, row: dict[str, int | str]) -> Line:
    account, net = ledger.accounts[int(row["account"])], int(row["debit"]) - int(row["credit"])
    words = [
        str(row["date"]),
        account.title,
        row["party"],
        " ".join(str(row["memo"]).split())[:_LONGEST_MEMO],
    ]
    label = verbatim(" · ".join(map(str, filter(None, words))))
    source, currency = ledger.cell(int(row["line"])), dossier.client.current.currency
    fact = Fact(key="entry", label=label, value=Decimal(net * account.sign), currency=currency, source=source)
    return say("item", "item", what=label, value=fact)
