"""가지급금: money advanced to related parties, and the interest deemed on it."""

from decimal import Decimal

from core.books.accounts import normalise
from core.books.profile import Profile
from core.books.statements import Statement
from core.facts import Fact, computed
from core.findings import Finding
from core.tax.parameters import DeemedInterest, in_force, parameters
from core.tax.results import TaxResult, TaxYear, not_checked
from core.text import join, tr, verbatim


def review_related_loans(case: TaxYear) -> TaxResult:
    client = case.client
    closing = loan_balance(client.current, client.profile)
    if closing is None:
        return not_checked("deemed_interest", tr("tax.needs_accounts"))
    law = in_force(parameters().deemed_interest, case.year)
    figures, assumptions = {"balance": closing}, []
    # The default is the company's weighted borrowing rate, which the statements do not show.
    rate = law.overdraft_rate if client.profile.loan_rate == "overdraft" else client.profile.loan_rate
    if rate is not None:
        opening = loan_balance(client.prior, client.profile) if client.prior else None
        held = closing
        if opening:
            held = figures["average"] = computed(
                "loan_average", (opening.value + closing.value) // 2, opening, closing
            )
        figures["add_back"] = _interest("deemed_interest", held, rate)
        assumptions = [tr("tax.loan_scope"), *([] if opening else [tr("tax.loan_closing_only")])]
    return TaxResult(
        title=tr("tax.deemed_interest_title"),
        status="not_checked" if rate is None else "estimate",
        figures=figures,
        needs=tr("tax.needs_key", key="loan_rate") if rate is None else None,
        assumptions=tuple(assumptions),
        articles=law.cited,
        finding=loan_finding(closing, law),
    )


def loan_balance(statement: Statement, profile: Profile) -> Fact | None:
    """The accounts that the profile names or, where it names none, those that usually hold such loans."""
    named = {normalise(name) for name in profile.related_party_accounts}
    if not named:
        return statement.values.get("related_party_loans")
    lines = [line for line in statement.balance_lines if line.key in named]
    return computed("loan_balance", sum(line.value for line in lines), *lines) if lines else None


def _interest(key: str, balance: Fact, rate: Decimal) -> Fact:
    fact = computed(key, max(0, int(balance.value * rate)), balance)
    return fact.model_copy(update={"formula": join([balance.label, verbatim(_percent(rate))], " × ")})


def _percent(rate: Decimal) -> str:
    return f"{(rate * 100).normalize():f}%"


def loan_finding(balance: Fact, law: DeemedInterest) -> Finding | None:
    if balance.value <= 0:
        return None
    interest = _interest("yearly_deemed_interest", balance, law.overdraft_rate)
    return Finding(
        rule="related_party_loans",
        area="tax",
        severity="warning",
        title=tr("tax.related_party_loans_title"),
        message=tr(
            "tax.related_party_loans",
            balance=balance.spoken,
            accounts=", ".join(dict.fromkeys(source.label for source in balance.sources())),
            rate=_percent(law.overdraft_rate),
            interest=interest.spoken,
        ),
        in_words=tr("tax.related_party_loans_words"),
        facts=(balance, interest),
        amount=int(balance.value),
        articles=law.cited,
    )
