"""A misbehaving model costs only the commentary."""

import json
import os
import time

import pytest

from app.workbench import Workbench
from core.model.host import ModelError, host_url
from core.report.markdown import to_markdown
from tests.support.clients import write
from tests.support.fake_ollama import FakeOllama, Stream, sensible


def says(meaning):
    return {"meaning": meaning, "action": "Ask the owner about the zebra."}


SOUND = json.dumps(says("This may be because of the zebra."))


_rules_only = {}  # the same for every case


@pytest.mark.parametrize(
    ("reply", "status", "note"),
    [
        (says("The zebra costs 912 won."), "complete", "No AI commentary passed"),
        (says("The zebra is barred by the Corporate Tax Act."), "complete", "No AI commentary passed"),
        (says("Revenue fell because of the zebra."), "complete", "No AI commentary passed"),
        (says("The zebra zebra zebra zebra zebra."), "complete", "No AI commentary passed"),
        (Stream(SOUND, "length"), "complete", "No AI commentary passed"),
        (Stream(SOUND, "silent"), "complete", "No AI commentary passed"),
        (Stream("zebra, not JSON"), "complete", "No AI commentary passed"),
        (Stream(SOUND, "stall"), "partial", "did not answer in time"),
        (Stream(SOUND, "drop"), "partial", "stopped in the middle of an answer. Start it again"),
        (Stream(SOUND, "error"), "partial", "may be out of memory"),
        (404, "partial", "is not installed"),
        (500, "partial", "refused the request"),
    ],
)
async def test_bad_text_never_reaches_the_report(analyze, ollama, reply, status, note):
    if getattr(reply, "ending", "") == "stall":
        Workbench().change_settings(timeout_seconds=0.5)
    ollama.answer_analysts(lambda call: reply)
    shown = []
    analysis = await analyze(on_progress=lambda progress: shown.append(to_markdown(progress.document())))
    _rules_only.update(_rules_only or (await analyze(mode="rules_only")).to_json())
    result, rules_only = analysis.to_json(), _rules_only
    assert result["status"] == status
    assert note in result["report_markdown"]
    assert "zebra" not in json.dumps([result, shown])
    assert [f["message"] for f in result["findings"]] == [f["message"] for f in rules_only["findings"]]
    assert result["tax"] == rules_only["tax"]
    if status == "partial":
        assert len(ollama.calls) == 2  # then the gateway gives up, and does not wait again for each finding


async def test_a_model_that_dies_midway_keeps_what_it_finished(analyze, ollama):
    ollama.script = lambda call: sensible(call) if len(ollama.calls) <= 5 else Stream(SOUND, "drop")
    analysis = await analyze()
    assert {claim.area for claim in analysis.record.accepted.values()} == {"profitability", "stability"}
    assert analysis.record.rounds[-1].stop_reason == "model_failed"
    assert "Part of the analysis did not finish" in to_markdown(analysis.document())


async def test_an_invented_summary_is_left_out(analyze, ollama):
    invented = {
        "situation": "Taken together, the zebra lost nine million.",
        "priority": "Meet the bank soon.",
    }
    ollama.script = lambda call: invented if call.kind == "summary" else sensible(call)
    report = to_markdown((await analyze()).document())
    assert "zebra" not in report
    assert "summary did not pass" in report


async def test_with_no_model_the_report_says_how_to_turn_commentary_on(analyze):
    result = (await analyze()).to_json()
    assert (result["status"], result["model"], len(result["iterations"])) == ("complete", None, 1)
    assert "Part of the analysis did not finish" in result["report_markdown"]
    assert "jupan model setup" in result["report_markdown"]


async def test_no_server(analyze):
    Workbench().change_settings(model="any")
    result = (await analyze()).to_json()
    assert (result["status"], result["model"], result["risk_level"]) == ("partial", None, "high")
    assert "Ollama is not installed" in result["report_markdown"]


@pytest.mark.parametrize(
    ("models", "note"),
    [
        ([], "jupan model setup scripted"),
        ([{"name": "scripted", "digest": "x", "remote_host": "cloud"}], "cloud model"),
    ],
)
async def test_a_missing_or_cloud_model_gets_no_prompt(analyze, ollama, models, note):
    ollama.models = models
    assert note in to_markdown((await analyze()).document())
    assert ollama.calls == []


async def test_calls_are_queued_by_area_and_carry_safe_options(analyze, ollama):
    ollama.context_length = 4000
    analysis = await analyze()
    areas = {finding.rule: finding.area for finding in analysis.record.review.findings}
    asked = [areas[call.finding] for call in ollama.of_kind("analyst")]
    assert (asked, ollama.most_at_once) == (sorted(asked, key=asked.index), 1)
    assert {(call.body["options"]["num_ctx"], call.body["think"]) for call in ollama.calls} == {(4000, False)}


async def test_parallel_calls_can_be_raised(analyze, ollama):
    Workbench().change_settings(parallel_calls=3)
    ollama.answer_analysts(lambda call: time.sleep(0.2))
    await analyze()
    assert ollama.most_at_once == 3


async def test_a_prompt_that_cannot_fit_is_never_sent(analyze, ollama):
    ollama.context_length = 256
    assert "does not fit the model's context" in to_markdown((await analyze()).document())
    assert ollama.of_kind("analyst") == []


async def test_the_cache_outlives_the_process_and_follows_digest_options_and_prompt(analyze, ollama, home):
    async def calls():
        usage = (await analyze()).record.usage
        return usage.calls, usage.cached_calls

    assert await calls() == (21, 0)
    assert await calls() == (0, 21)
    write(home / "skills", "---\nname: mine\nnode: analyst_tax\n---\nBe brief.", "mine.md")
    assert await calls() == (3, 18)
    ollama.models[0]["digest"] = "retrained"
    assert await calls() == (21, 0)
    Workbench().change_settings(context_tokens=4096)
    assert await calls() == (21, 0)


async def test_proxies_and_tracing_are_never_contacted(analyze, ollama, monkeypatch):
    with FakeOllama() as bystander:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "LANGSMITH_ENDPOINT", "LANGCHAIN_ENDPOINT"):
            monkeypatch.setenv(name, bystander.url)
        for name in ("LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2", "LANGCHAIN_TRACING", "LANGCHAIN_HANDLER"):
            monkeypatch.setenv(name, "true")
        assert (await analyze()).status == "complete"
        assert bystander.paths == []
        assert "LANGSMITH_TRACING" not in os.environ


async def test_a_redirect_is_not_followed(analyze, ollama):
    with FakeOllama() as elsewhere:
        ollama.redirect_to = elsewhere.url
        assert (await analyze()).status == "partial"
        assert elsewhere.paths == []


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("gpu-pc", "http://gpu-pc:11434"),
        (":11500", "http://127.0.0.1:11500"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        ("[::1]:8", "http://[::1]:8"),
        ("https://gpu-pc/ollama/", "https://gpu-pc/ollama"),
    ],
)
def test_host_spellings(written, url):
    assert host_url(written) == url


def test_a_bad_host_is_named():
    with pytest.raises(ModelError, match="not a valid Ollama address"):
        host_url("gpu-pc:port")
