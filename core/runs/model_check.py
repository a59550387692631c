"""Judging a model on this machine, by a real run on fixed cases: the findings of the strained sample."""

import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

import rtoml

from core.agents.hooks import EventKind
from core.agents.nodes.evaluators import RATING_TOKENS, Rating
from core.agents.topology import node_title, prompted_nodes
from core.agents.wording import percent, reason_words
from core.base.notices import Notice, notices_json
from core.base.options import Options
from core.base.paths import RESOURCES, DataFolder
from core.base.samples import sample_files
from core.base.text import Language, Text, join, tr, verbatim
from core.model.calls import Call
from core.model.gateway import BadReplyError, Gateway
from core.model.host import ModelError
from core.model.prompts.assembler import PromptAssembler
from core.model.prompts.sources import PromptSources
from core.model.server import OllamaServer
from core.review.record import RunRecord
from core.review.request import RunRequest
from core.review.rounds import Claim, Round, Usage
from core.rules.discovery import rules_by_finding
from core.runs.engine import Engine

Recommendation = Literal["good", "slow", "poor_judge", "partial", "unsuitable", "failed"]
_JOURNAL_FILES = ("journal.csv", "sales_invoices.csv")  # these would double the findings, and the wait
_GOOD_COVERAGE, _LEAST_COVERAGE = 0.8, 0.5
_LEAST_RATED_RIGHTLY = 0.7  # accepting everything scores a half
_SLOW_SECONDS_PER_FINDING = 20
_EXAMPLES = 3


@dataclass(frozen=True)
class Attempt:
    title: Text
    claim: Claim
    rejection: str | None


@dataclass(frozen=True)
class ModelCheck:
    language: Language
    usage: Usage
    cases: int
    attempts: tuple[Attempt, ...]
    problems: tuple[Notice, ...]  # what stopped the model from answering
    ratings: tuple[bool, ...] = ()  # for each known step, whether it was rated rightly

    @property
    def accepted(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.rejection is None]

    @property
    def accepted_share(self) -> float | None:
        return len(self.accepted) / len(self.attempts) if self.attempts else None

    @property
    def coverage(self) -> float:
        return len(self.accepted) / self.cases

    @property
    def rejections(self) -> dict[str, int]:
        return dict(Counter(a.rejection for a in self.attempts if a.rejection).most_common())

    @property
    def seconds_per_finding(self) -> float:
        return self.usage.seconds / self.cases

    @property
    def tokens_per_second(self) -> float | None:
        return self.usage.output_tokens / self.usage.output_seconds if self.usage.output_seconds else None

    @property
    def verdict(self) -> Recommendation:
        if self.problems:
            return "failed"
        if self.coverage < _GOOD_COVERAGE:
            return "partial" if self.coverage >= _LEAST_COVERAGE else "unsuitable"
        if sum(self.ratings) < _LEAST_RATED_RIGHTLY * len(self.ratings):
            return "poor_judge"
        return "slow" if self.seconds_per_finding > _SLOW_SECONDS_PER_FINDING else "good"

    @property
    def recommendation(self) -> Text:
        return tr(f"model_check.verdict_{self.verdict}", language=tr(f"model_check.in_{self.language}"))

    def in_words(self) -> Text:
        if self.problems:
            return self.recommendation
        lines = [
            tr("model_check.heading", model=self.usage.name, cases=self.cases),
            tr(
                "model_check.accepted",
                accepted=len(self.accepted),
                claims=len(self.attempts),
                share=percent(self.accepted_share),
            ),
            *(
                tr("model_check.rejected", count=count, reason=reason_words(reason))
                for reason, count in self.rejections.items()
            ),
            tr(
                "model_check.coverage",
                explained=len(self.accepted),
                cases=self.cases,
                share=percent(self.coverage),
            ),
            tr("model_check.ratings", right=sum(self.ratings), steps=len(self.ratings)),
            tr(
                "model_check.speed",
                seconds=f"{self.seconds_per_finding:.1f}",
                tokens=f"{self.tokens_per_second:.1f}" if self.tokens_per_second else "–",
            ),
        ]
        examples = [
            tr("model_check.example", title=a.title, meaning=a.claim.meaning, action=a.claim.action)
            for a in self.accepted[:_EXAMPLES]
        ]
        if examples:
            lines += [verbatim(""), tr("model_check.examples"), *examples]
        return join([*lines, verbatim(""), self.recommendation], "\n")

    def to_json(self) -> dict[str, Any]:
        return {
            "status": "error" if self.problems else "complete",
            "model": asdict(self.usage),
            "language": self.language,
            "cases": self.cases,
            "accepted_share": self.accepted_share,
            "rejections": self.rejections,
            "coverage": self.coverage,
            "known_steps": len(self.ratings),
            "known_steps_rated_rightly": sum(self.ratings),
            "seconds_per_finding": self.seconds_per_finding,
            "output_tokens_per_second": self.tokens_per_second,
            "verdict": self.verdict,
            "recommendation": self.recommendation[self.language],
            "claims": [
                a.claim.model_dump(include={"finding", "round", "meaning", "action"})
                | {"rejection": a.rejection}
                for a in self.attempts
            ],
            "notices": notices_json(self.problems, self.language),
        }


async def check_model(options: Options, language: Language, tell: Callable[[Text], None]) -> ModelCheck:
    """In a data folder of its own, so no cached reply, own skill or memory counts, and nothing is kept.

    Ollama must be running.
    """
    files = tuple(str(file) for file in sample_files("strained") if file.name not in _JOURNAL_FILES)
    fixed = options.model_copy(update={"threshold": 1, "max_rounds": 2, "skill_paths": ()})
    tell(tr("model_check.starting", model=", ".join(options.models)))
    with tempfile.TemporaryDirectory() as root:
        folder = DataFolder(Path(root))
        folder.create()
        server, sources = OllamaServer(folder.ollama), PromptSources(folder, prompted_nodes())
        engine = Engine(folder, server, sources)
        engine.hooks.register(
            lambda event: tell(tr("app.step_done", step=node_title(event.node))),
            kinds=[EventKind.ANALYST_COMPLETE, EventKind.EVALUATOR_COMPLETE],
        )
        analysis = await engine.analyze(RunRequest(files=files, language=language), fixed)
        check = _judged(analysis.record, fixed)
        if check.problems:
            return check
        assembler, _ = sources.load(fixed, None, language, "")
        gateway = Gateway(fixed, server, engine.store, analysis.run_id)
        try:
            await gateway.open()
            return replace(check, ratings=await _rate_known_steps(gateway, assembler))
        except ModelError as error:
            return replace(check, problems=(error.as_notice("error"),))
        finally:
            await gateway.close()


def _judged(record: RunRecord, options: Options) -> ModelCheck:
    titles = {finding.rule: finding.title for finding in record.results.review.findings}
    return ModelCheck(
        language=record.request.language,
        usage=record.usage or Usage(", ".join(options.models)),
        cases=len(titles),
        attempts=tuple(
            Attempt(titles[claim.finding], claim, _rejection(claim, entry))
            for entry in record.rounds
            for claim in entry.claims
        ),
        problems=tuple(error for error in record.notices if error.level in ("error", "critical")),
    )


def _rejection(claim: Claim, entry: Round) -> str | None:
    """One reason for each claim: the code's before the model's."""
    verdicts = [verdict for verdict in entry.verdicts if verdict.finding == claim.finding and verdict.reason]
    return min(verdicts, key=lambda verdict: verdict.evaluator != "grounding").reason if verdicts else None


async def _rate_known_steps(gateway: Gateway, assembler: PromptAssembler) -> tuple[bool, ...]:
    """Whether the model rates each known sound or poor step rightly. If not, its acceptances mean little."""
    node, language, outcomes = "evaluator_usefulness", assembler.language, []
    budget = gateway.context_tokens(node) - RATING_TOKENS
    for rule, steps in rtoml.load(RESOURCES / "judge_cases.toml").items():
        finding = rules_by_finding()[rule].say("in_words")
        for kind, step in steps.items():
            task = tr("prompts.to_judge", finding=finding, action=step[language])[language]
            call = Call(node=node, prompt=assembler.assemble(node, task, budget_tokens=budget), task=task)
            try:
                rating = (await gateway.ask(call, Rating, RATING_TOKENS)).rating
            except BadReplyError:
                outcomes.append(False)
            else:
                outcomes.append((rating == "helpful") == (kind == "sound"))
    return tuple(outcomes)
