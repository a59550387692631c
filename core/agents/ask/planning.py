"""Choosing by rules which tools answer a question. Without a model, these are the only calls."""

import re
from dataclasses import dataclass, replace

from core.agents.ask.answer import UnanswerableError
from core.agents.ask.dossier import Dossier
from core.agents.ask.leftovers import left_out
from core.agents.ask.periods import period_before, whole
from core.agents.ask.reading import Reading
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import Subject, tax_rules
from core.agents.ask.tools.journal import EVERYTHING, memo_words
from core.agents.ask.tools.parts import is_divisible
from core.agents.ask.views import accounts_of, is_balance, not_covered
from core.base.text import join, verbatim
from core.library.retrieval import has_library
from core.library.vocabulary import statute_wording

MAX_PLANNED = 6
_LAW = Subject("topic", "law")
_TOPIC_TOOLS = {
    "not_checked": "not_checked",
    "client_questions": "client_questions",
    "deadlines": "deadlines",
    "add_backs": "add_backs",
    "ratios": "ratios",
    "profitability": "ratios",
    "stability": "ratios",
    "profile": "employees",
}
# What a model may take a question to be about, where its words name nothing.
_GUESSES = (
    *(
        Subject("account", key)
        for key in ("revenue", "net_income", "expenses", "cash", "receivables", "borrowings")
    ),
    Subject("topic", "risks"),
)


@dataclass(frozen=True)
class Plan:
    requests: tuple[Request, ...]  # what the rules call
    options: tuple[Request, ...]  # what a model may call
    unread: tuple[str, ...]  # the question's words that no request takes into account


def plan(reading: Reading, dossier: Dossier) -> Plan:
    """Plans the calls. Raises `UnanswerableError` for a date, name or period that the books do not cover."""
    subjects, settled = _subjects(reading), set()
    searched = next((s for s in subjects if accounts_of(dossier, s) and s.key != "expenses"), EVERYTHING)
    is_searchable = searched != EVERYTHING or all(s.key == "expenses" or not s.is_figure for s in subjects)
    # Some of a balance's entries do not say how much of it is left.
    is_searchable &= not is_balance(dossier, searched) or reading.asks("entries")
    in_memos = memo_words(dossier, reading.unread, searched) if is_searchable else []
    periods = reading.periods or (whole(dossier.client),)
    if reading.asks("opening") and subjects and all(is_balance(dossier, s) for s in subjects):
        eve = period_before(dossier.client, periods[0])
        if eve and len(periods) == 1:
            is_compared = reading.asks("change", "rise", "fall")
            periods, settled = (eve, *periods[:is_compared]), {"opening"}
    base = reading.base or (periods[0] if len(periods) == 2 else None)
    start = Request(
        "", EVERYTHING, periods[-1], None if base == periods[-1] else base, None, reading, dossier
    )
    is_legal = _is_legal(reading, subjects, bool(in_memos))
    _check(
        reading, dossier, subjects, [] if is_legal else [w for w in reading.strangers if w not in in_memos]
    )
    if reading.asks("if") and not is_legal and not reading.asks("advice"):
        raise UnanswerableError("what_if")
    if is_legal:
        requests = _of_law(start, subjects)
    elif worked := _of_arithmetic(start, subjects):
        requests = worked
    elif in_memos and (subjects or reading.parties or reading.cues or len(in_memos) == len(reading.unread)):
        requests = [replace(start, tool="entries", subject=searched, party=next(iter(reading.parties), None))]
        requests += (
            [] if searched != EVERYTHING else _of_subjects(start, [s for s in subjects if not s.is_figure])
        )
    elif reading.parties:
        requests = _of_parties(start, subjects)
    else:
        requests = _of_subjects(start, subjects) or _of_cues(start)
    if len(periods) > 2:
        requests = [replace(request, period=period) for request in requests for period in periods]
    requests = list(dict.fromkeys(requests))
    if len(requests) > MAX_PLANNED:
        raise UnanswerableError("too_much", limit=MAX_PLANNED)
    asked = subjects or (_GUESSES if reading.asks("money") else ())
    calls = (
        replace(start, tool=name, subject=s, party=next(iter(reading.parties), None))
        for name in TOOLS
        for s in asked
    )
    used = {request.tool for request in requests}
    unread = [word for word in reading.unread if word not in in_memos or "entries" not in used]
    return Plan(
        requests=tuple(requests),
        options=tuple(call for call in calls if TOOLS[call.tool].is_offered(call)),
        unread=()
        if "search_library" in used and not subjects
        else tuple(dict.fromkeys((*unread, *left_out(reading, requests, settled)))),
    )


def _check(reading: Reading, dossier: Dossier, subjects: list[Subject], strangers: list[str]) -> None:
    if reading.bad_dates:
        raise UnanswerableError("bad_date", written=reading.bad_dates[0])
    if not (
        subjects or reading.parties or reading.cues - {"when", "who", "why", "top", "future", "upcoming"}
    ):
        return
    if strangers:
        names = join(map(verbatim, strangers), " ")
        raise UnanswerableError("stranger" if dossier.ledger else "stranger_no_journal", name=names)
    is_taxed = reading.asks("tax", "advice") or any(not subject.is_figure for subject in subjects)
    if reading.asks("future") and not is_taxed and not reading.periods:
        raise UnanswerableError("future")
    ledger = dossier.ledger
    for period in filter(None, (*reading.periods, reading.base)):
        if period.age is not None and period.age >= len(dossier.client.statements) and not ledger:
            raise not_covered(dossier, period)


def _subjects(reading: Reading) -> list[Subject]:
    """The subjects that the question names, or else the one a verb implies: "who owes" is receivables."""
    named = list(reading.subjects)
    if len(named) > 1:
        # In "freight costs" and "the risk in receivables", the general word only leans on the other.
        general = ("expenses", "risks", "ledger_tests", "ratios")
        named = [subject for subject in named if subject.key not in general] or named[:1]
    if any(subject.key not in ("risks", "ratios") for subject in named):
        return named
    implied = (
        ("borrowings", reading.asks("repaid", "borrowed")),
        ("receivables", reading.asks("collected")),
        ("payables", reading.asks("owe") and reading.asks("suppliers")),
        ("receivables", reading.asks("owe") and not reading.parties),
        ("revenue", reading.asks("sell", "customers") and not reading.asks("owe", "tax", "spend")),
        ("purchases", reading.asks("buy", "suppliers") and not reading.asks("owe", "tax")),
        (
            "purchases",
            reading.asks("spend") and reading.asks("who") and not reading.asks("tax") and not reading.unread,
        ),
        (
            "expenses",
            reading.asks("spend")
            and not reading.parties
            and not reading.asks("tax", "when")
            and not reading.unread,
        ),
    )
    return [Subject("account", key) for key, applies in implied if applies][:1] or named


def _is_legal(reading: Reading, subjects: list[Subject], is_in_memos: bool) -> bool:
    """Whether the question is about the law, rather than about this client's amounts."""
    if reading.asks("law") and not (
        reading.asks("tax") and any(map(tax_rules, subjects)) and not reading.asks("article")
    ):
        return True
    if reading.parties or not reading.unread or (is_in_memos and not reading.asks("tax")):
        return False
    if reading.asks("tax") or any(subject.kind == "tax" for subject in subjects):
        return not reading.strangers or not subjects
    return (
        not subjects
        and not reading.asks("spend", "sell", "buy", "owe")
        and bool(statute_wording(reading.question))
    )


def _of_law(start: Request, subjects: list[Subject]) -> list[Request]:
    reading, taxed = start.reading, [subject for subject in subjects if tax_rules(subject)]
    search = replace(start, tool="search_library", subject=_LAW, period=whole(start.dossier.client))
    if not taxed or re.search(r"\d ?조|article \d", reading.question.lower()):
        return [search]
    own = (
        [replace(search, tool="articles", subject=s) for s in taxed]
        if reading.asks("article") or (reading.asks("law") and not reading.asks("tax"))
        else _of_subjects(start, subjects)
    )
    return [*own, search] if reading.unread and has_library(start.dossier.folder) else own


def _of_arithmetic(start: Request, subjects: list[Subject]) -> list[Request]:
    reading, asks = start.reading, start.reading.asks
    amounts = [subject for subject in subjects if subject.kind in ("account", "line")]
    if not amounts or any(subject.kind in ("ratio", "tax", "test") for subject in subjects):
        return []
    call = replace(start, subject=amounts[0])
    if asks("without") and reading.parties and not asks("top", "who", "customers", "suppliers"):
        return [replace(call, tool="without", party=reading.parties[0])]
    if asks("repaid", "borrowed", "collected") and is_balance(start.dossier, amounts[0]):
        return [replace(call, tool="flows", party=party) for party in reading.parties or (None,)]
    if reading.parties:
        return []
    if asks("per"):
        return [replace(call, tool="per_employee")]
    is_difference = asks("minus") and len(reading.periods) < 2 and not reading.base
    if len(reading.amounts) > 1 and (asks("sum") or is_difference):
        return [replace(call, tool="combine")]
    return []


def _of_parties(start: Request, subjects: list[Subject]) -> list[Request]:
    reading = start.reading
    if reading.unread and not subjects and not reading.cues - {"who", "when"}:
        return []
    subject = next((s for s in subjects if s.kind in ("account", "line")), EVERYTHING)
    tool = "entries" if reading.asks("entries", "when") or reading.at_least else "counterparty"
    if subject != EVERYTHING and reading.asks("monthly", "quarterly"):
        tool = "by_month" if reading.asks("monthly") else "by_quarter"
    others = _of_subjects(start, [s for s in subjects if s.kind in ("tax", "test")])
    return [*(replace(start, tool=tool, subject=subject, party=party) for party in reading.parties), *others]


def _of_subjects(start: Request, subjects: list[Subject]) -> list[Request]:
    reading = start.reading
    # The VAT result is a reconciliation. What there is to pay stands with its deadline.
    is_vat_due = subjects == [Subject("tax", "vat")] and not reading.asks("change", "agree", "minus")
    is_dated = reading.asks("when") and any(s.kind == "tax" for s in subjects)
    if is_vat_due or is_dated or Subject("topic", "deadlines") in subjects:
        return [
            replace(
                start,
                tool="deadlines",
                subject=Subject("topic", "deadlines"),
                period=whole(start.dossier.client),
            )
        ]
    # A test, a tax result or a ratio says more than the accounts that are named beside it.
    if special := [s for s in subjects if s.kind in ("test", "tax", "ratio") or s.key == "add_backs"]:
        taxed = [s for s in subjects if s.is_figure and tax_rules(s)]
        subjects = taxed if taxed and [s.key for s in special] == ["add_backs"] else special
        is_taxed = subjects is taxed
    else:
        is_taxed = reading.asks("tax")
    amounts = [s for s in subjects if s.kind in ("account", "line")]
    if (
        reading.asks("share")
        and amounts
        and not reading.asks("who", "customers", "suppliers", "rise", "fall", "change", "parts", "top")
    ):
        part = next((s for s in amounts if s.key not in ("revenue", "total_assets", "sga")), amounts[0])
        part = amounts[1] if len(amounts) == 2 and "대비" in reading.question else part
        return [replace(start, tool="share", subject=part)]
    requests = [
        replace(start, tool=_tool_for(start, subject, is_taxed), subject=subject) for subject in subjects
    ]
    if reading.asks("advice"):
        requests += [replace(request, tool="search_notes") for request in requests[:1]]
    return requests


def _tool_for(start: Request, subject: Subject, is_taxed: bool) -> str:
    reading, asks = start.reading, start.reading.asks
    if subject.kind == "topic":
        return _TOPIC_TOOLS.get(subject.key, "findings")
    if subject.kind == "test":
        return "ledger_test"
    if subject.kind == "tax" or (is_taxed and tax_rules(subject)):
        return "tax_result"
    is_amount, is_ranked = subject.kind != "ratio", asks("top", "bottom")
    has_parts = is_divisible(subject)
    choices = (
        (
            "explain_change",
            asks("why")
            or (
                asks("rise", "fall", "change")
                and (
                    asks("who", "parts", "customers")
                    or (is_ranked and has_parts and not asks("monthly", "quarterly"))
                )
            ),
        ),
        (
            "by_month",
            asks("monthly")
            or (asks("when") and is_ranked and not asks("quarterly"))
            or (asks("average") and not asks("industry", "quarterly", "trend")),
        ),
        ("by_quarter", asks("quarterly")),
        ("by_year", asks("trend") and start.period.age is not None),
        ("by_month", asks("trend")),
        (
            "counterparties",
            is_amount
            and (
                asks("customers", "suppliers")
                or (asks("who") and not (has_parts and subject.key != "borrowings"))
            ),
        ),
        ("entries", is_amount and (asks("entries", "count", "when") or reading.at_least is not None)),
        ("breakdown", has_parts and (asks("parts", "who") or is_ranked)),
        (
            "counterparties",
            is_amount and is_ranked and subject.key in ("receivables", "payables", "purchases"),
        ),
        ("entries", is_amount and is_ranked and bool(accounts_of(start.dossier, subject))),
    )
    return next((tool for tool, applies in choices if applies), "figure")


def _of_cues(start: Request) -> list[Request]:
    """The calls for a question that names no subject, if all its words are understood."""
    reading, asks = start.reading, start.reading.asks
    risks, tax = Subject("topic", "risks"), Subject("tax", "corporate_tax")
    choices = (
        (asks("tax") and asks("when"), [("deadlines", Subject("topic", "deadlines"))]),
        (asks("tax") and asks("advice"), [("tax_result", Subject("tax", "reliefs"))]),
        (asks("tax"), [("tax_result", tax)]),
        (
            asks("industry") and asks("change", "average", "rise", "fall"),
            [("ratios", Subject("topic", "ratios"))],
        ),
        (asks("entries") or reading.at_least is not None, [("entries", EVERYTHING)]),
        (
            asks("change", "rise", "fall") and start.period.age is not None,
            [("largest_changes", Subject("topic", "accounts"))],
        ),
        (asks("advice"), [("findings", risks), ("search_notes", risks)]),
        (
            asks("who") and asks("top"),
            [("counterparties", Subject("account", key)) for key in ("revenue", "purchases")],
        ),
        (
            bool(reading.periods),
            [("figure", Subject("account", key)) for key in ("revenue", "operating_income")],
        ),
    )
    calls = [] if reading.unread else next((calls for applies, calls in choices if applies), [])
    return [replace(start, tool=tool, subject=subject) for tool, subject in calls]
