"""One call of a tool, and the tools that can be called."""

from dataclasses import dataclass, field

from core.agents.ask.answer import Observation
from core.agents.ask.dossier import Dossier
from core.agents.ask.periods import Timeframe
from core.agents.ask.reading import Reading
from core.agents.ask.subjects import Subject
from core.agents.ask.views import Footing, View, view_of
from core.base.text import Text, verbatim
from core.tools.toolset import Toolset

LISTED = 5


@dataclass(frozen=True)
class Request:
    """Its arguments come from the question's reading. A model chooses among them, and never writes one."""

    tool: str
    subject: Subject
    period: Timeframe
    base: Timeframe | None  # to compare with; None for the period before
    party: str | None  # a key of `Dossier.parties`
    reading: Reading = field(compare=False)
    dossier: Dossier = field(compare=False, repr=False)
    footing: Footing | None = None  # to which it was narrowed for a comparison

    def view(self, period: Timeframe) -> View:
        return view_of(self.dossier, period).narrowed(self.footing)

    @property
    def listed(self) -> int:
        return self.reading.top or LISTED

    @property
    def party_name(self) -> Text:
        return verbatim(self.dossier.parties[self.party][0] if self.party else "")

    @property
    def arguments(self) -> dict[str, Text]:
        named = {"subject": self.subject.label, "period": self.period.label}
        named |= {"base": self.base.label} if self.base else {}
        return named | ({"party": self.party_name} if self.party else {})


TOOLS: Toolset[Request, Observation] = Toolset("core.agents.ask.tools")
