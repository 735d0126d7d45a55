"""Encodes texts as all domains of one trunk see them: as words, their attributes, and their vectors."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, Protocol

from slotsmith.models.arrays import Floats, Keys
from slotsmith.models.crf.scorer import NO_VECTORS
from slotsmith.models.text.features import attributes_of
from slotsmith.models.text.tokens import Tokens, tokenize
from slotsmith.models.trunks.trunk import Trunk

_WORDS_AT_ONCE = 5000  # Their vectors are in memory together.


class Query(Protocol):
    """A query is a text to tag. An `Example` is one."""

    @property
    def text(self) -> str: ...

    @property
    def expected_slots(self) -> Sequence[str] | None: ...


class Text(NamedTuple):
    """This is the plainest query."""

    text: str
    expected_slots: Sequence[str] = ()


class Encoded(NamedTuple):
    query: Query
    tokens: Tokens
    attributes: Keys
    vectors: Floats


def encode(queries: Iterable[Query], trunk: Trunk | None) -> Iterator[Encoded]:
    return chain.from_iterable(encode_in_chunks(queries, trunk))


def encode_in_chunks(queries: Iterable[Query], trunk: Trunk | None) -> Iterator[list[Encoded]]:
    for chunk in _chunks(queries):
        worded = [tokens for _, tokens in chunk if tokens.words]
        vectors = iter(trunk.vectors(worded) if trunk else ())
        yield [
            Encoded(query, tokens, attributes_of(tokens), next(vectors, NO_VECTORS) if tokens.words else NO_VECTORS)
            for query, tokens in chunk
        ]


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
