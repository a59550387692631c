"""How far a pass has come, and how long the rest will take."""

import math
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from core.base.text import Text, join, tr

Phase = Literal["rules", "commentary"]
_RECENT = 20  # clients: a host that slows down or speeds up soon shows


class Progress:
    def __init__(self, phase: Phase, weights: Mapping[Path, int], lanes: int) -> None:
        """`weights` says how much work each client is, relative to the others."""
        self.phase, self.total = phase, len(weights)
        self.at_work: dict[Path, float] = {}  # since when
        self._left, self._lanes = dict(weights), lanes
        self._timed: list[tuple[int, float]] = []

    @property
    def done(self) -> int:
        return self.total - len(self._left)

    def start(self, folder: Path) -> None:
        self.at_work[folder] = time.monotonic()

    def finish(self, folder: Path, seconds: float | None) -> None:
        """Marks a client as done. `seconds` is None if its time is no guide to the rest."""
        weight = self._left.pop(folder)
        self.at_work.pop(folder, None)
        if seconds is not None:
            self._timed = [*self._timed[1 - _RECENT :], (weight, seconds)]

    @property
    def seconds_left(self) -> float | None:
        """An estimate, or None until a client has been timed."""
        if not self._timed or not self._left:
            return None
        weights, seconds = map(sum, zip(*self._timed, strict=True))
        now = time.monotonic()
        each = [
            max(0.0, weight * seconds / weights - (now - self.at_work.get(folder, now)))
            for folder, weight in self._left.items()
        ]
        return float(max(sum(each) / self._lanes, *each))

    @property
    def in_words(self) -> Text:
        parts = [tr(f"batch.progress_{self.phase}", done=self.done, total=self.total)]
        if (seconds := self.seconds_left) is not None:
            parts.append(tr("batch.time_left", time=duration(seconds)))
        return join(parts, " · ")


def duration(seconds: float) -> Text:
    if seconds < 55:
        return tr("batch.seconds", count=max(5, math.ceil(seconds / 5) * 5))
    hours, minutes = divmod(round(seconds / 60), 60)
    return tr("batch.hours", hours=hours, minutes=minutes) if hours else tr("batch.minutes", count=minutes)
