"""The shape of a run, with a scripted model behind the real gateway."""

import json
import logging
import sqlite3
import threading
from collections import Counter
from contextlib import closing

import pytest

from app.workbench import Workbench
from core.agents import topology
from core.agents.hooks import EventKind
from core.agents.nodes import reporter, rules
from core.agents.nodes.analyst import Analyst
from core.agents.nodes.evaluators import Coverage, Grounding, Usefulness
from core.agents.nodes.gather import Gather
from core.agents.nodes.retrieval import RetrievalAgent
from core.agents.nodes.scoring import Scoring
from core.agents.nodes.supervisor import Supervisor
from core.agents.nodes.synthesizer import Synthesizer
from core.agents.nodes.verification import Verification
from core.agents.task_graph import TaskGraph
from core.base.areas import AREAS, Area
from core.base.notices import JupanError
from core.base.text import verbatim
from core.knowledge.books_graph import build_graph, from_turtle
from core.report.markdown import to_markdown
from tests.support.clients import write
from tests.support.fake_ollama import sensible
from tests.support.runs import INVENTED, one_more_each_round, tax_fails_at_first


def entered(events, prefix=""):
    return [(e.round, e.node) for e in events if e.kind == EventKind.NODE_ENTER and e.node.startswith(prefix)]


@pytest.mark.parametrize("language", ["en", "ko"])
async def test_a_good_first_round_passes(analyze, ollama, language):
    result = (await analyze(language=language)).to_json()
    assert result["status"] == "complete"
    assert [(i["confidence"], i["weak_areas"], i["stop_reason"]) for i in result["iterations"]] == [
        (1.0, [], "passed")
    ]
    assert all(finding["commentary"]["action"] in result["report_markdown"] for finding in result["findings"])
    assert result["summary"] in result["report_markdown"]
    assert result["model"]["calls"] == len(ollama.calls)


async def test_exactly_three_evaluators_run_in_each_round(analyze, ollama):
    ollama.answer_analysts(tax_fails_at_first)
    events = []
    await analyze(events=events)
    assert sorted(entered(events, "evaluator")) == sorted(
        (n, node) for n in (1, 2) for node in topology.EVALUATORS
    )
    assert entered(events, "scoring") == [(1, "scoring"), (2, "scoring")]
    assert [step for step in entered(events, "analyst") if step[0] > 1] == [(2, "analyst_tax")]
    assert len(entered(events, "rag")) == 1


async def test_no_analysts_prompt_holds_any_output_or_another_areas_finding_or_a_figure(analyze, ollama):
    ollama.answer_analysts(tax_fails_at_first)
    analysis = await analyze()
    written = [
        text for entry in analysis.record.rounds for c in entry.claims for text in (c.meaning, c.action)
    ]
    assert len(analysis.record.rounds) == 2
    for call in ollama.of_kind("analyst"):
        prompt = call.system + call.user
        assert not [text for text in written if text in prompt]
        assert [f.rule for f in analysis.record.review.findings if f.in_words.en in prompt] == [call.finding]
        assert not any(character.isdigit() for character in prompt)
        assert "새솔기계" not in prompt


async def test_a_later_round_never_duplicates_or_worsens_an_earlier_one(analyze, ollama):
    ollama.answer_analysts(one_more_each_round())
    Workbench().change_settings(threshold=100)
    progress = []
    analysis = await analyze(on_progress=progress.append)
    history = analysis.record.rounds
    assert [entry.score.subscores["tax"] for entry in history] == [0, 40, 80, 80]
    assert [entry.stop_reason for entry in history] == [None, None, None, "no_progress"]
    for earlier in progress:
        assert earlier.record.accepted.items() <= analysis.record.accepted.items()
    report = to_markdown(analysis.document())
    assert [report.count(claim.meaning) for claim in analysis.record.accepted.values()] == [1] * 9
    assert Counter(call.finding for call in ollama.of_kind("analyst"))["debt_ratio"] == 1


async def test_the_loop_stops_at_its_limit_of_rounds(analyze, ollama):
    ollama.answer_analysts(one_more_each_round())
    Workbench().change_settings(threshold=1, max_rounds=2)
    analysis = await analyze()
    assert [entry.stop_reason for entry in analysis.record.rounds] == [None, "max_rounds"]
    assert "stopped at the limit of rounds" in to_markdown(analysis.document())


async def test_gather_brings_reasons_and_the_evidence_that_the_model_picks(analyze, ollama):
    ollama.answer_analysts(tax_fails_at_first)
    await analyze()
    second = [call.user for call in ollama.of_kind("analyst") if call.finding == "entertainment"][1]
    assert "Use no numbers" in second
    assert "cannot be carried forward" in second
    assert "Entertainment expenses rose year after year." in second


async def test_analysts_and_rag_overlap(analyze, ollama, monkeypatch):
    """Each waits for the other, so run one after the other they would time out."""
    meeting, real = threading.Barrier(2, timeout=10), RetrievalAgent.work

    def retrieve(self, state):
        meeting.wait()
        return real(self, state)

    def explain(call):
        if len(ollama.calls) == 1:
            meeting.wait()

    monkeypatch.setattr(RetrievalAgent, "work", retrieve)
    ollama.answer_analysts(explain)
    events = []
    assert (await analyze(events=events)).status == "complete"
    assert not meeting.broken
    branch = [
        e.kind
        for e in events
        if e.node in (*topology.analysts(), "rag") and e.kind in (EventKind.NODE_ENTER, EventKind.NODE_EXIT)
    ]
    assert branch[:5] == [EventKind.NODE_ENTER] * 5


async def test_the_rules_report_comes_before_any_model_call(analyze, ollama):
    seen = []
    await analyze(
        on_progress=lambda analysis: seen.append((len(ollama.paths), to_markdown(analysis.document())))
    )
    assert seen[0][0] == 0
    assert "562.5%" in seen[0][1]
    assert "Scripted" not in seen[0][1]
    assert "Scripted" in seen[-1][1]


@pytest.mark.parametrize(
    ("agent", "status", "has_commentary"),
    [
        (Supervisor, "error", False),
        (rules.DataAgent, "error", False),
        (rules.ValidationAgent, "error", False),
        (rules.SignalsAgent, "error", False),
        (RetrievalAgent, "partial", True),
        (Analyst, "partial", False),
        (Grounding, "partial", False),
        (Coverage, "partial", True),
        (Usefulness, "partial", True),
        (Scoring, "partial", False),
        (Verification, "partial", True),
        (Gather, "partial", True),
        (Synthesizer, "partial", True),
        (reporter.Reporter, "error", False),
    ],
)
async def test_every_route_reaches_a_report_whichever_node_fails(
    analyze, ollama, monkeypatch, agent, status, has_commentary
):
    async def broken(self, state):
        raise RuntimeError("planted fault")

    monkeypatch.setattr(agent, "run", broken)
    ollama.answer_analysts(tax_fails_at_first)
    tasks = TaskGraph()
    analysis = await analyze(tasks=tasks)
    report = to_markdown(analysis.report)
    assert (analysis.status, "Scripted" in report) == (status, has_commentary)
    assert "planted fault" in report
    assert set(tasks.statuses().values()) <= {"completed", "failed", "skipped"}
    assert tasks.tasks["error_report" if status == "error" else "report"].status == "completed"


async def test_a_client_with_no_findings_reaches_the_report(analyze, ollama, tmp_path):
    analysis = await analyze([write(tmp_path, "과목,2025\n매출액,5")])
    assert [entry.stop_reason for entry in analysis.record.rounds] == ["nothing_to_explain"]
    assert (analysis.to_json()["iterations"][0]["subscores"], ollama.calls) == (dict.fromkeys(AREAS), [])
    assert analysis.record.progress == "finished"


async def test_one_failed_analyst_stops_no_other(analyze, ollama):
    ollama.answer_analysts(lambda call: 500 if call.finding == "entertainment" else None)
    analysis = await analyze()
    assert analysis.status == "partial"
    assert {claim.area for claim in analysis.record.accepted.values()} >= {
        "profitability",
        "stability",
        "cash_flow",
    }


async def test_an_agent_may_write_only_its_own_fields(analyze, ollama, monkeypatch):
    async def overreach(self, state):
        return {"accepted": {}}

    monkeypatch.setattr(Coverage, "run", overreach)
    assert "not its own" in to_markdown((await analyze()).document())


async def test_the_models_verdict_can_reject_but_never_overrule_code(analyze, ollama):
    def script(call):
        if call.kind == "usefulness":
            return {"rating": "vague" if call.finding == "quick_ratio" else "helpful"}
        return INVENTED if call.kind == "analyst" and call.finding == "corporate_tax" else sensible(call)

    ollama.script = script
    result = (await analyze()).to_json()
    assert {f["rule"] for f in result["findings"] if not f["commentary"]} == {"quick_ratio", "corporate_tax"}
    assert result["iterations"][0]["subscores"] == dict.fromkeys(AREAS) | {
        "profitability": 100,
        "stability": 71,
        "cash_flow": 100,
        "tax": 80,
    }
    assert result["iterations"][0]["confidence"] == pytest.approx(0.8775)


async def test_a_stored_run_is_rescored_and_reevaluated_from_its_record(analyze, ollama, caplog):
    ollama.answer_analysts(tax_fails_at_first)
    first = await analyze()
    calls, events = len(ollama.calls), []
    with caplog.at_level(logging.WARNING):
        rescored = await analyze([], mode="rescore", stored_run=first.run_id)
        judged = await analyze([], mode="reevaluate", stored_run=first.run_id, events=events)
    assert not caplog.records
    assert len(ollama.calls) == calls
    assert rescored.record.review == first.record.review
    assert rescored.record.score == judged.record.score == first.record.score
    assert rescored.record.summary == first.record.summary
    assert (len(entered(events, "evaluator")), entered(events, "analyst"), entered(events, "data")) == (
        3,
        [],
        [],
    )
    with pytest.raises(JupanError, match="No stored run"):
        await analyze([], mode="rescore", stored_run="nothing")


async def test_the_task_graph_matches_the_compiled_graph():
    engine, tasks = await Workbench().engine(), TaskGraph()
    lines = [line.strip(" \t;").replace("-.->", "-->") for line in engine.mermaid().splitlines()]
    edges = {tuple(line.split(" --> ")) for line in lines if " --> " in line}
    assert {node for edge in edges for node in edge} - {"__start__", "__end__"} == tasks.tasks.keys()
    for source, target in tasks.main_edges + tasks.side_edges:
        assert (source, target) in edges or {(source, "supervisor"), ("supervisor", target)} <= edges


async def test_the_task_graph_follows_the_rounds_and_the_store_keeps_them(analyze, ollama):
    ollama.answer_analysts(tax_fails_at_first)
    tasks, workbench, steps, done_at_scoring = TaskGraph(), Workbench(), [], []
    tasks.listeners.append(lambda: steps.append(tasks.tasks["analyst_tax"].status))
    tasks.listeners.append(
        lambda: tasks.tasks["scoring"].status == "ready" and done_at_scoring.append(tasks.evaluators_done)
    )
    analysis = await analyze(tasks=tasks, workbench=workbench)
    changes = [step for step, before in zip(steps, [None, *steps], strict=False) if step != before]
    assert changes == ["pending", "ready", "running", "completed"] * 2
    assert set(done_at_scoring) == {3}
    assert (tasks.rounds[1]["gather"], tasks.rounds[2]["gather"]) == ("ready", "completed")
    assert (await workbench.engine()).store.snapshots(analysis.run_id) == tasks.rounds


async def test_events_and_the_log_hold_no_prompt_text_and_no_figures(analyze, ollama):
    ollama.answer_analysts(tax_fails_at_first)
    workbench = Workbench()
    analysis = await analyze(workbench=workbench)
    events = (await workbench.engine()).store.events(analysis.run_id)
    unused = {EventKind.NODE_ERROR, EventKind.PIPELINE_ERROR, EventKind.NODE_RETRY, EventKind.TOOL_CALLED}
    assert {event["kind"] for event in events} == set(EventKind) - unused - {EventKind.PIPELINE_RESUME}
    logged = json.dumps(events, ensure_ascii=False)
    for private in ("새솔기계", "5600000000", "Debt is very high", "Scripted"):
        assert private not in logged


async def test_a_new_area_is_one_declaration(analyze, ollama, monkeypatch, home):
    monkeypatch.setitem(AREAS, "growth", Area(verbatim("Growth")))
    write(
        home / "shapes",
        """@prefix jp: <urn:jupan:ontology:> . @prefix sh: <http://www.w3.org/ns/shacl#> .
        <urn:x> sh:targetClass jp:ReviewedPeriod ; jp:rule "own_big" ; jp:area "growth" ;
            sh:message "The firm is large." ; sh:path <urn:jupan:measure:revenue> ; sh:maxInclusive 1 .""",
        "growth.ttl",
    )
    write(home / "skills", "---\nname: growth\nnode: analyst_growth\n---\nYou cover growth.", "growth.md")
    analysis = await analyze()
    assert analysis.record.accepted["own_big"].area == "growth"
    assert sum("You cover growth." in call.system for call in ollama.calls) == 1


async def test_each_step_is_checkpointed_briefly_and_a_finished_run_keeps_none(analyze, ollama, home):
    def checkpoints():
        (path,) = home.glob("checkpoints/*.db")
        with closing(sqlite3.connect(path)) as db:
            return db.execute("SELECT count(*), max(length(checkpoint)) FROM checkpoints").fetchone()

    during = []
    ollama.answer_analysts(lambda call: during.append(checkpoints()))
    await analyze()
    count, largest = max(during)
    assert (count >= 8, largest < 30_000, list(home.glob("checkpoints/*"))) == (True, True, [])


async def test_reevaluating_without_a_model_says_that_usefulness_was_not_rated(analyze, ollama):
    first = await analyze()
    Workbench().change_settings(model=None)
    again = await analyze([], mode="reevaluate", stored_run=first.run_id)
    assert "passed the code checks only" in to_markdown(again.document())


async def test_the_stored_graph_is_the_one_that_the_run_used(analyze, books):
    workbench = Workbench()
    first, second = [(await analyze(workbench=workbench)).record for _ in range(2)]
    stored = from_turtle((await workbench.engine()).store.graph(first.graph_key))
    assert set(stored) == set(build_graph(first.client))
    assert first.graph_key == second.graph_key
