"""Giving a model the chat template that Ollama did not recognise.

Ollama reads only Go templates, and matches a model's own against a short list. Any other model gets
`{{ .Prompt }}`, and never sees a system message.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from jinja2.sandbox import ImmutableSandboxedEnvironment

from core.model.weights import Card

# Stand-ins for the messages, and what each becomes. Templates strip messages, so these hold no space.
_SYSTEM, _USER, _REPLY = "JUPAN-SYSTEM", "JUPAN-USER", "JUPAN-REPLY"
_IN_GO = {"{{": '{{ "{{" }}', _SYSTEM: "{{ .System }}", _USER: "{{ .Prompt }}"}
_TRAINING_TAG = re.compile(r"{%-? *(?:end)?generation *-?%}")  # of the transformers library, not of Jinja

# How a turn opens and ends, by the start of the architecture or tokenizer. For files with no chat template.
_FAMILIES = {
    "granite": ("<|start_of_role|>{role}<|end_of_role|>", "<|end_of_text|>\n"),
    "qwen": ("<|im_start|>{role}\n", "<|im_end|>\n"),
    "llama-bpe": ("<|start_header_id|>{role}<|end_header_id|>\n\n", "<|eot_id|>"),
}
_GEMMA = f"<start_of_turn>user\n{_SYSTEM}\n\n{_USER}<end_of_turn>\n<start_of_turn>model\n", "<end_of_turn>\n"


@dataclass(frozen=True)
class ChatTemplate:
    text: str  # in Go
    stop: str


def template_for(card: Card, *, needs_first_token: bool = False) -> ChatTemplate | None:
    """The model's own form of a system message, a question and a reply, or None if it cannot be told.

    `needs_first_token` is for a model whose runner does not put that token in by itself.
    """
    prompt, ending = _rendered(card, needs_first_token) or _of_family(card) or ("", "")
    for stand_in, action in _IN_GO.items():
        prompt = prompt.replace(stand_in, action)
    return ChatTemplate(f"{prompt}{{{{ .Response }}}}{ending}", ending.split()[0]) if ending.strip() else None


def _rendered(card: Card, needs_first_token: bool) -> tuple[str, str] | None:
    """Runs the model's Jinja template on the stand-ins. It comes with the file, so it runs in a sandbox."""
    jinja = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    known = {
        "bos_token": card.first_token if needs_first_token else "",
        "eos_token": card.last_token,
        "enable_thinking": False,
        "strftime_now": date.today().strftime,
    }
    # Some templates refuse or drop the system role. Then its text leads the user's message.
    for turns in ({"system": _SYSTEM, "user": _USER}, {"user": f"{_SYSTEM}\n\n{_USER}"}):
        messages = [{"role": role, "content": content} for role, content in turns.items()]
        answered = [*messages, {"role": "assistant", "content": _REPLY}]
        with suppress(Exception):  # a template can raise anything
            template = jinja.from_string(_TRAINING_TAG.sub("", card.chat_template), known)
            prompt = template.render(messages=messages, add_generation_prompt=True)
            ending = template.render(messages=answered, add_generation_prompt=False).split(_REPLY)[1]
            if _SYSTEM in prompt and _USER in prompt:
                return prompt, ending if ending.strip() else card.last_token
    return None


def _of_family(card: Card) -> tuple[str, str] | None:
    names = (card.architecture.casefold(), card.tokenizer)
    if names[0].startswith(("gemma2", "gemma3")) or names[0] == "gemma":
        return _GEMMA
    for family, (opening, ending) in _FAMILIES.items():
        if any(name.startswith(family) for name in names):
            system, user, reply = (opening.format(role=role) for role in ("system", "user", "assistant"))
            return f"{system}{_SYSTEM}{ending}{user}{_USER}{ending}{reply}", ending
    return None
