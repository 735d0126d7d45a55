"""Text in, slots and an intent out: the steps that all engines share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from models.arrays import Floats, Ints
from models.crf.hints import hints_for
from models.crf.intents import Intents
from models.crf.tags import Decoder
from models.crf.utterance import NO_VECTORS, Scorer, Trunk, Utterance
from models.lists.lexicon import AS_WRITTEN, Lexicon
from models.schema.examples import Prediction
from models.text.features import attributes_of
from models.text.tokens import Tokens, tokenize

_SURE_INTENT = 0.4  # From here on, the intent helps to choose slots.
_NO_MATCHES = np.zeros((0, 4), np.int32)


class Tags(Protocol):
    def tag(self, text: str, expected_slots: Sequence[str] = ()) -> list[Prediction]:
        """The slots in a text, sorted and never overlapping."""


class Parse(NamedTuple):
    slots: list[Prediction]
    intents: list[tuple[str, float]]  # The likeliest first.


class Scored(NamedTuple):
    """A text of one word or more, ready for decoding."""

    tokens: Tokens
    utterance: Utterance
    scores: Floats
    intents: list[tuple[str, float]]
    matches: Ints


@dataclass(frozen=True)
class Tagger:
    scorer: Scorer
    temperature: float
    trunk: Trunk | None = None
    intents: Intents | None = None
    lexicon: Lexicon | None = None

    @cached_property
    def decoder(self) -> Decoder:
        return Decoder(self.scorer.tags, self.scorer.transitions, self.temperature)

    def tag(self, text: str, expected_slots: Sequence[str] = ()) -> list[Prediction]:
        return self.parse(text, expected_slots).slots

    def parse(self, text: str, expected_slots: Sequence[str] = ()) -> Parse:
        scored = self.score(text, expected_slots)
        return Parse(self.slots(scored), scored.intents) if scored else Parse([], [])

    def score(self, text: str, expected_slots: Sequence[str] = ()) -> Scored | None:
        tokens = tokenize(text)
        if not tokens.words:
            return None
        attributes, expected = attributes_of(tokens), self.scorer.tags.known(expected_slots)
        vectors = self.trunk.vectors(tokens) if self.trunk else NO_VECTORS
        matches = self.lexicon.matches(text, tokens, attributes) if self.lexicon else _NO_MATCHES
        intents, intent = [], None
        if self.intents:
            intents = self.intents.ranking(Utterance(attributes, vectors, hints_for(len(attributes), expected)))
            intent = intents[0][0] if len(intents) > 1 and intents[0][1] >= _SURE_INTENT else None
        utterance = Utterance(attributes, vectors, hints_for(len(attributes), expected, intent, matches))
        scores = self.scorer.scores(utterance)
        if self.lexicon and self.lexicon.closed:
            self.lexicon.confine(scores, matches)
        return Scored(tokens, utterance, scores, intents, matches)

    def slots(self, scored: Scored) -> list[Prediction]:
        spans = self.decoder.spans(scored.scores)
        bounds, names = scored.tokens.bounds, self.decoder.slots
        if not self.lexicon or not len(scored.matches):
            return [Prediction(bounds[a][0], bounds[b][1], names[slot], sure) for a, b, slot, sure in spans]
        values = {(first, last, slot): value for first, last, slot, value in scored.matches.tolist()}
        found = []
        for first, last, slot, sure in spans:
            number = values.get((first, last, slot))
            if number is not None or slot not in self.lexicon.closed:
                value = None if number in (None, AS_WRITTEN) else self.lexicon.value(number)
                found.append(Prediction(bounds[first][0], bounds[last][1], names[slot], sure, value))
        return found
