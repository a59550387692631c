"""What the report says about how it was made."""

from core.notices import Notice
from core.pipeline.state import State
from core.report.document import Block, Card, Heading, Items
from core.report.wording import Wording
from core.tax.parameters import parameters


def commentary_status(state: State, say: Wording, *, in_progress: bool) -> list[Block]:
    """Said near the top whenever the reader gets less commentary than they might expect."""
    if in_progress:
        wanted = state["request"].mode != "rules_only"
        return (
            [Card(tone="info", title=say("commentary_coming"), text=say("commentary_coming_text"))]
            if wanted
            else []
        )
    failures = [
        n
        for n in dict.fromkeys(state["errors"])
        if n.level == "error" and n.code.startswith(("model.", "run."))
    ]
    if failures:
        causes = " ".join(failure.message[say.language] for failure in failures)
        title = say("commentary_partial" if state.get("accepted") else "commentary_failed")
        return [Card(tone="warn", title=title, text=f"{causes} {say('rules_unaffected')}")]
    if not state["history"]:
        return [Card(tone="plain", title=say("commentary_off"), text=say("commentary_off_text"))]
    if not state.get("accepted") and state["review"].findings:
        return [Card(tone="warn", title=say("commentary_rejected"), text=say("commentary_rejected_text"))]
    return []


def method(state: State, say: Wording, notices: list[Notice]) -> list[Block]:
    items = [say("by_code"), say("law_date", day=parameters().law_as_of.isoformat())]
    items.append(say("files", files=", ".join(state["digests"])))
    if provenance := state.get("provenance"):
        items += [
            say("by_model", model=provenance.model),
            say("fragments", fragments=", ".join(provenance.fragments)),
        ]
    if state["history"] and (last := state["history"][-1]).stop_reason:
        confidence = "–" if last.score.confidence is None else f"{last.score.confidence:.0%}"
        items.append(
            say(
                "rounds",
                rounds=last.iteration,
                explained=len(state.get("accepted", {})),
                findings=len(state["review"].findings),
                confidence=confidence,
                reason=say(f"stop_{last.stop_reason}"),
            )
        )
    items += [notice.message[say.language] for notice in notices if notice.level != "error"]
    return [Heading(text=say("method")), Items(items=tuple(items), muted=True)]
