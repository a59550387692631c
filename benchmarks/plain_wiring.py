"""The same nodes and model, wired the obvious way: one call a node, role first, then the whole fact sheet.

To be fair it has Jupan's rules, skills and sentence grammar, and amounts in their shortest form.
"""

import json
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from benchmarks.local_model import chat
from core.agents.nodes.analyst import Explanation
from core.agents.nodes.synthesizer import Summary
from core.agents.state import Claim
from core.agents.topology import analyst_node
from core.base.areas import AREAS
from core.base.options import Options
from core.model.grounding.check import check_claims
from core.model.prompts.registry import SkillRegistry
from core.model.sentences import MAX_TOKENS_PER_SENTENCE, in_sentences
from core.rules.review import Review

_HEADLINES = (
    *("revenue", "cost_of_sales", "sga", "operating_income", "interest_expense", "net_income", "cash"),
    *("receivables", "inventories", "total_assets", "borrowings", "total_liabilities", "total_equity"),
    *("operating_cash_flow", "operating_margin", "debt_ratio", "current_ratio"),
)
_QUESTIONS = {
    "grounding": "agrees with the fact sheet and invents no figure or law",
    "coverage": "explains its finding",
    "usefulness": "gives a specific action that follows from its finding",
}
_ANSWER_TOKENS = 2 * MAX_TOKENS_PER_SENTENCE["en"]
_REPORT_TOKENS = 600


def fact_sheet(review: Review) -> str:
    measures, lines = review.measures, ["Figures, with last year's in brackets:"]
    for key in filter(measures.__contains__, _HEADLINES):
        prior = f" ({measures[f'prior_{key}'].spoken.en})" if f"prior_{key}" in measures else ""
        lines.append(f"{measures[key].label.en}: {measures[key].spoken.en}{prior}")
    return "\n".join([*lines, "Findings:", *(f"{f.rule}: {f.message.en}" for f in review.findings)])


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


@dataclass
class PlainWiring:
    """Its counts stand as far as it got, should it be stopped."""

    review: Review
    skills: SkillRegistry
    options: Options
    calls: int = 0
    prompt_tokens: int = 0
    output_tokens: int = 0
    prompt_seconds: float = 0.0
    asked: int = 0  # findings whose analyst has answered
    claims: list[Claim] = field(default_factory=list)
    report: str | None = None

    @property
    def calls_in_all(self) -> int:
        return len({finding.area for finding in self.review.findings}) + len(_QUESTIONS) + 2

    @property
    def explained(self) -> int:
        """By Jupan's grounding check alone: its own evaluators would pass wrong figures."""
        return sum(reason is None for reason in check_claims(self.claims, [], self.review, "en").values())

    async def run(self) -> None:
        for area in AREAS:
            if self.review.findings_in(area):
                await self._analyse(area)
        comments = "\n".join(f"{c.finding}: {c.meaning} {c.action}" for c in self.claims)
        verdicts = _object({claim.finding: {"type": "boolean"} for claim in self.claims})
        for name, question in _QUESTIONS.items():
            task = f"Comments:\n{comments}\nFor each comment, reply as JSON whether it {question}."
            await self._ask(f"You are the {name} evaluator.", task, 16 * len(self.claims) + 16, verdicts)
        summary = await self._ask(
            "You are the synthesizer.",
            f"Comments:\n{comments}\nReply as JSON with the situation and the priority, one sentence each.",
            _ANSWER_TOKENS,
            in_sentences(Summary, "en").model_json_schema(),
        )
        self.report = await self._ask(
            "You write a tax consultant's report.",
            f"Comments:\n{comments}\nSummary: {summary}\nWrite the report for the company's owner.",
            _REPORT_TOKENS,
        )

    async def _analyse(self, area: str) -> None:
        rules = [finding.rule for finding in self.review.findings_in(area)]
        skills = self.skills.for_node(analyst_node(area), "en")
        guidance = [f"{rule}: {skill.about(rule)}" for rule in rules for skill in skills if skill.about(rule)]
        task = (
            f"For each of these findings ({', '.join(rules)}), reply as JSON with its meaning, the likely "
            "cause, and one concrete action, one sentence each. Never write numbers or names of laws."
        )
        text = await self._ask(
            " ".join([f"You are the {AREAS[area].title.en} analyst.", *(s.general for s in skills)]),
            "\n".join([*guidance, task]),
            _ANSWER_TOKENS * len(rules),
            _object(dict.fromkeys(rules, in_sentences(Explanation, "en").model_json_schema())),
        )
        self.asked += len(rules)
        try:
            self.claims += [
                Claim(finding=r, area=area, round=1, **said) for r, said in json.loads(text).items()
            ]
        except (json.JSONDecodeError, ValidationError):
            return  # cut off, which leaves the area unexplained

    async def _ask(self, role: str, task: str, max_tokens: int, schema: dict[str, Any] | None = None) -> str:
        reply = await chat(self.options, f"{role}\n\n{fact_sheet(self.review)}", task, max_tokens, schema)
        self.calls += 1
        self.prompt_tokens += reply.prompt_eval_count or 0
        self.output_tokens += reply.eval_count or 0
        self.prompt_seconds += (reply.prompt_eval_duration or 0) / 1e9
        return reply.message.content or ""
