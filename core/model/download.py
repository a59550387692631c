"""The downloads that set-up asks for. Run as a script in a child process, so that Cancel can end them."""

import asyncio
import fnmatch
import sys
from pathlib import Path

OLLAMA_SPEC = "ollama >=0.24"
SIZE_FILE = "expected-bytes"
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


def download_model(repository: str, folder: Path) -> None:
    from huggingface_hub import HfApi, hf_hub_download

    sizes = {entry.path: getattr(entry, "size", 0) for entry in HfApi().list_repo_tree(repository)}
    wanted = model_files(list(sizes))
    if not wanted:
        raise FileNotFoundError("the repository has no safetensors or GGUF weights")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / SIZE_FILE).write_text(str(sum(sizes[name] for name in wanted)), encoding="ascii")
    # Not snapshot_download: when the hub fails, it passes a partly filled folder off as the model.
    for name in wanted:
        hf_hub_download(repository, name, local_dir=folder)


if __name__ == "__main__":
    try:
        if sys.argv[1] == "ollama":
            asyncio.run(install_ollama(Path(sys.argv[2])))
        else:
            download_model(sys.argv[2], Path(sys.argv[3]))
    except Exception as error:  # the parent shows this one line
        sys.exit(" ".join(str(error).split()) or type(error).__name__)
