"""Which statement each fact of an XBRL instance stands in, and in what order."""

import re
from collections.abc import Sequence
from functools import cache

from core.books.accounts import Kind, accounts, find_by_id
from core.books.statements import Scope
from core.importers.filings.linkbases import Presentation
from core.importers.sheets.dates import TimeClues

Line = tuple[Kind, str, str]  # with its standard id and its label

_OF_CASH_FLOW = re.compile("_Adjustments|Activities|CashFlowsFrom|CashAndCashEquivalents|OfCashFlows|udf_CF_")
_OF_A_MOVEMENT = re.compile("At(?:Beginning|End)OfPeriod|udf_C[EF]_")
# The taxonomy puts each of these under the other, so that only one of them may count.
_WITHIN = {
    "BondsIssuedNominalValue": "BondsIssued",
    "LongTermBorrowingsGross": "LongtermBorrowings",
    "GoodwillGross": "Goodwill",
    "OtherIntangibleAssetsGross": "IntangibleAssetsOtherThanGoodwill",
}


def statement_lines(
    names: Sequence[str],
    period: TimeClues,
    scope: Scope | None,
    presentation: Presentation,
    of_equity: set[str],
) -> list[Line]:
    """Places one context's facts in statements. One that no linkbase places gets no section."""
    statements = [s for s in presentation.statements if (s.kind == "balance") == (period.start is None)]
    own = [s for s in statements if s.is_separate == (scope == "separate")]
    # Without a scope, a company's only statements may stand under either role.
    statements = own or (statements if scope is None else [])
    known = set(names)
    placed = [(s.kind, name, label) for s in statements for name, label in s.lines if name in known]
    concepts = {name.partition("_")[2] for name in names}
    loose: list[Line] = []
    totals: list[Line] = []  # last, because they would open a section
    for name in sorted(names, key=lambda name: _id_order().get(name.partition("_")[2], 0)):
        kind, match = _usual_statement(name, period), find_by_id(name)
        is_total = bool(match and (match.account.anchor or match.account.key == "net_income"))
        if kind is None or any(name == other and (k == kind or not is_total) for k, other, _ in placed):
            continue
        if presentation.is_changes_only:  # such filings tag no notes, so every fact is a statement's
            is_line = match is not None or name not in of_equity
        else:
            is_line = is_total or (match is not None and all(s.kind != kind for s in statements))
        if is_line and _WITHIN.get(name.partition("_")[2]) not in concepts:
            (totals if is_total else loose).append((kind, name, presentation.labels.get(name, "")))
    return loose + placed + totals


def _usual_statement(name: str, period: TimeClues) -> Kind | None:
    match = find_by_id(name)
    if period.start is None:
        is_other = _OF_A_MOVEMENT.search(name) or (match and match.account.statement != "balance")
        return None if is_other else "balance"
    if "_Adjustments" in name or not match:
        return "cash_flow" if _OF_CASH_FLOW.search(name) else "income"
    return None if match.account.statement == "balance" else match.account.statement


@cache
def _id_order() -> dict[str, int]:
    """Of an account's ids, the widest comes first."""
    return {name: index for account in accounts().values() for index, name in enumerate(account.ids)}
