"""Where an account belongs in the statements."""

import re
from collections.abc import Sequence
from typing import Literal, get_args

from core.base.frozen import Frozen
from core.books.accounts import normalise

Group = Literal[
    "quick_assets",
    "inventories",
    "investments",
    "tangible_assets",
    "intangible_assets",
    "other_non_current_assets",
    "current_liabilities",
    "non_current_liabilities",
    "capital_stock",
    "capital_surplus",
    "capital_adjustments",
    "other_comprehensive_income",
    "retained_earnings",
    "revenue",
    "cost_of_sales",
    "production_costs",  # 제조, 도급 and the like, until they are transferred to inventories
    "sga",
    "non_operating_income",
    "non_operating_expenses",
    "income_tax",
    "closing",  # 손익, through which a year's profit reaches equity
    "unmapped",
]
GROUPS: tuple[Group, ...] = get_args(Group)
# What placed an account in its group, from the surest down.
Basis = Literal["correction", "chart", "name", "code", "wording", "neighbours", "none"]

CURRENT_ASSETS: tuple[Group, ...] = ("quick_assets", "inventories")
NON_CURRENT_ASSETS: tuple[Group, ...] = (
    "investments",
    "tangible_assets",
    "intangible_assets",
    "other_non_current_assets",
)
ASSETS = CURRENT_ASSETS + NON_CURRENT_ASSETS
LIABILITIES: tuple[Group, ...] = ("current_liabilities", "non_current_liabilities")
EQUITY: tuple[Group, ...] = (
    "capital_stock",
    "capital_surplus",
    "capital_adjustments",
    "other_comprehensive_income",
    "retained_earnings",
)
INCOME: tuple[Group, ...] = ("revenue", "non_operating_income")
EXPENSES: tuple[Group, ...] = (
    "cost_of_sales",
    "production_costs",
    "sga",
    "non_operating_expenses",
    "income_tax",
)


_CREDITED = frozenset((*LIABILITIES, *EQUITY, *INCOME, "closing"))


def code_key(code: str) -> str:
    """The same for 0101 and 101, since Excel drops the zero."""
    return code.lstrip("0").casefold()


def head_of(code: str) -> str:
    """103 for itself, for 10300 and 1030000, and for 이카운트's 1039. A sub-account keeps its code."""
    key = code_key(code)
    return key[:3] if re.fullmatch(r"\d{3}(?:00|0000|9)", key) else key


class LedgerAccount(Frozen):
    number: int  # its place in `Ledger.accounts`, and the value of the `account` column
    code: str  # as written; empty where the books have no codes
    name: str  # as written
    plain_name: str  # normalised, without (제), (판) and the like: match on this
    group: Group
    basis: Basis = "name"
    key: str | None = None  # the account of accounts.toml that it is part of: cash, receivables, labour…
    is_contra: bool = False  # 대손충당금, 감가상각누계액, 자기주식: its balance runs against its group

    @property
    def title(self) -> str:
        return f"{self.code} {self.name}".strip()

    @property
    def correction_key(self) -> str:
        return code_key(self.code) or normalise(self.name)

    @property
    def sign(self) -> int:
        """Times debit minus credit, it gives the amount as its group shows it: negative for a contra."""
        return -1 if self.group in _CREDITED else 1


def is_payroll(account: LedgerAccount) -> bool:
    words = ("급여", "임금", "급료", "노무비", "인건비", "salar", "wage", "payroll")
    return account.key == "labour" or (
        account.group in EXPENSES and any(word in account.plain_name for word in words)
    )


def namesakes(accounts: Sequence[LedgerAccount]) -> list[int]:
    """For each account, the first of its name. A file without codes has only one 감가상각누계액."""
    firsts: dict[str, int] = {}
    return [firsts.setdefault(account.plain_name or account.code, account.number) for account in accounts]
