"""A tool is one function in one file."""

import sys
from contextlib import contextmanager

import pytest

from core.agents.ask import tools as ask_tools
from core.agents.ask.request import TOOLS as ASK_TOOLS
from core.agents.ask.subjects import words
from core.base.text import catalogue, verbatim
from core.tools.toolset import Toolset
from tests.support.asking import ask_all, trader_files
from tests.support.clients import write

FOR_ASK = """
from core.agents.ask.answer import Line
from core.agents.ask.request import TOOLS
from core.base.text import verbatim

@TOOLS.add(verbatim("Zebras"))
def zebras(request):
    return [Line(text=verbatim("The herd has grown."))]
"""


@pytest.fixture
def with_file(tmp_path, monkeypatch):
    @contextmanager
    def added(source, package, toolset):
        assert "zebras" not in toolset
        write(tmp_path, source, "zebras.py")
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path)])
        monkeypatch.setattr(toolset, "_added", dict(toolset._added))
        monkeypatch.delitem(vars(toolset), "_tools")
        yield
        del sys.modules[f"{package.__name__}.zebras"]

    return added


def test_ask_offers_a_new_tool_and_answers_with_it(with_file, ollama, tmp_path, monkeypatch):
    monkeypatch.setitem(words()["example"], "zebras", ["how is the herd"])
    monkeypatch.setitem(catalogue("ask"), "reads_zebras", {"en": "count the zebras", "ko": "얼룩말 수"})
    with with_file(FOR_ASK, ask_tools, ASK_TOOLS):
        (answer,) = ask_all(trader_files(tmp_path), ["Revenue of the herd?"]).values()
    assert "count the zebras" in ollama.calls[0].options["A"]
    assert (answer.steps[-1].title.en, answer.lines[1].text.en) == ("Zebras", "The herd has grown.")


def test_two_tools_cannot_share_a_name():
    toolset = Toolset("core.tools")
    toolset.add(verbatim("One"))(len)
    with pytest.raises(ValueError, match="two tools named len"):
        toolset.add(verbatim("Another"))(len)
