"""Readings of a question that the word lists did not settle, and a model's choice among them.

Code fills every slot of a reading, from the examples and labels that are most like the question. A model only
picks a letter, so it can neither write an argument nor word an answer.
"""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from core.agents.ask.answer import UnanswerableError
from core.agents.ask.dossier import Dossier
from core.agents.ask.matching import figures_of, terms
from core.agents.ask.periods import whole
from core.agents.ask.planning import Plan, called
from core.agents.ask.reading import Reading
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import Subject, words
from core.agents.ask.tools.journal import EVERYTHING
from core.base.text import Language, tr
from core.model.calls import Call
from core.model.gateway import LETTERS, Gateway
from core.model.prompts.assembler import Fragment, Layout, estimate_tokens

Item = TypeVar("Item")
Offer = tuple[Request, str | None]  # with the example that led to it
_EXAMPLES, _LABELS = 4, 2
_LIKE = 0.3  # of the terms that were not understood, which a text must hold
_SURE = 0.5


def offers(planned: Plan, dossier: Dossier) -> list[Offer]:
    """The readings that the books can answer, the likeliest first. Empty for a question that was refused."""
    reading = planned.reading
    # Where a question can mean several figures, a model knows no better which.
    if planned.is_settled or planned.refusal or planned.is_ambiguous:
        return []
    period, party = (*reading.periods, whole(dossier.client))[0], next(iter(reading.parties), None)
    named = next((subject for subject in reading.subjects if subject.is_figure), EVERYTHING)
    start = Request("", named, period, reading.base, party, reading, dossier)
    found: dict[Request, str | None] = {}
    examples = ((text, (text, call)) for call, texts in words()["example"].items() for text in texts)
    for example, call in _most_like(reading, examples)[:_EXAMPLES]:
        if (request := called(start, call)).subject != EVERYTHING:
            found.setdefault(request, example)
    of_period = (each for each in figures_of(dossier) if (each.period or whole(dossier.client)) == period)
    labels = ((text, each) for each in of_period for text in (each.label.ko, each.label.en))
    for each in _most_like(reading, labels)[: _LABELS * (not party)]:
        subject = Subject("finding", each.rule or "")
        found.setdefault(replace(start, tool="reported", subject=subject, figures=(each,)))
    return [offer for offer in found.items() if offer[0] not in planned.requests and _has_answer(offer[0])]


def _most_like(reading: Reading, texts: Iterable[tuple[str, Item]]) -> list[Item]:
    """Sharing only grammar, or words that were understood anyway, makes no text alike."""
    vague = (reading.words_of(span) for span in reading.spans if span.meaning == "money")
    asked, telling = terms(reading.question), terms(", ".join((*reading.unread, *vague)))
    alike = [(terms(text), item) for text, item in texts if len(terms(text) & telling) > _LIKE * len(telling)]
    return [item for _, item in sorted(alike, key=lambda pair: -len(asked & pair[0]) / len(asked | pair[0]))]


def _has_answer(request: Request) -> bool:
    with suppress(UnanswerableError):
        return bool(TOOLS[request.tool].run(request))
    return False


async def choose(
    gateway: Gateway, question: str, offered: Sequence[Offer], language: Language
) -> Request | None:
    """The reading that the model is sure of. None if it is not, or finds that none fits."""
    texts = (tr("ask.prompt_like", call=r.understood, example=e) if e else r.understood for r, e in offered)
    options = [text[language] for text in (*texts, tr("ask.prompt_none"))]
    # As a JSON string, a question cannot start a line of its own.
    asked = tr("ask.prompt_question", question=json.dumps(question, ensure_ascii=False))[language]
    listed = (f"{letter}. {option}" for letter, option in zip(LETTERS, options, strict=False))
    task = "\n".join([asked, *listed, tr("ask.prompt_letter")[language]])
    system = tr("ask.prompt_choose")[language]
    template = Fragment(name="base-ask", text=system, phase="template")
    tokens = estimate_tokens(system + task)
    layout = Layout(used=[template], dropped=[], task=task, tokens=tokens, near_budget=False)
    odds = await gateway.choose(Call(node="analyst_ask", prompt=layout.prompt(), task=task), len(options))
    best = odds.index(max(odds))
    return offered[best][0] if best < len(offered) and odds[best] > _SURE * sum(odds) else None
