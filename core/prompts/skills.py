"""Skills: Markdown files with YAML front matter, which become fragments of a prompt."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from core.files import read_text
from core.notices import JupanError, Notice, notice, reason_of
from core.text import Language

SKILL_FORMAT = 1
MAX_SKILL_KB = 64
Place = Literal["bundled", "user", "client", "extra"]

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)(.*)", re.DOTALL)


_WHEN = re.compile(r"^## when:? (.+)$", re.MULTILINE | re.IGNORECASE)


class SkillHeader(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    format: Annotated[int, Field(ge=1, le=SKILL_FORMAT)] = SKILL_FORMAT
    name: Annotated[str, Field(min_length=1)]
    node: str  # one node, `analyst` for all the analysts, or `all`
    type: str = "guidance"  # `template` adds to the base template, or replaces it
    priority: int = 100
    version: str = "1"
    role: Literal["system", "user"] = "system"
    enabled: bool = True
    language: Language | None = None  # used only for reports in this language
    description: str = ""

    @field_validator("node", "type", "role", "language", mode="before")
    @classmethod
    def _any_letter_case(cls, value: object) -> object:
        return value.strip().casefold() if isinstance(value, str) else value


@dataclass(frozen=True)
class Skill:
    header: SkillHeader
    body: str
    path: Path
    place: Place

    @property
    def general(self) -> str:
        """The text above the first `## when` heading, which every prompt of its node gets."""
        return _WHEN.split(self.body)[0].strip()

    def about(self, finding: str) -> str:
        """The text under headings such as `## when debt_ratio, current_ratio`."""
        parts = _WHEN.split(self.body)[1:]
        sections = zip(parts[::2], parts[1::2], strict=True)
        return "\n".join(
            text.strip()
            for rules, text in sections
            if finding.casefold() in re.split(r"[,\s]+", rules.casefold())
        )

    def applies_to(self, node: str, language: Language) -> bool:
        for_node = self.header.node in ("all", node, node.split("_")[0])
        return self.header.enabled and for_node and self.header.language in (None, language)


def read_skill(path: Path, place: Place, nodes: Collection[str]) -> Skill:
    """Raises `JupanError` naming what is wrong with the file."""
    try:
        if path.stat().st_size > MAX_SKILL_KB * 1024:
            raise JupanError("prompts.skill_too_large", file=str(path), limit=MAX_SKILL_KB)
        parts = _FRONT_MATTER.fullmatch(read_text(path))
        # BaseLoader keeps every value as text, so that version 1.10 does not become 1.1.
        written = yaml.load(parts[1], yaml.BaseLoader) if parts else None
    except (OSError, yaml.YAMLError, RecursionError) as error:
        raise JupanError("prompts.skill_unreadable", file=str(path), reason=reason_of(error)) from error
    if parts is None or not isinstance(written, dict):
        raise JupanError("prompts.skill_no_header", file=str(path))
    try:
        header = SkillHeader.model_validate({key.casefold(): value for key, value in written.items()})
    except ValidationError as error:
        problem = error.errors()[0]
        raise JupanError(
            "prompts.skill_key", file=str(path), key=str(problem["loc"][0]), reason=problem["msg"]
        ) from error
    targets = {"all", *nodes, *(node.split("_")[0] for node in nodes)}
    if header.node not in targets:
        raise JupanError(
            "prompts.skill_node", file=str(path), node=header.node, nodes=", ".join(sorted(targets))
        )
    return Skill(header, parts[2].strip(), path, place)


@dataclass
class SkillRegistry:
    """The skills as they stood when it was loaded."""

    skills: dict[str, Skill] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    @classmethod
    def load(cls, places: Iterable[tuple[Place, Path]], nodes: Collection[str]) -> "SkillRegistry":
        """For one name, the later place wins. A broken file is skipped, with a notice."""
        registry = cls()
        for place, folder in places:
            if place == "extra" and not folder.is_dir():
                registry.notices.append(notice("warning", "prompts.no_skill_folder", folder=str(folder)))
            for path in sorted(folder.rglob("*.[mM][dD]")):
                try:
                    skill = read_skill(path, place, nodes)
                except JupanError as error:
                    registry.notices.append(error.as_notice("warning"))
                else:
                    registry.skills[skill.header.name] = skill
        return registry

    def for_node(self, node: str, language: Language) -> list[Skill]:
        chosen = (skill for skill in self.skills.values() if skill.applies_to(node, language))
        return sorted(chosen, key=lambda skill: (skill.header.priority, skill.header.name))
