import gc
import os
import sys
from pathlib import Path

import pytest

from app.cli import main
from app.workbench import Workbench
from core.model.server import OllamaServer
from tests.support.desktop import Desktop
from tests.support.fake_ollama import FakeOllama, free_port

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

SHARED = Path(__file__).resolve().parents[2] / "shared"
LAST_TEST_USED_QT = pytest.StashKey()


@pytest.fixture(autouse=True)
def qt_leftovers_collected(request):
    """A test's locals or traceback can outlive its event loop. Collected on a worker, Qt's timers crash."""
    stash = request.config.stash
    if stash.get(LAST_TEST_USED_QT, False):
        for name in ("last_type", "last_value", "last_traceback", "last_exc"):
            vars(sys).pop(name, None)
        gc.collect()
    stash[LAST_TEST_USED_QT] = "qapp" in request.fixturenames


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, request):
    """A fresh data folder, in English, and no way to reach or start a real Ollama by accident."""
    monkeypatch.setenv("JUPAN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{free_port()}")
    if not request.node.get_closest_marker("real_model"):
        monkeypatch.setattr(OllamaServer, "program", lambda self: None)
    return tmp_path / "home"


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("the public reference files are not beside this checkout")
    return SHARED


@pytest.fixture
def ollama(home, monkeypatch):
    """A scripted server behind the real gateway, chosen as the model."""
    with FakeOllama() as server:
        monkeypatch.setenv("OLLAMA_HOST", server.url)
        Workbench().change_settings(model="scripted")
        yield server


@pytest.fixture
def desktop(qapp, qtbot):
    return Desktop(qapp, qtbot)


@pytest.fixture
def jupan(capsys):
    """Runs a command in this process, and gives its exit status, its output and its messages."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return stopped.value.code, *capsys.readouterr()

    return run
