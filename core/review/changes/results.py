"""What has changed since an earlier report. Plain data, which the window and the report only lay out."""

from datetime import date
from typing import TYPE_CHECKING, Any, Literal, get_args

from core.base.facts import Fact
from core.base.findings import Risk, Severity
from core.base.frozen import Frozen
from core.base.text import Language, Text, join, tr

if TYPE_CHECKING:
    from core.rules.review import Review

# unchecked: it was in the earlier report, and these books cannot tell whether it holds or how it moved.
Kind = Literal["new", "worse", "better", "resolved", "unchanged", "unchecked"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MOVED = KINDS[:4]
Effect = Literal["resolved", "improved", "none", "worsened", "too_early", "unknown"]


class Move(Frozen):
    """One figure then and now, stated so that a longer year to date does not look like a change."""

    label: Text
    before: Fact  # its source is the earlier report
    now: Fact

    @property
    def in_words(self) -> Text:
        return tr("changes.move", what=self.label, before=self.before.spoken, now=self.now.spoken)

    def to_json(self, language: Language) -> dict[str, Any]:
        return {
            "label": self.label[language],
            "unit": self.now.unit,
            "before": self.before.number,
            "now": self.now.number,
            "formula": self.now.formula[language] if self.now.formula else None,
            "sources": list(dict.fromkeys(map(str, (*self.before.sources(), *self.now.sources())))),
        }


class Change(Frozen):
    rule: str
    area: str
    title: Text
    kind: Kind
    severity_before: Severity | None
    severity: Severity | None  # None where it is no finding now
    move: Move | None = None
    remarks: tuple[Text, ...] = ()

    @property
    def kind_in_words(self) -> Text:
        return tr(f"changes.kind_{self.kind}")

    @property
    def in_words(self) -> Text:
        return join([*([self.move.in_words] if self.move else []), *self.remarks], " ")


class ActionEffect(Frozen):
    """How the finding behind an action has moved. The books cannot show that the action caused it."""

    rule: str
    title: Text
    action: Text  # as it was signed
    effect: Effect
    evidence: Text
    move: Move | None = None

    @property
    def effect_in_words(self) -> Text:
        return tr(f"changes.effect_{self.effect}")


class Changes(Frozen):
    run_id: str  # of the earlier report
    day: date  # on which that was signed, or run
    period_before: date | None
    period: date | None
    months_added: int | None  # None where either has no dates
    risk_before: Risk
    risk: Risk
    findings: tuple[Change, ...]  # in the order of `KINDS`, then the gravest first
    actions: tuple[ActionEffect, ...] = ()
    figures: tuple[Move, ...] = ()  # the main ones, whether or not a rule fired on them

    def as_reviewed(self, review: "Review") -> "Changes":
        """Only the changes whose findings stand in `review`, which lacks the dismissed ones, and its risk."""
        standing = {finding.rule for finding in review.findings}
        kept = tuple(c for c in self.findings if c.severity is None or c.rule in standing)
        return self.model_copy(update={"findings": kept, "risk": review.risk})

    def of_kind(self, kind: Kind) -> list[Change]:
        return [change for change in self.findings if change.kind == kind]

    @property
    def counts(self) -> dict[Kind, int]:
        return {kind: len(self.of_kind(kind)) for kind in KINDS}

    @property
    def heading(self) -> Text:
        """Says which signed report this is a comparison with."""
        if self.period_before is None:
            return tr("changes.since_undated", day=str(self.day))
        return tr("changes.since", day=str(self.day), period=str(self.period_before))

    @property
    def risk_in_words(self) -> Text:
        before, now = tr(f"history.risk_{self.risk_before}"), tr(f"history.risk_{self.risk}")
        return tr("changes.risk_same" if before == now else "changes.risk_moved", before=before, now=now)

    def to_json(self, language: Language) -> dict[str, Any]:
        def move(figure: Move | None) -> dict[str, Any] | None:
            return figure.to_json(language) if figure else None

        def finding(change: Change) -> dict[str, Any]:
            return {
                **change.model_dump(include={"rule", "area", "severity_before", "severity"}),
                "title": change.title[language],
                "figure": move(change.move),
                "message": change.in_words[language],
            }

        return {
            **self.model_dump(mode="json", exclude={"findings", "actions", "figures"}),
            **{kind: [finding(change) for change in self.of_kind(kind)] for kind in KINDS},
            "actions": [
                {
                    "rule": action.rule,
                    "action": action.action[language],
                    "effect": action.effect,
                    "figure": move(action.move),
                    "message": action.evidence[language],
                }
                for action in self.actions
            ],
            "figures": [move(figure) for figure in self.figures],
        }


def counts_in_words(counts: dict[Kind, int]) -> Text:
    """The counts as a phrase, such as "2 new, 1 resolved"."""
    said = [tr(f"changes.count_{k}", count=counts[k]) for k in (*MOVED, "unchecked") if counts.get(k)]
    return join(said) if said else tr("changes.no_change")
