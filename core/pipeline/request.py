"""What the consultant asked for."""

from typing import Literal

from core.books.corrections import Corrections
from core.frozen import Frozen
from core.text import Language

Mode = Literal["full", "rules_only", "reevaluate", "rescore"]


class RunRequest(Frozen):
    files: tuple[str, ...] = ()
    language: Language = "en"
    mode: Mode = "full"
    company: str | None = None
    year: int | None = None
    note: str = ""  # the memory tier of this analysis
    allow_unbalanced: bool = False
    corrections: Corrections = Corrections()  # new ones; those remembered apply by themselves
    stored_run: str | None = None  # the run to re-evaluate or re-score
