"""The shape that a model's sentence is held to while it is generated."""

from typing import Annotated

from pydantic import Field

from core.text import Language

MAX_SENTENCE_CHARS = 260
MAX_TOKENS_PER_SENTENCE: dict[Language, int] = {"en": 80, "ko": 200}

# Ollama turns a pattern into a grammar. `\d` crashes its runner, a lookahead its server, and a pattern
# without anchors is refused, so change these only with a test on a real model. `maxLength` would cut in
# mid-word. Brackets are barred because "(e.g." would end the sentence.
_REST = rf'[^0-9"\\\n.(]{{15,{MAX_SENTENCE_CHARS}}}\.$'

# The patterns are sent but not validated here: the grounding check rejects what breaks them, and says why.
Sentence = Annotated[str, Field(json_schema_extra={"pattern": f"^{_REST}"})]
# A model cannot know a cause, and left to itself a small one states its guess as a fact.
EnglishGuess = Annotated[str, Field(json_schema_extra={"pattern": f"^This (may|could|suggests) {_REST}"})]
