"""The `slotsmith` format: examples as the API takes them, in one JSON document or as JSON Lines."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field

from models.errors import InvalidInputError, quote
from models.schema.checks import Strict
from models.schema.collector import Reading
from models.schema.declarations import Declarations
from models.schema.declaring import DeclarationEntry, to_entries
from models.schema.examples import Example, Span
from models.schema.markup import parse_markup
from models.schema.warnings import Warnings
from training.formats.document import Document

_REQUEST_FIELDS = ("name", "engine", "transfer", "source", "encoder")


class SlotEntry(Strict):
    slot: str
    start: int = Field(description="In code points, from 0.")
    end: int = Field(description="Exclusive.")
    value: str | None = Field(None, description="What the words stand for. This declares a synonym.")


class ExampleEntry(Strict):
    """Either `text` with its `slots`, or `markup`."""

    text: str | None = None
    markup: str | None = None
    slots: list[SlotEntry] | None = None
    intent: str | None = None
    expected_slots: list[str] | None = Field(None, description="The slots that the bot has just asked for.")


class _File(Strict):
    examples: list[Any] = Field([])
    slots: dict[str, DeclarationEntry] | None = None


def to_entry(example: Example) -> dict[str, Any]:
    return {
        "text": example.text,
        "slots": [{"slot": span.slot, "start": span.start, "end": span.end} for span in example.spans],
        "intent": example.intent,
        "expected_slots": list(example.expected_slots),
    }


def from_entry(entry: dict[str, Any]) -> Example:
    """The inverse of `to_entry`, for entries that were checked before."""
    spans = tuple(Span(slot["start"], slot["end"], slot["slot"]) for slot in entry["slots"])
    return Example(entry["text"], spans, tuple(entry["expected_slots"]), entry["intent"])


def read_entries(
    entries: Sequence[object], reading: Reading, slots: Mapping[str, DeclarationEntry | None] | None = None
) -> Reading:
    reading.limits.check(examples=len(entries), slots=len(slots or ()))
    for slot, declared in (slots or {}).items():
        with reading.at(f"slots[{quote(slot)}]"):
            if declared:
                reading.limits.check(list_values=len(declared.values))
                reading.declare(slot, declared.declaration())
    for index, entry in enumerate(entries):
        with reading.at(f"examples[{index}]"):
            _read_entry(entry, reading)
    return reading


def fits(document: Document) -> bool:
    return "examples" in document.top or isinstance(document.top.get("slots"), dict)


def read(document: Document, reading: Reading) -> None:
    if fits(document):
        with reading.at("file"):
            for field in filter(document.top.__contains__, _REQUEST_FIELDS):
                reading.warn("Fields of a request, which a file does not set", field)
            file = _File.model_validate({k: value for k, value in document.top.items() if k not in _REQUEST_FIELDS})
            read_entries(file.examples, reading, file.slots)
    else:
        for where, parse in reading.counted(document.rows()):
            with reading.at(where):
                _read_entry(parse(), reading)


def write(examples: Sequence[Example], declarations: Declarations, _: Warnings) -> str:
    entries = ({key: value for key, value in to_entry(example).items() if value} for example in examples)
    lines = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries)
    slots = f',\n"slots": {json.dumps(to_entries(declarations), ensure_ascii=False)}' if declarations else ""
    return f'{{"examples": [\n{lines}\n]{slots}}}\n'


def _read_entry(entry: object, reading: Reading) -> None:
    if isinstance(entry, str):
        reading.add(parse_markup(entry))
        return
    if not isinstance(entry, dict):
        detail = f"An example is a string with markup or an object, not {quote(json.dumps(entry))}."
        raise InvalidInputError("invalid_value", detail)
    fields = ExampleEntry.model_validate(entry)
    values = {Span(slot.start, slot.end, slot.slot): slot.value for slot in fields.slots or ()}
    if fields.markup is not None and fields.text is None and not values:
        example = parse_markup(fields.markup)
    elif fields.text is not None and fields.markup is None:
        example = Example(fields.text, tuple(values))
    else:
        raise InvalidInputError("invalid_value", "Give either `text`, with its `slots`, or `markup` alone.")
    reading.add(replace(example, expected_slots=tuple(fields.expected_slots or ()), intent=fields.intent), values)
