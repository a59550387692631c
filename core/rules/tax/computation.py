"""One regime's rules, applied to one case."""

from collections.abc import Iterator

from core.base.facts import Fact
from core.base.findings import Finding
from core.base.text import tr
from core.base.unknown import Unknown
from core.rules.tax.case import Case
from core.rules.tax.logic import Logic, Stage, logic_of
from core.rules.tax.outlook import Bridge, Deadline
from core.rules.tax.regime import Regime
from core.rules.tax.reliefs import Combined, Relief
from core.rules.tax.results import Results, TaxResult
from core.rules.tax.working import Working


class Computation:
    """What the rules have found so far. Each rule reaches it as `work.run`."""

    def __init__(self, regime: Regime, case: Case) -> None:
        self.regime, self.case = regime, case
        self._rules = [(rule, logic_of(rule)) for rule in regime.rules]
        self.results: Results = {}
        self.unknowns: list[Unknown] = []
        self.penalties: list[tuple[str, Fact]] = []  # each with its rule
        self.reliefs: dict[str, Relief] = {}  # all that were found, taken or not
        self.totals: dict[str, Fact] = {}  # of the bridge, as far as it is laid
        self.taken: Combined | None = None
        self.possible: Combined | None = None  # if every open question turns out well
        self.bridge: Bridge | None = None
        self.findings: list[Finding] = []

    def compute(self) -> None:
        case = self.case
        for stage in ("status", "payment", "adjustment"):
            self.apply(stage)
        unknown = case.obstacle
        if unknown is None and case.evidence.is_incomplete:
            unknown = case.unseen(
                Unknown(reason=tr("tax.needs_complete_books"), documents=("complete_books",))
            )
        if (bridge := self.regime.bridge) and not (unknown := unknown or case.lacks("pretax_income")):
            self.bridge = bridge.lay(self)
        self.apply("check")
        if unknown:
            self.results = not_checked(self.regime, unknown) | self.results

    def apply(self, stage: Stage) -> Results:
        """Review the rules of one stage, and return their results."""
        found = {}
        for rule, logic in self._rules:
            if logic.stage == stage and logic.review and self._can_run(logic):
                work = Working(self, rule)
                if result := logic.review(work):
                    found[rule.name] = self.keep(work, result)
        return found

    def _can_run(self, logic: Logic) -> bool:
        if self.case.obstacle:
            return logic.runs_on == "anything"
        return logic.runs_on != "complete_books" or not self.case.evidence.is_incomplete

    def working(self, name: str) -> Working:
        """For a rule whose working the bridge writes."""
        return Working(self, next(rule for rule in self.regime.rules if rule.name == name))

    def keep(self, work: Working, result: TaxResult) -> TaxResult:
        self.results[work.rule.name] = result
        self.unknowns += work.unknowns
        return result

    def each_rule(self) -> Iterator[tuple[Logic, Working]]:
        return ((logic, Working(self, rule)) for rule, logic in self._rules)

    def deadlines(self) -> Iterator[Deadline]:
        """Those that follow the last day booked."""
        for logic, work in () if self.case.obstacle else self.each_rule():
            found = logic.deadlines(work) if logic.deadlines else ()
            yield from (deadline for deadline in found if deadline.day > self.case.booked_to)

    def raise_findings(self) -> None:
        """Give each finding to its rule's result or, where it sums up other rules, to the first of those."""
        for logic, work in self.each_rule():
            if finding := logic.finding(work) if logic.finding else None:
                name = work.rule.name
                name = name if name in self.results else next(self._told_of(finding), name)
                result = self.results.get(name) or work.done("estimate")
                self.results[name] = result.model_copy(update={"finding": finding})
                self.findings.append(finding)

    def _told_of(self, finding: Finding) -> Iterator[str]:
        for name, result in self.results.items():
            facts = [line.fact for line in result.adjustments] or result.figures.values()
            if result.finding is None and any(fact in finding.facts for fact in facts):
                yield name


def not_checked(regime: Regime, unknown: Unknown) -> Results:
    """The results that a regime always shows, each saying why it was not checked."""
    return {
        rule.name: TaxResult(title=rule.title, status="not_checked", needs=unknown)
        for rule in regime.rules
        if logic_of(rule).is_always_shown
    }
