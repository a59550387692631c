"""The library's speed and search quality, against plain bigram BM25: `python -m benchmarks.library`.

Needs the statutes and questions in ../shared/law.
"""

import argparse
import asyncio
import json
import re
import statistics
import tempfile
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import bm25s

from core.base.paths import DataFolder
from core.library.intake import add_files
from core.library.library import Library
from core.library.statutes import parse_statute
from core.library.texts import Key

_HERE = Path(__file__).resolve().parent
TOP = 5


@dataclass(frozen=True)
class Question:
    text: str
    gold: frozenset[Key]


def question_sets(law: Path) -> dict[str, list[Question]]:
    """A third of the headnotes is held out, by case, so that no case is on both sides."""
    sets: dict[str, list[Question]] = {}
    for file in (law / "questions.jsonl", _HERE / "data" / "ruling_questions.jsonl"):
        for row in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
            question = Question(row["question"], frozenset((g["law"], g["article"]) for g in row["gold"]))
            if not (name := row.get("set")):
                is_tuning = zlib.crc32(row["source"]["ref"].split()[1].encode()) % 3
                name = "headnotes, tuning" if is_tuning else "headnotes, held out"
            sets.setdefault(name, []).append(question)
    return sets


def plain_bm25(statutes: Path) -> Callable[[str], list[Key]]:
    """Whole articles as character bigrams, with their titles three times."""

    def bigrams(text: str) -> list[str]:
        return [a + b for word in re.findall(r"\w+", text) for a, b in pairwise(word)]

    volumes = (parse_statute(file.read_text(encoding="utf-8"), file.name) for file in statutes.rglob("*.md"))
    articles = [p for volume in volumes for p in volume.provisions if p.status != "addendum"]
    index = bm25s.BM25()
    index.index([bigrams(f"{p.title} " * 3 + p.text) for p in articles], show_progress=False)
    return lambda text: [articles[row].key for row in (-index.get_scores(bigrams(text))).argsort()[:TOP]]


def _share(questions: list[Question], answers: list[list[Key]]) -> str:
    right = sum(bool(question.gold & set(keys)) for question, keys in zip(questions, answers, strict=True))
    return f"{right}/{len(questions)} = {right / len(questions):.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--law", type=Path, default=_HERE.parents[1] / "shared" / "law")
    arguments = parser.parse_args()
    statutes, sets = arguments.law / "statutes", question_sets(arguments.law)

    started = time.perf_counter()
    plain = plain_bm25(statutes)
    plain_seconds = time.perf_counter() - started
    with tempfile.TemporaryDirectory() as home:
        folder, started = DataFolder(Path(home)), time.perf_counter()
        asyncio.run(add_files(Library(folder), [statutes], lambda _: None))
        seconds = time.perf_counter() - started
        print(f"index: {seconds:.1f} s, {seconds / plain_seconds:.1f} × plain BM25's {plain_seconds:.1f} s")

        library, started = Library(folder), time.perf_counter()
        library.search("접대비")
        print(f"first query, which loads the stored index: {1000 * (time.perf_counter() - started):.0f} ms")
        held = {entry.name for entry in library.entries()}  # fewer, where --law names a smaller folder
        sets = {
            name: [q for q in all_ if any(law in held for law, _ in q.gold)] for name, all_ in sets.items()
        }
        times = []
        for name, questions in sets.items():
            answers = []
            for question in questions:
                started = time.perf_counter()
                answers.append([hit.provision.key for hit in library.search(question.text, TOP).hits])
                times.append(1000 * (time.perf_counter() - started))
            baseline = _share(questions, [plain(question.text) for question in questions])
            print(f"{name:32} library {_share(questions, answers):16} plain {baseline}")
        print(f"query: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
