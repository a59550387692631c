"""Runs the grounding check on model-labelled claims: half are good, and half hold one planted fault.

A claim is the labelled sentence beside a neutral one. The held-out set is for reporting only: do not
change a pattern for a sentence in it.
"""

import argparse
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from core.base.samples import sample_files
from core.base.text import LANGUAGES, Language
from core.importers.choosing import choose_client
from core.importers.loading import load_books
from core.knowledge.books_graph import build_graph
from core.model.grounding.check import check_claims
from core.review.rounds import Claim
from core.rules.finance.thresholds import bundled_shapes
from core.rules.review import Review, review_client

FAULTS = ("number", "citation", "direction", "subject")
_NEUTRAL: dict[Language, dict[str, str]] = {
    "en": {"meaning": "The reason is not yet known.", "action": "Ask the owner for the papers."},
    "ko": {"meaning": "원인은 아직 알 수 없습니다.", "action": "대표자에게 서류를 요청하세요."},
}


@cache
def _review(sample: str) -> Review:
    books = load_books(sample_files(sample))
    client = choose_client(books, None, None)[0]
    return review_client(client, build_graph(client), bundled_shapes(), books.ledger_of(client.current))


@dataclass(frozen=True)
class Case:
    sample: str
    finding: str
    label: str
    field: str
    sentence: str

    @property
    def language(self) -> Language:
        return "ko" if re.search("[가-힣]", self.sentence) else "en"

    def rejection(self) -> str | None:
        sentences = _NEUTRAL[self.language] | {self.field: self.sentence}
        claim = Claim(finding=self.finding, area="", round=1, **sentences)
        return check_claims([claim], [], _review(self.sample), self.language)[self.finding]


def cases(name: str) -> list[Case]:
    lines = (Path(__file__).parent / "data" / f"claims_{name}.txt").read_text(encoding="utf-8").splitlines()
    return [Case(*line.split("|")) for line in lines if line and not line.startswith("#")]


def _share(rejected: list[bool]) -> str:
    return f"{sum(rejected)} of {len(rejected)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--errors", action="store_true", help="list the tuning claims that are judged wrongly"
    )
    if parser.parse_args().errors:
        for case in cases("tuning"):
            if bool(reason := case.rejection()) == (case.label == "good"):
                print(f"{case.label} → {reason or 'passed'}: {case.sentence}")
        return
    print("| Language | Faults caught | Figure | Citation | Direction | Subject | Good claims rejected |")
    print("|---|---|---|---|---|---|---|")
    for language in LANGUAGES:
        judged = [(c.label, bool(c.rejection())) for c in cases("held_out") if c.language == language]
        columns = [FAULTS, *((fault,) for fault in FAULTS), ("good",)]
        shares = [_share([rejected for label, rejected in judged if label in c]) for c in columns]
        print(f"| {language} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
