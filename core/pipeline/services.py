"""What nodes use but the state must not hold."""

from dataclasses import dataclass, field
from pathlib import Path

from rdflib import Graph

from core.knowledge.books_graph import from_turtle
from core.ledger.archive import pack, unpack
from core.ledger.ledger import Ledger
from core.model.gateway import Answer, Gateway
from core.notices import Notice, notice
from core.options import Options
from core.paths import BUNDLED_SKILLS, DataFolder
from core.pipeline.hooks import Detail, Event, EventKind, HookSystem
from core.pipeline.progress import Progress, unreported
from core.pipeline.state import NodeInput, State
from core.pipeline.topology import prompted_nodes
from core.prompts.assembler import PromptAssembler
from core.prompts.memory import load_memory
from core.prompts.skills import Place, SkillRegistry
from core.store.database import Store
from core.text import Language


@dataclass
class Services:
    """One for each run."""

    run_id: str
    folder: DataFolder
    options: Options
    store: Store
    hooks: HookSystem
    gateway: Gateway | None
    passwords: list[str] = field(default_factory=list, repr=False)  # never put in the state or an event
    progress: Progress = unreported
    assembler: PromptAssembler | None = None
    fragments_used: set[str] = field(default_factory=set)
    fragments_dropped: set[str] = field(default_factory=set)
    near_budget: bool = False
    _ledgers: dict[str, Ledger] = field(default_factory=dict)

    def keep_ledger(self, ledger: Ledger) -> str:
        key = self.store.put_blob(pack(ledger))
        self._ledgers[key] = ledger
        return key

    def ledger(self, state: State) -> Ledger | None:
        key = state.get("ledger_key")
        if key and key not in self._ledgers:
            self._ledgers[key] = unpack(self.store.blob(key))
        return self._ledgers[key] if key else None

    def books_graph(self, key: str) -> Graph:
        return from_turtle(self.store.graph(key))

    def load_skills_and_memory(self, client_id: str | None, language: Language, note: str) -> list[Notice]:
        """Once, as soon as the client is known, so that an edit during the run cannot change it."""
        client = self.folder.client(client_id) if client_id else None
        places: list[tuple[Place, Path]] = [("bundled", BUNDLED_SKILLS), ("user", self.folder.skills)]
        places += [("client", client / "skills")] if client else []
        places += [("extra", path) for path in self.options.skill_paths]
        skills = SkillRegistry.load(places, prompted_nodes())
        memory, notices = load_memory(self.folder.firm_memory, client / "memory.md" if client else None, note)
        self.assembler = PromptAssembler(skills, memory, language, self.options.replace_base_templates)
        return skills.notices + notices

    async def ask(
        self,
        node: str,
        state: NodeInput,
        task: str,
        answer: type[Answer],
        max_tokens: int,
        *,
        finding: str = "",
    ) -> Answer:
        if self.gateway is None or self.assembler is None:
            raise RuntimeError(f"{node} asked for a model in a run without one")
        budget = self.gateway.context_tokens - max_tokens
        prompt = self.assembler.assemble(
            node, task, budget_tokens=budget, instructions=state.get("instructions", []), finding=finding
        )
        self.fragments_used.update(prompt.fragments_used)
        self.fragments_dropped.update(prompt.fragments_dropped)
        self.near_budget |= prompt.near_budget
        details: dict[str, Detail] = {
            name: value for name, value in vars(prompt).items() if name not in ("system", "user")
        }
        self.hooks.emit(Event(EventKind.PROMPT_ASSEMBLED, node, state.get("round", 0), details))
        return await self.gateway.ask(prompt, answer, max_tokens)

    def budget_notices(self) -> list[Notice]:
        dropped = ", ".join(sorted(self.fragments_dropped))
        if dropped:
            return [notice("warning", "prompts.fragments_dropped", fragments=dropped)]
        return [notice("info", "prompts.near_budget")] if self.near_budget else []
