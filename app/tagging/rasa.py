"""A text's intent and entities, in the shape that Rasa answers with."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

from app.tagging.results import FoundSlot, found_slot, intent
from app.tagging.taggers import AnyTagger
from models.encoding import Text
from models.schema.declarations import entity_of
from models.tagger import Parse
from models.text.tokens import tokenize

_BUTTON = re.compile(r"/([^\s{@]+)(?:@([01](?:\.\d+)?))?(\{.*\})?", re.DOTALL)


def parse_message(tagger: AnyTagger, text: str, heard: Callable[[Text, Parse, Sequence[str]], None]) -> dict[str, Any]:
    warnings: Sequence[str] = ()
    if button := _BUTTON.fullmatch(text.strip()):
        intents, entities = [(button[1], min(float(button[2] or 1), 1.0))], _payload(button)
    else:
        [parse] = tagger.parse([Text(text)])
        heard(Text(text), parse, ())
        intents, warnings = parse.intents, parse.warnings
        entities = [_entity(found_slot(text, each), tagger.roles.get(each.slot)) for each in parse.slots]
    ranking = [intent(*each) for each in intents]
    return {
        "text": text,
        "intent": ranking[0] if ranking else {"name": None, "confidence": 0.0},
        "intent_ranking": ranking,
        "entities": entities,
        "text_tokens": tokenize(text).bounds,
        **({"warnings": warnings} if warnings else {}),
    }


def _entity(found: FoundSlot, role: str | None) -> dict[str, Any]:
    return {
        "entity": entity_of(found["slot"], role),
        **({"role": role, "confidence_role": found["confidence"]} if role else {}),
        **({"group": found["group"]} if found["group"] else {}),
        "start": found["start"],
        "end": found["end"],
        "value": found["value"],
        "confidence": found["confidence"],
        "confidence_entity": found["confidence"],
        "extractor": "slotsmith",
    }


def _payload(button: re.Match[str]) -> list[dict[str, Any]]:
    """A button names its own intent and entities, as in `/inform{"city": "Rome"}`. Rasa ignores broken JSON there."""
    with suppress(ValueError):
        given = from_json(button[3] or "{}", allow_inf_nan=False)
        return [
            {"entity": entity, "start": button.start(3), "end": button.end(3), "value": value, "extractor": "slotsmith"}
            for entity, values in given.items()
            for value in (values if isinstance(values, list) else [values])
        ]
    return []
