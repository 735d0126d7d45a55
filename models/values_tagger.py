"""Serves `builtin.values`, a domain with a slot for each type, and no weights."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from math import prod
from types import MappingProxyType
from typing import cast

from slotsmith.models.artifacts.manifests import SignaturesManifest, TypesManifest
from slotsmith.models.calls.arguments import assemble
from slotsmith.models.calls.signatures import Signature
from slotsmith.models.crf.tags import TagSet
from slotsmith.models.encoded_text import Encoded, Query, encode
from slotsmith.models.schema.examples import Prediction
from slotsmith.models.slot_types import TimeContext
from slotsmith.models.tagger import UNSTATED, Parse, unknown_slot_warnings
from slotsmith.models.values import TYPES, Reference, extract

SIGNATURE = Signature(None, SignaturesManifest(multiple=list(TYPES)), TagSet(TYPES), TypesManifest())


class ValuesTagger:
    """Answers as a `Tagger` does. A grammar has no odds, so its slots' confidence is 1."""

    trunk = types = lexicon = None
    slots = TYPES
    roles: Mapping[str, str] = MappingProxyType({})

    def parse(self, queries: Iterable[Query], time_context: TimeContext = UNSTATED) -> list[Parse]:
        reference = time_context.reference()
        return [self.answer(encoded, reference) for encoded in encode(queries, None)]

    def answers(self, texts: Sequence[Encoded], reference: Reference) -> list[Parse]:
        return [self.answer(encoded, reference) for encoded in texts]

    def answer(self, encoded: Encoded, reference: Reference) -> Parse:
        text, expected = encoded.query.text, encoded.query.expected_slots or ()
        values = extract(text, reference, [kind for kind in TYPES if kind in expected])
        slots = [Prediction(start, end, kind, 1.0, resolution=resolution) for start, end, kind, resolution in values]
        covered = sum(len(text[start:end].split()) for start, end, _, _ in values) / max(len(text.split()), 1)
        in_scope = 0.5 + min(covered, 1.0) / 2 if values else 0.0
        calls = [assemble(SIGNATURE, text, slots, reference).call] if slots else []
        readings = prod(1.0 + len(cast(Sized, resolution.get("alternatives", ()))) for *_, resolution in values)
        return Parse(slots, [], unknown_slot_warnings(expected, TYPES), in_scope, calls, 1 / readings)

    def in_scope(self, encoded: Encoded, reference: Reference) -> float | None:
        """Returns 0 for a text with no value, and otherwise from 0.5 up to 1 for a text of values alone."""
        return self.answer(encoded, reference).in_scope
