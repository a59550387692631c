"""The second half of the bridge: from the tax base to what is paid."""

from dataclasses import dataclass

from core.base.facts import Fact, spoken_money
from core.base.text import Text, join, tr, verbatim
from core.rules.tax.bridge import Lines
from core.rules.tax.case import Case
from core.rules.tax.checks.penalties import needs_confirmation
from core.rules.tax.corporate import local_table, minimum_table, rate_table, tax_expression, tax_on, truncated
from core.rules.tax.provisions import Brackets
from core.rules.tax.reliefs.combination import Combined, exclusive_pairs, lawful_combinations
from core.rules.tax.reliefs.credits import (
    screen_carried_credits,
    screen_confirmation_credit,
    screen_investment_credit,
    screen_research_credit,
)
from core.rules.tax.reliefs.employment import screen_employment_credit
from core.rules.tax.reliefs.reductions import screen_sme_reduction, screen_startup_reduction
from core.rules.tax.reliefs.relief import Relief
from core.rules.tax.results import Results
from core.rules.tax.working import Working, figure, percent, won


@dataclass(frozen=True)
class Reliefs:
    screened: dict[str, Relief]  # all that were found, taken or not
    taken: Combined
    possible: Combined  # if every open fact turns out well


def to_payment(case: Case, lines: Lines, results: Results, base: Fact, interim: Fact | None) -> Reliefs:
    """Adds the tax and its reliefs to `results`. `interim` is a 중간예납 that is not yet in the books."""
    law, months = case.law.corporate_rates, case.year.months
    work = Working(case, "corporate_tax", law)
    small_family = work.is_small_family() if law.small_family_loses_lowest else False
    work.show("pretax_income", case.facts["pretax_income"])
    steps = [line.fact for line in lines.lines if line.kind in ("start", "step")]
    work.show("tax_base", base.model_copy(update={"inputs": tuple(steps)}))
    lines.part = "tax"
    table = rate_table(law, small_family=small_family)
    tax = lines.add(
        "start", "tax", *_at_rates("tax", base, table, months), rule=work.rule, articles=law.cited[:1]
    )
    work.show("tax", tax)
    reliefs = _screens(case, results, base, tax)
    combined, possible = _relieve(case, lines, results, reliefs, base, tax)
    work.show("tax_after_reliefs", lines.total("tax_after_reliefs"))
    penalties = _penalties(lines, results)
    _prepaid(work, lines, interim)
    work.show("payable", lines.total("payable"))

    lines.part = "other_taxes"
    local = _at_rates("local_tax", base, local_table(law, small_family=small_family), months)
    work.show("local_tax", lines.add("memo", "local_tax", *local, rule=work.rule, articles=law.cited[1:]))
    work.rests_on("U", "local_tax_unrelieved")
    keys = ["tax_after_reliefs", *penalties, "local_tax", *_rural_tax(case, lines, combined)]
    total = lines.figure("total", sum(line.amount for line in lines.lines if line.key in keys))
    work.show("total", lines.add("memo", "total", total, "+".join(f"{{{key}}}" for key in keys)))
    if case.standing.small_family is None and law.small_family_loses_lowest and tax.value:
        higher, _ = _at_rates("tax_if_small_family", base, rate_table(law, small_family=True), months)
        work.show("tax_if_small_family_company", higher)
    work.ask("legal_form", "year_end_month", "expected_profit")
    results["corporate_tax"] = work.done("estimate")
    return Reliefs({relief.key: relief for relief in reliefs}, combined, possible)


def _at_rates(key: str, base: Fact, table: Brackets, months: int = 12) -> tuple[Fact, str]:
    reached = [percent(rate) for start, rate in table if not start or base.value * 12 > start * months]
    short: Text = tr("tax.short_year", months=months) if months < 12 else verbatim("")
    fact = figure(key, tax_on(won(base), table, months), base, rates=" / ".join(reached), short=short)
    return fact, tax_expression("{tax_base}", table, months)


def _screens(case: Case, results: Results, base: Fact, tax: Fact) -> list[Relief]:
    screens = {
        "startup_reduction": screen_startup_reduction(case, base, tax),
        "sme_reduction": screen_sme_reduction(case, base, tax),
        "carried_credits": screen_carried_credits(case),
        "employment_credit": screen_employment_credit(case),
        "investment_credit": screen_investment_credit(case),
        "research_credit": screen_research_credit(case),
        "confirmation_credit": screen_confirmation_credit(case, required=needs_confirmation(case)),
    }
    results |= {key: screen[0] for key, screen in screens.items() if screen}
    return [screen[1] for screen in screens.values() if screen and screen[1]]


def _relieve(
    case: Case, lines: Lines, results: Results, reliefs: list[Relief], base: Fact, tax: Fact
) -> tuple[Combined, Combined]:
    law, standing = case.law.minimum_tax, case.standing
    # Every screen is for SMEs, so one that is counted or hoped for takes the company to be one.
    is_sme = standing.sme if standing.sme is not None else any(r.key != "carried_credits" for r in reliefs)
    table = minimum_table(law, sme=is_sme, years_since_sme=standing.years_since_sme)
    minimum, expression = _at_rates("minimum_tax", base, table)
    choices = lawful_combinations(case, [r for r in reliefs if r.counted], won(tax), won(minimum))
    combined = choices[0]
    possible = lawful_combinations(case, [r for r in reliefs if not r.declined], won(tax), won(minimum))[0]
    possible = max(combined, possible, key=lambda choice: choice.total)

    def deduct(*, under_minimum: bool) -> str:
        chosen = [relief for relief in combined.chosen if relief.under_minimum == under_minimum]
        for relief in chosen:
            articles = results[relief.key].articles[:1]
            lines.deduct(relief.key, relief.fact, relief.expression, rule=relief.key, articles=articles)
        return "".join(f"-{{{relief.key}}}" for relief in chosen)

    limited = deduct(under_minimum=True)
    lines.add("memo", "minimum_tax", minimum, expression, articles=law.cited[:1])
    if limited:
        blocked = lines.figure("blocked", max(0, min(won(minimum), won(tax)) - lines.running))
        expression = f"MAX(0,0{limited}-MAX(0,{{tax}}-{{minimum_tax}}))"
        lines.add("step", "blocked", blocked, expression, rule="reliefs", articles=law.cited)
    if free := deduct(under_minimum=False):
        before = f"{limited}-{{blocked}}" if limited else ""
        unused = lines.figure("unused", max(0, -lines.running))
        lines.add(
            "step", "unused", unused, f"MAX(0,-{{tax}}{before}{free})", rule="reliefs", articles=law.cited[1:]
        )
    if reliefs:
        _show_combination(case, results, reliefs, choices, possible, minimum)
    return combined, possible


def _show_combination(
    case: Case,
    results: Results,
    reliefs: list[Relief],
    choices: list[Combined],
    possible: Combined,
    minimum: Fact,
) -> None:
    work = Working(case, "reliefs", case.law.combination, case.law.minimum_tax)
    combined = choices[0]
    work.show("minimum_tax", minimum)
    if case.standing.sme is None:
        work.assume("minimum_as_sme")
    taken = work.step("taken", combined.total, minimum)
    if possible.total > combined.total:
        best = work.step("possible", possible.total, minimum)
        if combined.total:
            work.step("further", possible.total - combined.total, best, taken)
    for name, carries_forward in (("lost", False), ("carried_forward", True)):
        if left := combined.left(carries_forward=carries_forward):
            work.step(name, left, minimum)
    found = {relief.key for relief in reliefs}
    for first, second in exclusive_pairs(case):
        if {first, second} <= found:
            work.assume("exclusive", first=results[first].title, second=results[second].title)
    patient = max(choices, key=lambda choice: choice.saving + choice.left(carries_forward=True))
    if patient is not combined:
        work.confirm(
            "carry_instead",
            reliefs=join(results[r.key].title for r in patient.chosen if r not in combined.chosen),
            cost=spoken_money(combined.saving - patient.saving),
            gain=spoken_money(patient.left(carries_forward=True) - combined.left(carries_forward=True)),
        )
    work.confirm("claim_back")
    results["reliefs"] = work.done("estimate")


def _rural_tax(case: Case, lines: Lines, combined: Combined) -> list[str]:
    law = case.law.rural_tax
    taxed = [relief.key for relief in combined.chosen if relief.key in law.on]
    if not taxed:
        return []
    taken = "".join(f"-{{{key}}}" for key in taxed)
    lines.add(
        "memo",
        "rural_tax",
        lines.figure("rural_tax", combined.rural_tax, rate=percent(law.rate)),
        truncated(f"MAX(0,0{taken}-{{blocked}})*{law.rate}"),
        articles=law.cited[:1],
    )
    return ["rural_tax"]


def _penalties(lines: Lines, results: Results) -> list[str]:
    keys: list[str] = []
    for rule in ("evidence_penalty", "cars"):
        for name, fact in results[rule].figures.items() if rule in results else ():
            if name.startswith("penalty") and fact.value:
                keys.append(f"penalty_{len(keys) + 1}")
                lines.add("step", keys[-1], fact, rule=rule, articles=results[rule].articles[:1])
    return keys


def _prepaid(work: Working, lines: Lines, interim: Fact | None) -> None:
    case = work.case
    prepaid = case.given("prepaid_tax") or case.facts.get("prepaid_tax")
    if prepaid is None:
        work.ask("prepaid_tax")
        work.assume("no_prepaid_tax")
    elif prepaid.value:
        lines.deduct("prepaid", prepaid)
    if interim and interim.value and case.profile.prepaid_tax is None:
        lines.deduct(
            "interim_payment", interim, rule="interim_payment", articles=case.law.interim_payment.cited[:1]
        )
