"""Books a plan's deals: VAT, withholding, settlements, cost of sales and tax, one journal a year."""

from collections import Counter
from datetime import date

from benchmarks.companies import chart
from benchmarks.companies.plan import CARD, INVOICE, YEARS, Deal, Plan
from scripts.bookkeeping import MONTHS, YEAR, Journal, Line, on

_TAX_OFFICE = "세무서"
# The day of the month on which each kind of debt is settled, and the key of its memos.
_SETTLED = {
    chart.RECEIVABLE: (20, "receipt"),
    chart.PAYABLE: (26, "payment"),
    chart.OWED: (26, "bill"),
    chart.WITHHELD: (10, "withheld"),
    chart.TAX_OWED: (25, "tax"),
}


def balances(journal: Journal) -> Counter[str]:
    """Debit less credit, by account."""
    totals = Counter[str]()
    for voucher in journal.vouchers:
        for account, amount, _ in voucher.lines:
            totals[account] += amount
    return totals


def total(amounts: Counter[str], codes: range) -> int:
    return sum(amount for account, amount in amounts.items() if chart.code(account) in codes)


def post(plan: Plan, *, with_cause: bool = True) -> dict[int, Journal]:
    """Each year's journal. Without the cause, they are the same company's books had it never happened."""
    return _Bookkeeper(plan, with_cause).journals


class _Bookkeeper:
    def __init__(self, plan: Plan, with_cause: bool) -> None:
        self.plan, self.with_cause = plan, with_cause
        self.journals = {year: Journal() for year in YEARS}
        self.due = Counter[tuple[int, str, str]]()  # by months since year 0, account and counterparty
        for year, journal in self.journals.items():
            self._open(year)
            for deal in plan.deals:
                if deal.day.year == year:
                    self._book(deal)
            self._settle(year)
            self._transfer_costs(year)
            profit = max(0, -total(balances(journal), chart.PROFIT_AND_LOSS))
            tax = int(0.099 * profit + 0.11 * max(0, profit - 200_000_000))
            self._transfer(year, "법인세 계상", chart.INCOME_TAX, chart.TAX_OWED, tax, _TAX_OFFICE)
            self.due[12 * year + 15, chart.TAX_OWED, _TAX_OFFICE] -= tax

    def _open(self, year: int) -> None:
        if year - 1 not in self.journals:
            return
        carried = Counter[tuple[str, str]]()
        for voucher in self.journals[year - 1].vouchers:
            for account, amount, party in voucher.lines:
                number = chart.code(account)
                is_by_party = number not in chart.STOCK and account not in (chart.VAT_IN, chart.VAT_OUT)
                key = (account, party if is_by_party else "")
                carried[(chart.RETAINED, "") if number in chart.PROFIT_AND_LOSS else key] += amount
        lines = ((account, amount, party) for (account, party), amount in sorted(carried.items()))
        self.journals[year].post(date(year, 1, 1), "전기이월", *lines)

    def _book(self, deal: Deal) -> None:
        amount = deal.usual + self.with_cause * deal.planted
        if not amount:
            return
        lines: list[Line] = [(deal.account, amount, deal.party)]
        other, party = deal.through, deal.party
        if deal.through == INVOICE:
            is_sale = chart.code(deal.account) in chart.SALES
            lines.append((chart.VAT_OUT if is_sale else chart.VAT_IN, int(amount / 10), party))
            is_trade = deal.account == self.plan.form.purchases
            other = chart.RECEIVABLE if is_sale else chart.PAYABLE if is_trade else chart.OWED
        elif deal.through == CARD:
            other, party = chart.OWED, self.plan.card
        elif deal.through == chart.BANK:
            party = self.plan.bank
        if deal.account in chart.PAY:
            lines.append((chart.WITHHELD, -int(amount / 100) * 10, ""))
        lines.append((other, -sum(line[1] for line in lines), party))
        self.journals[deal.day.year].post(deal.day, deal.memo, *lines)
        month = 12 * deal.day.year + deal.day.month + deal.term + self.with_cause * deal.delay
        for account, owed, party in lines:
            if account in _SETTLED:
                self.due[month, account, party] += owed

    def _settle(self, year: int) -> None:
        journal = self.journals[year]
        for month in MONTHS[2::3]:
            end = date(year, month, 31 if month in (3, 12) else 30)
            paid, taken = (journal.balance(each, until=end) for each in (chart.VAT_IN, chart.VAT_OUT))
            vat = (chart.VAT_OUT, -taken, ""), (chart.VAT_IN, -paid, "")
            journal.post(end, "부가세 정리", *vat, (chart.TAX_OWED, paid + taken, _TAX_OFFICE))
            self.due[12 * year + month + 1, chart.TAX_OWED, _TAX_OFFICE] += paid + taken
        for (when, account, party), amount in self.due.items():
            if amount and (month := when - 12 * year) in MONTHS:
                day, key = _SETTLED[account]
                memos = self.plan.words["memos"][key]
                sides = (account, -amount, party), (chart.BANK, amount, self.plan.bank)
                journal.post(on(month, day, year), journal.chance.choice(memos), *sides)

    def _transfer_costs(self, year: int) -> None:
        form, held = self.plan.form, balances(self.journals[year])
        unsold = self.plan.unsold if self.with_cause and year == YEAR else 0
        used = held[form.purchases] - int(round(form.stock * self.plan.sales[year], -3)) - unsold
        if form.purchases == chart.MERCHANDISE:
            self._transfer(year, "상품매출원가 대체", chart.COST_OF_MERCHANDISE, chart.MERCHANDISE, used)
        elif form.purchases == chart.MATERIALS:
            made = used + held[chart.WAGES]
            self._transfer(year, "원재료비 대체", chart.MATERIALS_USED, chart.MATERIALS, used)
            self._transfer(year, "제조원가로 대체", chart.IN_PROCESS, chart.MATERIALS_USED, used)
            self._transfer(year, "제조원가로 대체", chart.IN_PROCESS, chart.WAGES, held[chart.WAGES])
            self._transfer(year, "제품으로 대체", chart.PRODUCTS, chart.IN_PROCESS, made)
            self._transfer(year, "제품매출원가 대체", chart.COST_OF_PRODUCTS, chart.PRODUCTS, made)

    def _transfer(self, year: int, memo: str, debit: str, credit: str, amount: int, party: str = "") -> None:
        if amount:
            self.journals[year].post(date(year, 12, 31), memo, (debit, amount, ""), (credit, -amount, party))
