"""The record as a stored format: its shape, and what happens to one that is damaged or newer.

`python -m tests.core.review.test_record_format` writes the shape of today's format.
"""

import json
from datetime import date
from pathlib import Path

import pytest
import zstandard

from core.base.notices import JupanError
from core.base.samples import sample_files
from core.books.answers import declared_answers
from core.review import record_format
from core.review.record import RunRecord
from core.review.record_format import RECORD_FORMAT, pack, unpack
from core.review.request import RunRequest
from tests.support.clients import reviewed

SHAPE = Path(__file__).parents[2] / "data" / f"record_format_{RECORD_FORMAT}.txt"
EMPTY = RunRecord(run_id="0123456789", day=date(2026, 1, 2), request=RunRequest())


def shape_of(model):
    """A line for each field. A type is named by the first place that holds it, so renaming it is free."""
    schema = model.model_json_schema()
    places, queue = {}, [("record", schema)]

    def kind(node, place):
        if name := node.get("$ref", "").rpartition("/")[2]:
            if name not in places:
                places[name] = place
                queue.append((place, schema["$defs"][name]))
            return f"<{places[name]}>"
        if "anyOf" in node:
            return " | ".join(sorted(kind(each, place) for each in node["anyOf"]))
        if "enum" in node or "const" in node:
            return " | ".join(sorted(map(repr, node.get("enum") or [node["const"]])))
        if node.get("type") == "array":
            return f"[{', '.join(kind(each, place) for each in node.get('prefixItems') or [node['items']])}]"
        if isinstance(values := node.get("additionalProperties"), dict):
            return f"{{{kind(values, place)}}}"
        return node.get("format") or node.get("type", "anything")

    return [
        f"{place}.{name}: {kind(field, f'{place}.{name}')}".removeprefix("record.").replace("<record.", "<")
        for place, node in queue
        for name, field in sorted(node.get("properties", {}).items())
    ]


def test_the_stored_shape_changes_only_with_a_new_format():
    stored = SHAPE.read_text("utf-8").splitlines()
    # A tax rule's own keys of the profile are optional, so a new one needs no new format.
    optional = tuple(f"client.profile.{key}: " for key in declared_answers())
    assert [
        line for line in shape_of(RunRecord) if line in stored or not line.startswith(optional)
    ] == stored, (
        "Stored runs would no longer open. Add a step to record_format.STEPS, which raises the format, "
        f"and write the new format's shape with `python -m {__name__}`."
    )


def test_a_record_comes_back_equal_is_small_and_names_no_module():
    client, review = reviewed(sample_files("strained"))
    record = EMPTY.model_copy(update={"client": client, "review": review})
    packed = pack(record)
    assert unpack(record.run_id, RECORD_FORMAT, packed) == record
    assert len(packed) < 150_000
    assert b"core." not in zstandard.decompress(packed)


def test_a_newer_or_damaged_record_is_refused_with_the_reason():
    with pytest.raises(JupanError, match="01234567 was stored by a newer Jupan"):
        unpack(EMPTY.run_id, RECORD_FORMAT + 1, pack(EMPTY))
    for damaged in (pack(EMPTY)[:-6] + b"\0" * 6, zstandard.compress(b"{}")):
        with pytest.raises(JupanError, match="01234567 is damaged"):
            unpack(EMPTY.run_id, RECORD_FORMAT, damaged)


def test_an_older_record_goes_through_the_steps_since_its_format(monkeypatch):
    def renamed(data):
        return {"summary" if name == "abstract" else name: value for name, value in data.items()}

    monkeypatch.setattr(record_format, "STEPS", (*record_format.STEPS, renamed))
    older = EMPTY.model_dump(mode="json", exclude={"summary"}) | {"abstract": "ZEBRA"}
    assert unpack("", RECORD_FORMAT, zstandard.compress(json.dumps(older).encode())).summary == "ZEBRA"


if __name__ == "__main__":
    SHAPE.write_text("\n".join(shape_of(RunRecord)) + "\n", "utf-8")
