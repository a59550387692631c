"""The books as they stand for one period, and one subject's figure in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Literal

import polars as pl

from core.agents.ask.answer import UnanswerableError
from core.agents.ask.dossier import Dossier
from core.agents.ask.periods import Timeframe, divided, whole
from core.agents.ask.subjects import Subject
from core.base.facts import Fact, Lines
from core.base.period import DAY
from core.base.text import Text, join, tr, verbatim
from core.base.unknown import Unknown
from core.books.accounts import accounts
from core.books.derive import AccountBalance, Balances, derive_statement, formula_of
from core.books.groups import EQUITY, EXPENSES, INCOME, Group
from core.books.ledger import Ledger
from core.books.monthly import BOOKED_ROLES, month_ends
from core.books.statements import Statement
from core.review import inquiry
from core.rules.finance.coverage import account_behind, lacks_production, without_production
from core.rules.finance.measures import Measures, measure, measure_period
from core.rules.finance.ratios import QUOTIENTS
from core.rules.ledger.tracing import NET
from core.tools import view as queries
from core.tools.line_items import PROFITS

# selling: without production costs. closing: on closing balances, in place of averages.
Footing = Literal["selling", "closing"]

_COSTS = ("cost_of_sales", "sga", "non_operating_expenses")
_AFTER_COST_OF_SALES = {*PROFITS, "cost_of_sales", "expenses"}
_WORKING_CAPITAL = ("current_assets", "current_liabilities")
_BOUGHT: tuple[Group, ...] = ("inventories", "production_costs", "cost_of_sales", "sga")


@dataclass(frozen=True)
class View:
    dossier: Dossier
    period: Timeframe
    statement: Statement
    is_as_booked: bool = False  # purchases and production costs stand in for the cost of sales
    footing: Footing | None = None

    def narrowed(self, footing: Footing | None) -> "View":
        if footing is None:
            return self
        statement = without_production(self.statement) if footing == "selling" else self.statement
        return replace(self, statement=statement, footing=footing)

    @cached_property
    def measures(self) -> Measures:
        is_printed = self.statement in self.dossier.client.statements
        if is_printed and not self.footing and self.period.age is not None:
            return measure(self.dossier.client, self.period.age)
        return measure_period(self.statement)

    def figure(self, subject: Subject) -> Fact:
        """The subject's figure. Raises `UnanswerableError` with what is lacking."""
        if subject.kind == "line":
            return self._line(subject)
        if subject.key == "expenses":
            values = self.statement.values
            keys = _COSTS if "sga" in values else ("operating_expenses", "non_operating_expenses")
            found: Fact | Unknown | None = None
            if keys[0] in values:
                found = total(subject.key, subject.label, [values[key] for key in keys if key in values])
        elif subject.key == "working_capital":
            assets, debts = (self.figure(Subject("account", key)) for key in _WORKING_CAPITAL)
            found = total(subject.key, subject.label, [assets], [debts])
        elif subject.key == "purchases":
            found = sum_of_lines(self.dossier, subject, self.period)
        else:
            found = self.measures.get(subject.key)
        if isinstance(found, Fact):
            return found
        is_absent = subject.kind == "account" and not self.statement.is_incomplete
        if found is None or is_absent or self.statement.is_withheld:
            raise self._lacking(subject)
        raise UnanswerableError("unknown", what=subject.label, period=self.period.label, reason=found.reason)

    def _line(self, subject: Subject) -> Fact:
        statement = self.statement
        lines = (*statement.balance_lines, *statement.income_lines, *statement.cost_lines)
        if found := [line for line in lines if line.key in subject.names]:
            return total(subject.key, subject.label, found)
        if not self.footing and covering(self.dossier, self.period) and accounts_of(self.dossier, subject):
            return sum_of_lines(self.dossier, subject, self.period)
        raise self._lacking(subject)

    def _lacking(self, subject: Subject) -> UnanswerableError:
        if self.statement.is_withheld:
            return withheld(self.dossier)
        if _lacks_opening(self.dossier, subject):
            return UnanswerableError("no_openings", what=subject.label)
        return UnanswerableError("no_figure", what=subject.label, period=self.period.label)

    def cautions(self, subject: Subject) -> list[Text]:
        quotient = QUOTIENTS.get(subject.key)
        terms = (quotient.numerator, quotient.denominator) if quotient else (subject.key,)
        rests_on_costs = any(term.removeprefix("yearly_") in _AFTER_COST_OF_SALES for term in terms)
        key = account_behind(subject.key)
        if key in ("labour", "depreciation") and (cost := self.statement.values.get(key)):
            return [tr("ask.outside_production")] * lacks_production(self.statement, cost)
        return [tr("ask.as_booked")] if self.is_as_booked and rests_on_costs else []


def total(key: str, label: Text, added: Sequence[Fact], taken: Sequence[Fact] = ()) -> Fact:
    if len(added) == 1 and not taken:
        return added[0].model_copy(update={"key": key, "label": label})
    return Fact(
        key=key,
        label=label,
        value=Decimal(sum(fact.value for fact in added) - sum(fact.value for fact in taken)),
        currency=(*added, *taken)[0].currency,
        formula=formula_of(added, taken),
        inputs=(*added, *taken),
    )


def covering(dossier: Dossier, period: Timeframe) -> Ledger | None:
    """This year's journal or last year's, whichever has the whole period."""
    first, last, own = period.first, period.last, dossier.ledger
    for ledger in filter(None, (own, own and own.earlier)):
        if first and last and ledger.start <= first and last <= ledger.end:
            return None if ledger.withholds("entries") else ledger
    return None


def withheld(dossier: Dossier) -> UnanswerableError:
    faults = (each.message for each in dossier.record.notices if each.code.startswith("ledger.gap_"))
    return UnanswerableError("withheld", reason=join(faults, " "))


def _lacks_opening(dossier: Dossier, subject: Subject) -> bool:
    ledger = dossier.ledger
    if not ledger or not is_balance(dossier, subject):
        return False
    groups = {ledger.accounts[number].group for number in accounts_of(dossier, subject)}
    is_equity = subject.key == "total_equity" or not groups.isdisjoint(EQUITY)
    return bool(ledger.withholds("equity" if is_equity else "balances"))


def view_of(dossier: Dossier, period: Timeframe) -> View:
    """The books for a period: a statement that covers it exactly, else the journal or monthly figures."""
    client = dossier.client
    if period.age is not None and period.age < len(client.statements):
        return View(dossier, period, client.statements[period.age])
    if ledger := covering(dossier, period):
        return _from_ledger(dossier, ledger, period)
    months = [month.last for month in divided(period, 1)] if period.months else []
    for statement in client.statements:
        if months and all(month in statement.monthly for month in months):
            return View(dossier, period, _from_months(statement, period))
    raise not_covered(dossier, period)


def not_covered(dossier: Dossier, period: Timeframe) -> UnanswerableError:
    client, ledger = dossier.client, dossier.ledger
    held = [whole(client, age) for age in range(len(client.statements))]
    if (period.age is not None or period.months == 12 or period.last is None) and period not in held:
        return UnanswerableError("no_year", period=period.label, held=join(year.label for year in held))
    if ledger and ledger.withholds("entries"):
        return withheld(dossier)
    if ledger:
        return UnanswerableError(
            "outside_journal", period=period.label, first=str(ledger.start), last=str(ledger.end)
        )
    return UnanswerableError("needs_journal")


def journal_for(dossier: Dossier, period: Timeframe) -> tuple[Ledger, Timeframe]:
    """The journal that covers a period, and the period with the dates that the journal has for it."""
    ledger = dossier.ledger
    if ledger and period.age == 0:
        period = replace(period, first=period.first or ledger.start)
    if (ledger := covering(dossier, period)) is None:
        raise not_covered(dossier, period)
    return ledger, period


def _from_months(statement: Statement, period: Timeframe) -> Statement:
    months = [statement.monthly[part.last] for part in divided(period, 1) if part.last]
    values = {
        key: fact
        if accounts()[key].statement == "balance"
        else total(key, fact.label, [m[key] for m in months])
        for key, fact in months[-1].items()
        if key in accounts() and all(key in month for month in months)
    }
    return Statement(
        period_start=period.first, period_end=period.last, currency=statement.currency, values=values
    )


def _from_ledger(dossier: Dossier, ledger: Ledger, period: Timeframe) -> View:
    def balances(groups: Sequence[Group] | None, lines: Lines) -> list[AccountBalance]:
        wanted = ledger.numbers(groups=groups) if groups else _standing(ledger)
        nets = ledger.select(lines.model_copy(update={"accounts": wanted})).group_by("account").agg(NET.sum())
        booked = dict(nets.iter_rows())
        # A month without a sale has a revenue of nothing, and not an unknown one.
        kinds = {(ledger.accounts[number].group, ledger.accounts[number].key) for number in booked}
        idle = {(a.group, a.key): a.number for a in ledger.accounts if groups and a.number in wanted}
        booked |= {number: 0 for kind, number in idle.items() if kind not in kinds}
        return [
            AccountBalance(
                account := ledger.accounts[number],
                net * (-1 if account.group == "closing" else account.sign),
                ledger.source(lines.model_copy(update={"accounts": (number,)}), account.title),
            )
            for number, net in sorted(booked.items())
        ]

    within = Lines(first=period.first, last=period.last, roles=BOOKED_ROLES)
    entries = within.model_copy(update={"roles": ("entry",)})
    currency = dossier.client.current.currency
    is_as_booked = _costs_at_closing(ledger) and (period.first, period.last) != (ledger.start, ledger.end)
    flows = balances(INCOME + EXPENSES, entries if is_as_booked else within)
    if is_as_booked:
        for stock in balances(["inventories"], entries):
            names = {"plain_name": f"{stock.account.plain_name}매입", "name": f"{stock.account.name} 매입"}
            bought = stock.account.model_copy(update={"group": "cost_of_sales", "key": None, **names})
            flows.append(replace(stock, account=bought))
    gaps = [gap for gap in ledger.gaps if not (is_as_booked and gap == "cost_of_sales")]
    costs = balances(["production_costs"], entries)
    results = derive_statement(Balances(flows, costs, currency, has_balance_sheet=False), gaps)
    # Equity holds the profit since the year began, whenever the period does.
    so_far = Lines(first=ledger.start, last=period.last, roles=BOOKED_ROLES)
    standing = [*balances(None, so_far), *balances(INCOME + EXPENSES, so_far)]
    position = derive_statement(Balances(standing, (), currency), ledger.gaps)
    # Until the year is closed, stock and profit are not what they will be.
    unsettled = {"inventories", "current_assets", "total_assets", "retained_earnings", "total_equity"}
    unknown = unsettled if _costs_at_closing(ledger) and period.last != ledger.end else set()
    values = {
        key: fact
        for key, fact in position.values.items()
        if accounts()[key].statement == "balance" and key not in unknown
    }
    dates = {"period_start": period.first, "period_end": period.last}
    held = {"values": results.values | values, "balance_lines": position.balance_lines}
    return View(dossier, period, results.model_copy(update={**dates, **held}), is_as_booked)


def _standing(ledger: Ledger) -> tuple[int, ...]:
    return tuple(account.number for account in ledger.accounts if account.group not in INCOME + EXPENSES)


def _costs_at_closing(ledger: Ledger) -> bool:
    """Whether the cost of sales is booked in half of the months or fewer, as small companies do."""
    lines = ledger.select(Lines(accounts=ledger.numbers(groups=["cost_of_sales"]), roles=BOOKED_ROLES))
    months = lines.select(pl.col("date").dt.month_end().n_unique()).item()
    return "cost_of_sales" in ledger.gaps or 0 < months * 2 <= len(month_ends(ledger))


def accounts_of(dossier: Dossier, subject: Subject) -> tuple[int, ...]:
    """The journal's accounts that add up to the subject. None do for a profit or a ratio."""
    ledger = dossier.ledger
    if ledger is None:
        return ()
    if subject.kind == "line":
        return tuple(account.number for account in ledger.accounts if account.plain_name in subject.names)
    if subject.key == "short_term_borrowings":
        return ledger.numbers(groups=["current_liabilities"], keys=["borrowings"])
    groups = {"expenses": EXPENSES, "purchases": _BOUGHT, "cost_of_sales": _BOUGHT[:3]}.get(subject.key)
    return tuple(
        account.number
        for account in ledger.accounts
        if (account.group in groups if groups else subject.key in (account.key, account.group))
        and not (account.is_contra and account.group not in INCOME)
    )


def is_balance(dossier: Dossier, subject: Subject) -> bool:
    if subject.key == "working_capital":
        return True
    if subject.kind != "line":
        return subject.key in accounts() and accounts()[subject.key].statement == "balance"
    printed = any(line.key in subject.names for s in dossier.client.statements for line in s.balance_lines)
    ledger = dossier.ledger
    return printed or bool(ledger and set(accounts_of(dossier, subject)) & set(_standing(ledger)))


def lines_of(dossier: Dossier, subject: Subject, period: Timeframe) -> Lines:
    """The lines that add up to the subject."""
    ledger, period = journal_for(dossier, period)
    if not (numbers := accounts_of(dossier, subject)):
        raise UnanswerableError("no_account", what=subject.label)
    if is_balance(dossier, subject):
        return Lines(accounts=numbers, first=ledger.start, last=period.last, roles=BOOKED_ROLES)
    return Lines(accounts=numbers, first=period.first, last=period.last, roles=("entry",))


def lines_view(
    dossier: Dossier, subject: Subject, period: Timeframe, party: str | None = None
) -> queries.View:
    """The subject's lines, as the investigation's tools take them."""
    ledger, lines = journal_for(dossier, period)[0], lines_of(dossier, subject, period)
    return view_of_lines(dossier, ledger, join([period.label, subject.label], " "), lines, party)


def view_of_lines(
    dossier: Dossier, ledger: Ledger, label: Text, lines: Lines, party: str | None
) -> queries.View:
    amount = ledger.select(lines).select(NET.sum()).item() * ledger.accounts[(lines.accounts or (0,))[0]].sign
    currency, source = dossier.client.current.currency, ledger.source(lines, label.ko)
    fact = Fact(key="sum", label=label, value=Decimal(amount), currency=currency, source=source)
    view = queries.View(dossier.books_of(ledger), inquiry.Subject(label=label, amount=fact, lines=lines))
    if party is None:
        return view
    own = view.narrowed(party=party)
    label = join([label, verbatim(dossier.parties[party][0])], " · ")
    return queries.View(view.books, inquiry.Subject(label=label, amount=own.summed(label), lines=own.lines()))


def sum_of_lines(dossier: Dossier, subject: Subject, period: Timeframe, party: str | None = None) -> Fact:
    if party is None and _lacks_opening(dossier, subject):
        raise UnanswerableError("no_openings", what=subject.label)
    ledger, audit = dossier.ledger, dossier.review.ledger
    is_eve = ledger and period.last == ledger.start - DAY and is_balance(dossier, subject)
    if ledger and is_eve and audit and not (audit.has_unnamed_openings or ledger.withholds("balances")):
        lines = lines_of(dossier, subject, whole(dossier.client)).model_copy(update={"roles": ("opening",)})
    else:
        ledger, lines = journal_for(dossier, period)[0], lines_of(dossier, subject, period)
    fact = view_of_lines(dossier, ledger, subject.label, lines, party).subject.amount
    is_deducted = subject.kind == "line" and ledger.accounts[(lines.accounts or (0,))[0]].is_contra
    return fact.model_copy(update={"value": -fact.value}) if is_deducted else fact
