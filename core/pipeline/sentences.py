"""The shape that a model's sentence is held to while it is generated."""

from typing import Annotated

from pydantic import Field

from core.text import Language

MAX_SENTENCE_CHARS = 260
MAX_TOKENS_PER_SENTENCE: dict[Language, int] = {"en": 80, "ko": 200}

# Ollama turns this into a grammar. `\d` crashes its runner, a lookahead its server, and a pattern without
# anchors is refused, so change it only with a test on a real model. `maxLength` would cut in mid-word.
SENTENCE_PATTERN = rf'^[^0-9"\\\n.]{{15,{MAX_SENTENCE_CHARS}}}\.$'

# Sent but not validated here: the grounding check rejects what breaks it, and can say why.
Sentence = Annotated[str, Field(json_schema_extra={"pattern": SENTENCE_PATTERN})]
