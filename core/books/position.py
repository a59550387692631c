"""Where in the statements a line stands. The same label means different things in different places."""

from typing import Literal

from core.books.accounts import Kind, Match

Place = Kind | Literal["cost"]

_SECTIONS = {
    "current_assets": "current",
    "current_liabilities": "current",
    "non_current_assets": "non_current",
    "non_current_liabilities": "non_current",
}
_ALSO_IN_CASH_FLOW = ("net_income", "depreciation", "amortisation")
PRODUCTION_COSTS = ("labour", "entertainment", "depreciation", "amortisation")


class Position:
    def __init__(self, kind: Place | None, *, is_fixed: bool) -> None:
        """Unless `is_fixed`, a table may run on from one statement into the next."""
        self.kind = kind
        self.section = ""
        self._is_fixed = is_fixed
        self._in_equity = False

    def move_to(self, match: Match, *, is_heading: bool) -> None:
        account = match.account
        if not account.anchor or (self._is_fixed and account.statement != self.kind):
            return
        self.kind = account.statement
        if account.key in _SECTIONS:
            # "Total current assets" ends the current section; "유동자산" starts it.
            opened = _SECTIONS[account.key]
            self.section = ("non_current" if opened == "current" else "") if match.is_total else opened
        else:
            self.section = ""
        self._in_equity = account.key == "total_liabilities" or (account.key == "total_equity" and is_heading)

    def key_of(self, match: Match) -> str | None:
        account = match.account
        if self.kind == "cost":
            return account.key if account.key in PRODUCTION_COSTS else None
        if self.kind == "cash_flow" and account.statement != "cash_flow":
            return f"cash_flow_{account.key}" if account.key in _ALSO_IN_CASH_FLOW else None
        if account.key == "net_income" and self.kind == "balance" and (self._in_equity or self._is_fixed):
            return "equity_net_income"
        if account.current_only and self.section == "non_current":
            return None
        if (match.role == "part" or self._is_fixed) and self.kind not in (None, account.statement):
            return None  # 상품 under 매출액 is no inventory, and 종업원급여 among liabilities is no expense
        return account.key
