"""Running every ledger test, and turning what they flag into findings."""

from collections import defaultdict
from collections.abc import Callable

import polars as pl

from core.base.facts import spoken_money
from core.base.findings import Finding, NotChecked
from core.base.text import join, tr
from core.books.ledger import Ledger
from core.books.profile import Profile
from core.rules.ledger.balances import has_unnamed_openings, negative_cash, wrong_sign
from core.rules.ledger.customers import ageing, customer_concentration, top_customers, top_share
from core.rules.ledger.invoices import compare_invoices
from core.rules.ledger.owners import owner_movements, person_balances, related_balances, year_end_repayment
from core.rules.ledger.results import Flag, LedgerAudit, LedgerTest, listing
from core.rules.ledger.scope import Scope
from core.rules.ledger.spending import fines, private_spending, taxes_and_dues
from core.rules.ledger.unusual import unusual_entries, unusual_months
from core.rules.ledger.vouchers import duplicates, outside_period, unbalanced_vouchers

MAX_FLAGS_IN_FULL = 2_000
_FLAGS_IN_FINDING = 5
_FLAGS_IN_MESSAGE = 2
_OVERVIEW = "owner_movements"  # lists every line of its accounts, so an overlap with it says nothing

_TESTS: tuple[Callable[[Scope], LedgerTest], ...] = (
    unbalanced_vouchers,
    outside_period,
    duplicates,
    negative_cash,
    wrong_sign,
    owner_movements,
    year_end_repayment,
    fines,
    taxes_and_dues,
    private_spending,
    unusual_entries,
    unusual_months,
    customer_concentration,
)
RULES = (*(test.__name__ for test in _TESTS), "ageing", "invoices")


def audit_ledger(ledger: Ledger, profile: Profile, *, in_full: bool = False) -> LedgerAudit:
    """`in_full` lists far more flags, with all their lines: for the window, and too much for a checkpoint."""
    scope = Scope(ledger, profile, MAX_FLAGS_IN_FULL, None) if in_full else Scope(ledger, profile)
    overdue, aged = ageing(scope)
    unmatched, months = compare_invoices(scope)
    return LedgerAudit(
        line_count=_journal_lines(ledger),
        start=ledger.start,
        end=ledger.end,
        first_entry=min(scope.daily["date"].unique(), default=None),
        large=scope.large,
        trivial=scope.trivial,
        tests=_corroborated([*(test(scope) for test in _TESTS), overdue, unmatched]),
        dues=scope.dues,
        people=person_balances(scope),
        customers=top_customers(scope),
        ageing=aged,
        invoices=months,
        followed={fact.key: fact for fact in (related_balances(scope), top_share(scope)) if fact},
        has_unnamed_openings=has_unnamed_openings(scope),
    )


def _journal_lines(ledger: Ledger) -> int:
    """Without the opening balances that were taken from a balance sheet."""
    return int(ledger.lines.select((pl.col("role") != "opening").any().over("origin").sum()).item())


def _corroborated(tests: list[LedgerTest]) -> tuple[LedgerTest, ...]:
    """A flag gains the signals of other tests that point at the same line, and is ranked again."""
    signals: dict[int, dict[str, str]] = defaultdict(dict)
    for test in tests:
        for flag in test.flags if test.rule != _OVERVIEW else ():
            for line in flag.lines.numbers or ():
                signals[line].setdefault(test.rule, flag.signals[0])

    def with_others(rule: str, flag: Flag) -> Flag:
        lines = (flag.lines.numbers or ()) if rule != _OVERVIEW else ()
        others = (signal for line in lines for by, signal in signals.get(line, {}).items() if by != rule)
        return flag.model_copy(update={"signals": tuple(dict.fromkeys([*flag.signals, *others]))})

    ranked = (sorted((with_others(t.rule, flag) for flag in t.flags), key=lambda f: -f.weight) for t in tests)
    return tuple(
        test.model_copy(update={"flags": tuple(flags)}) for test, flags in zip(tests, ranked, strict=True)
    )


def ledger_findings(audit: LedgerAudit) -> list[Finding]:
    return [_finding(test) for test in audit.flagged]


def ledger_not_checked(audit: LedgerAudit) -> list[NotChecked]:
    return [
        NotChecked(rule=test.rule, area="ledger", title=test.title, reason=test.skipped)
        for test in audit.tests
        if test.skipped
    ]


def _finding(test: LedgerTest) -> Finding:
    examples = listing(test.flags[:_FLAGS_IN_MESSAGE], test.flag_count - _FLAGS_IN_MESSAGE)
    return Finding(
        rule=test.rule,
        area="ledger",
        severity=test.severity,
        title=test.title,
        message=join([tr(f"audit.{test.rule}", amount=spoken_money(test.amount)), examples], " "),
        in_words=tr(f"audit.{test.rule}_words"),
        facts=tuple(flag.amount for flag in test.flags[:_FLAGS_IN_FINDING]),
        amount=test.amount,
        articles=test.articles,
    )
