"""Tagging, and the shapes of its answers."""

from collections.abc import Sequence
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from app.tagging.taggers import LoadedTagger
from models.schema.examples import Prediction
from models.tagger import Parse, Query


class FoundSlot(TypedDict):
    slot: str
    start: int
    end: int
    text: str
    value: Annotated[str, Field(description="The listed value that the words match, or else the words.")]
    confidence: Annotated[float, Field(description="The probability of this whole span with this name.")]


class Intent(TypedDict):
    name: str
    confidence: float


class Tagged(TypedDict):
    domain: str
    version: int
    text: str
    intent: Intent | None
    slots: list[FoundSlot]
    warnings: NotRequired[Annotated[list[str], Field(description="Only where there are any.")]]


def tag(name: str, loaded: LoadedTagger, queries: Sequence[Query], min_confidence: float = 0.0) -> list[Tagged]:
    parses = zip(queries, loaded.tagger.parse(queries), strict=True)
    return [_tagged(name, loaded.version, query.text, parse, min_confidence) for query, parse in parses]


def _tagged(name: str, version: int, text: str, parse: Parse, min_confidence: float) -> Tagged:
    found = (found_slot(text, each) for each in parse.slots)
    tagged: Tagged = {
        "domain": name,
        "version": version,
        "text": text,
        "intent": intent(*parse.intents[0]) if parse.intents else None,
        "slots": [slot for slot in found if slot["confidence"] >= min_confidence],
    }
    if parse.warnings:
        tagged["warnings"] = list(parse.warnings)
    return tagged


def found_slot(text: str, prediction: Prediction) -> FoundSlot:
    start, end, slot, confidence, value = prediction
    words = text[start:end]
    return {
        "slot": slot,
        "start": start,
        "end": end,
        "text": words,
        "value": value or words,
        "confidence": round(confidence, 4),
    }


def intent(name: str, confidence: float) -> Intent:
    return {"name": name, "confidence": round(confidence, 4)}
