"""The fitness test: whom it passes, and what it remembers."""

import pytest

from app.workbench import Workbench
from core.model.fitness import fitness_of
from core.model.host import ModelError
from core.model.writing_test import writing_test
from tests.support.examinee import GOOD_REPLIES, babbling
from tests.support.fake_ollama import Stream


async def fitness(language="en", **keywords):
    workbench = Workbench()
    return await fitness_of("scripted", language, workbench.options(), workbench.folder, **keywords)


async def test_a_model_is_tested_once_for_each_digest_and_language(ollama):
    told = []
    first = await fitness(on_test=told.append)
    assert (first.writes, [sample.text for sample in first.samples]) == (True, list(GOOD_REPLIES["en"]))
    assert (await fitness(on_test=told.append), len(ollama.examined), len(told)) == (first, 3, 1)
    assert ((await fitness("ko")).writes, len(ollama.examined)) == (True, 6)
    ollama.examinee, ollama.models[0]["digest"] = babbling, "retrained"
    unfit = await fitness()
    assert (unfit.writes, unfit.calls, ollama.calls) == (False, 2, [])
    assert "none of its words will be shown" in unfit.in_words("scripted").en


@pytest.mark.parametrize(
    ("shown", "code"),
    [
        ({"template": "{{ .Prompt }}"}, "model.loses_system"),
        ({"capabilities": ["completion", "thinking"]}, "model.ignores_schema"),
    ],
)
async def test_a_model_that_cannot_be_instructed_is_refused_until_that_is_put_right(ollama, shown, code):
    competent, ollama.examinee, ollama.shown = ollama.examinee, lambda body: Stream("Hello!"), shown
    with pytest.raises(ModelError) as refusal:
        await fitness()
    assert refusal.value.code == code
    ollama.examinee, ollama.shown = competent, shown | {"modelfile": "FROM x\nRENDERER qwen3.5\n"}
    assert (await fitness()).writes


@pytest.mark.parametrize("language", ["en", "ko"])
def test_copying_the_notes_does_not_pass(language):
    for task in writing_test(language).tasks:
        assert task.fault_of(task.notes, language)
        assert task.fault_of(task.prompt, language)
