"""Times a round on the strained sample with a real model: cold, again, after an edit, and wired plainly.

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
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.workbench import Workbench
from benchmarks.local_model import DEFAULT_MODEL, unload
from benchmarks.plain_wiring import PlainWiring
from core.agents.request import RunRequest
from core.agents.state import State
from core.agents.task_graph import TaskGraph
from core.base.options import Options
from core.base.paths import BUNDLED_SKILLS, DataFolder
from core.base.samples import sample_files
from core.model.calls import Call
from core.model.gateway import Usage
from core.runs.engine import Engine

_REQUEST = RunRequest(files=tuple(map(str, sample_files("strained"))), language="en")
_EDITED_AREA = "tax"


@dataclass(frozen=True)
class Run:
    seconds: float
    usage: Usage
    state: State
    calls: list[Call]  # those that reached the model, in their order


async def _timed(engine: Engine, options: Options) -> Run:
    tasks, started = TaskGraph(), time.perf_counter()
    analysis = await engine.analyze(_REQUEST, options, tasks)
    seconds = time.perf_counter() - started
    if analysis.status != "complete" or analysis.usage is None:
        raise SystemExit("\n".join(error.message.en for error in analysis.state["errors"]))
    calls = sorted((call for call in tasks.trace.calls if call.status == "done"), key=lambda c: c.started)
    return Run(seconds, analysis.usage, analysis.state, calls)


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
    edited = text.replace("\n\n## when", " Prefer steps that can be taken before filing.\n\n## when", 1)
    (folder.skills / f"{_EDITED_AREA}.md").write_text(edited, encoding="utf-8")


async def _plain(workbench: Workbench, options: Options, seconds: float) -> tuple[PlainWiring, float]:
    await unload(options)
    started = time.perf_counter()
    rules = await (await workbench.engine()).analyze(
        _REQUEST.model_copy(update={"mode": "rules_only"}), options
    )
    skills = workbench.sources.load(options, None, "en", "")[0].skills
    plain = PlainWiring(rules.state["review"], skills, options)
    with suppress(TimeoutError):
        await asyncio.wait_for(plain.run(), seconds)
    return plain, time.perf_counter() - started


def _row(measure: str, result: str, target: str, holds: bool | None) -> None:
    verdict = "not shown" if holds is None else "yes" if holds else "no"
    print(f"| {measure} | {result} | {target} | {verdict} |", flush=True)


def _print_ours(cold: Run, again: Run, edited: Run) -> None:
    usage, findings = cold.usage, cold.state["review"].findings
    print(
        f"{usage.name}, English, {len(findings)} findings. The cold round took {cold.seconds:.0f} s "
        f"and {usage.calls} calls.\n\n| Measure | Result | Target | Met |\n|---|---|---|---|"
    )
    tokens = usage.output_tokens / len(findings)
    _row("Tokens generated per finding", f"{tokens:.0f}, by all nodes", "at most 80", tokens <= 80)
    twice = evaluated_again([f"{call.prompt.system}\n\n{call.prompt.user}" for call in cold.calls])
    evaluation = (
        f"prompt evaluation took {usage.prompt_seconds:.0f} s for {usage.prompt_tokens:,} tokens sent"
    )
    _row("Shared prefix evaluated twice", f"{twice} characters; {evaluation}", "none", twice == 0)
    own = cold.seconds - usage.seconds
    share = own / cold.seconds
    _row("Time that is not the model's", f"{share:.1%} ({own:.1f} s)", "at most 5%", share <= 0.05)
    gain = cold.seconds / again.seconds
    _row(
        "The same run again",
        f"{again.usage.calls} calls; {gain:.0f} times faster ({again.seconds:.1f} s)",
        "no call; 20 times faster",
        again.usage.calls == 0 and gain >= 20,
    )
    share, counts = edited.seconds / cold.seconds, Counter(finding.area for finding in findings)
    largest, most = counts.most_common(1)[0]
    _row(
        f"After editing the {_EDITED_AREA} skill",
        f"{share:.0%} of the cold run ({edited.seconds:.0f} s), for {counts[_EDITED_AREA]} findings; "
        f"the largest area, {largest}, has {most}",
        "at most 40%",
        share <= 0.4,
    )


def _print_plain(cold: Run, plain: PlainWiring, seconds: float) -> None:
    gain, findings = seconds / cold.seconds, len(plain.review.findings)
    work = f"{plain.prompt_seconds:.0f} s of prompt evaluation, {plain.output_tokens:,} tokens generated"
    if plain.report is None:
        result = (
            f"more than {gain:.1f} times faster. A lower bound: the plain wiring was stopped "
            f"at {seconds:.0f} s, after {plain.calls} of its {plain.calls_in_all} calls ({work})"
        )
        _row("Against the plain wiring", result, "4 times faster", gain >= 4 or None)
    else:
        _row(
            "Against the plain wiring",
            f"{gain:.1f} times faster ({seconds:.0f} s; {work})",
            "4 times faster",
            gain >= 4,
        )
    ours, most = len(cold.state["accepted"]), plain.explained + findings - plain.asked
    _row(
        "Findings explained",
        f"{ours} of {findings}; plainly wired, {plain.explained} of the {plain.asked} that it reached",
        "no fewer",
        ours >= most or (None if ours >= plain.explained else False),
    )


async def measure(model: str, minutes: float) -> None:
    deadline, owner = time.perf_counter() + 60 * minutes, Workbench()
    options = Options(host=owner.host, model=model, max_rounds=1)
    try:
        await owner.installed_models()  # starts Ollama if need be
        with tempfile.TemporaryDirectory() as root:
            workbench = Workbench(DataFolder(Path(root)))
            engine = await workbench.engine()
            await unload(options)
            cold, again = await _timed(engine, options), await _timed(engine, options)
            _edit_skill(workbench.folder)
            _print_ours(cold, again, await _timed(engine, options))
            (workbench.folder.skills / f"{_EDITED_AREA}.md").unlink()
            # Last, because Ollama goes on evaluating a prompt that was given up.
            _print_plain(cold, *await _plain(workbench, options, deadline - time.perf_counter()))
    finally:
        await owner.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument(
        "--minutes", type=float, default=36, help="in all; the plain wiring gets what is left"
    )
    arguments = parser.parse_args()
    asyncio.run(measure(arguments.model, arguments.minutes))


if __name__ == "__main__":
    main()
