"""One question, from when it is typed until it is answered."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from core.base.text import Text

if TYPE_CHECKING:
    from core.agents.ask.answer import Answer, Step


@dataclass(eq=False)
class Exchange:
    question: str
    steps: "list[Step]" = field(default_factory=list)
    answer: "Answer | None" = None  # the tools' part of it stands here while the model is still at work
    ending: Text | None = None  # why it ended early
    is_running: bool = True

    def follow(self, step: "Step") -> None:
        """Records a step. Each is reported twice, as it starts and with its result, and is listed once."""
        if not step.is_running:
            self.steps.pop()
        self.steps.append(step)
