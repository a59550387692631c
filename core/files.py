"""Reading and writing the user's files."""

import uuid
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from core.notices import JupanError

_ENCODINGS = ["utf_8", "cp949", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes, file: str) -> str:
    """Text as Notepad, Excel or an accounting program saves it."""
    return str(_as_text(data, file)).replace("\r\n", "\n").replace("\r", "\n")


def to_utf8(data: bytes, file: str) -> bytes:
    return str(_as_text(data, file)).encode()


def _as_text(data: bytes, file: str) -> CharsetMatch:
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.5).best()
    if best is None:
        raise JupanError("books.not_text", file=file)
    return best


def read_text(path: Path) -> str:
    return decode(path.read_bytes(), path.name)


def write_atomically(path: Path, data: bytes) -> None:
    """A failed write leaves any earlier file whole."""
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
