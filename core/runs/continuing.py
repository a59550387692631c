"""Going on from a stored run: resuming it, or judging or scoring its claims anew."""

import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from core.agents.services import Services
from core.agents.state import State, state_of
from core.agents.trace import Setup
from core.base.files import on_disk
from core.base.notices import JupanError, Notice, notice
from core.base.options import ROLES, Options
from core.base.text import join, tr
from core.base.threads import in_thread
from core.review.record import RunRecord
from core.review.request import RunRequest
from core.store.freshness import changed_settings, file_digest

_ABOUT_THE_MODEL = ("model.", "run.", "prompts.")  # all other notices are about the books, and still hold
# These shape no result, so a resumed run takes them from today's settings.
_FREE_TO_CHANGE = ("host", "parallel_calls", "timeout_seconds", "start_timeout_seconds")
# These are compared through what they lead to.
_CHECKED = ("model", "role_models", "skill_paths", "replace_base_templates")
_BY_THE_RULES = ("client", "graph_key", "ledger_key", "digests", "fingerprints", "review", "changes")


def start_from(record: RunRecord, request: RunRequest) -> State:
    """The state in which a run goes on from a record's findings, at round one.

    Re-evaluating takes the record's claims too, and re-scoring their verdicts. Any other run asks the model
    again, and so gets the replies that were cached.
    """
    if record.review is None:
        return State(request=request, errors=[])
    errors = [each for each in record.notices if not each.code.startswith(_ABOUT_THE_MODEL)]
    state = state_of(record, *_BY_THE_RULES) | State(request=request, errors=errors)
    if request.mode in ("full", "rules_only"):
        return state | State(finished="signals")
    claims = record.claims
    state["passages"] = record.passages
    state["claims"] = {finding: claim.model_copy(update={"round": 1}) for finding, claim in claims.items()}
    if request.mode == "rescore":
        state |= state_of(record, "summary", "provenance")
        state["verdicts"] = {
            key: verdict.model_copy(update={"round": 1})
            for key, verdict in record.verdicts.items()
            if verdict.finding in claims and verdict.round == claims[verdict.finding].round
        }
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
    """The run's own options, with today's where they shape no result. Refuses another model."""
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


async def check_unchanged(record: RunRecord, state: State, setup: Setup, services: Services) -> None:
    """Raises `JupanError` if an input has changed since the run began. Opens the model if needed."""
    if changed := await in_thread(lambda: _changed_files(setup.file_stamps, record.digests)):
        raise JupanError("history.files_changed", files=", ".join(changed))
    if answers := await in_thread(lambda: changed_settings(services.folder, record)):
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
    """Compares by content the files that the run had read, and the rest by size and time."""
    changed = []
    for path, stamp in ((on_disk(file), stamp) for file, stamp in stamps.items()):
        was_read = unicodedata.normalize("NFC", path.name) in digests
        if (was_read or _stamp(path) != stamp) and file_digest(path) not in digests.values():
            changed.append(path.name)
    return changed
