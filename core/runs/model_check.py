"""Judging a model on this machine: whether it may write, and how much it gets done in a run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from core.agents.budget import calls_allowed, has_time_to_write
from core.base.notices import Notice, notices_json
from core.base.options import Options
from core.base.paths import DataFolder
from core.base.text import Language, Text, join, tr
from core.model.fitness import Fitness, fitness_of
from core.model.host import ModelError


@dataclass(frozen=True)
class ModelCheck:
    language: Language
    options: Options
    fitness: Fitness | None
    problems: tuple[Notice, ...] = ()  # what stopped the model from answering

    @property
    def verdict(self) -> Literal["good", "slow", "partial", "failed"]:
        if self.fitness is None:
            return "failed"
        if not self.fitness.writes:
            return "partial"
        return "good" if has_time_to_write(self.fitness, self.options) else "slow"

    @property
    def recommendation(self) -> Text:
        return tr(f"model_check.verdict_{self.verdict}", language=tr(f"model_check.in_{self.language}"))

    def in_words(self) -> Text:
        about = [self.fitness.in_words(self.options.model or "")] if self.fitness else []
        return join([*about, self.recommendation], "\n")

    def to_json(self) -> dict[str, Any]:
        fitness = self.fitness
        return {
            "status": "error" if self.problems else "complete",
            "language": self.language,
            "fitness": fitness.model_dump() if fitness else None,
            "calls_in_a_run": calls_allowed(fitness, fitness, self.options) if fitness else None,
            "verdict": self.verdict,
            "recommendation": self.recommendation[self.language],
            "notices": notices_json(self.problems, self.language),
        }


async def check_model(
    options: Options, language: Language, folder: DataFolder, tell: Callable[[Text], None]
) -> ModelCheck:
    """Tests the model again, and remembers the result. Ollama must be running."""
    try:
        fitness = await fitness_of(options.model or "", language, options, folder, on_test=tell, again=True)
    except ModelError as error:
        return ModelCheck(language, options, None, (error.as_notice("error"),))
    return ModelCheck(language, options, fitness)
