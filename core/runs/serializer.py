"""Packing the state for checkpoints."""

from typing import Any

from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.types import Send
from ormsgpack import Fragment

from core.agents.state import CHECKPOINTED_TYPES
from core.base.frozen import Frozen


class StateSerializer(JsonPlusSerializer):
    """Writes LangGraph's own format, but packs each frozen value once.

    Every checkpoint holds the whole state, most of which no step has changed.
    """

    def __init__(self) -> None:
        super().__init__(allowed_msgpack_modules=CHECKPOINTED_TYPES)
        self._packed: dict[int, tuple[Frozen, Fragment]] = {}  # the value is kept, so its id is not reused

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return super().dumps_typed(self._prepacked(obj))

    def _prepacked(self, value: Any) -> Any:
        if isinstance(value, Frozen):
            if id(value) not in self._packed:
                self._packed[id(value)] = value, Fragment(super().dumps_typed(value)[1])
            return self._packed[id(value)][1]
        if type(value) is dict:
            return {key: self._prepacked(each) for key, each in value.items()}
        if type(value) is list:
            return [self._prepacked(each) for each in value]
        if isinstance(value, Send):
            return Send(value.node, self._prepacked(value.arg), timeout=value.timeout)
        return value
