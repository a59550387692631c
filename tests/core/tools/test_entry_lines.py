"""What gather tells a model of the entry lines behind a finding."""

from datetime import date

import polars as pl
import pytest

from core.base.facts import Fact, Lines, Source
from core.base.findings import Finding
from core.base.text import tr, verbatim
from core.books.groups import LedgerAccount
from core.books.ledger import LINES, Ledger
from core.tools import entry_lines as ledger_tools

OTHER_ACCOUNT = (6, 9000, "다른 곳", 1)
TOOLS = (ledger_tools.monthly_breakdown, ledger_tools.largest_entries, ledger_tools.counterparties)


def ledger_of(*entries):
    rows = [
        {"line": line, "date": date(2025, month, 5), "account": account, "party": party}
        | {"debit": amount, "credit": 0, "role": "entry"}
        for line, (month, amount, party, account) in enumerate(entries)
    ]
    account = LedgerAccount(
        number=0, code="", name="접대비", plain_name="접대비", group="sga", key="entertainment"
    )
    return Ledger(pl.DataFrame(rows, schema=LINES), (account,), (), date(2025, 1, 1), date(2025, 12, 31))


def finding_on(lines=None):
    words = verbatim("")
    fact = Fact(key="entertainment", label=words, value=1, source=Source(file="a", lines=lines))
    return Finding(rule="r", area="tax", severity="info", title=words, message=words, facts=(fact,))


@pytest.mark.parametrize(
    ("entries", "answers"),
    [
        ([(12, 90, "갑", 0), (1, 10, "을", 0)], ("months_last", "entries_one", "parties_one")),
        (
            [(3, 40, "", 0), (3, 40, "", 0), (12, 20, "을", 0)],
            ("months_one", "entries_few", "parties_unnamed"),
        ),
        ([(m, 10, f"곳{m}", 0) for m in range(1, 13)], ("months_spread", "entries_many", "parties_many")),
    ],
)
def test_the_entries_of_a_findings_account_are_told_in_words(entries, answers):
    ledger = ledger_of(*entries, OTHER_ACCOUNT)
    behind = ledger_tools.entries_behind(finding_on(), ledger)
    assert [tool(behind, ledger) for tool in TOOLS] == [tr(f"tools.{answer}") for answer in answers]


def test_lines_that_a_finding_names_come_before_its_account():
    ledger = ledger_of((1, 10, "갑", 0), OTHER_ACCOUNT)
    assert ledger_tools.entries_behind(finding_on(Lines(numbers=(1,))), ledger)["amount"].to_list() == [9000]
