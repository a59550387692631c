"""Whether a model tells a sound step from a poor one. If it cannot, its own acceptances mean little."""

from collections.abc import Iterator

import rtoml

from core.agents.nodes.evaluators import RATING_TOKENS, Rating
from core.base.paths import RESOURCES
from core.base.text import Language, tr
from core.model.calls import Call
from core.model.gateway import BadReplyError, Gateway
from core.model.prompts.assembler import PromptAssembler
from core.rules.discovery import rules_by_finding

_NODE = "evaluator_usefulness"


def _cases(language: Language) -> Iterator[tuple[str, bool]]:
    """Each task, and whether its step is sound."""
    steps = rtoml.load(RESOURCES / "judge_cases.toml")
    for rule, pair in steps.items():
        for kind, step in pair.items():
            task = tr(
                "prompts.to_judge", finding=rules_by_finding()[rule].say("in_words"), action=step[language]
            )
            yield task[language], kind == "sound"


async def rate_known_steps(gateway: Gateway, assembler: PromptAssembler) -> tuple[bool, ...]:
    """For each case, whether the model rated it rightly. The gateway must be open."""
    budget, outcomes = gateway.context_tokens(_NODE) - RATING_TOKENS, []
    for task, is_sound in _cases(assembler.language):
        call = Call(node=_NODE, prompt=assembler.assemble(_NODE, task, budget_tokens=budget), task=task)
        try:
            rating = (await gateway.ask(call, Rating, RATING_TOKENS)).rating
        except BadReplyError:
            outcomes.append(False)
        else:
            outcomes.append((rating == "helpful") == is_sound)
    return tuple(outcomes)
