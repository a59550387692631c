"""What a model may add to an answer, and what it may not."""

import pytest

from tests.support.asking import ask_all, trader_files
from tests.support.clients import M
from tests.support.fake_ollama import Stream

WHY = "Why did the margin fall in the third quarter?"
REMARK = {
    "meaning": "Staff may have been kept on while orders were slow.",
    "action": "Review the staffing plan.",
}


def choices(call):
    ((field, schema),) = call.body["format"]["properties"].items()
    return field, schema["enum"]


def scripted(*wanted, remark=REMARK):
    """Takes the first of `wanted` that is on offer, or else the first choice."""

    def script(call):
        if "meaning" in call.body["format"]["properties"]:
            return remark
        field, names = choices(call)
        return {field: next((name for name in wanted if name in names), names[0])}

    return script


def ask(folder, question):
    return ask_all(trader_files(folder), [question])[question]


def test_the_model_chooses_through_a_schema_and_is_stopped_after_two_calls(ollama, tmp_path):
    ollama.script = scripted("by_quarter", "counterparties", "entries", "by_month")
    answer = ask(tmp_path, "Tell me about sales")
    assert [(step.tool, step.chosen_by) for step in answer.steps] == [
        ("figure", "rules"),
        ("by_quarter", "model"),
        ("counterparties", "model"),
    ]
    assert answer.facts[0].value == 450 * M
    assert "by_quarter" not in choices(ollama.calls[1])[1]
    assert not any(call.body.get("tools") for call in ollama.calls)


def test_a_plain_question_that_the_rules_answer_in_full_costs_no_call(ollama, tmp_path):
    ollama.script = scripted("by_month")
    answer = ask(tmp_path, "What were sales?")
    assert ([step.tool for step in answer.steps], ollama.calls) == (["figure"], [])


def test_the_model_is_told_no_figure_and_no_counterparty(ollama, tmp_path):
    ollama.script = scripted("counterparties", "entries")
    assert len(ask(tmp_path, "Why did sales fall in the third quarter?").steps) == 3
    told = " ".join(call.system + call.user for call in ollama.calls)
    assert not any(letter.isdigit() for letter in told)
    assert "가람" not in told


def test_a_guess_at_a_vague_question_is_marked_as_one(ollama, tmp_path):
    ollama.script = scripted("done", "figure", "cash")
    answer = ask(tmp_path, "Is there enough money to get by?")
    assert (answer.status, answer.facts[0].key) == ("closest", "cash")


@pytest.mark.parametrize("question", ["What is the weather?", "What was revenue in 2019?"])
def test_the_model_cannot_turn_a_refusal_into_an_answer(ollama, tmp_path, question):
    ollama.script = scripted("by_year")
    assert (ask(tmp_path, question).status, ollama.calls) == ("cannot_answer", [])


def test_a_grounded_remark_follows_the_figures(ollama, tmp_path):
    ollama.script = scripted()
    answer = ask(tmp_path, WHY)
    assert answer.plain("en").endswith(f"not verified: {REMARK['meaning']} {REMARK['action']}")


@pytest.mark.parametrize(
    ("meaning", "reason"),
    [
        ("The margin lost 12 points to wages.", "number"),
        ("This is governed by the Corporate Tax Act.", "citation"),
        ("Revenue increased in the period.", "direction"),  # it fell in that quarter
    ],
)
def test_a_remark_that_fails_the_grounding_check_is_left_out(ollama, tmp_path, meaning, reason):
    ollama.script = scripted(remark=REMARK | {"meaning": meaning})
    answer = ask(tmp_path, WHY)
    assert (answer.status, answer.remark, answer.rejection) == ("answered", None, reason)
    assert meaning not in answer.plain("en")


@pytest.mark.parametrize("reply", [500, {"tool": "delete_everything"}, Stream('{"tool": "en', "drop")])
def test_a_failing_model_costs_only_its_own_part(ollama, tmp_path, reply):
    ollama.script = lambda _: reply
    answer = ask(tmp_path, WHY)
    assert (answer.status, answer.facts[0].value, answer.remark, len(answer.steps)) == (
        "answered",
        20,
        None,
        1,
    )
