"""업무용승용차: private use, and depreciation over the yearly cap."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from core.base.text import tr
from core.books.profile_rows import Car, Disposition
from core.rules.tax.case import Case
from core.rules.tax.provisions import Cars
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, percent


@dataclass(frozen=True)
class CarCosts:
    depreciation: int  # of a leased or rented car, the part of the rent that stands for it
    running: int
    business_share: Fraction
    private_depreciation: int
    private_running: int
    cap: int
    deferred: int
    released: int  # of what earlier years deferred
    deferred_loss: int


def car_costs(law: Cars, car: Car, *, small_family: bool = False, year_months: int = 12) -> CarCosts:
    months = min(car.months or year_months, year_months)
    if car.holding == "owned":
        depreciation, running = car.cost * months // (12 * law.useful_years), car.running_costs
    else:
        leased = max(0, car.cost - car.insurance_and_tax) * (1 - law.lease_maintenance)
        depreciation = int(leased if car.holding == "leased" else car.cost * law.rental_depreciation)
        running = car.running_costs + car.cost - depreciation
    allowed = (law.small_family_without_logbook if small_family else law.without_logbook) * months // 12
    yearly_cap = law.small_family_depreciation_cap if small_family else law.depreciation_cap
    if not car.insured or (car.plate_missing and law.plate_required):
        share = Fraction(0)
    elif car.business_share is not None:
        share = Fraction(car.business_share)
    else:
        share = min(Fraction(1), Fraction(allowed, max(1, depreciation + running)))
    share *= Fraction(car.insured_share)
    business, cap = int(depreciation * share), yearly_cap * months // 12
    return CarCosts(
        depreciation=depreciation,
        running=running,
        business_share=share,
        private_depreciation=depreciation - business,
        private_running=running - (int((depreciation + running) * share) - business),
        cap=cap,
        deferred=max(0, business - cap),
        released=min(car.deferred, max(0, cap - business)),
        deferred_loss=max(0, car.disposal_loss - yearly_cap * year_months // 12),
    )


def review_cars(case: Case) -> TaxResult | None:
    work = Working(case, "cars", case.law.cars)
    if case.profile.cars is None:
        shown = [work.read("vehicles"), work.read("car_costs")]
        return work.lacking("cars") if any(fact and fact.value > 0 for fact in shown) else None
    if not case.profile.cars:
        return None
    small_family = work.is_small_family()
    for car in case.profile.cars:
        _review_car(
            work, car, car_costs(case.law.cars, car, small_family=small_family, year_months=case.year.months)
        )
    work.rests_on("2nd", "cars_outside")
    if any(car.plate_missing for car in case.profile.cars) and case.law.cars.plate_required:
        work.rests_on("2nd", "car_plate")
    return work.done("estimate" if work.has_assumptions else "computed")


def _review_car(work: Working, car: Car, costs: CarCosts) -> None:
    law, who = work.case.law.cars, car.name
    given = work.case.from_profile("cars", car.cost, tr("tax_figures.cars_cost", who=who))
    depreciation = work.step(
        f"depreciation_{car.holding}",
        costs.depreciation,
        given,
        who=who,
        years=law.useful_years,
        maintenance=percent(law.lease_maintenance),
        share=percent(law.rental_depreciation),
    )
    if car.holding == "owned" and car.booked_depreciation is None:
        work.assume("car_depreciation_booked")
    elif car.holding == "owned" and (difference := (car.booked_depreciation or 0) - costs.depreciation):
        work.adjust(work.step("forced_depreciation", difference, given, who=who), "유보")
    total = work.step("costs", costs.depreciation + costs.running, depreciation, who=who)
    basis = "barred" if not costs.business_share else "allowance" if car.business_share is None else "logbook"
    share = Decimal(100 * costs.business_share.numerator) / costs.business_share.denominator
    work.step(f"share_{basis}", share, given, unit="percent", who=who)
    private = costs.private_depreciation + costs.private_running
    work.adjust(work.step("private_use", private, total, who=who), "상여")
    kept: Disposition = "유보" if car.holding == "owned" else "기타사외유출"
    work.adjust(work.step("deferred", costs.deferred, depreciation, who=who, cap=f"{costs.cap:,}"), kept)
    if costs.released:
        released = work.step("released", -costs.released, given, who=who, cap=f"{costs.cap:,}")
        work.adjust(released, "유보" if car.holding == "owned" else "기타")
    if costs.deferred_loss:
        work.adjust(work.step("deferred_loss", costs.deferred_loss, given, who=who), "기타사외유출")
    if car.statement_missing:
        rate = law.statement_penalty
        work.step("penalty", (total.value - private) * rate, total, who=who, rate=percent(rate))
