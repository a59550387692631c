"""Giving a year its opening balances, where its own journal has none."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from core.facts import Source
from core.ledger.groups import EXPENSES, INCOME, LedgerAccount
from core.ledger.ledger import LINES, Ledger, Origin
from core.ledger.monthly import closing_balances
from core.notices import Notice, notice


@dataclass(frozen=True)
class Opening:
    account: int
    net: int  # debit less credit
    source: Source


def carried_over(ledger: Ledger, earnings: int) -> list[Opening]:
    """The balances with which an earlier year ends. Its result goes to the account `earnings`."""
    source = Source(file=ledger.origins[ledger.lines["origin"][0]].file)
    balances = closing_balances(ledger)
    balances[earnings] = balances.get(earnings, 0) + balances.pop(-1, 0)
    return [Opening(account, net, source) for account, net in balances.items()]


def without_results(
    openings: Sequence[Opening], accounts: Sequence[LedgerAccount], earnings: int
) -> list[Opening]:
    """Last year's trial balance opens this year once its income and expenses are folded into equity."""
    results = (*INCOME, *EXPENSES, "closing")
    standing = [opening for opening in openings if accounts[opening.account].group not in results]
    rest = -sum(opening.net for opening in standing)
    has_results = len(standing) < len(openings)
    return [*standing, Opening(earnings, rest, openings[0].source)] if has_results and rest else standing


def opening_lines(openings: Sequence[Opening], start: date, origins: list[Origin]) -> pl.DataFrame:
    """Adds to `origins` the places that the amounts come from."""
    rows = []
    for opening in (opening for opening in openings if opening.net):
        at = opening.source
        origin = Origin(file=at.file, sheet=at.sheet, debit_column=at.column, credit_column=at.column)
        origins += [origin] * (origin not in origins)
        rows.append(
            dict.fromkeys(("voucher", "party", "party_number"), "")
            | {"origin": origins.index(origin), "row": at.row, "date": start, "account": opening.account}
            | {
                "debit": max(opening.net, 0),
                "credit": max(-opening.net, 0),
                "memo": "전기이월",
                "role": "opening",
            }
        )
    return pl.DataFrame(rows, schema=LINES)


def opening_differences(ledger: Ledger, other: Sequence[Opening]) -> list[Notice]:
    """Where the journal has openings of its own, and another file gives different ones."""
    own = ledger.lines.filter(role="opening").group_by("account")
    booked = own.agg(pl.col("line").first(), net=(pl.col("debit") - pl.col("credit")).sum()).sort("account")
    given = {opening.account: opening for opening in other}
    notices = [
        notice(
            "warning",
            "books.disagreement",
            account=ledger.accounts[account].title,
            kept=f"{net * ledger.accounts[account].sign:,}",
            kept_place=str(ledger.cell(line)),
            other=f"{given[account].net * ledger.accounts[account].sign:,}",
            other_place=str(given[account].source),
        )
        for account, line, net in booked.rows()
        if account in given
        and given[account].net != net
        and ledger.accounts[account].group != "retained_earnings"
    ]
    return notices[:5]
