"""Which companies there are, and the files that each one's office gives."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from benchmarks.companies.plan import Part, Plan
from benchmarks.companies.planting import KINDS, Truth, add_reversed_entry
from benchmarks.companies.posting import post
from benchmarks.companies.statements import write_statements
from scripts.bookkeeping import YEAR, Journal

Given = Literal["two journals", "one journal", "statements"]
_GIVEN: dict[str, Given] = {"2": "two journals", "1": "one journal", "0": "statements"}
# One digit for each company of a kind: how many years' journals it gives. Statements stand for the others.
_COMPANIES: dict[Part, dict[str, str]] = {
    "tuning": {
        "stops_paying": "211",
        "lost_customer": "221",
        "price_rise": "221",
        "new_cost": "2110",
        "owner_withdrawals": "21",
        "unsold_stock": "21",
        "equipment_loan": "210",
        "dear_loan": "21",
        "one_venue": "21",
        "one_off_bonus": "210",
        "several_stop_paying": "21",
        "several_new_costs": "21",
        "memos_with_keyword": "212",
        "memos_without_keyword": "212",
        "even_receivables": "21",
        "even_decline": "21",
        "even_stock": "2",
        "even_costs": "21",
    },
    "held_out": {
        "stops_paying": "1",
        "lost_customer": "2",
        "price_rise": "2",
        "new_cost": "1",
        "owner_withdrawals": "1",
        "unsold_stock": "2",
        "dear_loan": "1",
        "one_venue": "2",
        "several_stop_paying": "2",
        "memos_with_keyword": "1",
        "memos_without_keyword": "2",
        "new_customer": "2",
        "rent_rise": "20",
        "bad_debt": "1",
        "prepayment": "1",
        "several_lost_customers": "2",
        "severance": "1",
        "even_receivables": "2",
        "even_decline": "2",
        "even_stock": "1",
        "even_costs": "0",
    },
}


@dataclass(frozen=True)
class Case:
    part: Part
    kind: str
    number: int
    given: Given
    has_reversed_entry: bool

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.number}"


@dataclass(frozen=True)
class Company:
    case: Case
    plan: Plan
    truth: Truth
    journals: dict[int, Journal]

    def write(self, folder: Path) -> list[Path]:
        folder.mkdir(parents=True, exist_ok=True)
        given = self.case.given
        for year in {"two journals": (YEAR - 1, YEAR), "one journal": (YEAR,), "statements": ()}[given]:
            self.journals[year].write(folder / f"분개장_{year}.csv")
        if given != "two journals":
            write_statements(folder, self.plan.name, self.journals, YEAR - (given == "one journal"))
        write_profile(folder, self.plan)
        return sorted(folder.iterdir())


def write_profile(folder: Path, plan: Plan) -> None:
    answers = {"name": plan.name, "industry": plan.trade["industry"], "legal_form": "주식회사"}
    lines = [*(f'{key} = "{answer}"' for key, answer in answers.items()), "sme = true", ""]
    (folder / "company.toml").write_text("\n".join(lines), encoding="utf-8")


def cases(part: Part) -> list[Case]:
    """The first of each kind comes before any second, so that the first few make a fair subset."""
    listed = [
        Case(part, kind, number, _GIVEN[digit], has_reversed_entry=(place + number) % 2 == 0)
        for place, (kind, digits) in enumerate(_COMPANIES[part].items())
        for number, digit in enumerate(digits, 1)
    ]
    return sorted(listed, key=lambda case: case.number)


def build(case: Case) -> Company:
    planter, shape = KINDS[case.kind]
    plan = Plan(case.part, case.kind, case.number, shape)
    truth = planter(plan)
    if case.has_reversed_entry:
        add_reversed_entry(plan, truth)
    if case.given == "statements":  # which show the account, and nothing within it
        truth = replace(truth, parties=(), month=None, words=())
    return Company(case, plan, truth, post(plan))
