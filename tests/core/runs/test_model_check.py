"""`jupan model check`, with a scripted model."""

import json

import pytest

from tests.support.examinee import babbling, competent


@pytest.mark.parametrize(
    ("examinee", "speed", "verdict"),
    [
        (competent, 200, "good"),
        (competent, 5, "slow"),
        (babbling, 200, "partial"),
        (lambda _: 500, 1, "failed"),
    ],
)
def test_the_verdict_follows_fitness_and_speed(jupan, ollama, examinee, speed, verdict):
    ollama.examinee, ollama.tokens_per_second = examinee, speed
    status, printed, _ = jupan("model", "check", "--json")
    assert (status, json.loads(printed)["verdict"]) == (verdict == "failed", verdict)
