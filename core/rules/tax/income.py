"""The first half of the bridge: from book profit to the tax base."""

from core.base.facts import Fact
from core.base.text import Text, tr
from core.rules.tax.adjustments.donations import review_donations
from core.rules.tax.bridge import Lines
from core.rules.tax.case import Case
from core.rules.tax.corporate import truncated
from core.rules.tax.losses import review_carry_back, review_losses
from core.rules.tax.results import Results, counted
from core.rules.tax.working import figure, won


def to_tax_base(case: Case, lines: Lines, results: Results) -> Fact:
    """Adds the results that rest on income to `results`."""
    _to_year_end(case, lines)
    lines.adjust(counted(results))
    before = lines.figure("income_before_donations", lines.running)
    if donations := review_donations(case, before):
        results["donations"] = donations
        if adjustments := counted({"donations": donations}):
            lines.total("income_before_donations")
            lines.adjust(adjustments)
    income = lines.total("income")
    if carry_back := review_carry_back(case, income):
        results["carry_back"] = carry_back
    if losses := review_losses(case, income):
        results["losses"] = losses
        if won(available := losses.figures.get("available")):
            share = 1 if case.standing.sme else case.law.losses.non_sme_share
            expression = f"MIN({won(available)},{truncated(f'MAX(0,{{income}})*{share}')})"
            lines.deduct(
                "losses", losses.figures["deducted"], expression, rule="losses", articles=losses.articles[:1]
            )
    if lines.running < 0:
        lines.add("step", "loss_carried", lines.figure("loss_carried", -lines.running), "MAX(0,-{income})")
    return lines.total("tax_base")


def projection_note(case: Case) -> Text | None:
    if not case.is_part_year:
        return None
    key = "tax.projected_straight" if case.profile.expected_profit is None else "tax.projected_given"
    return tr(key, booked=str(case.months_booked), months=case.year.months, end=case.year.end.isoformat())


def _to_year_end(case: Case, lines: Lines) -> None:
    booked = case.facts["pretax_income"]
    if expected := case.given("expected_profit"):
        change = figure("to_expected_profit", expected.value - booked.value, expected, booked)
        lines.add("step", "projection", change, f"{won(expected)}-{{book_profit}}")
    elif case.is_part_year:
        # Donations and fines are adjusted as booked, so they must not be projected as expenses either.
        once = [fact for key, fact in case.facts.items() if key == "donations" or key.startswith("fines_")]
        extra, left = sum(map(won, once)), case.year.months - case.months_booked
        rest = (booked.value + extra) * left / case.months_booked
        lines.add(
            "step",
            "projection",
            figure("projection", rest, booked, *once, left=str(left), booked=str(case.months_booked)),
            truncated(f"({{book_profit}}+{extra})*{left}/{case.months_booked}"),
        )
