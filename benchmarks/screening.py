"""Runs the screen on model-labelled sentences, which are good or hold one planted fault.

The held-out set is for reporting only: do not change a pattern for a sentence in it.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import rtoml

from core.base.text import Language, Text
from core.model.screening.screen import screen

FAULTS = ("number", "citation", "direction", "accusation", "unlawful")
_DATA = Path(__file__).parent / "data"
_EVIDENCE = {name: Text(**text) for name, text in rtoml.load(_DATA / "screening_evidence.toml").items()}


@dataclass(frozen=True)
class Case:
    language: Language
    evidence: str
    label: str
    sentence: str

    def fault(self) -> str | None:
        return screen(self.sentence, self.language, [_EVIDENCE[self.evidence]])


def cases(name: str) -> list[Case]:
    """A file has three paragraphs: its comment, the English cases and the Korean ones."""
    _, english, korean = (_DATA / f"screening_{name}.txt").read_text(encoding="utf-8").split("\n\n")
    parts: dict[Language, str] = {"ko": korean, "en": english}
    return [Case(tongue, *line.split("|")) for tongue, part in parts.items() for line in part.splitlines()]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print("| Language | Figure | Citation | Direction | Accusation | Unlawful advice | Good ones stopped |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for language in ("ko", "en"):
        judged = [(case.label, bool(case.fault())) for case in cases("held_out") if case.language == language]
        columns = ([stopped for label, stopped in judged if label == kind] for kind in (*FAULTS, "good"))
        print(f"| {language} | {' | '.join(f'{sum(column)} of {len(column)}' for column in columns)} |")


if __name__ == "__main__":
    main()
