"""What the inspector says about one node."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from core.agents.task_graph import TaskGraph
from core.agents.trace import Listing, Step, seconds_of
from core.base.notices import Notice
from core.model.calls import Call
from core.report.document import Tone
from ui.widgets.appearance import Appearance
from ui.widgets.markup import Html, caption, card, coloured, heading, line, table, tag

if TYPE_CHECKING:
    from core.runs.analysis import Analysis

_NOTICE_TONES: dict[str, Tone] = {"info": "plain", "warning": "warn", "error": "bad", "critical": "bad"}


class NodeDetails:
    def __init__(self, node: str, tasks: TaskGraph, analysis: "Analysis | None", look: Appearance) -> None:
        self._node, self._task, self._look = node, tasks.tasks[node], look
        self._palette, self._say = look.palette, look.say
        self._steps = [step for step in tasks.trace.steps if step.node == node]
        self._calls = [call for call in tasks.trace.calls if call.node == node]
        review = analysis.record.review if analysis else None
        self._titles = {f.rule: f.title[look.language] for f in (review.findings if review else ())}

    def overview(self) -> Iterator[Html]:
        yield caption(self._palette, self._look.about(self._node), above=0)
        rows = [
            (coloured(self._palette.muted, self._say(f"inspector.{name}")), value)
            for name, value in self._facts().items()
        ]
        yield table(self._palette, (30, 70), rows)
        for step in reversed(self._steps):
            yield from self._step(step)

    def _facts(self) -> dict[str, str]:
        say, task, calls = self._say, self._task, self._calls
        facts = {"status": say("inspector.stale") if task.is_stale else say(f"status_{task.status}")}
        if self._steps:
            tries = sum(step.tries for step in self._steps)
            facts["time"] = self._seconds(task.seconds)
            facts["tries"] = say("inspector.tries_in", tries=tries, turns=len(self._steps))
        if calls:
            cached = sum(call.status == "cached" for call in calls)
            used = dict.fromkeys(name for call in calls for name in call.prompt.fragments_used)
            dropped = dict.fromkeys(name for call in calls for name in call.prompt.fragments_dropped)
            facts |= {
                "model": calls[0].model,
                "calls": say("inspector.calls_made", calls=len(calls), cached=cached),
                "tokens": self._tokens(calls),
                "fragments": ", ".join(used),
                "template_hash": calls[0].prompt.base_template_hash,
            }
            facts |= {"dropped": ", ".join(dropped)} if dropped else {}
        return facts

    def _step(self, step: Step) -> Iterator[Html]:
        facts = [self._say("round", round=step.round)] if step.round else []
        facts += [self._say(f"status_{step.status}"), self._seconds(seconds_of(step))]
        yield heading(" · ".join(facts))
        yield from map(self._notice, step.notices)
        for side, listings in (("input", step.inputs), ("output", step.outputs)):
            yield from (self._listing(side, listing) for listing in listings)

    def _notice(self, notice: Notice) -> Html:
        ink, tint = self._palette.tones[_NOTICE_TONES[notice.level]]
        name = coloured(ink, self._say(f"inspector.level_{notice.level}"), bold=True)
        return card(ink, tint, line(name, "  ", notice.message[self._look.language]))

    def _listing(self, side: str, listing: Listing) -> Html:
        language, palette = self._look.language, self._palette
        return card(
            palette.line if side == "input" else palette.accent,
            palette.raised,
            caption(palette, f"{self._say(f'inspector.{side}')} · {listing.title[language]}"),
            *([line(text[language]) for text in listing.lines] or [line("–")]),
        )

    def text(self) -> Iterator[Html]:
        """What the model wrote, with the newest round first so that streaming text is in view."""
        palette = self._palette
        if not self._calls:
            yield caption(palette, self._say("inspector.no_calls"))
            return
        ink, tint = palette.tones["warn"]
        yield card(ink, tint, line(self._say("inspector.unverified_text")))
        for call in sorted(self._calls, key=lambda call: -call.round):
            label = coloured(palette.model, self._say("inspector.unverified"), bold=True)
            cursor = " ▍" if call.status == "streaming" else ""
            written = [line(label, "  ", call.text, cursor)] if call.text or cursor else []
            yield card(palette.model, palette.raised, *self._about_call(call), *written)

    def prompts(self) -> Iterator[Html]:
        palette, say = self._palette, self._say
        if not self._calls:
            yield caption(palette, say("inspector.no_calls"))
        system = None
        for call in self._calls:
            prompt = call.prompt
            if prompt.system != system:
                system = prompt.system
                yield heading(say("skills.system_message"), above=6)
                yield card(palette.line, palette.raised, line(system))
                yield heading(say("skills.user_message"))
            hashes = say("skills.hashes", assembled=prompt.assembled_hash, base=prompt.base_template_hash)
            facts = caption(palette, f"{hashes}\n{', '.join(prompt.fragments_used)}")
            yield card(palette.accent, palette.raised, *self._about_call(call), line(prompt.user), facts)

    def _about_call(self, call: Call) -> list[Html]:
        facts = [self._say("round", round=call.round), self._say(f"inspector.call_{call.status}")]
        if call.status in ("streaming", "done", "failed"):
            facts.append(self._seconds(seconds_of(call)))
        if call.status == "done":
            facts.append(self._tokens([call]))
        if call.status in ("done", "cached") and call.done_reason != "stop":
            facts.append(self._say("rounds.reason_cut_off"))
        title = [line(tag("b", self._titles.get(call.finding, call.finding)))] if call.finding else []
        return [*title, caption(self._palette, " · ".join(facts))]

    def _seconds(self, seconds: float) -> str:
        return self._say("seconds", seconds=f"{seconds:.1f}" if seconds >= 1 else f"{seconds:.2f}")

    def _tokens(self, calls: list[Call]) -> str:
        read, written = sum(call.prompt_tokens for call in calls), sum(call.output_tokens for call in calls)
        return self._say("inspector.tokens_used", read=f"{read:,}", written=f"{written:,}")
