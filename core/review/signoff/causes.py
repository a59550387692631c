"""A finding's cause, as it stands after the consultant's decision on it."""

import hashlib
from dataclasses import dataclass

from core.base.text import Text
from core.review.inquiry import Cause
from core.review.signoff.figures import spoken_figures, with_figures
from core.review.signoff.records import Decision


@dataclass(frozen=True)
class ToldCause:
    found: Cause
    text: Text  # as edited
    decision: Decision | None = None  # the acceptance or edit that holds


def basis_of_cause(cause: Cause) -> str:
    """A digest of what the cause is and whom it names. Its amounts may drift from month to month."""
    names = sorted(each.name.ko for each in cause.evidence if each.name)
    return hashlib.sha256("|".join([cause.name, *names]).encode()).hexdigest()[:12]


def told(cause: Cause | None, decision: Decision | None) -> ToldCause | None:
    """None if there is no cause, or it was dismissed. No decision carries over to another cause."""
    if cause is None:
        return None
    if decision is None or decision.basis != basis_of_cause(cause):
        return ToldCause(cause, cause.text)
    if decision.choice == "dismissed":
        return None
    if not set(decision.quoted) <= spoken_figures(cause.text).keys():
        return ToldCause(cause, cause.text)
    return ToldCause(
        cause, with_figures(decision.text, cause.text) if decision.text else cause.text, decision
    )
