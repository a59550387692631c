"""The kinds of hidden cause. Each changes a plan, and returns the truth about what it did."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from benchmarks.companies import chart
from benchmarks.companies.plan import CARD, INVOICE, NEVER, OVERHEADS, Deal, Plan, Shape
from benchmarks.companies.posting import balances, post, total
from scripts.bookkeeping import MONTHS, YEAR, on


@dataclass(frozen=True)
class Truth:
    """`amount` is what the cause moved in the first account: on the parties' lines, where it has parties."""

    rule: str  # of the finding that the cause raises
    amount: int
    accounts: tuple[str, ...]
    parties: tuple[str, ...] = ()
    parties_needed: int = 1
    month: int | None = None
    words: tuple[str, ...] = ()  # that only the cause's memos hold, or that name their subject
    has_cause: bool = True


Planter = Callable[[Plan], Truth]
KINDS: dict[str, tuple[Planter, Shape]] = {}
_WITH_STOCK = Shape(forms=("merchant", "maker"))
_FLAT = (-0.02, 0.02)


def _kind(shape: Shape | None = None) -> Callable[[Planter], Planter]:
    def register(planter: Planter) -> Planter:
        KINDS[planter.__name__] = planter, shape or Shape()
        return planter

    return register


def _scale(deals: Sequence[Deal], by: float) -> int:
    for deal in deals:
        deal.planted = -deal.usual if by == -1 else int(round(deal.usual * by, -2))
    return abs(sum(deal.planted for deal in deals))


def _plant(deals: Sequence[Deal]) -> int:
    """Makes ordinary deals into ones that only the cause brought about."""
    for deal in deals:
        deal.usual, deal.planted = 0, deal.usual
    return abs(sum(deal.planted for deal in deals))


def _add(
    plan: Plan,
    account: str,
    party: str,
    amount: float,
    memos: str | Sequence[str],
    months: Sequence[int],
    through: str = chart.BANK,
) -> int:
    return _plant(plan.recur(account, party, {YEAR: amount}, memos, through, months, noise=0.3))


def _of_sales(plan: Plan, least: float, most: float) -> int:
    return int(round(plan.sales[YEAR] * plan.chance.uniform(least, most), -6))


def _of_overheads(plan: Plan) -> float:
    """Enough to take SG&A well past the growth of sales."""
    return sum(deal.usual for deal in plan.this_year(chart.SGA)) * plan.chance.uniform(0.09, 0.13)


def _party(plan: Plan, kind: str) -> str:
    return plan.new_party(plan.words["parties"][kind])


def _telling_words(plan: Plan, account: str) -> tuple[str, ...]:
    planted = {word for deal in plan.this_year(account) if deal.planted for word in deal.memo.split()}
    ordinary = " ".join({f"{deal.memo} {deal.party} {deal.account}" for deal in plan.deals if deal.usual})
    return tuple(
        sorted(word for word in planted if len(word) > 1 and word.isalpha() and word not in ordinary)
    )


def _pay_late(plan: Plan, customers: Sequence[str], since: int, delay: int) -> int:
    """Returns what that adds to the year's closing receivables."""
    late = plan.this_year(plan.form.sales, customers, since)
    for deal in late:
        deal.delay = delay
    unpaid = (deal for deal in late if 12 - delay < deal.day.month + deal.term <= 12)
    return -sum(deal.usual + int(deal.usual / 10) for deal in unpaid)


def _change_sales(plan: Plan, customers: Sequence[str], since: int, by: float) -> int:
    """Purchases follow, at every supplier."""
    changed = _scale(plan.this_year(plan.form.sales, customers, since), by)
    before = -sum(deal.usual for deal in plan.this_year(plan.form.sales, since=since))
    _scale(plan.this_year(plan.form.purchases, since=since), changed / before * (1 if by > 0 else -1))
    return changed


def _borrow(plan: Plan, account: str, lender: str, loan: int, month: int, rate: float, memos: str) -> int:
    """Returns this year's interest."""
    plan.deals.append(Deal(on(month, 7), account, lender, plan.memo(memos, month), 0, planted=-loan))
    interest = {YEAR: loan * rate * (12 - month) / 12}
    return _plant(plan.recur(chart.INTEREST, lender, interest, "interest", months=MONTHS[month:], noise=0))


# One counterparty. It is seldom the account's largest.


@_kind()
def stops_paying(plan: Plan) -> Truth:
    party = (plan.chance.choice(plan.customers[2:5]),)
    unpaid = _pay_late(plan, party, plan.chance.randint(3, 6), NEVER)
    return Truth("receivables_growth", unpaid, (chart.RECEIVABLE, plan.form.sales), party)


@_kind(Shape(growth=_FLAT, customers=(35, 31, 7, 6, 5, 4, 3)))
def lost_customer(plan: Plan) -> Truth:
    party = (plan.customers[1],)
    lost = _change_sales(plan, party, plan.chance.randint(2, 3), -1)
    return Truth("revenue_decline", lost, (plan.form.sales, chart.RECEIVABLE), party)


@_kind(_WITH_STOCK)
def price_rise(plan: Plan) -> Truth:
    party, form = (plan.chance.choice(plan.suppliers[1:3]),), plan.form
    dearer = plan.this_year(form.purchases, party, plan.chance.randint(3, 5))
    rise = _scale(dearer, plan.chance.uniform(0.25, 0.35))
    return Truth("profit_squeeze", rise, (form.purchases, *form.cost_accounts), party)


@_kind(_WITH_STOCK)
def new_cost(plan: Plan) -> Truth:
    amount, party = _of_overheads(plan), _party(plan, "adviser")
    steady = plan.yearly(1.2 * amount / plan.sales[YEAR])
    plan.recur(chart.FEES, _party(plan, "agent"), steady, "agent", INVOICE)
    spent = _add(plan, chart.FEES, party, amount, "adviser", MONTHS[plan.chance.randint(2, 6) :], INVOICE)
    return Truth("sga_growth", spent, (chart.FEES,), (party,))


@_kind()
def owner_withdrawals(plan: Plan) -> Truth:
    owner, manager, amount = plan.words["owner"], plan.words["manager"], _of_sales(plan, 0.04, 0.08)
    floats = plan.recur(chart.ADVANCE, manager, {YEAR: 1.3 * amount}, "float", months=MONTHS[:11])
    plan.deals += [replace(deal, memo=plan.memo("float_back", 0), usual=-deal.usual) for deal in floats]
    months = sorted(plan.chance.sample(MONTHS[1:11], 6))
    drawn = _add(plan, chart.ADVANCE, owner, amount, "withdrawal", months)
    return Truth("related_party_loans", drawn, (chart.ADVANCE,), (owner,))


@_kind(_WITH_STOCK)
def unsold_stock(plan: Plan) -> Truth:
    party, account, first = (
        plan.chance.choice(plan.suppliers[3:]),
        plan.form.purchases,
        plan.chance.randint(7, 10),
    )
    amount, months = _of_sales(plan, 0.04, 0.06), (first, first + 1)
    plan.unsold = _add(plan, account, party, amount, plan.trade["bought"], months, INVOICE)
    return Truth("inventory_growth", plan.unsold, (account,), (party,))


@_kind(Shape(forms=("maker",), margin=0.05, loan=0.5, building=0.45))
def equipment_loan(plan: Plan) -> Truth:
    """The lender and the machine's seller are both right answers."""
    held = balances(post(plan)[YEAR])
    debt, equity = -total(held, chart.LIABILITIES), -total(held, range(331, 1000))
    loan, month = int(round(equity * plan.chance.uniform(2.3, 2.6) - debt, -7)), plan.chance.randint(4, 8)
    lender, seller = _party(plan, "lender"), _party(plan, "machine_seller")
    _borrow(plan, chart.LONG_LOAN, lender, loan, month, 0.045, "equipment_loan")
    _add(plan, chart.MACHINES, seller, loan, "machine", [month], INVOICE)
    return Truth("debt_ratio", loan, (chart.LONG_LOAN, chart.MACHINES), (lender, seller))


@_kind(Shape(margin=0.028, loan=0.5, building=0.55))
def dear_loan(plan: Plan) -> Truth:
    lender, loan = _party(plan, "dear_lender"), _of_sales(plan, 0.11, 0.13)
    interest = _borrow(plan, chart.SHORT_LOAN, lender, loan, plan.chance.randint(2, 3), 0.16, "dear_loan")
    return Truth("interest_cover", interest, (chart.INTEREST, chart.SHORT_LOAN), (lender,))


@_kind()
def one_venue(plan: Plan) -> Truth:
    venue, months = _party(plan, "venue"), sorted([*MONTHS[plan.chance.randint(1, 3) :]] * 3)
    memos = plan.words["overheads"][chart.name(chart.ENTERTAINMENT)]["memos"]
    spent = _add(plan, chart.ENTERTAINMENT, venue, plan.chance.uniform(38e6, 50e6), memos, months, CARD)
    return Truth("entertainment", spent, (chart.ENTERTAINMENT,), (venue,))


@_kind(Shape(customers=(58, 12, 8, 6, 4, 3), growth=(0.05, 0.08)))
def new_customer(plan: Plan) -> Truth:
    party, form, months = plan.new_party(plan.trade["customers"]), plan.form, MONTHS[2:]
    amount = _of_sales(plan, 0.47, 0.52)
    sold = _add(plan, form.sales, party, -amount, plan.trade["sold"], months, INVOICE)
    _scale(plan.this_year(form.purchases, since=months[0]), sold / plan.sales[YEAR] * 12 / len(months))
    return Truth("revenue_surge", sold, (form.sales, chart.RECEIVABLE), (party,))


@_kind(_WITH_STOCK)
def rent_rise(plan: Plan) -> Truth:
    """The smaller of two landlords lets more space."""
    party = plan.this_year(chart.RENT)[-1].party
    rents = plan.this_year(chart.RENT, [party], plan.chance.randint(2, 4))
    rise = _scale(rents, _of_overheads(plan) / sum(deal.usual for deal in rents))
    return Truth("sga_growth", rise, (chart.RENT,), (party,))


@_kind(Shape(margin=0.035))
def bad_debt(plan: Plan) -> Truth:
    party = plan.customers[2]
    _pay_late(plan, [party], 1, NEVER)
    _change_sales(plan, [party], 8, -1)
    owed = -sum(
        d.usual + int(d.usual / 10) for d in plan.this_year(plan.form.sales, [party]) if not d.planted
    )
    memo = plan.memo("write_off", 12)
    plan.deals.append(Deal(on(12, 30), chart.BAD_DEBTS, party, memo, 0, chart.RECEIVABLE, NEVER, owed))
    return Truth("operating_loss", owed, (chart.BAD_DEBTS, chart.RECEIVABLE, plan.form.sales), (party,))


@_kind(replace(_WITH_STOCK, margin=0.06))
def prepayment(plan: Plan) -> Truth:
    party = plan.chance.choice(plan.suppliers[2:])
    paid = _add(plan, chart.PREPAID, party, _of_sales(plan, 0.1, 0.13), "prepayment", (8, 10, 11))
    return Truth("profit_without_cash", paid, (chart.PREPAID,), (party,))


# Several counterparties.


@_kind()
def several_stop_paying(plan: Plan) -> Truth:
    parties = tuple(plan.customers[3:6])
    unpaid = sum(_pay_late(plan, [party], plan.chance.randint(5, 7), NEVER) for party in parties)
    return Truth("receivables_growth", unpaid, (chart.RECEIVABLE, plan.form.sales), parties, len(parties))


@_kind(_WITH_STOCK)
def several_new_costs(plan: Plan) -> Truth:
    parties, amount = tuple(_party(plan, "agency") for _ in range(3)), _of_overheads(plan) * 1.3
    months = MONTHS[plan.chance.randint(3, 6) :]
    spent = sum(
        _add(plan, chart.ADVERTISING, party, share, "campaign", months, INVOICE)
        for party, share in zip(parties, plan.split(amount, (1, 1, 1), 0.2), strict=True)
    )
    return Truth("sga_growth", spent, (chart.ADVERTISING,), parties, len(parties))


@_kind(Shape(growth=_FLAT, customers=(28, 13, 12, 11, 10, 7, 6, 4)))
def several_lost_customers(plan: Plan) -> Truth:
    parties = tuple(plan.customers[1:4])
    lost = _change_sales(plan, parties, 3, -1)
    return Truth("revenue_decline", lost, (plan.form.sales, chart.RECEIVABLE), parties, len(parties))


# One month, with no counterparty.


def _pay_once(plan: Plan, rule: str, account: str, amount: float, memos: str) -> Truth:
    month = plan.chance.choice((3, 4, 6, 7, 11))
    paid = _add(plan, account, "", amount, memos, [month])
    return Truth(rule, paid, (account,), month=month, words=_telling_words(plan, account))


@_kind()
def one_off_bonus(plan: Plan) -> Truth:
    return _pay_once(plan, "sga_growth", chart.BONUSES, _of_overheads(plan), "bonus")


@_kind(Shape(forms=("service",)))
def severance(plan: Plan) -> Truth:
    return _pay_once(plan, "labour_ratio", chart.SEVERANCE, _of_sales(plan, 0.07, 0.09), "severance")


# Memos alone: the usual parties are paid more, all through the year.


def _plant_subject(plan: Plan, group: str) -> Truth:
    subjects = plan.words[group]
    subject = subjects[plan.number % len(subjects)]
    account = next(each for each in OVERHEADS if chart.name(each) == subject["account"])
    parties = sorted({deal.party for deal in plan.this_year(account)})
    amount, through = _of_overheads(plan) / len(parties), OVERHEADS[account][1]
    spent = sum(_add(plan, account, party, amount, subject["memos"], MONTHS, through) for party in parties)
    return Truth("sga_growth", spent, (account,), words=(*subject["names"], *_telling_words(plan, account)))


@_kind(_WITH_STOCK)
def memos_with_keyword(plan: Plan) -> Truth:
    return _plant_subject(plan, "with_keyword")


@_kind(_WITH_STOCK)
def memos_without_keyword(plan: Plan) -> Truth:
    return _plant_subject(plan, "without_keyword")


# No cause: the finding is raised, but everything moved alike.


@_kind()
def even_receivables(plan: Plan) -> Truth:
    unpaid = _pay_late(plan, plan.customers, 1, 1)
    return Truth("receivables_growth", unpaid, (chart.RECEIVABLE, plan.form.sales), has_cause=False)


@_kind(Shape(growth=_FLAT))
def even_decline(plan: Plan) -> Truth:
    lost = _change_sales(plan, (), 1, -plan.chance.uniform(0.24, 0.3))
    return Truth("revenue_decline", lost, (plan.form.sales,), has_cause=False)


@_kind(_WITH_STOCK)
def even_stock(plan: Plan) -> Truth:
    plan.unsold = _scale(plan.this_year(plan.form.purchases), plan.chance.uniform(0.05, 0.08))
    return Truth("inventory_growth", plan.unsold, (plan.form.purchases,), has_cause=False)


@_kind(_WITH_STOCK)
def even_costs(plan: Plan) -> Truth:
    """Pay is half of the costs, so it rises more slowly, lest it stand out."""
    rise = sum(
        _scale([deal], 0.06 if deal.account in chart.PAY else 0.17)
        for deal in plan.this_year(chart.SGA)
        if deal.account != chart.DEPRECIATION
    )
    return Truth("sga_growth", rise, (), has_cause=False)


def add_reversed_entry(plan: Plan, truth: Truth) -> None:
    """A decoy: an innocent party's entry, larger than the cause, that is reversed a few days later."""
    accounts = truth.accounts or (chart.FEES,)
    innocent = [
        deal
        for account in accounts
        for deal in plan.this_year(account)
        if deal.usual and deal.party not in truth.parties and deal.day < date(YEAR, 12, 1)
    ]
    if not innocent:
        return
    model = plan.chance.choice([deal for deal in innocent if deal.account == innocent[0].account])
    amount = int(round(truth.amount * plan.chance.uniform(1.1, 1.5), -3)) * (1 if model.usual > 0 else -1)
    wrong = replace(model, usual=amount, planted=0, delay=0, term=NEVER)
    # The bank account would show a payment that was never made, so that one is put right on the day.
    later = model.day + timedelta(weeks=0 if model.through == chart.BANK else plan.chance.randint(1, 2))
    plan.deals += [wrong, replace(wrong, day=later, usual=-amount, memo=plan.memo("reversal", later.month))]
