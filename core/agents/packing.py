"""Keeping the investigation small in checkpoints, which LangGraph writes out whole after every step."""

from dataclasses import dataclass, field
from typing import Any, cast

import zstandard
from pydantic import TypeAdapter

from core.agents.state import State
from core.review.inquiry import Bridge, Inquiry, Story

_WHOLE: dict[str, TypeAdapter[Any]] = {
    "stories": TypeAdapter(tuple[Story, ...]),
    "bridges": TypeAdapter(tuple[Bridge, ...]),
}
_INQUIRY = TypeAdapter(Inquiry)


@dataclass
class Packer:
    """Turns inquiries, stories and bridges into compressed JSON and back. Only a resumed run parses any."""

    _known: dict[bytes, Any] = field(default_factory=dict)

    def pack(self, state: State) -> State:
        rest: dict[str, Any] = dict(state)
        if inquiries := rest.pop("inquiries", None):
            rest["packed_inquiries"] = {rule: self._pack(_INQUIRY, each) for rule, each in inquiries.items()}
        if whole := {name: self._pack(kind, rest.pop(name)) for name, kind in _WHOLE.items() if name in rest}:
            rest["packed"] = whole
        return cast(State, rest)

    def unpack(self, state: State) -> State:
        inquiries = {r: self._unpack(_INQUIRY, data) for r, data in state.get("packed_inquiries", {}).items()}
        whole = {name: self._unpack(_WHOLE[name], data) for name, data in state.get("packed", {}).items()}
        return cast(State, {**state, **whole, "inquiries": inquiries})

    def _pack(self, kind: TypeAdapter[Any], value: object) -> bytes:
        data = zstandard.compress(kind.dump_json(value))
        self._known[data] = value
        return data

    def _unpack(self, kind: TypeAdapter[Any], data: bytes) -> Any:
        if data not in self._known:
            self._known[data] = kind.validate_json(zstandard.decompress(data))
        return self._known[data]
