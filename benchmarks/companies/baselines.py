"""Two plain ways to name a finding's cause, from no more than the company's files show."""

from collections import Counter
from collections.abc import Container, Iterator

from benchmarks.companies import chart
from benchmarks.companies.cases import Company
from benchmarks.companies.judging import Json
from scripts.bookkeeping import YEAR, Line

_COSTS = (*chart.STOCK, *chart.SGA)
# The codes of each finding's accounts, and 1 if debits make it worse or -1 if credits do.
_ACCOUNTS: dict[str, tuple[Container[int], int]] = {
    "receivables_growth": ([chart.code(chart.RECEIVABLE)], 1),
    "inventory_growth": (chart.STOCK, 1),
    "profit_without_cash": (range(chart.code(chart.RECEIVABLE), chart.code(chart.VAT_IN)), 1),
    "related_party_loans": ([chart.code(chart.ADVANCE)], 1),
    "debt_ratio": (chart.LIABILITIES, -1),
    "revenue_decline": (chart.SALES, 1),
    "revenue_surge": (chart.SALES, -1),
    "profit_squeeze": (_COSTS, 1),
    "operating_loss": (_COSTS, 1),
    "sga_growth": (chart.SGA, 1),
    "labour_ratio": (range(chart.code(chart.OFFICERS_PAY), chart.code(chart.SEVERANCE) + 1), 1),
    "entertainment": ([chart.code(chart.ENTERTAINMENT)], 1),
    "interest_cover": ([chart.code(chart.INTEREST)], 1),
}


def _lines(company: Company, year: int) -> Iterator[Line]:
    """The year's deals in the finding's accounts, without openings and transfers of stock."""
    codes, sign = _ACCOUNTS[company.truth.rule]
    for voucher in company.journals[year].vouchers:
        for account, amount, party in voucher.lines:
            is_transfer = chart.code(account) in chart.STOCK and not party
            if chart.code(account) in codes and voucher.memo != "전기이월" and not is_transfer:
                yield account, sign * amount, "" if company.case.given == "statements" else party


def _finding(account: str, party: str, amount: int, *, is_cause: bool) -> Json:
    item = {"text": "", "amount": amount, "account": chart.name(account), "counterparty": party or None}
    return {"evidence": [item], "cause": "largest" if is_cause else None}


def largest_total(company: Company) -> Json:
    """Blames the counterparty with the largest turnover in the finding's accounts."""
    totals = Counter[tuple[str, str]]()
    for account, amount, party in _lines(company, YEAR):
        totals[account, party] += abs(amount)
    (account, party), amount = totals.most_common(1)[0]
    return _finding(account, party, amount, is_cause=True)


def largest_change(company: Company) -> Json:
    """Takes the account and then the counterparty that changed most: a cause, if that is half the change."""
    accounts, parties = Counter[str](), Counter[tuple[str, str]]()
    for account, amount, party in _lines(company, YEAR):
        accounts[account] += amount
        parties[account, party] += amount
    for account, amount, party in _lines(company, YEAR - 1):
        if chart.code(account) in (*chart.STOCK, *chart.PROFIT_AND_LOSS):
            accounts[account] -= amount
            parties[account, party] -= amount if company.case.given != "one journal" else 0
    account = accounts.most_common(1)[0][0]
    party, amount = next((key[1], amount) for key, amount in parties.most_common() if key[0] == account)
    return _finding(account, party, amount, is_cause=2 * min(amount, accounts[account]) >= accounts.total())
