"""What one round found: for one area's findings, or for all the areas. Its figures open their lines."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from core.agents.topology import analyst_node, node_title
from core.agents.wording import decision_words, percent, reason_words, verdict_words
from core.base.text import Language, Text, join
from core.report.document import Block, Card, Document, Paragraph, Remark, Reviewable, Table, Tone, Words
from core.report.writer import Writer, joined

if TYPE_CHECKING:
    from core.review.inquiry import Taken
    from core.review.record import RunRecord
    from core.review.rounds import Claim, Standing

_TONES: dict[str, Tone] = {"explained": "good", "deeper": "info", "answered": "plain", "failed": "bad"}


class RoundDetails:
    def __init__(self, record: "RunRecord", number: int, language: Language) -> None:
        self._record, self._say = record, Writer(language, record.inquiries)
        self._entry = record.rounds[number - 1]
        self._before = record.rounds[number - 2] if number > 1 else None

    def document(self, area: str | None) -> Document:
        blocks, say = tuple(self._of_area(area) if area else self._of_round()), self._say
        return Document(language=say.language, title="", subtitle="", blocks=blocks, figures=say.figures)

    def _of_round(self) -> Iterator[Block]:
        entry, before, say = self._entry, self._before, self._say
        was = percent(before.score.confidence) if before else None
        confidence = self._change(was, percent(entry.score.confidence))
        rows = [say.row(say("rounds.confidence"), confidence, "", "", strong=True)]
        for area in (area for area, subscore in entry.score.subscores.items() if subscore is not None):
            own = [each for each in entry.standings if each.area == area]
            explained = len(own) - len(entry.open_in(area))
            steps = sum(len(self._record.steps_of(each.rule, entry.iteration)) for each in own)
            tally = say("rounds.explained", explained=explained, findings=len(own)) if own else ""
            added = say("rounds.steps", count=steps) if steps else ""
            rows.append(say.row(node_title(analyst_node(area)), self._subscore(area), tally, added))
        yield Paragraph(text=say.plain(decision_words(entry)))
        header = tuple(say(f"rounds.{name}") for name in ("area", "subscore", "findings", "added"))
        yield Table(header=header, numeric=(False,) * 4, rows=tuple(rows))
        yield from self._requests()

    def _requests(self) -> Iterator[Card]:
        """Each open request once, with the findings that wait for it."""
        waiting: dict[object, list[Standing]] = {}
        for each in (each for each in self._entry.standings if each.request):
            request = self._record.requests.get(each.rule)
            waiting.setdefault((request and request.document) or each.rule, []).append(each)
        for group in waiting.values():
            yield Card(
                tone="warn",
                title=self._say.plain(join((each.title for each in group), " · ")),
                badge=self._say("rounds.state_request"),
                remarks=tuple(self._why_open(group[0])),
            )

    def _of_area(self, area: str) -> Iterator[Block]:
        entry, say = self._entry, self._say
        if entry.score.subscores.get(area) is None:
            yield Paragraph(text=say("rounds.nothing_to_explain"), muted=True)
            return
        yield Paragraph(text=say("inspector.pair", name=say("rounds.subscore"), value=self._subscore(area)))
        # What still needs work comes first, and what an earlier round settled last.
        own = [(each, self._record.steps_of(each.rule, entry.iteration)) for each in entry.standings]
        for standing, steps in sorted(own, key=lambda pair: (pair[0].state == "explained", not pair[1])):
            if standing.area == area:
                yield self._finding(standing, steps)
        yield from (self._commentary(claim) for claim in entry.claims if claim.area == area)

    def _subscore(self, area: str) -> str:
        was = self._before.score.subscores.get(area) if self._before else None
        return self._change(None if was is None else str(was), str(self._entry.score.subscores.get(area)))

    def _change(self, was: str | None, now: str) -> str:
        return (
            now if was is None else self._say(f"rounds.{'same' if was == now else 'moved'}", was=was, now=now)
        )

    def _finding(self, standing: "Standing", steps: "list[Taken]") -> Card:
        say, earlier = self._say, self._before.standings if self._before else ()
        was = next((f"{each.share * 100:.0f}" for each in earlier if each.rule == standing.rule), None)
        now = f"{standing.share * 100:.0f}"
        score = say("rounds.points", score=self._change(None if was == now else was, now))
        remarks = [Remark(label=say("cause"), text=say.words(standing.cause))] if standing.cause else []
        return Card(
            tone=_TONES.get(standing.state, "warn"),
            title=say.plain(standing.title),
            badge=f"{say(f'rounds.state_{standing.state}')} · {score}",
            remarks=(*remarks, *self._why_open(standing), *self._added(steps)),
        )

    def _why_open(self, standing: "Standing") -> Iterator[Remark]:
        say, rule, label = self._say, standing.rule, self._say("rounds.why_open")
        if standing.request:
            offer = None
            if request := self._record.requests.get(rule):  # a later round may have met it
                offer = Reviewable(subject="document" if request.document else "question", key=rule)
            yield Remark(label=say("rounds.request"), text=say.words(standing.request), review=offer)
        elif standing.state == "answered":
            answer = self._record.request.answers.get(rule, "")
            yield Remark(label=say("answer"), text=answer, review=Reviewable(subject="question", key=rule))
            yield Remark(label=label, text=say("rounds.why_answered"))
        elif standing.state == "deeper":
            yield Remark(label=label, text=say("rounds.why_deeper"))
        elif standing.state == "failed":
            yield Remark(label=label, text=say.plain(self._rejections(rule)) or say("rounds.why_failed"))

    def _added(self, steps: "list[Taken]") -> Iterator[Remark]:
        """Each step with what stood out or, failing that, with the largest that it found."""
        say, lines = self._say, list[Words]()
        for taken in steps:
            step = say("rounds.step", step=taken.step.label, by=say(f"rounds.by_{taken.chosen_by}"))
            found = [each for each in taken.evidence if each.weight or each.by == "context"]
            head = step if found else say("rounds.found_nothing", step=step)
            lines.append(joined([head, *(say.words(e.text) for e in found or taken.evidence[:1])], "\n"))
        if lines:
            text = joined((joined(["\n•", line], " ") for line in lines), "")
            yield Remark(label=say("rounds.added"), text=text, muted=True)

    def _rejections(self, rule: str) -> Text:
        return join((verdict_words(v) for v in self._entry.verdicts if v.finding == rule and v.reason), "; ")

    def _commentary(self, claim: "Claim") -> Card:
        """A round of release 0.1 had a model's commentary, and no evidence."""
        say, record = self._say, self._record
        brief, is_accepted = (
            self._entry.briefs.get(claim.finding),
            record.accepted.get(claim.finding) == claim,
        )
        parts = {
            "meaning": claim.meaning,
            "action": claim.action,
            "why_rejected": say.plain(self._rejections(claim.finding)),
            "feedback": say.plain(join(map(reason_words, brief.reasons), "; ")) if brief else "",
            "fetched": " ".join(brief.evidence) if brief else "",
        }
        return Card(
            tone="info" if is_accepted else "warn",
            title=next(say.plain(f.title) for f in record.results.review.findings if f.rule == claim.finding),
            badge=say("rounds.accepted" if is_accepted else "rounds.rejected"),
            remarks=tuple(
                Remark(label=say(f"rounds.{name}"), text=text, by_model=name in ("meaning", "action"))
                for name, text in parts.items()
                if text
            ),
        )
