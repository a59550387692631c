"""What happened in one round: to one area's findings, or to all the areas."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from core.agents.topology import analyst_node, node_title
from core.agents.wording import decision_words, percent, reason_words, verdict_words
from core.base.findings import Finding
from core.report.document import Tone
from ui.widgets.appearance import Appearance
from ui.widgets.markup import Html, caption, card, coloured, line, table, tag

if TYPE_CHECKING:
    from core.review.record import RunRecord
    from core.review.rounds import Claim, Round


class RoundDetails:
    def __init__(self, record: "RunRecord", number: int, look: Appearance) -> None:
        self._record, self._look, self._say, self._palette = record, look, look.say, look.palette
        self._entry = record.rounds[number - 1]
        self._earlier = record.rounds[: number - 1]

    def of_round(self) -> Iterator[Html]:
        entry, language = self._entry, self._look.language
        before = self._earlier[-1].score if self._earlier else None
        yield line(decision_words(entry)[language], above=0)
        was = percent(before.confidence) if before else None
        rows = [(self._say("rounds.confidence"), self._change(was, percent(entry.score.confidence)), "")]
        for area, subscore in entry.score.subscores.items():
            if subscore is not None:
                findings = self._record.results.review.findings_in(area)
                explained = sum(self._accepted_in(finding) is not None for finding in findings)
                tally = self._say("rounds.explained", explained=explained, findings=len(findings))
                rows.append((node_title(analyst_node(area))[language], self._subscore(area), tally))
        yield table(self._palette, (25, 35, 40), rows)

    def of_area(self, area: str) -> Iterator[Html]:
        findings = self._record.results.review.findings_in(area)
        if not findings:
            yield caption(self._palette, self._say("rounds.nothing_to_explain"))
            return
        yield line(tag("b", self._say("rounds.subscore")), "  ", self._subscore(area), above=0)
        # What still needs work comes first, and what was settled earlier last.
        for finding in sorted(findings, key=lambda finding: -(self._accepted_in(finding) or 1000)):
            yield self._finding(finding)

    def open_findings(self, area: str) -> list[Finding]:
        return [f for f in self._record.results.review.findings_in(area) if self._accepted_in(f) is None]

    def _subscore(self, area: str) -> str:
        was = str(self._earlier[-1].score.subscores.get(area)) if self._earlier else None
        return self._change(was, str(self._entry.score.subscores.get(area)))

    def _change(self, was: str | None, now: str) -> str:
        if was is None:
            return now
        return self._say("rounds.same" if was == now else "rounds.moved", was=was, now=now)

    def _accepted_in(self, finding: Finding) -> int | None:
        """The round in which the finding's claim was accepted, if that is this one or an earlier one."""
        claim = self._record.accepted.get(finding.rule)
        return claim.round if claim and claim.round <= self._entry.iteration else None

    def _finding(self, finding: Finding) -> Html:
        entry, accepted_in = self._entry, self._accepted_in(finding)
        claim = _claim_in(entry, finding)
        if accepted_in is not None and accepted_in < entry.iteration:
            kept = self._claim(self._record.accepted[finding.rule])
            return self._card(finding, "plain", self._say("rounds.kept", round=accepted_in), *kept)
        if claim is None:
            return self._card(finding, "warn", self._say("rounds.not_answered"), *self._gathered(finding))
        parts = list(self._claim(claim))
        if accepted_in is None:
            reasons = self._rejections(entry, finding) or self._say("rounds.not_checked")
            parts.append(self._labelled("why_rejected", reasons))
        parts += [*self._gathered(finding), *self._before(finding, claim)]
        verdict = self._say("rounds.accepted" if accepted_in else "rounds.rejected")
        return self._card(finding, "info" if accepted_in else "warn", verdict, *parts)

    def _card(self, finding: Finding, tone: Tone, verdict: str, *parts: Html) -> Html:
        ink = self._palette.tones[tone][0]
        title = line(tag("b", finding.title[self._look.language]), "   ", coloured(ink, verdict, bold=True))
        return card(ink, self._palette.raised, title, *parts)

    def _claim(self, claim: "Claim") -> Iterator[Html]:
        for name, text in (("meaning", claim.meaning), ("action", claim.action)):
            if text:
                yield line(coloured(self._palette.model, self._say(f"rounds.{name}"), bold=True), "  ", text)

    def _rejections(self, entry: "Round", finding: Finding) -> str:
        failed = [v for v in entry.verdicts if v.finding == finding.rule and v.reason]
        return "; ".join(verdict_words(verdict)[self._look.language] for verdict in failed)

    def _gathered(self, finding: Finding) -> Iterator[Html]:
        """The feedback and the evidence that this round added for the finding."""
        brief = self._entry.briefs.get(finding.rule)
        had = self._earlier[-1].briefs.get(finding.rule) if self._earlier else None
        if brief is None or brief == had:
            return
        if reasons := brief.reasons[len(had.reasons) if had else 0 :]:
            yield self._labelled("feedback", "; ".join(reason_words(r)[self._look.language] for r in reasons))
        if tools := brief.tools[len(had.tools) if had else 0 :]:
            from core.tools.gathering import TOOLS  # slow to import, and loaded once there is a run

            names = (TOOLS[name].title[self._look.language] if name in TOOLS else name for name in tools)
            found = " ".join(brief.evidence[len(had.evidence) if had else 0 :])
            yield self._labelled(
                "fetched", f"({', '.join(names)}) {found or self._say('rounds.found_nothing')}"
            )

    def _before(self, finding: Finding, claim: "Claim") -> Iterator[Html]:
        for entry in reversed(self._earlier):
            if old := _claim_in(entry, finding):
                same = (old.meaning, old.action) == (claim.meaning, claim.action)
                text = self._say("rounds.same_words") if same else f"{old.meaning} {old.action}".strip()
                name = self._say("rounds.earlier", round=entry.iteration)
                yield caption(self._palette, f"{name}  {text} ({self._rejections(entry, finding)})")
                return

    def _labelled(self, name: str, text: str) -> Html:
        return line(coloured(self._palette.muted, self._say(f"rounds.{name}"), bold=True), "  ", text)


def _claim_in(entry: "Round", finding: Finding) -> "Claim | None":
    return next((claim for claim in entry.claims if claim.finding == finding.rule), None)
