"""A statement's lines for one period, whatever kind of file they came from."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from core.base.facts import Fact, Source
from core.base.masking import mask
from core.base.notices import Notice, notice
from core.base.text import verbatim
from core.books.accounts import normalise
from core.importers.sheets.amounts import Denomination

SignedBy = Literal["amount", "label"]


@dataclass(frozen=True)
class Item:
    label: str
    source: Source | None = None  # None where the period has nothing on this line
    written: str = ""
    amount: Decimal | None = None  # in the file's unit; None too where `written` is no amount
    standard_id: str = ""  # such as ifrs-full_Revenue
    is_heading: bool = False  # it has an amount in no period
    signed_by: SignedBy | None = None  # under a label such as 영업손실; None where nothing tells

    def __post_init__(self) -> None:
        # Deposits are often listed by account number, and loans by the borrower's.
        object.__setattr__(self, "label", mask(self.label))
        if self.source and (label := mask(self.source.label)) != self.source.label:
            object.__setattr__(self, "source", self.source.model_copy(update={"label": label}))

    def fact(self, unit: Denomination) -> Fact | None:
        if self.amount is None:
            return None
        return Fact(
            key=normalise(self.label),
            label=verbatim(self.label),
            value=Decimal(int((self.amount * unit.scale).to_integral_value(ROUND_HALF_UP))),
            currency=unit.currency,
            source=self.source,
        )

    @property
    def is_per_share(self) -> bool:
        """Such lines are in won whatever the statement's unit, and add up to nothing."""
        return bool(re.search("주당|pershare|^eps$", normalise(self.label)) or "PerShare" in self.standard_id)

    @property
    def sign_shown(self) -> SignedBy | None:
        """What this line, in the newest period, shows of how a label such as 영업손실 is signed."""
        if not self.amount:
            return None
        if self.amount > 0:
            return "label"
        return None if re.search(r"[손결].*\(.*[이수]\s*익", self.label) else "amount"  # 영업손실(이익)

    def damage(self) -> Notice:
        key = "books.shortened_amount" if "E+" in self.written.upper() else "books.not_an_amount"
        return notice("warning", key, place=str(self.source), label=self.label, value=mask(self.written))
