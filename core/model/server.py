"""Using a running Ollama, or starting an installed one."""

import asyncio
import math
import os
from pathlib import Path

from core.model.children import Child
from core.model.host import ModelError, is_listening, is_this_machine


def _program_in(folders: list[Path]) -> str | None:
    """Finds Ollama. Not with `shutil.which`, which on Windows first looks in the current folder."""
    name = "ollama.exe" if os.name == "nt" else "ollama"
    candidates = (folder / name for folder in folders if folder.is_absolute())
    return next((str(path) for path in candidates if os.access(path, os.X_OK) and path.is_file()), None)


class OllamaServer:
    """Starts Ollama when it is needed, and stops only a server that it started itself."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.prefix = folder / "program"
        self.installed_mark = self.prefix / "installed"
        self._child: Child | None = None
        self._starting = asyncio.Lock()

    def _own_folders(self) -> list[Path]:
        return [self.prefix / "bin", self.prefix / "Library" / "bin", self.prefix]

    def _own_program(self) -> str | None:
        return _program_in(self._own_folders()) if self.installed_mark.exists() else None

    def program(self) -> str | None:
        """The path of Ollama. Jupan's own copy comes first, because it holds the imported models."""
        usual = [
            Path(os.environ.get("LOCALAPPDATA", ""), "Programs", "Ollama"),
            Path("/Applications/Ollama.app/Contents/Resources"),
        ]
        return self._own_program() or _program_in([*map(Path, os.get_exec_path()), *usual])

    @property
    def models_folder(self) -> Path:
        """Where Ollama keeps its models. For one that Jupan did not start, this is the likeliest place."""
        usual = self.folder / "models" if self._own_program() else Path.home() / ".ollama" / "models"
        return Path(os.environ.get("OLLAMA_MODELS") or usual).absolute()

    async def ensure_running(self, host: str, seconds: float = 60) -> None:
        """Starts an installed Ollama if none answers at `host`. Never downloads anything."""
        async with self._starting:
            if await is_listening(host):
                return
            if not is_this_machine(host):
                raise ModelError("model.server_down", host=host)
            program = self.program()
            if program is None:
                raise ModelError("model.no_ollama", host=host)
            await self.stop()
            child = self._child = Child(
                [program, "serve"], self.folder / "server.log", self._environment(host)
            )
            for _ in range(math.ceil(seconds * 10)):
                running = await child.runs_after(0.1)
                if await is_listening(host):
                    return
                if not running:
                    break
            await self.stop()
            raise ModelError("model.did_not_start", reason=child.last_words)

    def _environment(self, host: str) -> dict[str, str]:
        # Without OLLAMA_NO_CLOUD the server calls home every few hours.
        environment = {**os.environ, "OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1"}
        if self._own_program():
            environment["OLLAMA_MODELS"] = str(self.models_folder)
            environment["PATH"] = os.pathsep.join([*map(str, self._own_folders()), *os.get_exec_path()])
        return environment

    async def stop(self) -> None:
        if child := self._child:
            self._child = None
            await child.stop()
