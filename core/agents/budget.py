"""How many calls a run may make, and which findings get them. Calls, not seconds, keep reruns identical."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix

from core.agents.questions import open_questions
from core.agents.state import Assignment, State
from core.base.options import Options
from core.model.fitness import Fitness
from core.rules.stakes import at_stake
from core.tools.casebook import Casebook

_TOKENS_PER_CALL = 25  # a call counts once for each so many tokens that the model has not just read
_TOKENS_PER_HANGUL = 1.4  # between the tokenisers of small models
_SUMMARY_TOKENS = (400, 80)  # read, and written
_FOR_CALLS = 0.7  # of the time. The rest reads the books, loads the model and reads the skills
_MOST_CALLS = 1000
ONE_QUESTION = 24  # calls; no question counts for more


def has_time_to_write(writer: Fitness, options: Options) -> bool:
    """Whether the model is fit to write, and a summary would leave it half its time for choosing."""
    return writer.writes and writer.seconds_for(*_SUMMARY_TOKENS) <= options.model_seconds * _FOR_CALLS / 2


def calls_allowed(chooser: Fitness, writer: Fitness, options: Options) -> int:
    """The budget for a run's questions, from the speeds that were measured once for these models."""
    seconds = options.model_seconds * _FOR_CALLS
    seconds -= writer.seconds_for(*_SUMMARY_TOKENS) if has_time_to_write(writer, options) else 0
    return int(seconds / max(chooser.seconds_for(_TOKENS_PER_CALL), seconds / _MOST_CALLS))


def cost(tasks: Sequence[str]) -> int:
    """How many calls these prompts count for, if they are sent one after another."""
    calls = 1  # for its analyst's skill
    for task, last in zip(tasks, ["", *tasks], strict=False):
        unread = task[len(commonprefix([task, last])) :]  # noqa: RUF071 - these are no paths
        tokens = sum(1 / 3 if character.isascii() else _TOKENS_PER_HANGUL for character in unread)
        calls += math.ceil(tokens / _TOKENS_PER_CALL)
    return min(calls, ONE_QUESTION)


@dataclass
class Allotment:
    work: dict[str, Assignment]
    spent: int = 0
    unasked: int = 0


def allot(books: Casebook, state: State, calls: int) -> Allotment:
    """Gives each finding its next question for as long as the calls last, the most won at stake first."""
    review, inquiries, allotment = state["review"], state["inquiries"], Allotment({})
    findings = [finding for finding in review.findings if finding.rule in inquiries]
    paid: set[tuple[str, ...]] = set()  # the same question of a second finding is answered from the cache
    for finding in sorted(findings, key=lambda f: -abs(stake.value) if (stake := at_stake(f, review)) else 0):
        if question := next(open_questions(books, state, inquiries[finding.rule]), None):
            key = (finding.area, *question.tasks)
            price = 0 if key in paid else cost(question.tasks)
            if allotment.spent + price <= calls:
                paid.add(key)
                allotment.work[finding.rule] = Assignment(asks=True)
                allotment.spent += price
            else:
                allotment.unasked += 1
    return allotment
