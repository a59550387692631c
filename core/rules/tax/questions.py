"""What to ask the consultant: only what would change this client's result, the largest effect first.

An effect is measured, by assessing the client again under the answers that a question could have.
"""

from dataclasses import dataclass
from decimal import Decimal

from core.base.period import DAY
from core.books.profile import Profile
from core.rules.tax.assessment import Assessment, assess
from core.rules.tax.case import Case
from core.rules.tax.evidence import Evidence
from core.rules.tax.working import won

_YES_OR_NO = ("sme", "small_enterprise", "research_lab", "industrial_zone", "social_enterprise")
_CONDITIONS = (*_YES_OR_NO, "industry", "region", "research", "investments")
# Asked even where no effect can be measured, because a check or the amount still to pay waits on them.
_OPEN_ENDED = {"prepaid_tax", "opening_reserves"}


@dataclass(frozen=True)
class Question:
    key: str
    effect: int | None  # how far the year's tax could move; None where the answer opens a check instead


def questions_for(evidence: Evidence, profile: Profile) -> list[Question]:
    now = assess(evidence, profile)
    asked = {key for result in now.results.values() for key in result.asks if key != "counted"}
    blocking = {key for result in now.results.values() if result.needs for key in result.blocked_by}
    if now.case is None or now.bridge is None:
        return [Question(key, None) for key in sorted(blocking & asked)]
    asked |= {"opening_reserves"} if profile.opening_reserves is None else set()
    answers = {key: trials for key, trials in _trials(now.case, now).items() if key in asked}
    # Some answers matter only together, as SME status, size and place do. So each is also tried with the
    # status questions answered at their best.
    hopeful = {key: trials[0] for key, trials in answers.items() if trials and key in _CONDITIONS}
    questions = []
    for key in sorted(asked):
        # A founding date alone settles nothing: it matters with the kind of start-up.
        along: dict[str, object] = {"startup": profile.startup or "ordinary"} if key == "founded" else {}
        contexts = [along, hopeful | along] if hopeful.keys() - {key} else [along]
        effect = max(_spread(evidence, profile, context, key, answers.get(key, [])) for context in contexts)
        if (
            effect
            or key in _OPEN_ENDED
            or (key in blocking and not (answers.get(key) and _only_tax(now, key)))
        ):
            questions.append(Question(key, effect or None))
    return sorted(questions, key=lambda question: -(question.effect or 0))


def _only_tax(now: Assessment, key: str) -> bool:
    """Whether all that waits on this key is an amount of tax, which its trials would have moved."""
    waiting = {rule for rule, result in now.results.items() if key in result.blocked_by}
    return all(
        rule.endswith(("_reduction", "_credit", "_penalty")) or rule in ("sme", "losses") for rule in waiting
    )


def _spread(
    evidence: Evidence, profile: Profile, context: dict[str, object], key: str, trials: list[object]
) -> int:
    if not trials:
        return 0
    taxes = []
    for answer in (None, *trials):
        bridge = assess(evidence, profile.changed(context | {key: answer})).bridge
        taxes.append(bridge.expected_tax if bridge else 0)
    return max(taxes) - min(taxes)


def _trials(case: Case, now: Assessment) -> dict[str, list[object]]:
    """The answers that a key could have, the best first. Amounts go as far as the books allow."""
    year, facts = case.year.number, case.facts

    def booked(key: str) -> int:
        return max(0, won(case.for_year(key)))

    def if_any(amount: int, answer: object = None) -> list[object]:
        return [amount if answer is None else answer] if amount > 0 else []

    def for_this_year(key: str, amount: int) -> list[object]:
        rows = [dict(row) for row in getattr(case.profile, key) or () if row.year != year]
        return if_any(amount, [*rows, {"year": year, "amount": amount}])

    deficit = max(-won(facts.get("retained_earnings")), -won(facts.get("prior_pretax_income")))
    deemed = sum(won(line.fact) for line in now.results["deemed_interest"].adjustments)
    donations = max(0, won(facts.get("donations")))
    car = {"name": "car", "cost": max(0, won(facts.get("vehicles"))), "running_costs": booked("car_costs")}
    one_more = [{"year": year - 1, "total": 10, "young": 0}, {"year": year, "total": 11, "young": 1}]
    return {
        **{key: [True, False] for key in _YES_OR_NO},
        "legal_form": ["개인"],
        "small_family_company": [False, True],
        "industry": ["C", "M7111"],
        "region": ["other", "overcrowded"],
        "startup": ["youth", "none"],
        "founded": [case.year.start - DAY],
        "first_profit_year": [year, year - case.law.startup_reduction.years],
        "year_end_month": [case.booked_to.month] if case.is_part_year else [],
        "expected_profit": [won(facts["pretax_income"])] if case.is_part_year else [],
        "loan_rate": ["overdraft", Decimal("0.03")],
        "interest_charged": if_any(deemed),
        "related_party_sales": if_any(booked("revenue")),
        "culture_entertainment": if_any(booked("entertainment") // 2),
        "market_entertainment": if_any(booked("entertainment") // 2),
        "entertainment_without_evidence": if_any(won(facts.get("cash_entertainment"))),
        "special_donations": if_any(donations),
        "general_donations": [0] if donations else [],
        "bad_debts_written_off": [0, booked("allowance")],
        "purchases_without_evidence": if_any(won(facts.get("cash_purchases"))),
        "officer_excess_bonus": if_any(won(facts.get("officer_pay"))),
        "cars": [[car | {"insured": False}]],
        "losses": if_any(deficit, {year - 1: deficit}),
        "staff": [one_more],
        "research": for_this_year("research", booked("research")),
        "investments": for_this_year("investments", won(facts.get("equipment_added"))),
        "confirmation_fee": [int(case.law.confirmation.fee_cap / case.law.confirmation.fee_share)],
    }
