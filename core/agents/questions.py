"""What a model is asked about an inquiry, and what code makes of its answer.

It is asked only where it can add something, and it answers with one letter. No answer can make a finding less
explained than code alone would leave it.
"""

import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol

from core.agents.node import all_or_first_error
from core.agents.state import State
from core.agents.tool_use import ToolUser
from core.base.evidence import Evidence
from core.base.text import Language, tr
from core.model.gateway import LETTERS
from core.review.inquiry import Cause, Inquiry, Step
from core.review.passages import quotes_in
from core.rules.causes import declared_for
from core.tools.casebook import Casebook
from core.tools.claims import SPECIFIC, candidate_causes, weight_of
from core.tools.investigation import DEEPEST, follow_largest, next_steps, take_step, verify
from core.tools.memo_groups import LEAST, Unusual, unusual_memos

# Puts a task with so many options to the model, and gives how likely it finds each.
Choose = Callable[[str, int], Awaitable[list[float]]]

_MOST_OPTIONS, _MOST_EVIDENCE, _MOST_MEMOS = 3, 2, 14
_LONGEST_NAME, _LONGEST_PASSAGE = 40, 60  # characters
_CLEAR = 0.5  # of the likelihood of all the options: with no more, the model has not chosen
_UNLIKE_ROUTINE = 2  # times the control memo's odds
_UNLIKELY = 0.01  # added to each likelihood, so that noise among unlikely letters decides nothing


class Question(Protocol):
    kind: ClassVar[str]

    @property
    def tasks(self) -> Sequence[str]:
        """The prompts that it will take, for the budget."""

    async def settle(self, inquiry: Inquiry, choose: Choose, tools: ToolUser) -> Inquiry: ...


def as_data(text: str, longest: int = _LONGEST_NAME) -> str:
    """A client's text in quotes, on one line, with nothing that could end the quote or the model's turn."""
    text = " ".join(re.sub(r"""[<>|\[\]"“”‘’]""", " ", text).split())
    return f'"{text if len(text) <= longest else text[:longest] + "…"}"'


def _favourite(likelihoods: list[float]) -> int | None:
    best = max(likelihoods)
    return likelihoods.index(best) if best > _CLEAR * sum(likelihoods) else None


def _lettered(options: Sequence[str]) -> list[str]:
    return [f"{letter}. {option}" for letter, option in zip(LETTERS, options, strict=False)]


def _in_short(evidence: Evidence, language: Language) -> str:
    """Its name, share and memo. Its whole sentence would take three times as long to read."""
    name = as_data(evidence.name[language]) if evidence.name else ""
    share = f"{evidence.share.value:.0f}%" if evidence.share else ""
    return " ".join(filter(None, (name, share, evidence.memo and as_data(evidence.memo))))


def scene(state: State, inquiry: Inquiry) -> list[str]:
    """The client's industry, a retrieved passage, and the evidence so far."""
    language, compared = state["request"].language, state["review"].industry
    industry = state["client"].profile.industry
    if compared and compared.status == "compared" and compared.rows:
        industry = compared.rows[0].basis[language].partition(",")[0]
    quotes = [quote for quote in quotes_in(state.get("passages", {}).get(inquiry.rule, [])) if quote.text]
    quotes.sort(key=lambda quote: quote.kind != "document")
    lines = [tr("prompts.industry", industry=as_data(str(industry)))] if industry else []
    lines += [tr("prompts.passage", text=as_data(quote.text, _LONGEST_PASSAGE)) for quote in quotes[:1]]
    lines.append(tr("prompts.to_explain", what=inquiry.subject.label))
    found = [each for taken in reversed(inquiry.trail) for each in taken.evidence if each.by != "spread"]
    found = [each for each in found if each.within.party != ""]  # the lines that name nobody
    found.sort(key=lambda each: -each.weight)
    return [line[language] for line in lines] + [
        f"- {_in_short(e, language)}" for e in found[:_MOST_EVIDENCE]
    ]


@dataclass(frozen=True)
class NextStep:
    """Which of the deeper steps to take now, ahead of its round."""

    kind: ClassVar[str] = "step"
    tasks: tuple[str]
    steps: Sequence[Step]

    @classmethod
    def about(cls, books: Casebook, state: State, inquiry: Inquiry) -> Question | None:
        # Background has depth 1, and explains nothing.
        steps = [step for step in next_steps(books, inquiry) if step.depth > 1][:_MOST_OPTIONS]
        if len(steps) < 2:
            return None
        language = state["request"].language
        options = _lettered([as_data(step.label[language]) for step in steps])
        return cls(
            ("\n".join([*scene(state, inquiry), tr("prompts.which_step")[language], *options]),), steps
        )

    async def settle(self, inquiry: Inquiry, choose: Choose, tools: ToolUser) -> Inquiry:
        picked = _favourite(await choose(self.tasks[0], len(self.steps)))
        if picked is None:
            return inquiry
        step = self.steps[picked]
        is_safe = await tools.services.in_books(
            tools.state, lambda books: _is_no_detour(books, inquiry, step)
        )
        return await tools.take(inquiry, step, "model") if is_safe else inquiry


def _is_no_detour(books: Casebook, inquiry: Inquiry, step: Step) -> bool:
    """Whether the step loses nothing now, and leads to the cause that code would reach in the end."""
    taken = take_step(books, inquiry, step)
    own, picked = (follow_largest(books, each, DEEPEST) for each in (inquiry, taken))
    return taken.share >= inquiry.share and picked.share >= own.share and _cited(picked) == _cited(own)


def _cited(inquiry: Inquiry) -> tuple[Evidence, ...]:
    return inquiry.cause.evidence if inquiry.cause else ()


@dataclass(frozen=True)
class Memos:
    """What each unusual memo was for, where code has found no counterparty and no word that they share."""

    kind: ClassVar[str] = "memos"
    tasks: tuple[str, ...]  # the first is a control: a memo that is plainly routine
    place: Unusual
    options: int

    @classmethod
    def about(cls, books: Casebook, state: State, inquiry: Inquiry) -> Question | None:
        if inquiry.can_go_deeper or any(each.by in SPECIFIC for each in _cited(inquiry)):
            return None
        language = state["request"].language
        affairs = [cause.words for cause in declared_for(None).causes.values() if cause.words]
        options = [
            tr("prompts.routine")[language],
            *("·".join(words[:2]) if language == "ko" else f"{words[0]}, {words[-1]}" for words in affairs),
            tr("prompts.other_affair")[language],
        ]
        # The memo comes last, so that the model reads the rest only once.
        shared = "\n".join([tr("prompts.which_affair")[language], *_lettered(options)])
        for place in unusual_memos(books, inquiry):
            memos = list(place.shares)[:_MOST_MEMOS]
            if len(memos) > 1 and sum(place.shares[memo] for memo in memos) >= LEAST:
                texts = (as_data(memo) for memo in (tr("prompts.routine_memo")[language], *memos))
                tasks = tuple(f"{shared}\n{tr('prompts.memo', memo=text)[language]}" for text in texts)
                return cls(tasks, place, len(options))
        return None

    async def settle(self, inquiry: Inquiry, choose: Choose, tools: ToolUser) -> Inquiry:
        # All are queued at once: another analyst's call in between would lose the shared prefix.
        control, *read = await all_or_first_error(choose(task, self.options) for task in self.tasks)
        affairs: dict[int, list[str]] = {}
        for memo, likelihoods in zip(self.place.shares, read, strict=False):
            if affair := _affair_of(likelihoods, control):
                affairs.setdefault(affair, []).append(memo)
        if not affairs:
            return inquiry
        memos = max(affairs.values(), key=lambda memos: sum(map(self.place.shares.__getitem__, memos)))
        return await tools.test_memos(inquiry, self.place.step(memos), "model")


def _affair_of(likelihoods: list[float], control: list[float]) -> int | None:
    """The kind of affair that the model reads in a memo, or None for routine spending, the first option.

    A small model has a favourite letter whatever the memo, so its odds count only beside the control's.
    """
    best = max(range(1, len(likelihoods)), key=likelihoods.__getitem__)
    own, usual = ((each[best] + _UNLIKELY) / (each[0] + _UNLIKELY) for each in (likelihoods, control))
    return best if own > 1 and own >= usual * _UNLIKE_ROUTINE else None


def rivals(inquiry: Inquiry) -> list[Cause]:
    """The other verified causes that explain as much as code's, and leave out no counterparty of it."""
    own = inquiry.cause
    if own is None or inquiry.can_go_deeper or inquiry.subject.is_list:
        return []

    def parties(cause: Cause) -> set[str | None]:
        return {each.counterparty for each in cause.evidence} - {None}

    def level(cause: Cause) -> str:
        return "named" if cause.evidence[0].by in SPECIFIC else cause.evidence[0].by

    return [
        other
        for other in candidate_causes(inquiry)
        if other.text != own.text
        and level(other) == level(own)
        and weight_of(other) >= weight_of(own)
        and parties(other) >= parties(own)
    ]


@dataclass(frozen=True)
class Tie:
    """Which of two causes is the likelier, where the amounts cannot tell."""

    kind: ClassVar[str] = "cause"
    tasks: tuple[str, ...]  # with the options in either order
    rival: Cause

    @classmethod
    def about(cls, books: Casebook, state: State, inquiry: Inquiry) -> Question | None:
        if not (inquiry.cause and (others := rivals(inquiry))):
            return None
        language = state["request"].language
        lines = [*scene(state, inquiry), tr("prompts.which_cause")[language]]
        both = [", ".join(_in_short(e, language) for e in c.evidence) for c in (inquiry.cause, others[0])]
        return cls(tuple("\n".join([*lines, *_lettered(each)]) for each in (both, both[::-1])), others[0])

    async def settle(self, inquiry: Inquiry, choose: Choose, tools: ToolUser) -> Inquiry:
        # A small model favours a position, so it overrules code only if it does so in both orders.
        for task, rivals_place in zip(self.tasks, (1, 0), strict=True):
            if _favourite(await choose(task, 2)) != rivals_place:
                return inquiry
        return await tools.services.in_books(tools.state, lambda books: verify(books, inquiry, self.rival))


KINDS = (NextStep, Memos, Tie)


def open_questions(books: Casebook, state: State, inquiry: Inquiry) -> Iterator[Question]:
    """Those that the model has not answered yet, the most useful first."""
    asked = state.get("asked", {}).get(inquiry.rule, ())
    return filter(None, (each.about(books, state, inquiry) for each in KINDS if each.kind not in asked))
