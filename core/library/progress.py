"""How slow work on the library tells of its progress and its outcome."""

from collections.abc import Callable
from dataclasses import dataclass, field

from core.base.notices import Notice
from core.base.text import Text, tr
from core.library.texts import Entry


@dataclass(frozen=True)
class Step:
    text: Text
    done: int = 0
    total: int = 0  # 0 where it is not known


Report = Callable[[Step], None]


@dataclass
class Outcome:
    added: list[Entry] = field(default_factory=list)
    replaced: list[Entry] = field(default_factory=list)
    unchanged: list[Entry] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    @property
    def status(self) -> str:
        if not (self.added or self.replaced or self.unchanged):
            return "error"
        return "partial" if any(notice.level == "error" for notice in self.notices) else "complete"

    @property
    def summary(self) -> Text:
        return tr(
            "library.outcome",
            added=len(self.added),
            replaced=len(self.replaced),
            unchanged=len(self.unchanged),
        )
