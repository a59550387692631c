"""Runs tests/cases/finance. docs/dev/rules.md describes the keys."""

from typing import Any, Literal

import rtoml

from core.base.findings import Severity
from tests.support.cases import Case, each_case
from tests.support.clients import M, client_of, review_of


class FinanceCase(Case):
    profile: dict[str, Any] = {}
    statements: dict[str, int | tuple[int, ...]]  # this year's amount, or each year's from the newest
    outcome: Severity | Literal["clear", "not checked"]
    amount: int | None = None


@each_case("finance", FinanceCase)
def test_case(tmp_path, rule, case):
    rows = {
        label: tuple(amount / M for amount in (amounts if isinstance(amounts, tuple) else [amounts]))
        for label, amounts in case.statements.items()
    }
    review = review_of(client_of(tmp_path, rows, rtoml.dumps(case.profile)))
    found = [finding for finding in review.findings if finding.rule == rule.name]
    unchecked = [item for item in review.not_checked if item.rule == rule.name and item.area != "tax"]
    outcomes = [finding.severity for finding in found] + ["not checked"] * len(unchecked)
    assert (outcomes or ["clear"]) == [case.outcome], case.case
    for finding in found:
        assert finding.amount == case.amount
        assert not any(character.isdigit() for character in finding.in_words.en + finding.in_words.ko)
        assert finding.in_words != finding.title
