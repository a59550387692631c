"""The downloads that set-up asks for. Run as a script in a child process, so that Cancel can end them."""

import asyncio
import fnmatch
import json
import sys
from pathlib import Path

OLLAMA_SPEC = "ollama >=0.24"
SIZES_FILE = "sizes"
HEADER_FILE = "header"
_HEADER_BYTES = 32 * 2**20  # a GGUF's vocabulary lies before its weights
MODEL_FILES = ("model*.safetensors", "*.json", "tokenizer.model", "merges.txt", "*.jinja")


async def install_ollama(prefix: Path) -> None:
    import rattler

    cache = prefix.parent / "packages"
    records = await rattler.solve(
        ["conda-forge"],
        [OLLAMA_SPEC],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache, show_progress=False)


def model_files(names: list[str]) -> list[str]:
    """The files to download: the safetensors set or, in a repository of GGUF files, the usual 4-bit one."""
    if fnmatch.filter(names, MODEL_FILES[0]):
        return [
            name for name in names if "/" not in name and any(fnmatch.fnmatch(name, p) for p in MODEL_FILES)
        ]
    gguf = [name for name in names if name.endswith(".gguf") and "/" not in name and "mmproj" not in name]
    return sorted(gguf, key=lambda name: "q4_k_m" not in name.casefold())[:1]


def preview_model(repository: str, folder: Path) -> None:
    """Fetches enough to judge a model: its files' sizes, and its configuration or its GGUF's header."""
    from huggingface_hub import HfApi, get_session, hf_hub_download, hf_hub_url
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    sizes = {entry.path: getattr(entry, "size", 0) for entry in HfApi().list_repo_tree(repository)}
    wanted = model_files(list(sizes))
    if not wanted:
        raise FileNotFoundError("the repository has no safetensors or GGUF weights")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / SIZES_FILE).write_text(json.dumps({name: sizes[name] for name in wanted}), encoding="utf-8")
    for name in {"config.json", "tokenizer_config.json", "chat_template.jinja"}.intersection(wanted):
        hf_hub_download(repository, name, local_dir=folder)
    if wanted[0].endswith(".gguf"):
        with get_session().stream(
            "GET", hf_hub_url(repository, wanted[0]), headers=build_hf_headers()
        ) as reply:
            header = next(reply.raise_for_status().iter_bytes(_HEADER_BYTES), b"")
        (folder / HEADER_FILE).write_bytes(header)


def download_model(repository: str, folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    # Not snapshot_download: when the hub fails, it passes a partly filled folder off as the model.
    for name in json.loads((folder / SIZES_FILE).read_text(encoding="utf-8")):
        hf_hub_download(repository, name, local_dir=folder)


if __name__ == "__main__":
    try:
        if sys.argv[1] == "ollama":
            asyncio.run(install_ollama(Path(sys.argv[2])))
        else:
            (preview_model if sys.argv[1] == "preview" else download_model)(sys.argv[2], Path(sys.argv[3]))
    except Exception as error:  # the parent shows this one line
        sys.exit(" ".join(str(error).split()) or type(error).__name__)
