"""농어촌특별세: the surtax on some of the credits taken."""

from collections.abc import Iterator
from decimal import Decimal

from core.base.facts import Fact
from core.rules.tax.case import Case
from core.rules.tax.corporate.filing import Law as Filing
from core.rules.tax.formulas import percent
from core.rules.tax.law import Parameters
from core.rules.tax.lines import BridgeLines, truncated
from core.rules.tax.outlook import Deadline
from core.rules.tax.working import Working


class Law(Parameters):
    rate: Decimal


def surtax(case: Case) -> Decimal:
    """For the `Terms` of a relief that bears it."""
    return Law.of(case.year).rate


def add_rural_tax(lines: BridgeLines) -> dict[str, Fact]:
    """Returns its line by its key, if it has one."""
    work, taken = lines.work.run.working("rural_tax"), lines.work.run.taken
    taxed = taken and "".join(f"-{{{relief.key}}}" for relief in taken.chosen if relief.terms.surtax)
    if not (taken and taxed):
        return {}
    rate = surtax(work.case)
    fact = work.figure("rural_tax", lambda: taken.surtax, rate=percent(rate))
    expression = truncated(f"MAX(0,0{taxed}-{{blocked}})*{rate}")
    return {"rural_tax": lines.add("memo", "rural_tax", fact, expression, articles=work.articles[:1])}


def deadlines(work: Working) -> Iterator[Deadline]:
    run = work.run
    if run.bridge and run.taken and run.taken.surtax:
        due = Filing.of(work.case.year).due(work.case)
        yield work.deadline("rural_tax", due, run.bridge.line("rural_tax").fact)
