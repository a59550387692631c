"""The report's catalogue, in one language."""

from dataclasses import dataclass

from core.text import Language, Text, tr


@dataclass(frozen=True)
class Wording:
    language: Language

    def __call__(self, name: str, /, **values: Text | str | int) -> str:
        return tr(f"report.{name}", **values)[self.language]
