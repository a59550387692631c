"""Runs tests/cases/finance. docs/dev/rules.md describes the keys."""

from typing import Any, Literal

import rtoml

from core.base.findings import Severity
from core.rules.stakes import at_stake
from tests.support.cases import Case, each_case, unexplained
from tests.support.clients import M, client_of, review_of


class FinanceCase(Case):
    profile: dict[str, Any] = {}
    statements: dict[str, int | tuple[int, ...]]
    outcome: Severity | Literal["clear", "not checked"]
    amount: int | None = None
    stake: int | None = None
    says: str = ""
    needs: str = ""
    others: list[str] | None = None


def review_for(folder, case):
    rows = {
        label: tuple(amount / M for amount in (amounts if isinstance(amounts, tuple) else [amounts]))
        for label, amounts in case.statements.items()
    }
    years = range(2025, 2025 - max(2, *map(len, rows.values())), -1)
    headings = ",".join(f"{year}-01-01 ~ {year}-12-31" for year in years)
    return review_of(client_of(folder, rows, rtoml.dumps(case.profile), headings))


@each_case("finance", FinanceCase)
def test_case(tmp_path, rule, case):
    review = review_for(tmp_path, case)
    found = [finding for finding in review.findings if finding.rule == rule.name]
    unchecked = [item for item in review.not_checked if item.rule == rule.name and item.area != "tax"]
    outcomes = [finding.severity for finding in found] + ["not checked"] * len(unchecked)
    assert (outcomes or ["clear"]) == [case.outcome], case.case
    assert case.needs in " ".join(item.reason.en for item in unchecked)
    assert case.says in " ".join(finding.message.ko + finding.message.en for finding in found)
    assert case.others in (None, [finding.rule for finding in review.findings if finding not in found])
    assert case.stake in (None, *(at_stake(finding, review).value for finding in found))
    assert [finding.amount for finding in found] == [case.amount] * len(found)
    for finding in found:
        assert unexplained(finding.message, finding.facts) == []
