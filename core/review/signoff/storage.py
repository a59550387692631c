"""Each client's review, in its own folder."""

from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from core.base.files import write_atomically
from core.base.frozen import Frozen
from core.base.masking import masked
from core.base.notices import JupanError, reason_of
from core.base.paths import DataFolder
from core.review.signoff.records import ReviewFile

Stored = TypeVar("Stored", bound=Frozen)


def load_review(folder: DataFolder, client_id: str) -> ReviewFile:
    return masked(load(_path(folder, client_id), ReviewFile))


def save_review(folder: DataFolder, client_id: str, review: ReviewFile) -> None:
    save(_path(folder, client_id), masked(review))


def delete_review(folder: DataFolder, client_id: str) -> None:
    """Raises `OSError`."""
    _path(folder, client_id).unlink(missing_ok=True)


def _path(folder: DataFolder, client_id: str) -> Path:
    return folder.client(client_id) / "review.json"


def load(path: Path, kind: type[Stored]) -> Stored:
    """A damaged or newer file is an error, so that nothing is ever saved over it."""
    try:
        return kind.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return kind()
    except OSError as error:
        raise JupanError("signoff.not_read", file=str(path), reason=reason_of(error)) from error
    except ValidationError as error:
        if any(fault["loc"] == ("format",) for fault in error.errors()):
            raise JupanError("app.newer_format", file=str(path)) from error
        raise JupanError("signoff.damaged", file=str(path)) from error


def save(path: Path, content: Frozen) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content.model_dump_json(indent=1).encode())
    except OSError as error:
        raise JupanError("signoff.not_saved", file=str(path), reason=reason_of(error)) from error
