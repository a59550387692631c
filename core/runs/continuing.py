"""Going on from a stored run: resuming it, or judging or scoring its claims anew."""

import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import cast

from core.agents.request import RunRequest
from core.agents.services import Services
from core.agents.state import State
from core.agents.trace import Setup
from core.base.notices import JupanError, Notice, notice
from core.base.options import ROLES, Options
from core.base.text import join, tr
from core.base.threads import in_thread
from core.review.signoff.freshness import changed_settings, file_digest

_ABOUT_THE_MODEL = ("model.", "run.", "prompts.")  # all other notices are about the books, and still hold
# These shape no result, so a resumed run takes them from today's settings.
_FREE_TO_CHANGE = ("host", "parallel_calls", "timeout_seconds", "start_timeout_seconds")
# These are compared through what they lead to.
_CHECKED = ("model", "role_models", "skill_paths", "replace_base_templates")
_MADE_BY_THE_LOOP = (
    *("finished", "next_stage", "round", "model_ready", "verdicts", "accepted", "score", "history"),
    *("briefs", "synthesis", "provenance", "report"),
)


def judged_anew(stored: State, request: RunRequest) -> State:
    """The start of a run that judges or scores a stored run's claims, as its round one."""
    if not stored.get("claims"):
        raise JupanError("run.no_stored_claims", run=request.stored_run or "")
    claims = stored["claims"]
    state = cast(State, {key: value for key, value in stored.items() if key not in _MADE_BY_THE_LOOP})
    state |= State(
        # The claims were written in the stored run's language, and for its note.
        request=stored["request"].model_copy(update={"mode": request.mode, "stored_run": request.stored_run}),
        passages=stored.get("passages", {}),
        claims={finding: claim.model_copy(update={"round": 1}) for finding, claim in claims.items()},
        errors=[error for error in stored["errors"] if not error.code.startswith(_ABOUT_THE_MODEL)],
    )
    if request.mode == "rescore":
        state["verdicts"] = {
            key: verdict.model_copy(update={"round": 1})
            for key, verdict in stored["verdicts"].items()
            if verdict.finding in claims and verdict.round == claims[verdict.finding].round
        }
        state |= cast(
            State, {key: value for key, value in stored.items() if key in ("synthesis", "provenance")}
        )
    return state


def file_stamps(files: Iterable[str]) -> dict[str, str]:
    return {file: _stamp(Path(file)) for file in files}


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ""
    return f"{status.st_size}:{status.st_mtime_ns}"


def options_to_resume_with(setup: Setup, today: Options, request: RunRequest) -> Options:
    """Raises `JupanError` if a role has another model."""
    then = setup.options
    if request.mode in ("full", "reevaluate") and any(then.model_for(r) != today.model_for(r) for r in ROLES):
        raise JupanError(
            "history.model_changed", then=", ".join(then.models) or "–", now=", ".join(today.models) or "–"
        )
    return then.model_copy(update={name: getattr(today, name) for name in (*_FREE_TO_CHANGE, *_CHECKED)})


def settings_kept(resumed: Options, today: Options, request: RunRequest) -> list[Notice]:
    """Says which of today's settings a resumed run does not follow."""
    kept = [
        tr("run.setting_kept", name=tr(f"settings.{name}"), then=str(then), now=str(now))
        for name, then in resumed
        if then != (now := getattr(today, name))
    ]
    is_shaped = kept and request.mode != "rules_only"  # the rules follow none of them
    return [notice("warning", "run.settings_kept", settings=join(kept))] if is_shaped else []


async def check_unchanged(state: State, setup: Setup, services: Services) -> None:
    """Raises `JupanError` naming what differs from the first part of the run. Leaves the model ready."""
    if changed := await in_thread(lambda: _changed_files(setup.file_stamps, state.get("digests", {}))):
        raise JupanError("history.files_changed", files=", ".join(changed))
    if "client" in state and (answers := await in_thread(lambda: changed_settings(services.folder, state))):
        raise JupanError("run.inputs_changed", changes=join(answers, "; "))
    if not (services.gateway and state.get("model_ready")):
        return
    await services.load_skills_and_memory(state)
    if changed := differing(setup.fragments, services.fingerprints()):
        raise JupanError("history.skills_changed", skills=", ".join(changed))
    await services.gateway.open()
    if changed := differing(setup.model_digests, services.gateway.digests):
        raise JupanError("history.model_replaced", models=", ".join(changed))


def differing(before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    return sorted(name for name in {*before, *after} if before.get(name) != after.get(name))


def _changed_files(stamps: Mapping[str, str], digests: Mapping[str, str]) -> list[str]:
    """By content where the run had read the file, and by size and time where it had not."""
    changed = []
    for path, stamp in ((Path(file), stamp) for file, stamp in stamps.items()):
        was_read = unicodedata.normalize("NFC", path.name) in digests
        if (was_read or _stamp(path) != stamp) and file_digest(path) not in digests.values():
            changed.append(path.name)
    return changed
