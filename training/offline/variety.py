"""Endless varied sentences of a domain, and invented tasks, from corpora that have few distinct values."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from random import Random

from models.schema.examples import Example
from models.schema.labels import Label
from models.text.tokens import folded_words
from training.offline.corpus import Corpus
from training.offline.typing_styles import has_number_or_day, retyped

WordClass = Callable[[Random], Sequence[str]]  # Draws a set of words that are alike, such as colours.

_SLOTLESS_SHARE = 0.12


class Variety:
    def __init__(self, corpora: Sequence[Corpus], word_class: WordClass | None = None) -> None:
        self._corpora = corpora
        self._word_class = word_class
        self._turns = {corpus.name: _by_kind(corpus) for corpus in corpora}
        values: dict[Label, set[str]] = defaultdict(set)
        for corpus in corpora:
            for example in (*corpus.examples, *corpus.replies):
                for span in example.spans:
                    values[Label(corpus.name, span.slot)].add(example.value(span))
        self._values = {label: sorted(found) for label, found in values.items()}
        self._open = [label for label, found in self._values.items() if _is_open(found)]
        self._names = {c.name: frozenset(slot for name, slot in self._open if name == c.name) for c in corpora}
        self._words = sorted({w for label in self._open for v in values[label] for w in v.split() if w.isalpha()})
        # A larger corpus comes up more often, but far less than in proportion.
        self._weights = [min(len(self._turns[corpus.name][0]), 600) ** 0.5 for corpus in corpora]

    def domain(self, rng: Random) -> Corpus:
        return rng.choices(self._corpora, self._weights)[0]

    def sentence(self, domain: str, rng: Random, reply_share: float = 0.0) -> Example:
        """A sentence with its true slots, but often other values, typed in some style."""
        return self.varied(domain, self._draw(domain, rng, reply_share), rng)

    def varied(self, domain: str, example: Example, rng: Random) -> Example:
        pieces = [
            (self._value(Label(domain, slot), text, rng) if slot else text, slot) for text, slot in example.pieces()
        ]
        return retyped(example.rewritten(pieces), self._names[domain], rng)

    def episode(self, size: int, rng: Random) -> list[Example]:
        """Sentences of a task that nobody has seen: a domain with slots hidden, split, or given other values."""
        domain = self.domain(rng).name
        reply_share = rng.choice([0.0, 0.2, 0.6])
        drawn = [self._draw(domain, rng, reply_share) for _ in range(size)]
        fates = {
            slot: self._fate(Label(domain, slot), rng) for slot in sorted({s.slot for e in drawn for s in e.spans})
        }
        sentences = []
        for example in drawn:
            pieces: list[tuple[str, str | None]] = []
            for text, slot in example.pieces():
                name, values = rng.choice(fates[slot]) if slot else (None, ())
                pieces.append((rng.choice(values) if values else text, name))
            sentences.append(retyped(example.rewritten(pieces), self._names[domain], rng))
        return sentences

    def _draw(self, domain: str, rng: Random, reply_share: float) -> Example:
        labelled, slotless, replies = self._turns[domain]
        luck = rng.random()
        return rng.choice(
            (slotless if luck < _SLOTLESS_SHARE else replies if luck > 1 - reply_share else ()) or labelled
        )

    def _fate(self, label: Label, rng: Random) -> list[tuple[str | None, Sequence[str]]]:
        """What a slot's spans may become: a name, or none, and values to draw from, or none to keep their own."""
        luck, slot = rng.random(), label.slot
        if luck < 0.08:
            return [(None, ())]
        if slot in self._names[label.domain] and luck < 0.55:
            split = [(f"{slot} {part}", self._foreign_values(rng)) for part in range(rng.choice([1, 1, 2]))]
            return [(slot, self._foreign_values(rng))] if luck < 0.25 else [(slot, self._values[label]), *split]
        return [(slot, ()), (slot, self._values[label])]

    def _foreign_values(self, rng: Random) -> Sequence[str]:
        if self._word_class and rng.random() < 0.4:
            return self._word_class(rng)
        return self._values[rng.choice(self._open)]

    def _value(self, label: Label, own: str, rng: Random) -> str:
        luck = rng.random()
        value = own if luck < 0.4 else rng.choice(self._values[label])
        if luck < 0.7 or label.slot not in self._names[label.domain] or not self._words:
            return value
        words = value.split() + [""] * (rng.random() < 0.15)
        return " ".join(self._invented(rng) if not word or rng.random() < 0.8 else word for word in words)

    def _invented(self, rng: Random) -> str:
        """A name that no corpus has, so that only context can place it."""
        first, second = rng.choice(self._words), rng.choice(self._words)
        return first if rng.random() < 0.25 else first[: len(first) // 2 + 1] + second[len(second) // 2 :].lower()


def _by_kind(corpus: Corpus) -> tuple[list[Example], list[Example], list[Example]]:
    labelled = [example for example in corpus.examples if example.spans]
    slotless = [example for example in corpus.examples if not example.spans]
    return labelled, slotless, [reply for reply in corpus.replies if reply.spans]


def _is_open(values: Sequence[str]) -> bool:
    """True of names and titles, where any word may come. Dates and amounts reuse a few words."""
    distinct = {" ".join(folded_words(value)) for value in values}
    words = Counter(word for value in distinct for word in value.split())
    measured = sum(map(has_number_or_day, distinct))
    return len(distinct) >= 12 and len(words) >= 0.75 * len(distinct) and measured < 0.25 * len(distinct)
