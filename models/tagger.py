"""Text in, slots and an intent out: the steps that all engines share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from models.arrays import Floats
from models.crf.hints import hints_for
from models.crf.intents import Intents
from models.crf.scorer import NO_VECTORS, Inputs, Scorer
from models.crf.tags import Decoder
from models.lists.lexicon import AS_WRITTEN, NO_MATCHES, Lexicon, Matches
from models.schema.examples import Prediction
from models.text.features import attributes_of
from models.text.patterns import runaway_warning
from models.text.tokens import Tokens, tokenize
from models.trunks.trunk import Trunk

_SURE_INTENT = 0.4  # From here on, the intent helps to choose slots.
_WORDS_AT_ONCE = 5000  # Their vectors are in memory together.


class Query(Protocol):
    """A text to tag. An `Example` is one."""

    @property
    def text(self) -> str: ...

    @property
    def expected_slots(self) -> Sequence[str] | None: ...


class Text(NamedTuple):
    """The plainest query."""

    text: str
    expected_slots: Sequence[str] = ()


class Parse(NamedTuple):
    slots: list[Prediction]  # Sorted, and never overlapping.
    intents: list[tuple[str, float]]  # The likeliest first.
    warnings: Sequence[str] = ()


class Scored(NamedTuple):
    """A text of one word or more, ready for decoding."""

    tokens: Tokens
    scores: Floats
    intents: list[tuple[str, float]]
    matches: Matches


@dataclass(frozen=True)
class Tagger:
    scorer: Scorer
    temperature: float
    trunk: Trunk | None = None
    intents: Intents | None = None
    lexicon: Lexicon | None = None
    roles: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def decoder(self) -> Decoder:
        return Decoder(self.scorer.tags, self.scorer.transitions, self.temperature)

    def tag(self, text: str, expected_slots: Sequence[str] = ()) -> list[Prediction]:
        return self.parse([Text(text, expected_slots)])[0].slots

    def parse(self, queries: Iterable[Query]) -> list[Parse]:
        """Each gets what it would get alone."""
        return [self.decode(scored) if scored else Parse([], []) for scored in self.score(queries)]

    def score(self, queries: Iterable[Query]) -> Iterator[Scored | None]:
        """None for a text without words."""
        for chunk in _chunks(queries):
            worded = [tokens for _, tokens in chunk if tokens.words]
            vectors = iter(self.trunk.vectors(worded) if self.trunk else ())
            for query, tokens in chunk:
                yield self._score(query, tokens, next(vectors, NO_VECTORS)) if tokens.words else None

    def decode(self, scored: Scored) -> Parse:
        bounds, names, lexicon = scored.tokens.bounds, self.decoder.slots, self.lexicon
        listed = {(first, last, slot): value for first, last, slot, value in scored.matches.rows.tolist()}
        found = []
        for first, last, slot, confidence in self.decoder.spans(scored.scores):
            number = listed.get((first, last, slot))
            if lexicon and number is None and slot in lexicon.closed:
                continue
            value = lexicon.value(number) if lexicon and number not in (None, AS_WRITTEN) else None
            found.append(Prediction(bounds[first][0], bounds[last][1], names[slot], confidence, value))
        return Parse(found, scored.intents, [runaway_warning(pattern) for pattern in scored.matches.runaways])

    def path_probability(self, scored: Scored) -> float:
        return self.decoder.path_probability(scored.scores)

    def _score(self, query: Query, tokens: Tokens, vectors: Floats) -> Scored:
        attributes, expected = attributes_of(tokens), self.scorer.tags.known(query.expected_slots or ())
        matches = self.lexicon.matches(query.text, tokens, attributes) if self.lexicon else NO_MATCHES
        intents, intent = [], None
        if self.intents:
            intents = self.intents.ranking(Inputs(attributes, vectors, hints_for(len(attributes), expected)))
            intent = intents[0][0] if len(intents) > 1 and intents[0][1] >= _SURE_INTENT else None
        hints = hints_for(len(attributes), expected, intent, matches.rows)
        scores = self.scorer.scores(Inputs(attributes, vectors, hints))
        if self.lexicon:
            self.lexicon.confine(scores, matches.rows)
        return Scored(tokens, scores, intents, matches)


def _chunks(queries: Iterable[Query]) -> Iterator[list[tuple[Query, Tokens]]]:
    chunk, words = [], 0
    for query in queries:
        chunk.append((query, tokens := tokenize(query.text)))
        words += len(tokens.words)
        if words >= _WORDS_AT_ONCE:
            yield chunk
            chunk, words = [], 0
    if chunk:
        yield chunk
