"""`jupan model check`, with a scripted model behind the real gateway."""

import json

import pytest
import rtoml

from app.workbench import Workbench
from core.base.paths import RESOURCES
from tests.support.examinee import GOOD_REPLIES, babbling, competent
from tests.support.fake_ollama import sensible

KINDS = rtoml.load(RESOURCES / "fitness" / "memos.toml")


def discerning(call):
    kinds = KINDS[call.language]
    return next(letter for letter, kind in call.options.items() if any(m in call.user for m in kinds[kind]))


@pytest.mark.parametrize(
    ("script", "examinee", "speed", "right", "verdict"),
    [
        (discerning, competent, 200, 8, "good"),
        (discerning, competent, 5, 8, "slow"),
        (discerning, babbling, 200, 8, "partial"),
        (sensible, competent, 200, 2, "poor_judge"),
        (lambda call: "Well", babbling, 200, 0, "unsuitable"),
    ],
)
def test_the_verdict_follows_choices_words_and_speed(jupan, ollama, script, examinee, speed, right, verdict):
    ollama.script, ollama.examinee, ollama.tokens_per_second = script, examinee, speed
    status, printed, _ = jupan("model", "check", "--json")
    result = json.loads(printed)
    assert (status, result["verdict"], result["known_steps_rated_rightly"]) == (0, verdict, right)
    assert result["output_tokens_per_second"] == speed
    assert result["rejections"] == ({} if examinee is competent else {"repeats": 1})


def test_each_check_asks_anew_and_shows_what_was_written(jupan, ollama):
    ollama.script = discerning
    first, again = (jupan("model", "check", "--lang", "ko")[1] for _ in range(2))
    assert (first, len(ollama.calls), len(ollama.examined)) == (again, 16, 6)
    assert GOOD_REPLIES["ko"][0] in first
    assert "한국어 보고서에 이 모델을 써도 좋습니다" in first


def test_a_missing_or_dying_model_gets_no_recommendation(jupan, ollama):
    status, printed, err = jupan("model", "check", "--model", "other", "--json")
    assert (status, json.loads(printed)["verdict"], "other is not installed" in err) == (1, "failed", True)
    ollama.script = lambda call: 500 if len(ollama.calls) > 3 else sensible(call)
    status, printed, _ = jupan("model", "check")
    assert (status, "no recommendation" in printed) == (1, True)


def test_without_a_model_it_says_how_to_name_one(jupan):
    assert Workbench().settings.model is None
    status, _, err = jupan("model", "check")
    assert (status, "--model" in err) == (1, True)
