"""Everything on disk that goes into prompts, for the window and for a run alike."""

from dataclasses import dataclass, field
from pathlib import Path

from core.base.notices import Notice
from core.base.options import Options
from core.base.paths import DataFolder
from core.base.text import Language
from core.model.prompts.assembler import PromptAssembler
from core.model.prompts.memory import load_memory
from core.model.prompts.registry import LastGood, SkillRegistry, skill_places


@dataclass(frozen=True)
class PromptSources:
    folder: DataFolder
    nodes: list[str]  # those that a skill may name
    last_good: LastGood = field(default_factory=dict)

    def client_memory(self, client_id: str | None) -> Path | None:
        return self.folder.client(client_id) / "memory.md" if client_id else None

    def load(
        self, options: Options, client_id: str | None, language: Language, note: str
    ) -> tuple[PromptAssembler, list[Notice]]:
        places = skill_places(self.folder, client_id, options.skill_paths)
        skills = SkillRegistry.load(places, self.nodes, self.last_good)
        memory, notices = load_memory(self.folder.firm_memory, self.client_memory(client_id), note)
        assembler = PromptAssembler(skills, memory, language, options.replace_base_templates)
        return assembler, skills.notices + notices
