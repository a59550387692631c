"""What the consultant wants the agents to keep in mind. Runs read it and never write it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from unicodedata import normalize

from core.base.files import read_text
from core.base.masking import masked
from core.base.notices import JupanError, Notice, notice, reason_of

Tier = Literal["firm", "client", "analysis"]
TIERS: tuple[Tier, ...] = ("firm", "client", "analysis")


@dataclass(frozen=True)
class Memory:
    firm: str = ""
    client: str = ""
    analysis: str = ""

    def resolved(self) -> dict[Tier, str]:
        """Each tier's text, without the sections whose heading a later tier uses again."""
        kept: dict[Tier, str] = {}
        overridden: set[str] = set()
        for tier in reversed(TIERS):
            sections = [
                (_heading(part), part.strip())
                for part in re.split(r"(?m)^(?=#+[^\S\n])", getattr(self, tier))
            ]
            kept[tier] = "\n".join(text for heading, text in sections if text and heading not in overridden)
            overridden |= {heading for heading, _ in sections if heading}
        return {tier: kept[tier] for tier in TIERS if kept[tier]}


def _heading(section: str) -> str:
    heading = re.match(r"#+[^\S\n](.*)", section)
    return " ".join(normalize("NFKC", heading[1]).casefold().split()) if heading else ""


def load_memory(firm: Path, client: Path | None, note: str) -> tuple[Memory, list[Notice]]:
    notices = []

    def read(path: Path | None) -> str:
        try:
            return read_text(path) if path and path.exists() else ""
        except (OSError, JupanError) as error:
            notices.append(
                notice("warning", "prompts.memory_unreadable", file=str(path), reason=reason_of(error))
            )
            return ""

    return masked(Memory(read(firm), read(client), note)), notices
