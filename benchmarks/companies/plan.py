"""A company's deals over three ordinary years, into which a cause is then planted."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, Literal

import rtoml

from benchmarks.companies import chart
from scripts.bookkeeping import MONTHS, YEAR, on

Part = Literal["tuning", "held_out"]
YEARS = (YEAR - 2, YEAR - 1, YEAR)  # the first only gives last year its opening balances
INVOICE, CARD = "invoice", "card"
NEVER = 99  # months until a debt is settled


@dataclass
class Deal:
    """Amounts are the account's debit less credit. `planted` and `delay` are what the hidden cause adds."""

    day: date
    account: str
    party: str
    memo: str
    usual: int
    through: str = chart.BANK  # INVOICE, CARD, or the other side's account
    term: int = 1  # months until an invoice is settled
    planted: int = 0
    delay: int = 0


@dataclass(frozen=True)
class Form:
    """How a kind of business earns. The numbers are shares of its sales."""

    sales: str
    purchases: str
    cost_accounts: tuple[str, ...]  # where the purchases end up
    bought: float
    stock: float = 0
    labour: tuple[str, float] | None = None  # beyond the office's


FORMS = {
    "merchant": Form("401 상품매출", chart.MERCHANDISE, (chart.COST_OF_MERCHANDISE,), 0.68, 0.08),
    "maker": Form(
        "404 제품매출",
        chart.MATERIALS,
        (chart.MATERIALS_USED, chart.COST_OF_PRODUCTS),
        0.5,
        0.07,
        (chart.WAGES, 0.17),
    ),
    "service": Form("411 용역매출", chart.SUBCONTRACTING, (), 0.22, labour=(chart.SALARIES, 0.41)),
}
# Each account's share of the overheads, how it is paid, and how many parties are paid in a month.
OVERHEADS = {
    chart.OFFICERS_PAY: (14, chart.BANK, 1),
    chart.SALARIES: (29, chart.BANK, 1),
    chart.SEVERANCE: (4, chart.BANK, 1),
    "811 복리후생비": (7, CARD, 4),
    "812 여비교통비": (3, CARD, 3),
    chart.ENTERTAINMENT: (3, CARD, 4),
    "814 통신비": (1, chart.BANK, 1),
    "817 세금과공과": (2, chart.BANK, 1),
    chart.RENT: (7, INVOICE, 2),
    "820 수선비": (2, chart.BANK, 3),
    "821 보험료": (1, chart.BANK, 1),
    "822 차량유지비": (3, CARD, 1),
    "824 운반비": (5, INVOICE, 3),
    "830 소모품비": (3, CARD, 3),
    chart.FEES: (4, chart.BANK, 3),
    chart.ADVERTISING: (2, CARD, 1),
}
_HOLIDAY_BONUSES, _TRADE_FAIR = 5, 5  # the rest of the overheads: peaks that come every year
_FIXED = (*chart.PAY, chart.SEVERANCE, chart.RENT, "817 세금과공과", "821 보험료")  # the same each month
CUSTOMERS = (26, 18, 13, 10, 8, 7, 5, 4)
_SEASONAL_CUSTOMER = 9
SUPPLIERS = (30, 23, 17, 13, 10, 7)


@dataclass(frozen=True)
class Shape:
    """What a cause needs of the company. Margin, loan and building are shares of sales."""

    forms: tuple[str, ...] = tuple(FORMS)
    margin: float = 0.08
    growth: tuple[float, float] = (0.02, 0.07)
    loan: float = 0.15
    building: float = 0.2
    customers: tuple[int, ...] = CUSTOMERS


@cache
def wording(part: Part) -> dict[str, Any]:
    path = Path(__file__).parents[1] / "data" / f"companies_{part}.toml"
    return rtoml.load(path)


class Plan:
    def __init__(self, part: Part, kind: str, number: int, shape: Shape) -> None:
        self.number = number
        self.chance = chance = random.Random(f"{part} {kind} {number}")
        self.words = wording(part)
        self.trade = chance.choice([each for each in self.words["trades"] if each["form"] in shape.forms])
        self.form = FORMS[self.trade["form"]]
        self._stems = ["".join(pair) for pair in product(*self.words["syllables"])]
        chance.shuffle(self._stems)
        self.name = f"(주){self._stems.pop()}{self.trade['name']}"
        self.bank, self.card = self.new_party(["{}은행"]), self.new_party(["{}카드"])
        first, growth = chance.uniform(1.2e9, 3e9), 1 + chance.uniform(*shape.growth)
        self.sales = {year: first * growth**age for age, year in enumerate(YEARS)}
        self.deals: list[Deal] = []
        self.unsold = 0  # what the cause adds to this year's closing stock
        self.customers = [self.new_party(self.trade["customers"]) for _ in shape.customers]
        self.suppliers = [self.new_party(self.trade["suppliers"]) for _ in SUPPLIERS]
        self._found(shape)
        self._buy_and_sell(shape)
        self._spend(shape)

    def new_party(self, patterns: Sequence[str]) -> str:
        """Fills a pattern such as "{}상사". No two share a stem, so that no name is part of another."""
        return self.chance.choice(patterns).format(self._stems.pop())

    def day(self, month: int, year: int = YEAR) -> date:
        return on(month, self.chance.randint(7, 28), year)

    def memo(self, memos: str | Sequence[str], month: int) -> str:
        """Takes the memos, or their key in the wording."""
        choices = self.words["memos"][memos] if isinstance(memos, str) else memos
        return str(self.chance.choice(choices)).format(
            month=month, item=self.chance.choice(self.trade["items"]), count=self.chance.randint(2, 9)
        )

    def split(self, total: float, weights: Iterable[float], noise: float) -> list[int]:
        """Uneven amounts in hundreds of won that come close to the total."""
        uneven = [weight * (1 + self.chance.uniform(-noise, noise)) for weight in weights]
        return [int(round(total * weight / sum(uneven), -2)) for weight in uneven]

    def recur(
        self,
        account: str,
        party: str,
        totals: dict[int, float],
        memos: str | Sequence[str],
        through: str = chart.BANK,
        months: Sequence[int] = MONTHS,
        noise: float = 0.1,
        term: int = 1,
    ) -> list[Deal]:
        """Adds a deal in each of these months of each year. One without noise falls on a fixed day."""
        peak = self.trade["peak"] if account in (self.form.sales, self.form.purchases) else ()
        weights = [1.4 if month in peak else 1 for month in months]
        deals = [
            Deal(
                self.day(month, year) if noise else on(month, 25, year),
                *(account, party, self.memo(memos, month), amount, through, term),
            )
            for year, total in totals.items()
            for month, amount in zip(months, self.split(total, weights, noise), strict=True)
        ]
        self.deals += deals
        return deals

    def yearly(self, share: float) -> dict[int, float]:
        return {year: share * sales for year, sales in self.sales.items()}

    def this_year(self, account: str | range, parties: Sequence[str] = (), since: int = 1) -> list[Deal]:
        return [
            deal
            for deal in self.deals
            if deal.day >= date(YEAR, since, 1)
            and (deal.account == account if isinstance(account, str) else chart.code(deal.account) in account)
            and (not parties or deal.party in parties)
        ]

    def _found(self, shape: Shape) -> None:
        start, sales = date(YEARS[0], 1, 2), self.sales[YEARS[0]]
        loan, building = (int(round(share * sales, -7)) for share in (shape.loan, shape.building))
        self.deals += [
            Deal(start, chart.CAPITAL, "", "", -100_000_000),
            Deal(start, chart.RETAINED, "", "", loan + 100_000_000 - building - int(0.3 * sales)),
            Deal(start, chart.BUILDING, "", "", building),
            Deal(start, chart.LONG_LOAN, self.bank, "", -loan),
        ]
        interest = loan * self.chance.uniform(0.044, 0.05)
        self.recur(chart.INTEREST, self.bank, dict.fromkeys(YEARS, interest), "interest", noise=0.02)
        month = self.chance.randint(3, 10)
        for year in YEARS:
            renewed, memo = on(month, 15, year), self.memo("renewal", month)
            self.deals += [Deal(renewed, chart.LONG_LOAN, self.bank, memo, sign * loan) for sign in (1, -1)]
            memo = self.memo("depreciation", 12)
            self.deals.append(
                Deal(date(year, 12, 31), chart.DEPRECIATION, "", memo, building // 40, chart.WORN)
            )

    def _buy_and_sell(self, shape: Shape) -> None:
        form, seasonal = self.form, self.new_party(self.trade["customers"])
        terms = [self.chance.choice((1, 1, 2)) for _ in range(len(self.customers) + 1)]
        for year, sales in self.sales.items():
            totals = self.split(-sales, (*shape.customers, _SEASONAL_CUSTOMER), 0.05)
            for party, total, term in zip((*self.customers, seasonal), totals, terms, strict=True):
                months = self.trade["peak"] if party == seasonal else MONTHS
                self.recur(form.sales, party, {year: total}, self.trade["sold"], INVOICE, months, term=term)
            totals = self.split(sales * form.bought, SUPPLIERS, 0.05)
            for party, total in zip(self.suppliers, totals, strict=True):
                self.recur(form.purchases, party, {year: total}, self.trade["bought"], INVOICE, noise=0.15)
        if form.stock:
            opening = int(form.stock * self.sales[YEARS[0]])
            self.deals.append(Deal(date(YEARS[0], 1, 2), form.purchases, "", "", opening))

    def _spend(self, shape: Shape) -> None:
        labour = self.form.labour
        if labour:
            self.recur(labour[0], "", self.yearly(labour[1]), "labour", noise=0)
        left = 1 - self.form.bought - (labour[1] if labour else 0) - shape.building / 40 - shape.margin
        for account, (percent, through, count) in OVERHEADS.items():
            words = self.words["overheads"][chart.name(account)]
            for weight, pattern in zip(range(count, 0, -1), words["parties"], strict=True):
                share = left * percent / 100 * weight / sum(range(count + 1))
                noise = 0 if account in _FIXED else 0.5
                party = self.new_party([pattern])
                self.recur(account, party, self.yearly(share), words["memos"], through, noise=noise)
        self.recur(chart.BONUSES, "", self.yearly(left * _HOLIDAY_BONUSES / 100), "holiday", months=(1, 9))
        fair, month = self.new_party(self.words["parties"]["fair"]), self.chance.randint(3, 11)
        self.recur(chart.ADVERTISING, fair, self.yearly(left * _TRADE_FAIR / 100), "fair", INVOICE, [month])
