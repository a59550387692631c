"""How a run is configured. `app.settings` stores these."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, field_validator, model_validator

from core.base.frozen import Frozen

DEFAULT_HOST = "http://127.0.0.1:11434"
DEFAULT_MODEL = "qwen3:4b-instruct"
Role = Literal["analyst", "evaluator", "gather", "synthesizer"]
ROLES: tuple[Role, ...] = ("analyst", "synthesizer")  # settings may name the others, which are code now


# These say how the model is reached, and change no result.
CONNECTION_OPTIONS = ("host", "allowed_hosts", "parallel_calls", "timeout_seconds", "start_timeout_seconds")


class Options(Frozen):
    host: str = DEFAULT_HOST
    allowed_hosts: tuple[str, ...] = ()  # other computers that a client's text may be sent to
    model: str | None = None
    role_models: dict[Role, Annotated[str, Field(min_length=1)]] = {}  # in place of `model`, for a role
    parallel_calls: Annotated[int, Field(ge=1, le=64)] = 1  # more than one loses the shared prefix cache
    context_tokens: Annotated[int, Field(ge=1024, le=262_144)] = 8192
    timeout_seconds: Annotated[float, Field(gt=0)] = 180  # for one answer
    start_timeout_seconds: Annotated[float, Field(gt=0)] = 60  # for Ollama to start
    threshold: Annotated[float, Field(ge=0, le=1)] = 0.7
    max_rounds: Annotated[int, Field(ge=1, le=20)] = 5
    model_seconds: Annotated[int, Field(ge=1, le=86_400)] = 90  # what a run's budget of calls is sized for
    skill_paths: tuple[Path, ...] = ()
    replace_base_templates: bool = False

    @model_validator(mode="before")
    @classmethod
    def _drop_embedding_model(cls, given: object) -> object:
        """Release 0.1 had this setting, and its settings and stored runs may hold it."""
        return (
            {k: v for k, v in given.items() if k != "embedding_model"} if isinstance(given, dict) else given
        )

    @field_validator("threshold", mode="before")
    @classmethod
    def _accept_percent(cls, value: object) -> object:
        return value / 100 if isinstance(value, int | float) and value > 1 else value

    def model_for(self, node: str) -> str | None:
        """None whenever `model` is, which turns the model off."""
        by_role = {str(role): name for role, name in self.role_models.items()}
        return self.model and by_role.get(node.split("_")[0], self.model)

    @property
    def models(self) -> list[str]:
        """Those that the roles use."""
        return list(dict.fromkeys(filter(None, map(self.model_for, ROLES))))
