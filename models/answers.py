"""Defines tagging's answers, and builds them from a parse."""

from typing import Annotated, Any, NamedTuple, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from slotsmith.models.schema.examples import Prediction
from slotsmith.models.tagger import Parse
from slotsmith.models.values import Resolution

_RANKED_INTENTS = 5


class FoundSlot(TypedDict):
    slot: str
    start: int
    end: int
    text: str
    value: Annotated[str, Field(description="The listed value that the words match, or else the words.")]
    confidence: Annotated[float, Field(description="The probability of this whole span with this name.")]
    resolution: Annotated[
        Resolution | None,
        Field(description="The typed value, or null without a type or where the words have no value."),
    ]
    group: Annotated[str | None, Field(description="The same for the slots that describe one thing.")]


class Intent(TypedDict):
    name: str
    confidence: float


class Call(TypedDict):
    name: Annotated[str | None, Field(description="The intent, or null in a domain without any.")]
    arguments: dict[str, Any]
    missing: Annotated[list[str], Field(description="The required arguments that the text lacks.")]


class LaterRequest(TypedDict):
    start: int
    intent: str


class Tagged(TypedDict):
    id: NotRequired[Annotated[str | int, Field(description="That of the utterance in a batch.")]]
    domain: str
    version: int
    text: str
    calls: Annotated[list[Call], Field(description="What the text asks for. Empty where the app should not act.")]
    confidence: Annotated[float, Field(description="The probability that `calls` is exactly right.")]
    intent: Intent | None
    intents: Annotated[list[Intent], Field(description="The five likeliest.")]
    in_scope: Annotated[
        float | None,
        Field(description="This runs from 0 to 1. It is null where a domain has only out-of-scope examples."),
    ]
    slots: list[FoundSlot]
    later: NotRequired[
        Annotated[list[LaterRequest], Field(description="With several calls, this says where each further one starts.")]
    ]
    warnings: NotRequired[Annotated[list[str], Field(description="This is left out where there are none.")]]


class Thresholds(NamedTuple):
    """An answer leaves out a slot or an intent whose confidence is below these."""

    slot: float = 0.0
    intent: float = 0.0


def tagged(domain: str, version: int, text: str, parse: Parse, thresholds: Thresholds) -> Tagged:
    found = [found_slot(text, each) for each in parse.slots]
    intents = [intent(*each) for each in parse.intents[:_RANKED_INTENTS]]
    answer: Tagged = {
        "domain": domain,
        "version": version,
        "text": text,
        "calls": [call(*each) for each in parse.calls],
        "confidence": round(parse.confidence, 4),
        "intent": intents[0] if intents and intents[0]["confidence"] >= thresholds.intent else None,
        "intents": intents,
        "in_scope": None if parse.in_scope is None else round(parse.in_scope, 4),
        "slots": [slot for slot in found if slot["confidence"] >= thresholds.slot] if thresholds.slot else found,
    }
    if parse.later:
        answer["later"] = [{"start": start, "intent": name} for start, name in parse.later]
    if parse.warnings:
        answer["warnings"] = list(parse.warnings)
    return answer


def found_slot(text: str, prediction: Prediction) -> FoundSlot:
    words = text[prediction.start : prediction.end]
    return {
        "slot": prediction.slot,
        "start": prediction.start,
        "end": prediction.end,
        "text": words,
        "value": prediction.value or words,
        "confidence": round(prediction.confidence, 4),
        "resolution": prediction.resolution,
        "group": prediction.group,
    }


def call(name: str | None, arguments: dict[str, Any], missing: list[str]) -> Call:
    return {"name": name, "arguments": arguments, "missing": missing}


def intent(name: str, confidence: float) -> Intent:
    return {"name": name, "confidence": round(confidence, 4)}
