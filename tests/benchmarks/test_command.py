"""The command that runs the benchmarks. Their figures are never tested."""

import subprocess

import pytest

from benchmarks import __main__ as runner


@pytest.fixture
def started(monkeypatch):
    commands = []

    def run(command, **_):
        commands.append(command[4:])
        return subprocess.CompletedProcess(command, 3 if "benchmarks.tax" in command else 0)

    monkeypatch.setattr(runner.subprocess, "run", run)
    return commands


def test_every_benchmark_is_listed():
    programs = {
        file.stem
        for file in (runner.ROOT / "benchmarks").glob("[!_]*.py")
        if '__name__ == "__main__"' in file.read_text(encoding="utf-8")
    }
    assert programs == runner.BENCHMARKS.keys()


def test_what_cannot_run_is_skipped_with_its_reason(started, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(runner, "ROOT", tmp_path / "jupan")
    monkeypatch.setitem(runner.BENCHMARKS, "talk", runner.Benchmark("Talk", model="needed"))
    assert runner.main(["library", "talk", "ask"]) == 0
    printed = capsys.readouterr().out
    assert "Skipped: it needs the public files in ../shared/law" in printed
    assert "Skipped: it needs a model" in printed
    assert started == [["benchmarks.ask"]]


def test_a_failure_stops_no_other_and_the_model_goes_to_those_that_take_one(started, capsys):
    assert runner.main(["tax", "ask", "--model", "tiny"]) == 1
    assert started == [["benchmarks.tax"], ["benchmarks.ask", "--model", "tiny"]]
    assert "failed with status 3" in capsys.readouterr().out
