"""The gate: turns the faults found in a set of books into withheld figures and their reasons."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from core.base.notices import Notice, notice
from core.books.gaps import EXCUSABLE, Break, Gap, withholding


@dataclass
class Verdict:
    place: str
    files: frozenset[str]
    is_vouched_for: bool  # the consultant has marked these books complete
    reasons: dict[Gap, Notice] = field(default_factory=dict)
    remarks: list[Notice] = field(default_factory=list)

    @property
    def gaps(self) -> tuple[Gap, ...]:
        return tuple(self.reasons)

    @property
    def notices(self) -> list[Notice]:
        """The reasons to show. If all sums are withheld, lesser gaps are left out as mere effects."""
        first = [reason for gap, reason in self.reasons.items() if withholding([gap], "entries")]
        return [*(first or self.reasons.values()), *self.remarks]

    def add(self, reasons: Mapping[Gap, Notice], excusable: set[Gap] = EXCUSABLE) -> None:
        for gap, reason in reasons.items():
            if self.is_vouched_for and gap in excusable:
                self.remarks.append(notice("info", "ledger.taken_as_complete"))
            else:
                self.reasons.setdefault(gap, reason)

    def add_breaks(self, breaks: Iterable[Break], place: str | None = None) -> None:
        """Records failed tie-outs. Their causes are shown even if the consultant vouches for the books."""
        for found in breaks:
            if found.cause.code.startswith("ledger.gap_"):
                self.add({found.gap: found.cause})
            else:
                self.remarks.append(found.cause)
                self.add({found.gap: notice("error", f"ledger.gap_{found.gap}", place=place or self.place)})
