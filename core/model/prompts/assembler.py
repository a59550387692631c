"""Building a prompt in six phases: template, skills, memory, hook instructions, budget, hash."""

import hashlib
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from core.base.masking import mask
from core.base.text import Language, tr
from core.model.prompts.memory import TIERS, Memory
from core.model.prompts.registry import SkillRegistry
from core.model.prompts.skills import Skill

Phase = Literal["template", "skill", "memory", "hook"]
_WARN_AT = 0.8  # of the budget
_MEMORY_PRIORITY = 50  # between the bundled skills and a skill that sets none
_HOOK_PRIORITY = 90


@dataclass(frozen=True, kw_only=True)
class Fragment:
    name: str
    text: str
    phase: Phase
    version: str = "1"
    priority: int = 0  # lower comes first and is dropped last
    role: Literal["system", "user"] = "system"
    shared: bool = True  # the same for every node of its kind

    @property
    def id(self) -> str:
        return f"{self.name}:{self.version}"


@dataclass(frozen=True, kw_only=True)
class Prompt:
    system: str
    user: str
    assembled_hash: str
    base_template_hash: str
    fragment_count: int
    total_chars: int
    fragments_used: tuple[str, ...]
    fragments_dropped: tuple[str, ...]
    near_budget: bool


def estimate_tokens(text: str) -> int:
    """Errs on the high side: the smallest tokenisers spend over two tokens on a Korean character."""
    plain = len(text.encode("ascii", "ignore"))
    return math.ceil(plain / 3 + (len(text) - plain) * 2.5) + 32


def _hash(*texts: str) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:12]


@dataclass(frozen=True, kw_only=True)
class Layout:
    """A prompt before its fragments are joined."""

    used: list[Fragment]  # in the order emitted
    dropped: list[Fragment]
    task: str
    tokens: int  # estimated
    near_budget: bool

    def of_role(self, role: str) -> list[Fragment]:
        return [fragment for fragment in self.used if fragment.role == role]

    def prompt(self) -> Prompt:
        system = "\n\n".join(fragment.text for fragment in self.of_role("system"))
        user = "\n\n".join([*(fragment.text for fragment in self.of_role("user")), self.task])
        system, user = mask(system), mask(user)
        return Prompt(
            system=system,
            user=user,
            assembled_hash=_hash(system, user),
            base_template_hash=_hash(*(part.text for part in self.used if part.phase == "template")),
            fragment_count=len(self.used),
            total_chars=len(system) + len(user),
            fragments_used=tuple(dict.fromkeys(fragment.id for fragment in self.used)),
            fragments_dropped=tuple(fragment.id for fragment in self.dropped),
            near_budget=self.near_budget,
        )


@dataclass(frozen=True)
class PromptAssembler:
    skills: SkillRegistry
    memory: Memory
    language: Language
    replace_base_templates: bool = False

    def assemble(
        self, node: str, task: str, *, budget_tokens: int, instructions: Sequence[str] = (), finding: str = ""
    ) -> Prompt:
        return self.lay_out(
            node, task, budget_tokens=budget_tokens, instructions=instructions, finding=finding
        ).prompt()

    def fingerprints(self, nodes: Sequence[str]) -> dict[str, str]:
        """A hash for each skill and memory tier in use, by name. It changes whenever a prompt might."""
        hashes = {
            skill.header.name: _hash(
                skill.header.model_dump_json(exclude={"description"}),
                skill.body,
                str(self.replace_base_templates and skill.header.type == "template"),
            )
            for node in nodes
            for skill in self.skills.for_node(node, self.language)
        }
        return hashes | {f"memory-{tier}": _hash(text) for tier, text in self.memory.resolved().items()}

    def wording(self, node: str, finding: str) -> str:
        """The firm's own words on a finding, which the report prints as written."""
        skills = self.skills.for_node(node, self.language)
        return mask("\n".join(filter(None, (skill.own_words_about(finding) for skill in skills))))

    def lay_out(
        self, node: str, task: str, *, budget_tokens: int, instructions: Sequence[str] = (), finding: str = ""
    ) -> Layout:
        """Chooses the fragments that fit the budget. The base template and `task` are never dropped."""
        skills = self.skills.for_node(node, self.language)
        template = self._template(node, skills)
        optional = [
            *(
                part
                for skill in skills
                if skill.header.type != "template"
                for part in _fragments(skill, node, finding)
            ),
            *self._memory(),
            *(
                Fragment(
                    name=f"hook-{number}", text=text, phase="hook", priority=_HOOK_PRIORITY, shared=False
                )
                for number, text in enumerate(instructions, 1)
            ),
        ]

        def size(fragments: list[Fragment]) -> int:
            return estimate_tokens("\n\n".join([*(fragment.text for fragment in template + fragments), task]))

        near_budget = size(optional) > budget_tokens * _WARN_AT
        dropped = []
        while optional and size(optional) > budget_tokens:
            dropped.append(max(reversed(optional), key=lambda fragment: fragment.priority))
            optional.remove(dropped[-1])

        # What all the analysts share comes first, whatever its phase, so the model evaluates it once.
        used = sorted(template + optional, key=lambda fragment: not fragment.shared)
        return Layout(used=used, dropped=dropped, task=task, tokens=size(optional), near_budget=near_budget)

    def _template(self, node: str, skills: list[Skill]) -> list[Fragment]:
        overrides = [
            _fragment(skill, node, "template") for skill in skills if skill.header.type == "template"
        ]
        if overrides and self.replace_base_templates:
            return overrides
        kind = node.split("_")[0]
        return [
            Fragment(name=f"base-{kind}", text=tr(f"prompts.base_{kind}")[self.language], phase="template"),
            *overrides,
        ]

    def _memory(self) -> list[Fragment]:
        return [
            Fragment(
                name=f"memory-{tier}",
                version=_hash(text)[:6],
                text=f"{tr(f'prompts.memory_{tier}')[self.language]}\n{text}",
                phase="memory",
                priority=_MEMORY_PRIORITY - TIERS.index(tier),
            )
            for tier, text in self.memory.resolved().items()
        ]


def _fragments(skill: Skill, node: str, finding: str) -> list[Fragment]:
    """A skill's fragments. Advice on one finding goes beside it: small models miss it in the system text."""
    general = _fragment(skill, node, "skill")
    specific = replace(general, text=skill.about(finding) if finding else "", role="user", shared=False)
    return [fragment for fragment in (general, specific) if fragment.text]


def _fragment(skill: Skill, node: str, phase: Phase) -> Fragment:
    header = skill.header
    return Fragment(
        name=header.name,
        version=header.version,
        text=skill.body if phase == "template" else skill.general,
        phase=phase,
        priority=header.priority,
        role=header.role,
        shared=header.node != node,
    )
