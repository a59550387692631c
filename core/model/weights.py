"""What a model's files say of it. A GGUF's header, or the small files beside safetensors, are enough."""

import json
import struct
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from core.model.download import model_files
from core.model.host import ModelError

_NUMBER_FORMATS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
_STRING, _ARRAY = 8, 9
_LONGEST_STRING = 2**24


@dataclass(frozen=True)
class Card:
    architecture: str
    chat_template: str = ""  # in Jinja, as its maker wrote it
    first_token: str = ""
    last_token: str = ""
    tokenizer: str = ""


def weights_in(path: Path) -> list[Path]:
    """The files to import from a folder or a GGUF file."""
    if path.is_dir():
        found = [path / name for name in model_files(sorted(entry.name for entry in path.iterdir()))]
    else:
        with path.open("rb") as file:
            found = [path] if file.read(4) == b"GGUF" else []
    if not found:
        raise ModelError("model.no_weights", path=str(path))
    return found


def are_safetensors(files: list[Path]) -> bool:
    return any(file.suffix == ".safetensors" for file in files)


def read_card(files: list[Path], source: str) -> Card:
    """Raises `ModelError` if the files are damaged, or hold no model that can chat."""
    try:
        return _folder_card(files[0].parent) if are_safetensors(files) else _gguf_card(files[0], source)
    except (struct.error, ValueError, LookupError, TypeError, RecursionError, FileNotFoundError) as error:
        raise ModelError("model.damaged", model=source) from error


def card_from(metadata: Mapping[str, Any]) -> Card:
    """From a GGUF's metadata, or from as much of it as Ollama shows."""
    tokens = metadata.get("tokenizer.ggml.tokens")
    first, last = (metadata.get(f"tokenizer.ggml.{end}_token_id") for end in ("bos", "eos"))
    return Card(
        architecture=str(metadata.get("general.architecture", "")),
        chat_template=str(metadata.get("tokenizer.chat_template", "")),
        first_token=tokens[first] if tokens and first is not None else "",
        last_token=tokens[last] if tokens and last is not None else "",
        tokenizer=str(metadata.get("tokenizer.ggml.pre", "")),
    )


def _gguf_card(path: Path, source: str) -> Card:
    with path.open("rb") as file:
        _, _, _, count = struct.unpack("<4sIQQ", file.read(24))  # its mark, version and number of tensors
        metadata = {_read(file, _STRING): _read(file, _read(file, 4)) for _ in range(count)}
    if metadata.get("split.count", 1) > 1:
        raise ModelError("model.split", model=source)
    architecture = metadata["general.architecture"]
    # Adapters, image encoders and embedding models come as GGUF files too.
    if f"{architecture}.block_count" not in metadata or metadata.get(f"{architecture}.pooling_type"):
        raise ModelError("model.not_for_chat", model=source, architecture=architecture)
    return card_from(metadata)


def _read(file: BinaryIO, kind: int) -> Any:
    if kind == _ARRAY:
        element, count = struct.unpack("<IQ", file.read(12))
        return [_read(file, element) for _ in range(count)]
    if kind == _STRING:
        (length,) = struct.unpack("<Q", file.read(8))
        if length > _LONGEST_STRING:
            raise ValueError(length)
        return file.read(length).decode(errors="replace")
    shape = f"<{_NUMBER_FORMATS[kind]}"
    return struct.unpack(shape, file.read(struct.calcsize(shape)))[0]


def _folder_card(folder: Path) -> Card:
    def text(name: str) -> str:
        return (folder / name).read_text(encoding="utf-8") if (folder / name).exists() else ""

    tokenizer = dict(json.loads(text("tokenizer_config.json") or "{}"))
    template = text("chat_template.jinja") or tokenizer.get("chat_template") or ""
    if isinstance(template, list):
        template = {each["name"]: each["template"] for each in template}["default"]
    first, last = (
        token["content"] if isinstance(token, dict) else token
        for token in (tokenizer.get("bos_token") or "", tokenizer.get("eos_token") or "")
    )
    return Card(json.loads(text("config.json"))["architectures"][0], template, first, last)
