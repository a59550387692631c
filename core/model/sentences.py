"""The shape that a model's sentence is held to while it is generated."""

from typing import Any, TypeVar

from pydantic import BaseModel, Field, create_model

from core.base.text import Language

MAX_SENTENCE_CHARS = 260
MAX_TOKENS_PER_SENTENCE: dict[Language, int] = {"en": 80, "ko": 200}

# Ollama turns a pattern into a grammar. `\d` crashes its runner, a lookahead its server, and a pattern
# without anchors is refused, so change these only with a test on a real model. `maxLength` would cut in
# mid-word. Brackets are barred because "(e.g." would end the sentence.
_REST = rf'[^0-9"\\\n.(%¼½¾]{{15,{MAX_SENTENCE_CHARS}}}\.$'

# Left to itself, a small model states a guessed cause as a fact, and copies its input as the summary.
# After "because" it can use the clause that its skill gives; after "due to" it rewords that, and garbles it.
# Korean hedges at the end of a sentence, where a grammar cannot steer it.
_OPENINGS: dict[Language, dict[str, str]] = {
    "en": {
        "meaning": "This may be because ",
        "situation": "Taken together, ",
        "priority": "The first step is to ",
    },
    "ko": {},
}

Shape = TypeVar("Shape", bound=BaseModel)


def in_sentences(shape: type[Shape], language: Language) -> type[Shape]:
    """The shape with one sentence in each field.

    The patterns are sent but not validated here: the grounding check rejects what breaks them, and says why.
    """
    fields: dict[str, Any] = {
        name: (str, Field(json_schema_extra={"pattern": f"^{_OPENINGS[language].get(name, '')}{_REST}"}))
        for name in shape.model_fields
    }
    return create_model(shape.__name__, __base__=shape, **fields)
