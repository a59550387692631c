"""One call to a model, as it stands. The gateway fills it in, and the inspector shows it."""

import time
from typing import Literal

from pydantic import BaseModel, Field

from core.model.prompts.assembler import Prompt

CallStatus = Literal["queued", "streaming", "done", "cached", "failed", "cancelled"]


class Call(BaseModel):
    node: str
    round: int = 0
    prompt: Prompt
    # What the prompt was assembled from, so that it can be assembled again after an edit.
    task: str = ""
    finding: str = ""
    instructions: tuple[str, ...] = ()
    budget_tokens: int = 0

    model: str = ""
    status: CallStatus = "queued"
    text: str = ""  # unverified
    done_reason: str = ""
    prompt_tokens: int = 0
    output_tokens: int = 0
    started: float = Field(default_factory=time.monotonic)  # when it left the queue, once it has
    ended: float | None = None

    def end(self, status: CallStatus) -> None:
        self.status, self.ended = status, time.monotonic()
