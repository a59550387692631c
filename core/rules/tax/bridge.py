"""Laying the bridge line by line, so that every total is the sum of what stands above it."""

from typing import Literal

from core.base.facts import Fact
from core.base.findings import Article
from core.rules.tax.outlook import BridgeLine
from core.rules.tax.results import Adjustment
from core.rules.tax.working import Value, figure

Part = Literal["income", "tax", "other_taxes"]


class Lines:
    def __init__(self, book_profit: Fact) -> None:
        self.lines = [BridgeLine(key="book_profit", kind="start", part="income", fact=book_profit)]
        self.part: Part = "income"
        self._book_profit = book_profit
        self._run = list(self.lines)  # the last start or total, and the steps since

    @property
    def running(self) -> int:
        return sum(line.amount for line in self._run)

    def figure(self, key: str, amount: int, **values: Value) -> Fact:
        """Its inputs stop at book profit: a whole tree under each total would swell every checkpoint."""
        return figure(key, amount, self._book_profit, unit="money", **values)

    def add(
        self,
        kind: Literal["start", "step", "total", "memo"],
        key: str,
        fact: Fact,
        expression: str | None = None,
        *,
        rule: str | None = None,
        articles: tuple[Article, ...] = (),
        adjustment: Adjustment | None = None,
    ) -> Fact:
        line = BridgeLine(
            key=key,
            kind=kind,
            part=self.part,
            fact=fact,
            expression=expression,
            rule=rule,
            articles=articles,
            disposition=adjustment.disposition if adjustment else None,
            treatment=adjustment.treatment if adjustment else None,
        )
        self.lines.append(line)
        if kind != "memo":
            self._run = [*self._run, line] if kind == "step" else [line]
        return fact

    def deduct(
        self,
        key: str,
        fact: Fact,
        expression: str | None = None,
        *,
        rule: str | None = None,
        articles: tuple[Article, ...] = (),
    ) -> None:
        negative = fact.model_copy(update={"value": -fact.value})
        self.add("step", key, negative, expression and f"-{expression}", rule=rule, articles=articles)

    def adjust(self, adjustments: list[Adjustment]) -> None:
        for adjustment in adjustments:
            number = 1 + sum(line.rule == adjustment.rule for line in self.lines)
            self.add(
                "step",
                f"{adjustment.rule}_{number}",
                adjustment.fact,
                rule=adjustment.rule,
                articles=adjustment.articles,
                adjustment=adjustment,
            )

    def total(self, key: str) -> Fact:
        expression = "+".join(f"{{{line.key}}}" for line in self._run)
        return self.add("total", key, self.figure(key, self.running), expression)
