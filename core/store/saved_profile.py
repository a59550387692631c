"""The answers that the consultant gave in the window. They are kept in the client's own folder and laid
over the company.toml among its files, which is never written to."""

from collections.abc import Mapping
from pathlib import Path

from core.base.masking import masked
from core.base.notices import JupanError, Notice, notice, reason_of
from core.base.paths import DataFolder
from core.base.period import start_of
from core.books.client import Client
from core.books.profile import Profile, YearFacts, read_profile, save_profile
from core.store.locks import changing
from core.store.register import Register


def saved_profile_path(folder: DataFolder, client_id: str, year: int | None = None) -> Path:
    """Lasting facts have one file and each fiscal year has its own, so no amount leaks into the next year."""
    return folder.client(client_id) / (f"profile-{year}.toml" if year is not None else "profile.toml")


def save_answers(folder: DataFolder, client: Client, answers: Mapping[str, object]) -> None:
    """Add these profile keys to what is saved. None withdraws an answer."""
    if client.id is None:
        raise JupanError("register.not_placed" if client.name else "tax_profile.no_name")
    lasting, yearly = _paths(folder, client, client.id)
    changes: dict[Path, dict[str, object]] = {}
    for key, value in answers.items():
        changes.setdefault(yearly if key in YearFacts.model_fields else lasting, {})[key] = value
    with changing(folder):
        profiles = {path: _read(path)[0].changed(values) for path, values in changes.items()}
        if answers.get("business_number"):
            Register(folder).set_number(client, str(profiles[lasting].business_number))
        for path, profile in profiles.items():
            save_profile(masked(profile), path)


def with_saved_profile(client: Client, folder: DataFolder) -> tuple[Client, list[Notice]]:
    profile, notices = client.profile, []
    for path in _paths(folder, client, client.id) if client.id else ():
        try:
            saved, unknown_keys = _read(path)
        except JupanError as error:
            notices.append(error.as_notice("error"))
            continue
        answers, given = masked(saved).given(), profile.given()
        notices += unknown_keys
        if overruled := [key for key, value in answers.items() if given.get(key, value) != value]:
            notices.append(
                notice("warning", "tax_profile.overruled", keys=", ".join(overruled), file=profile.file)
            )
        profile = profile.changed(answers | {"saved": profile.saved | dict.fromkeys(answers, path.name)})
    return client.model_copy(update={"profile": profile}), notices


def _paths(folder: DataFolder, client: Client, client_id: str) -> tuple[Path, Path]:
    start, end = client.current.period_start, client.current.period_end
    year = start.year if start else start_of(end, 12).year if end else 0
    return saved_profile_path(folder, client_id), saved_profile_path(folder, client_id, year)


def _read(path: Path) -> tuple[Profile, list[Notice]]:
    try:
        return read_profile(path.read_bytes(), path.name)
    except FileNotFoundError:
        return Profile(file=path.name), []
    except OSError as error:
        raise JupanError("tax_profile.not_read", file=path.name, reason=reason_of(error)) from error
