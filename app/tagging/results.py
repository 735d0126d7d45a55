"""Tagging, and the shapes of its answers."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from app.tagging.heads import LoadedHead
from models.schema.examples import Prediction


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


def tag(
    name: str, head: LoadedHead, text: str, expected_slots: Sequence[str] = (), min_confidence: float = 0.0
) -> Tagged:
    slots, intents = head.tagger.parse(text, expected_slots)
    found = [slot for each in slots if (slot := found_slot(text, each))["confidence"] >= min_confidence]
    best = intent(*intents[0]) if intents else None
    return {"domain": name, "version": head.version, "text": text, "intent": best, "slots": found}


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
