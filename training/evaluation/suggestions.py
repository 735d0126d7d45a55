"""Chooses the texts most worth labelling: those that the model doubts, and that bring new words."""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from models.encoding import Text
from models.schema.examples import Example
from models.tagger import Tagger
from models.text.tokens import fold, folded_words

_CANDIDATES_FOR_EACH = 5


class Suggestion(NamedTuple):
    text: str
    probability: float  # That the model's whole answer is right.
    new_words: list[str]


def suggest(tagger: Tagger, examples: Sequence[Example], texts: Sequence[str], count: int) -> list[Suggestion]:
    labelled = [tuple(folded_words(example.text)) for example in examples]
    doubted = heapq.nsmallest(_CANDIDATES_FOR_EACH * count, _scored(tagger, texts, set(labelled)))
    seen = {word for words in labelled for word in words}
    chosen: list[Suggestion] = []
    while doubted and len(chosen) < count:
        probability, text, words = best = max(doubted, key=lambda each: len(each[2].keys() - seen))
        doubted.remove(best)
        chosen.append(Suggestion(text, probability, [word for word in words if word not in seen]))
        seen.update(words)
    return chosen


def _scored(
    tagger: Tagger, texts: Sequence[str], taken: set[tuple[str, ...]]
) -> Iterator[tuple[float, str, dict[str, None]]]:
    """Each text that is no repeat, with the probability of its best path and with its words."""
    for text, scored in zip(texts, tagger.score(map(Text, texts)), strict=True):
        if scored and (words := tuple(map(fold, scored.tokens.words))) not in taken:
            taken.add(words)
            probability = tagger.path_probability(scored) * (scored.intents[0][1] if scored.intents else 1)
            yield probability, text, dict.fromkeys(word for word in words if word[0].isalnum())
