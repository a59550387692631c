"""The share of questions over the sample clients that `jupan ask` answers rightly.

    python -m benchmarks.ask [--set tuning|aside] [--lang en|ko] [--model NAME [--model-alone]] [--answers]

The word lists were fitted to the 90 of `tuning`. Of the 30 in `aside`, only the Korean are held out.
The questions and their answers are model-labelled. An expected figure is a recipe that this file works out
from the sample's CSV files with the standard library, so it owes nothing to the tools. An answer is right
when it is given as a full answer and its first lines hold every expected figure and phrase, or when it
refuses what must be refused.
"""

import argparse
import asyncio
import csv
import json
import re
import tempfile
import time
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from textwrap import indent
from typing import Any

from app.workbench import Workbench
from core.agents.ask.answer import Answer, UnanswerableError
from core.agents.ask.conversation import Conversation, run_agent
from core.agents.ask.planning import plan
from core.agents.ask.reading import read_question
from core.base.paths import DataFolder
from core.base.samples import sample_files
from core.base.text import Language
from core.review.request import RunRequest

QUESTIONS = Path(__file__).parent / "data" / "ask_questions.jsonl"
LEADING_LINES = 4  # a right figure far down a long answer does not count
Json = dict[str, Any]


def questions(name: str) -> list[Json]:
    cases = map(json.loads, QUESTIONS.read_text(encoding="utf-8").splitlines())
    return [case for case in cases if case["set"] == name]


def _rows(sample: str, *names: str) -> list[list[str]]:
    files = (file for file in sample_files(sample) if file.stem in names)
    return [row for file in files for row in csv.reader(file.read_text(encoding="utf-8-sig").splitlines())]


def expected(recipe: Json, sample: str) -> Decimal:
    if "printed" in recipe:
        rows = _rows(sample, "balance_sheet", "income_statement")
        row = next(row for row in rows if re.split(r"[.)] ", row[0])[-1] == recipe["printed"])
        return Decimal(row[1 + 2025 - recipe["year"]])
    if "divide" in recipe:
        top, bottom = (expected(term, sample) for term in recipe["divide"])
        return top * int(recipe["scale"]) / bottom
    if "subtract" in recipe:
        first, second = (expected(term, sample) for term in recipe["subtract"])
        return first - second
    return Decimal(_from_journal(recipe, sample) if "journal" in recipe else recipe["value"])


def _from_journal(recipe: Json, sample: str) -> int:
    sums: Counter[object] = Counter()
    for number, (day, _, _, code, _, debit, credit, _, party, *_) in enumerate(_rows(sample, "journal")[1:]):
        month, (first, last) = int(day[5:7]), recipe["months"]
        if (
            code in recipe["journal"].split()
            and first <= month <= last
            and recipe.get("party", party) == party
        ):
            groups = {"month": month, "quarter": (month - 1) // 3, "party": party, "line": number}
            sums[groups.get(recipe.get("largest", ""))] += (int(debit) - int(credit)) * recipe["side"]
    return max(sums.values())


def is_right(case: Json, answer: Answer) -> bool:
    if case.get("refused") or answer.status == "cannot_answer":
        return bool(case.get("refused")) == (answer.status == "cannot_answer")
    lines = answer.lines[:LEADING_LINES]
    values = [fact.value for line in lines for fact in line.facts]
    wanted = (expected(recipe, case["sample"]) for recipe in case.get("figures", ()))
    text = " ".join(line.text.ko for line in lines)
    return all(any(abs(value - figure) < Decimal("0.001") for value in values) for figure in wanted) and all(
        phrase in text for phrase in case.get("says", ())
    )


async def _model_alone(
    workbench: Workbench, conversation: Conversation, question: str, language: Language, model: str
) -> Answer:
    """The question is read as usual, but the rules call no tool: the model must choose each."""
    dossier = await conversation.dossier()
    reading = read_question(question, dossier)
    try:
        planned = plan(reading, dossier)
    except UnanswerableError:
        return Answer(question=question, status="cannot_answer", lines=())
    alone = replace(planned, requests=(), options=tuple(dict.fromkeys((*planned.options, *planned.requests))))
    gateway = await workbench.gateway(conversation.record.run_id, model)
    return await run_agent(reading, alone, dossier, gateway, language, lambda *_: None)


async def measure(workbench: Workbench, options: argparse.Namespace) -> None:
    cases, conversations, tally = questions(options.set), {}, Counter[str]()
    started = time.monotonic()
    for case in cases:
        if (sample := case["sample"]) not in conversations:
            request = RunRequest(files=tuple(map(str, sample_files(sample))), mode="rules_only")
            conversations[sample] = Conversation(workbench, (await workbench.analyze(request)).record)
        question, conversation = case[options.lang], conversations[sample]
        if options.model_alone:
            answer = await _model_alone(workbench, conversation, question, options.lang, options.model)
        else:
            answer = await conversation.ask(
                question, options.lang, use_model=bool(options.model), model=options.model
            )
        if any(problem.code == "ask.without_model" for problem in answer.notices):
            raise SystemExit(answer.notices[0].message.en)
        is_found = is_right(case, answer)
        right = is_found and answer.status != "closest"
        tally["right"] += right
        tally["found, but not called an answer"] += is_found and not right
        tally["wrong, with no warning"] += not right and answer.status == "answered"
        tally["calls that the model chose"] += sum(step.chosen_by == "model" for step in answer.steps)
        tally["remarks accepted"] += answer.remark is not None
        tally["remarks rejected"] += answer.rejection is not None
        tools = [step.tool + "*" * (step.chosen_by == "model") for step in answer.steps]
        print(
            "right" if right else "WRONG",
            answer.status,
            question,
            tools,
            answer.remark or answer.rejection or "",
            flush=True,
        )
        if options.answers:
            print(indent(answer.plain(options.lang), "    "), flush=True)
    print(
        f"{tally['right'] / len(cases):.0%} of {len(cases)} in {time.monotonic() - started:.0f} s:",
        dict(tally),
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=("tuning", "aside"), default="aside")
    parser.add_argument("--lang", choices=("en", "ko"), default="ko")
    parser.add_argument("--model")
    parser.add_argument("--model-alone", action="store_true")
    parser.add_argument("--answers", action="store_true", help="print each answer")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        workbench = Workbench(DataFolder(Path(folder)))
        try:
            await measure(workbench, options)
        finally:
            await workbench.close()


if __name__ == "__main__":
    asyncio.run(main())
