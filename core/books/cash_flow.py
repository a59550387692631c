"""The cash flow that two balance sheets and an income statement imply, by the indirect method."""

import re
from collections.abc import Iterable, Sequence
from datetime import timedelta
from decimal import Decimal

from core.base.facts import Fact
from core.base.text import Text, join, tr
from core.books.accounts import accounts, find_account
from core.books.statements import Statement

_NEEDED = {"cash", "current_assets", "current_liabilities", "total_equity"}
# Lines that stand among current items and yet belong to investing or financing.
_INVESTED = (
    r"(기타)?단기금융상품|정기(예금|적금)|단기매매증권|단기투자자산|유가증권|단기대여금|가지급금"
    r"|주임종단기채권|shortterm(financialinstruments|investments)"
)
_FINANCED = r"가수금|미지급배당금|주임종단기차입금"
_PROVIDED = r"퇴직급여충당(부채|금)|순?확정급여(부채|채무)"
_FUNDED = r"퇴직연금운용자산|퇴직보험예치금|사외적립자산"
_NOT_CASH = (
    r"(유형|무형|투자)자산(처분|폐기|손상)(손실|차손)|단기(매매증권|투자자산)(평가|처분)손실|지분법손실"
)
_NOT_OPERATING = r"(유형|무형|투자)자산처분이익|단기(매매증권|투자자산)(평가|처분)이익|지분법이익"


def with_cash_flows(statements: Sequence[Statement]) -> list[Statement]:
    return [_with_cash_flow(statement, statements) for statement in statements]


def is_operating(name: str) -> bool:
    """Whether a current asset or liability belongs to the trade, and is not cash, an investment or a loan."""
    match = find_account(name)
    is_money = match is not None and match.account.key in ("cash", "borrowings", "related_party_loans")
    return not (is_money or re.fullmatch(f"{_INVESTED}|{_FINANCED}", name))


def _with_cash_flow(statement: Statement, others: Sequence[Statement]) -> Statement:
    prior = next((other for other in others if _opens(other, statement)), None)
    values = statement.values
    if not prior or "operating_cash_flow" in values or "net_income" not in values:
        return statement
    if not values.keys() & prior.values.keys() >= _NEEDED:
        return statement
    flows = _Flows(statement, prior).derive()
    return statement.model_copy(
        update={"values": flows | values, "derived": (*statement.derived, "cash_flow")}
    )


def _opens(prior: Statement, statement: Statement) -> bool:
    if (prior.identity, prior.scope, prior.currency) != (
        statement.identity,
        statement.scope,
        statement.currency,
    ):
        return False
    if statement.period_start:
        return prior.period_end == statement.period_start - timedelta(days=1)
    return not statement.period_end and not prior.period_end and prior.rank == statement.rank + 1


class _Flows:
    def __init__(self, statement: Statement, prior: Statement) -> None:
        self._now, self._before = statement, prior

    def derive(self) -> dict[str, Fact]:
        now = self._now.values
        cash, borrowed_short = self._rise("cash"), self._rise("short_term_borrowings")
        invested, financed = self._rise_of("invested", _INVESTED), self._rise_of("financed", _FINANCED)
        assets = self._fact("operating_assets", [self._rise("current_assets")], [cash, invested])
        owed = self._fact(
            "operating_liabilities", [self._rise("current_liabilities")], [borrowed_short, financed]
        )
        results = (*self._now.income_lines, *self._now.cost_lines)
        operating = self._fact(
            "operating_cash_flow",
            [
                now["net_income"],
                self._depreciation(),
                now.get("amortisation"),
                *_matching(results, _NOT_CASH),
                owed,
                self._rise_of("provided", _PROVIDED),
            ],
            [*_matching(results, _NOT_OPERATING), assets, self._rise_of("funded", _FUNDED)],
        )
        raised = self._fact("equity_raised", [self._rise("total_equity")], [now["net_income"]])
        financing = self._fact("financing_cash_flow", [self._rise("borrowings"), financed, raised], [])
        investing = self._fact("investing_cash_flow", [cash], [operating, financing])
        return {fact.key: fact for fact in (operating, investing, financing)}

    def _depreciation(self) -> Fact | None:
        """An income statement hides the part within cost of sales, which the accumulated amount shows."""
        accumulated = self._rise_of("accumulated", r".*감가상각누계액|accumulateddepreciation")
        known = [
            fact for fact in (self._now.values.get("depreciation"), accumulated) if fact and fact.value > 0
        ]
        return max(known, key=lambda fact: fact.value, default=None)

    def _rise(self, key: str) -> Fact | None:
        now, before = (s.values.get(key) for s in (self._now, self._before))
        label = tr("ledger.rise_in", account=accounts()[key].label)
        return self._difference(key, label, [now] if now else [], [before] if before else [])

    def _rise_of(self, name: str, pattern: str) -> Fact | None:
        now, before = (_matching(s.balance_lines, pattern) for s in (self._now, self._before))
        return self._difference(name, tr("ledger.rise_in", account=tr(f"ledger.flow_{name}")), now, before)

    def _difference(self, key: str, label: Text, now: list[Fact], before: list[Fact]) -> Fact | None:
        if not now and not before:
            return None
        return Fact(
            key=f"{key}_rise",
            label=label,
            value=_sum(now) - _sum(before),
            currency=self._now.currency,
            formula=tr("ledger.closing_less_opening"),
            inputs=(*now, *before),
        )

    def _fact(self, key: str, plus: Iterable[Fact | None], minus: Iterable[Fact | None]) -> Fact:
        added, taken = list(filter(None, plus)), list(filter(None, minus))
        is_total = key in accounts()
        return Fact(
            key=key,
            label=tr("ledger.derived", account=accounts()[key].label)
            if is_total
            else tr(f"ledger.flow_{key}"),
            value=_sum(added) - _sum(taken),
            currency=self._now.currency,
            formula=join([join((f.label for f in added), " + "), *(f.label for f in taken)], " − "),
            inputs=(*added, *taken),
        )


def _matching(lines: Iterable[Fact], pattern: str) -> list[Fact]:
    """Some statements print a deduction with a minus and some without, so sizes are taken."""
    found = (line for line in lines if re.fullmatch(pattern, line.key))
    return [line.model_copy(update={"value": abs(line.value)}) for line in found]


def _sum(facts: Iterable[Fact]) -> Decimal:
    return sum((fact.value for fact in facts), Decimal(0))
