"""Starting the window, in a process of its own."""

import json
import subprocess
import sys

SCRIPT = """
import json, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox
from app.launch import main
from ui.session import Session

def instead_of_loading(session):
    window = session.parent()
    loaded = [name for name in ("langgraph", "ollama", "polars", "rdflib", "typer") if name in sys.modules]
    seen = {"is_shown": window.isVisible(), "loaded": loaded}

    def look_and_close():
        print(json.dumps(seen | {"messages": [box.text() for box in window.findChildren(QMessageBox)]}))
        window.close()

    QTimer.singleShot(0, lambda: 1 / 0)
    QTimer.singleShot(50, look_and_close)

Session.load = instead_of_loading
main()
"""


def test_the_window_shows_before_the_engine_loads_and_reports_an_error_in_a_slot():
    ran = subprocess.run(
        [sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True, timeout=60
    )
    seen = json.loads(ran.stdout)
    assert (seen["is_shown"], seen["loaded"]) == (True, [])
    assert ["division by zero" in message for message in seen["messages"]] == [True]
    assert "ZeroDivisionError" in ran.stderr
