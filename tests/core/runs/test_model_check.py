"""`jupan model check`, with a scripted model behind the real gateway."""

import json
import tomllib
from collections import Counter

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.workbench import Workbench
from core.base.paths import RESOURCES
from core.runs import model_check
from tests.support.clients import write
from tests.support.fake_ollama import sensible

INVENTED = {"meaning": "This may be because the firm owes 912 won.", "action": "Ask the owner about it."}
KNOWN = tomllib.loads((RESOURCES / "judge_cases.toml").read_text(encoding="utf-8"))
POOR_STEPS = [step for pair in KNOWN.values() for step in pair["poor"].values()]


def discerning(call):
    return {"rating": "vague"} if any(step in call.user for step in POOR_STEPS) else sensible(call)


def check(*arguments):
    return CliRunner().invoke(cli, ["model", "check", *arguments], catch_exceptions=False)


def test_a_good_model_is_recommended_without_the_cache_the_users_skills_or_a_trace(ollama, home):
    ollama.script = discerning
    write(home / "skills", "---\nname: own\nnode: analyst\n---\nMention the weather.", "own.md")
    result = json.loads(check("--json").stdout)
    assert (result["verdict"], result["coverage"], result["accepted_share"]) == ("good", 1, 1)
    assert len(result["claims"]) == result["cases"] == len(ollama.of_kind("analyst")) >= 10
    assert not any("weather" in call.system for call in ollama.calls)
    korean = check("--lang", "ko").stdout
    assert "한국어 보고서에 이 모델을 써도 좋습니다" in korean
    assert "담당자에게 확인하세요" in korean
    assert not (home / "store.db").exists()


def test_each_rejected_claim_counts_once_and_a_second_try_adds_to_coverage(ollama):
    asked = Counter()

    def script(call):
        if call.kind == "usefulness":
            return {"rating": "vague" if call.finding in ("debt_ratio", "quick_ratio") else "helpful"}
        asked[call.kind, call.finding] += 1
        fails = call.finding == "debt_ratio" or (
            call.finding == "current_ratio" and asked[call.kind, call.finding] == 1
        )
        return INVENTED if call.kind == "analyst" and fails else sensible(call)

    ollama.script = script
    result = json.loads(check("--json").stdout)
    cases = result["cases"]
    assert result["rejections"] == {"number": 3, "vague": 2}
    assert result["coverage"] == pytest.approx((cases - 2) / cases)
    assert result["accepted_share"] == pytest.approx((cases - 2) / (cases + 3))


def test_a_model_that_invents_figures_is_advised_against(ollama):
    ollama.answer_analysts(lambda call: INVENTED)
    result = check()
    assert result.exit_code == 0
    assert "rejected: it holds a number of the model's own" in result.stdout
    assert "do not use this model for English reports" in result.stdout
    assert "912" not in result.stdout


def test_a_model_that_calls_every_step_helpful_is_not_recommended(ollama):
    result = json.loads(check("--json").stdout)
    assert (result["coverage"], result["known_steps_rated_rightly"], result["known_steps"]) == (1, 5, 10)
    assert result["verdict"] == "poor_judge"


def test_a_model_that_fails_on_the_known_steps_gets_no_recommendation(ollama):
    ollama.script = lambda call: 500 if POOR_STEPS[0] in call.user else sensible(call)
    assert json.loads(check("--json").stdout)["verdict"] == "failed"


def test_a_slow_model_is_called_slow(ollama, monkeypatch):
    ollama.script = discerning
    monkeypatch.setattr(model_check, "_SLOW_SECONDS_PER_FINDING", 0)
    assert "slow on this computer" in check().stdout


def test_a_missing_or_dying_model_gets_no_recommendation(ollama):
    missing = check("--model", "other", "--json")
    assert (missing.exit_code, json.loads(missing.stdout)["verdict"]) == (1, "failed")
    assert "other is not installed" in missing.stderr
    ollama.script = lambda call: 500 if len(ollama.calls) > 3 else sensible(call)
    died = check()
    assert (died.exit_code, "no recommendation" in died.stdout) == (1, True)


def test_without_a_model_it_says_how_to_name_one():
    assert Workbench().settings.model is None
    result = check()
    assert (result.exit_code, "--model" in result.stderr) == (1, True)
