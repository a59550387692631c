"""Which of a run's prompts would be different if it ran again now."""

from collections import Counter
from collections.abc import Sequence

from core.base.options import Options
from core.model.calls import Call
from core.model.prompts.assembler import PromptAssembler


def changed_prompts(calls: Sequence[Call], assembler: PromptAssembler, options: Options) -> Counter[str]:
    """Counts by node the prompts that differ when they are assembled again from today's skills."""
    distinct = {(call.node, call.prompt.assembled_hash): call for call in calls}
    return Counter(call.node for call in distinct.values() if _differs(call, assembler, options))


def _differs(call: Call, assembler: PromptAssembler, options: Options) -> bool:
    prompt = assembler.assemble(
        call.node,
        call.task,
        budget_tokens=call.budget_tokens,
        instructions=call.instructions,
        finding=call.finding,
    )
    model = options.model_for(call.node) or call.model
    return (prompt.assembled_hash, model) != (call.prompt.assembled_hash, call.model)
