"""Asking about a run, as the command and the window do."""

from collections.abc import Awaitable
from contextlib import AsyncExitStack
from dataclasses import asdict
from typing import Protocol

from core.agents.ask.adviser import Adviser
from core.agents.ask.agent import Agent, OnStep, refusal_lines, without_model
from core.agents.ask.answer import Answer, UnanswerableError
from core.agents.ask.dossier import Dossier
from core.agents.ask.limits import check_question
from core.agents.ask.planning import Plan, plan
from core.agents.ask.reading import Reading, read_question
from core.base.notices import JupanError, gravest_first
from core.base.paths import DataFolder
from core.base.text import Language, Text, join, verbatim
from core.base.threads import in_thread
from core.books.ledger import Ledger
from core.knowledge.books_graph import build_graph
from core.model.gateway import Gateway
from core.model.host import ModelError
from core.review.record import RunRecord
from core.review.signoff.memory import dismissed_rules
from core.store.database import Store
from core.store.reviews import add_paragraph, load_review


class Backend(Protocol):
    folder: DataFolder

    def ledger(self, record: RunRecord) -> Awaitable[Ledger | None]: ...

    def gateway(self, run_id: str, model: str | None = None) -> Awaitable[Gateway | None]: ...


class Conversation:
    def __init__(self, backend: Backend, record: RunRecord) -> None:
        if record.review is None:
            raise JupanError("ask.no_review")
        self._backend, self.record = backend, record
        self._dossier: Dossier | None = None

    async def dossier(self) -> Dossier:
        if self._dossier is None:
            record, folder = self.record, self._backend.folder
            client, review = record.results
            self._dossier = Dossier(
                client,
                review,
                await in_thread(lambda: build_graph(client)),
                folder,
                await self._backend.ledger(self.record),
                record.passages,
                frozenset(dismissed_rules(load_review(folder, client.id), review.findings)),
                tuple(n.message for n in record.notices if n.code.startswith("ledger.gap_")),
            )
        return self._dossier

    async def ask(
        self,
        question: str,
        language: Language,
        *,
        use_model: bool = True,
        model: str | None = None,
        on_step: OnStep = lambda *_: None,
    ) -> Answer:
        """Answers a question. If the model fails, the rules still answer. Its remark is in `language`."""
        check_question(question)
        # Replies are cached under the run. Those for a run that is gone could never be deleted.
        if Store(self._backend.folder).run_status(self.record.run_id) is None:
            raise JupanError("history.no_such_run", run=self.record.run_id)
        dossier = await self.dossier()
        reading = await in_thread(lambda: read_question(question, dossier))
        try:
            planned = await in_thread(lambda: plan(reading, dossier))
        except UnanswerableError as error:
            return Answer(
                question=reading.question, status="cannot_answer", lines=tuple(refusal_lines([error.reason]))
            )
        gateway = await self._backend.gateway(self.record.run_id, model) if use_model else None
        answer = await run_agent(reading, planned, dossier, gateway, language, on_step)
        # A file that was skipped or misread bears on any figure.
        problems = (problem for problem in gravest_first(self.record.notices) if problem.level != "info")
        return answer.model_copy(update={"notices": (*answer.notices, *problems)})

    def is_in_report(self, answer: Answer) -> bool:
        return any(
            (addition.period, addition.title, addition.text)
            == (self.record.period, answer.question, _text(answer))
            for addition in load_review(self._backend.folder, self.record.reviewed_as).additions
        )

    def add_to_report(self, answer: Answer) -> None:
        """Adds the answer to the report. A model's remark is a paragraph of its own, marked as such."""
        if answer.status != "answered":
            raise JupanError("ask.nothing_to_add")
        if self.is_in_report(answer):
            return
        folder, text = self._backend.folder, _text(answer)
        add_paragraph(
            folder, self.record, text, title=answer.question, facts=answer.facts, articles=answer.articles
        )
        if answer.remark:
            add_paragraph(folder, self.record, answer.remark, by_model=True)


def _text(answer: Answer) -> Text:
    """The answer as one text, without the line that cites its articles, which the report writes itself."""
    lines = (line for line in answer.lines if line.quote or not line.articles)
    return join((join([verbatim("· " * (line.kind == "item")), line.text], "") for line in lines), "\n")


async def run_agent(
    reading: Reading,
    planned: Plan,
    dossier: Dossier,
    gateway: Gateway | None,
    language: Language,
    on_step: OnStep,
) -> Answer:
    notices, adviser = [], None
    async with AsyncExitStack() as stack:
        if gateway and (planned.options or reading.wants_judgement):
            stack.push_async_callback(gateway.close)
            try:
                await gateway.open()
                adviser = Adviser(gateway, language, reading.question)
            except ModelError as error:
                notices.append(without_model(error))
        answer = await Agent(reading, planned, dossier.review, adviser, on_step).answer()
    usage = asdict(adviser.gateway.usage) if adviser else None
    return answer.model_copy(update={"notices": (*notices, *answer.notices), "usage": usage})
