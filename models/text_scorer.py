"""Scores a text, or a stretch of it, with all that is known of its words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slotsmith.models.arrays import Floats, Ints
from slotsmith.models.calls.clues import add_clues
from slotsmith.models.calls.signatures import Signature
from slotsmith.models.calls.words import PLAIN, stem
from slotsmith.models.crf.bonds import bonds_of
from slotsmith.models.crf.hints import TYPE_WEIGHT, hints_for
from slotsmith.models.crf.scorer import Inputs, Scorer
from slotsmith.models.crf.tag_scores import Decoder, Path, TagScores, WordSpan
from slotsmith.models.encoded_text import Encoded
from slotsmith.models.lists.lexicon import Lexicon
from slotsmith.models.slot_types import SlotTypes
from slotsmith.models.text.quotes import quoted
from slotsmith.models.text.tokens import fold

_IN_QUOTES = 1.0  # Words in quotation marks hold together as firmly as the parts of a name.
# These are logs of odds. A pair has one for a slot with examples, and one for a slot that is only described.
_IN_FREE_TEXT = 0.3, 0.5  # A message is seldom short, so each of its words gets this.
_TO_THE_END = 1.0, 2.0
_WHOLE_TEXT = 3.0  # The text itself may be the question or the command that an intent needs.
_LIKE_ANY_WORD = -3.0  # A listed value such as "on" or "M" is also a plain word.
_FURTHER_WORD = 0.7  # The longer a match is, the less likely it is one by chance.
_NAMED_AGAIN = 4.0
_AT_A_QUOTATION_MARK = 2.0  # The marks themselves are no part of a described slot's value.
# With few examples, a word that none of them has outside its values is likelier to be in a value than a plain word is.
_NEW_WORD, _FAMILIAR_WORD, _FEW_EXAMPLES = -1.0, 0.7, 10
_IN_ORDER = 0.5  # Values of one type often come in the order of their slots.


@dataclass
class TextScorer:
    """Scores one text. Words go by their numbers in all of it."""

    text: Encoded
    scorer: Scorer
    decoder: Decoder
    signature: Signature
    lexicon: Lexicon | None
    types: SlotTypes
    listed: Ints  # These are the lexicon's matches.
    typed: Sequence[Ints]  # These are the types' matches.
    intent: str | None  # It is a hint for the scorer, where it is likely enough.

    def __post_init__(self) -> None:
        text, tokens, signature = self.text.query.text, self.text.tokens, self.signature
        self.folded = fold("\0".join(tokens.words)).split("\0")
        self._bonds = bonds_of(text, tokens)
        self.quoted = quoted(text, tokens) if signature.quoting else ()
        # These are the stretches that a list, a pattern or a type offers to one of the intent's slots.
        self._offers = {
            (slot, range(first, last + 1)): bonus
            for rows in (self.listed, *self.typed)
            for first, last, kind, _ in rows.tolist()
            for slot, bonus in signature.takers.get(kind, ())
        }
        for at, word in enumerate(self.folded) if signature.like_values else ():
            for slot, bonus in signature.like_values.get(stem(word), ()):
                self._offers.setdefault((slot, range(at, at + 1)), bonus)
        if signature.described:
            self._weigh_offers()

    def _weigh_offers(self) -> None:
        signature, words = self.signature, self.text.tokens.words
        for slot, stretch in self._offers:
            is_plain = len(stretch) == 1 and self.folded[stretch[0]] in PLAIN and words[stretch[0]] not in "SMT"
            if is_plain and slot in signature.described and not self.text.query.expected_slots:
                self._offers[slot, stretch] = _LIKE_ANY_WORD
            elif slot in signature.described:
                self._offers[slot, stretch] += _FURTHER_WORD * (len(stretch) - 1)
        for kind in {self.types.of_slot.get(slot) for slot in signature.described} - {None}:
            slots = [slot for slot in signature.declared.slots or () if self.types.of_slot.get(slot) == kind]
            starts = sorted({stretch.start for slot, stretch in self._offers if slot in slots})
            for slot, stretch in self._offers if len(slots) > 1 else ():
                if slot in slots and starts[slots.index(slot) : slots.index(slot) + 1] == [stretch.start]:
                    self._offers[slot, stretch] += _IN_ORDER

    def scores(self, words: range, expected_slots: Sequence[str]) -> TagScores:
        """Scores these words as if nothing else had been said."""
        (query, tokens, attributes, vectors), signature = self.text, self.signature
        matches, bonds = [self.listed, *self.typed], self._bonds[words.start : words.stop + 1].copy()
        if len(words) < len(attributes):
            matches = [_within(rows, words) for rows in matches]
            attributes, vectors = attributes[words.start : words.stop], vectors[words.start : words.stop]
        weights = [self.lexicon.manifest.weight if self.lexicon else 1] + [TYPE_WEIGHT] * len(self.typed)
        hints = hints_for(len(words), expected_slots, self.intent, list(zip(matches, weights, strict=True)))
        scores = TagScores(self.decoder, words, self.scorer.scores(Inputs(attributes, vectors, hints)), bonds)
        for number in self.lexicon.closed if self.lexicon else ():
            if self.is_confined(slot := self.decoder.tags.slots[number]):
                own = (words[first : last + 1] for first, last, kind, _ in matches[0].tolist() if kind == number)
                scores.confine(slot, own)
        for (slot, stretch), bonus in self._offers.items():
            if bonus or slot in signature.wants_a_match:
                scores.favour(slot, stretch, bonus)
        for stretch in self.quoted:
            if stretch.start - 1 in words and stretch.stop in words:
                scores.bind(stretch, _IN_QUOTES)
                for mark in (stretch.start - 1, stretch.stop) if signature.described else ():
                    scores.favour_outside(range(mark, mark + 1), _AT_A_QUOTATION_MARK)
                for slot, bonus in self.signature.quoting:
                    scores.favour(slot, stretch, bonus)
        if signature.name and 0 < signature.examples < 10 * _FEW_EXAMPLES:
            scores.favour_outside(words, self._familiarity(words))
        for slot in signature.free_text:
            self._favour_free_text(scores, slot)
        if signature.described:
            add_clues(scores, signature, query.text, tokens, self.folded)
        return scores

    def _familiarity(self, words: range) -> Floats:
        known, folded = self.signature.stems, self.folded[words.start : words.stop]
        is_new = [word.isalnum() and word not in PLAIN and stem(word) not in known for word in folded]
        return np.where(is_new, _NEW_WORD, _FAMILIAR_WORD) * min(_FEW_EXAMPLES / self.signature.examples, 1)

    def _favour_free_text(self, scores: TagScores, slot: str) -> None:
        words, is_described = scores.words, slot in self.signature.described
        last = next((at for at in reversed(words) if self.folded[at].isalnum()), words.start)
        scores.favour_inside(slot, range(words.start, last + 1), _IN_FREE_TEXT[is_described])
        scores.favour_inside(slot, range(last, last + 1), _TO_THE_END[is_described])
        if is_described and self.signature.declared.required == [slot]:
            scores.favour(slot, words, 0 if self.quoted else _WHOLE_TEXT)

    def best(self, scores: TagScores) -> Path:
        """Finds the likeliest spans. A name that is a value in one place is likely to be one where it comes again."""
        path, words = scores.best(), self.text.tokens.words
        if not self.signature.repeatable:
            return path
        spans = [span for span in path.spans if span.slot in self.signature.repeatable]
        names = {words[at]: span.slot for span in spans for at in span.words if words[at].istitle()}
        taken = {at for span in path.spans for at in span.words} if names else ()
        again = (
            [at for at, word in enumerate(words) if word in names and at not in taken and fold(word) not in PLAIN]
            if names
            else ()
        )
        for at in again:
            scores.favour_inside(names[words[at]], range(at, at + 1), _NAMED_AGAIN)
        return scores.best() if again else path

    def is_confined(self, slot: str) -> bool:
        """Tells whether the slot takes nothing but its matches."""
        is_closed = self.lexicon is not None and self.decoder.tags.begin[slot] // 2 in self.lexicon.closed
        return is_closed and slot not in self.signature.guessed

    def unused_matches(self, spans: Sequence[WordSpan]) -> int:
        """Counts the places outside these spans that are offered to a slot which has room."""
        if not self._offers:
            return 0
        full = {span.slot for span in spans} - self.signature.multiple
        taken = {word for span in spans for word in span.words}
        return len({words[-1] for slot, words in self._offers if slot not in full and taken.isdisjoint(words)})

    def matched(self) -> list[range]:
        """Lists the stretches that are a listed value or parse as a type."""
        return [range(row[0], row[1] + 1) for rows in (self.listed, *self.typed) for row in rows.tolist()]

    def lists(self, slot: str, words: range) -> bool:
        return [words[0], words[-1], self.decoder.tags.slots.index(slot)] in self.listed[:, :3].tolist()

    def takes(self, slot: str, words: range) -> bool | None:
        """Tells whether the words are on the slot's list or of its type, or None if the slot could take any others."""
        bounds = self.text.tokens.bounds
        if self.lists(slot, words):
            return True
        if self.lexicon and self.decoder.tags.slots.index(slot) in self.lexicon.closed:
            return False
        if slot in self.types.of_slot:
            return self.types.takes(slot, self.text.query.text[bounds[words[0]][0] : bounds[words[-1]][1]])
        return None


def _within(rows: Ints, words: range) -> Ints:
    inside = rows[(rows[:, 0] >= words.start) & (rows[:, 1] < words.stop)]
    return inside - np.array([words.start, words.start, 0, 0], np.int32)
