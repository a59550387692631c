"""How long customers have owed, and when each last paid. Receipts settle the oldest debts first."""

from datetime import timedelta

import polars as pl

from core.base.evidence import Evidence
from core.base.text import tr
from core.rules.ledger.scope import dotted
from core.rules.ledger.tracing import traced
from core.tools.describing import name_of_party
from core.tools.journal import BROUGHT_FORWARD
from core.tools.sentences import day_name
from core.tools.subjects import level_of
from core.tools.view import TOOLS, View

_DAYS = 90


def _balances(view: View) -> View | None:
    is_about = view.part is not None and view.part.key == "receivables"
    subject = level_of(view.books, "receivables") if is_about else None
    return View(view.books, subject).narrowed(party=view.within.party) if subject else None


def _applies(view: View) -> bool:
    balances = _balances(view)
    if balances is None or (rows := balances.narrowed(party=None).rows) is None:
        return False
    # Receipts that name nobody would make paid debts look old.
    return bool(rows.filter(party="")["credit"].sum() <= int(rows["credit"].sum()) / 10)


@TOOLS.add(tr("investigation.tool_ageing"), when=_applies)
def ageing(view: View) -> list[Evidence]:
    balances, journal = _balances(view), view.books.journal
    assert balances
    assert balances.rows is not None
    assert journal
    amount, is_entry = pl.col("amount"), pl.col("role") == "entry"
    is_recent = is_entry & (amount > 0) & (pl.col("date") > journal.last - timedelta(days=_DAYS))
    aged = (
        balances.rows.filter(~pl.col("party").is_in(["", BROUGHT_FORWARD]))
        .group_by("party")
        .agg(
            old=amount.sum() - amount.filter(is_recent).sum(),
            paid=pl.col("date").filter(pl.col("credit") > 0).max(),
        )
        .filter(pl.col("old") > 0)
        .sort(-pl.col("old"), "party")
    )
    found = []
    for party, old, paid in aged.head(view.listed).iter_rows():
        name, lines = name_of_party(view, party), balances.narrowed(party=party).lines()
        label = dotted(name, tr("investigation.over_days", days=_DAYS))
        fact = traced(journal.ledger, "overdue", label, old, lines, label.ko)
        wording = "investigation.aged_paid" if paid else "investigation.aged_unpaid"
        text = tr(wording, who=name, amount=fact.spoken, days=_DAYS, day=day_name(paid or journal.last))
        found.append(
            Evidence(text=text, name=name, amount=fact, lines=lines, counterparty=journal.name_of(party))
        )
    return found
