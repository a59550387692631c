"""Telling a model's chat template from its own Jinja, or from its family."""

import pytest

from core.model.templates import template_for
from core.model.weights import Card

THINKER = (
    "{{ bos_token }}{% for m in messages %}<|{{ m.role }}|>{% generation %}{{ m.content | trim }}"
    "{% endgeneration %}{{ eos_token }}{% endfor %}{% if add_generation_prompt %}<|assistant|>"
    "{% if enable_thinking is false %}<think></think>{% endif %}{% endif %}"
)
NO_SYSTEM_ROLE = (
    "{% for m in messages %}{% if m.role == 'system' %}{{ raise_exception('no') }}{% endif %}"
    "[{{ m.role }}]{{ m.content }}[end]{% endfor %}{% if add_generation_prompt %}[assistant]{% endif %}"
)


def test_the_models_own_template_is_followed_with_thinking_off():
    card = Card("qwen3", THINKER, "<s>", "</s>")
    expected = (
        "<|system|>{{ .System }}</s><|user|>{{ .Prompt }}</s><|assistant|><think></think>{{ .Response }}</s>"
    )
    assert (template_for(card).text, template_for(card).stop) == (expected, "</s>")
    assert template_for(card, needs_first_token=True).text == f"<s>{expected}"


def test_without_a_system_role_the_instructions_lead_the_question():
    text = template_for(Card("other", NO_SYSTEM_ROLE)).text
    assert text == "[user]{{ .System }}\n\n{{ .Prompt }}[end][assistant]{{ .Response }}[end]"


@pytest.mark.parametrize(
    ("card", "system", "stop"),
    [
        (Card("granite"), "<|start_of_role|>system<|end_of_role|>", "<|end_of_text|>"),
        (Card("Qwen2ForCausalLM"), "<|im_start|>system\n", "<|im_end|>"),
        (
            Card("llama", tokenizer="llama-bpe"),
            "<|start_header_id|>system<|end_header_id|>\n\n",
            "<|eot_id|>",
        ),
        (Card("gemma3", "{% broken"), "<start_of_turn>user\n", "<end_of_turn>"),
    ],
)
def test_a_file_without_a_usable_template_gets_its_familys(card, system, stop):
    template = template_for(card)
    assert (template.text.startswith(system + "{{ .System }}"), template.stop) == (True, stop)


def test_a_template_is_confined_and_its_text_stays_text():
    assert template_for(Card("llama", "{{ messages.__class__.__mro__ }}" + NO_SYSTEM_ROLE)) is None
    assert template_for(Card("llama", "{{ '{{ .Tools }}' }}" + NO_SYSTEM_ROLE)).text.startswith(
        '{{ "{{" }} .T'
    )
