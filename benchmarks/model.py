"""Times a round on the strained sample with a real model: cold, again, and after a skill is edited.

Uses the Ollama at OLLAMA_HOST, or that of the data folder. Cold means that the model is not loaded and no
reply is cached; the engine has been imported, as it is by the time a user has picked files.
"""

import argparse
import asyncio
import os
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import ollama

from app.workbench import Workbench
from benchmarks.table import print_heading, print_row
from core.agents.task_graph import TaskGraph
from core.base.options import Options
from core.base.paths import BUNDLED_SKILLS, DataFolder
from core.base.samples import sample_files
from core.model.calls import Call
from core.model.host import PRIVATE_CLIENT, host_url
from core.review.record import RunRecord
from core.review.request import RunRequest
from core.review.rounds import Usage
from core.runs.engine import Engine

_REQUEST = RunRequest(files=tuple(map(str, sample_files("strained"))), language="en")
_EDITED_AREA = "profitability"


@dataclass(frozen=True)
class Run:
    seconds: float
    usage: Usage
    record: RunRecord
    calls: list[Call]  # those that reached the model, in their order


async def _timed(engine: Engine, options: Options) -> Run:
    tasks, started = TaskGraph(), time.perf_counter()
    analysis = await engine.analyze(_REQUEST, options, tasks)
    seconds = time.perf_counter() - started
    if analysis.status != "complete" or analysis.record.usage is None:
        raise SystemExit("\n".join(error.message.en for error in analysis.record.notices))
    calls = sorted((call for call in tasks.trace.calls if call.status == "done"), key=lambda c: c.started)
    return Run(seconds, analysis.record.usage, analysis.record, calls)


def evaluated_again(prompts: Sequence[str]) -> int:
    """Characters of prefix that an earlier prompt shared, but not the last one, which is all Ollama keeps."""

    def shared(one: str, other: str) -> int:
        # Prompts that merely open with the same few words share no prefix worth keeping.
        return os.path.commonprefix([one, other]).rfind("\n\n") + 1  # noqa: RUF071

    return sum(
        max(shared(prompt, earlier) for earlier in prompts[:at]) - shared(prompt, prompts[at - 1])
        for at, prompt in enumerate(prompts)
        if at
    )


def _edit_skill(folder: DataFolder) -> None:
    """In its general part, so that every prompt of that analyst changes."""
    text = (BUNDLED_SKILLS / "en" / f"{_EDITED_AREA}.md").read_text(encoding="utf-8")
    edited = f"{text}Prefer the largest account.\n"
    (folder.skills / f"{_EDITED_AREA}.md").write_text(edited, encoding="utf-8")


async def _unload(options: Options) -> None:
    """The next call loads the model again, with an empty prefix cache."""
    async with ollama.AsyncClient(host_url(options.host), **PRIVATE_CLIENT) as client:
        await client.generate(model=options.model or "", keep_alive=0)


def _print(cold: Run, again: Run, edited: Run) -> None:
    usage, findings = cold.usage, cold.record.results.review.findings
    print(
        f"{usage.name}, English, {len(findings)} findings. The cold round took {cold.seconds:.0f} s "
        f"and {usage.calls} calls.\n"
    )
    print_heading()
    tokens = usage.output_tokens / len(findings)
    print_row("Tokens generated per finding", f"{tokens:.0f}, by all nodes", "at most 80", tokens <= 80)
    twice = evaluated_again([f"{call.prompt.system}\n\n{call.prompt.user}" for call in cold.calls])
    evaluation = (
        f"prompt evaluation took {usage.prompt_seconds:.0f} s for {usage.prompt_tokens:,} tokens sent"
    )
    print_row("Shared prefix evaluated twice", f"{twice} characters; {evaluation}", "none", twice == 0)
    own = cold.seconds - usage.seconds
    share = own / cold.seconds
    print_row("Time that is not the model's", f"{share:.1%} ({own:.1f} s)", "at most 5%", share <= 0.05)
    print_row(
        "The same run again",
        f"{again.usage.calls} calls, {again.seconds:.1f} s",
        "no call",
        again.usage.calls == 0,
    )
    share, counts = edited.seconds / cold.seconds, Counter(finding.area for finding in findings)
    largest, most = counts.most_common(1)[0]
    print_row(
        f"After editing the {_EDITED_AREA} skill",
        f"{share:.0%} of the cold run ({edited.seconds:.0f} s), for {counts[_EDITED_AREA]} findings; "
        f"the largest area, {largest}, has {most}",
        "at most 40%",
        share <= 0.4,
    )


async def measure(model: str) -> None:
    owner = Workbench()
    options = Options(host=owner.host, model=model, max_rounds=1)
    try:
        await owner.installed_models()  # starts Ollama if need be
        with tempfile.TemporaryDirectory() as root:
            workbench = Workbench(DataFolder(Path(root)))
            engine = await workbench.engine()
            await _unload(options)
            cold, again = await _timed(engine, options), await _timed(engine, options)
            _edit_skill(workbench.folder)
            _print(cold, again, await _timed(engine, options))
    finally:
        await owner.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True)
    asyncio.run(measure(parser.parse_args().model))


if __name__ == "__main__":
    main()
