"""Loading and saving settings.toml."""

import tomllib
from pathlib import Path

import tomli_w
from pydantic import ValidationError

from core.files import read_text, write_atomically
from core.notices import JupanError, reason_of
from core.preferences import SETTINGS_FORMAT, Settings


def load_settings(path: Path) -> Settings:
    """A file that cannot be used is reported and left as it is."""
    if not path.exists():
        return Settings()
    try:
        written = tomllib.loads(read_text(path))
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise JupanError("app.bad_settings", file=str(path), reason=reason_of(error)) from error
    if isinstance(written.get("format"), int) and written["format"] > SETTINGS_FORMAT:
        raise JupanError("app.newer_format", file=str(path))
    try:
        return Settings.model_validate(written)
    except ValidationError as error:
        problem = error.errors()[0]
        raise JupanError(
            "app.bad_settings", file=str(path), reason=f"{problem['loc'][0]}: {problem['msg']}"
        ) from error


def save_settings(path: Path, settings: Settings) -> None:
    """Defaults are left out, so that a later release can improve them."""
    chosen = {"format": SETTINGS_FORMAT, **settings.model_dump(mode="json", exclude_defaults=True)}
    try:
        write_atomically(path, tomli_w.dumps(chosen).encode())
    except OSError as error:
        raise JupanError("app.folder_failed", folder=str(path.parent), reason=reason_of(error)) from error
