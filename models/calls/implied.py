"""Finds the values that a text means without saying them as listed: "kill the lights" is `off`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from slotsmith.models.calls.meanings import Meanings
from slotsmith.models.calls.signatures import Signature
from slotsmith.models.calls.words import OFF, ON, PLAIN, is_negated, stem, stems_of
from slotsmith.models.crf.hints import hints_for
from slotsmith.models.crf.scorer import Inputs
from slotsmith.models.encoded_text import Encoded
from slotsmith.models.intents.classifier import IntentClassifier, summary
from slotsmith.models.schema.examples import Prediction
from slotsmith.models.text.phrases import name_in_words
from slotsmith.models.trunks.trunk import Trunk

ABSENT = ""  # A slot's classifier gives this for a text that implies none of its values.
_UNLISTED_WORDS = 0.45  # A call is right so often where the user asked for something that the list lacks.
_BY_POLARITY = 0.85
_MOST_WORDS, _MOST_TRIED = 80, 8


class Implied(NamedTuple):
    slots: list[Prediction]
    wordless: list[Prediction]  # These are arguments of the call, and no spans of the text.
    trust: float


class Implications(NamedTuple):
    """Holds one text, and what its domain knows of meanings."""

    encoded: Encoded
    folded: Sequence[str]
    signature: Signature
    trunk: Trunk | None
    meanings: Meanings | None
    classifiers: Mapping[str, IntentClassifier]

    def of(self, found: Sequence[Prediction]) -> Implied:
        """A closed slot's unlisted words get the value that they mean, or are dropped. Empty slots may get a value."""
        meant = [self._meant(each) for each in found]
        slots, wordless, trust = [each for each, _ in meant if each], [], 1.0
        for slot in self.signature.implicit if len(self.folded) <= _MOST_WORDS else ():
            if all(each.slot != slot for each in slots) and (implied := self._implied(slot, slots)):
                value, chance = implied
                wordless += [] if value == ABSENT else [self._wordless(slot, value, chance)]
                trust *= chance
        for _, chance in meant:
            trust *= chance
        return Implied(slots, wordless, trust)

    def _meant(self, found: Prediction) -> tuple[Prediction | None, float]:
        if found.value is None and found.resolution is None and found.slot in self.signature.booleans:
            inside = [
                at for at, (start, _) in enumerate(self.encoded.tokens.bounds) if found.start <= start < found.end
            ]
            value = self._truth(found.slot, range(inside[0], inside[-1] + 1))
            return found._replace(resolution={"type": "boolean", "value": value}), _BY_POLARITY
        if found.value is not None or found.slot not in self.signature.guessed:
            return found, 1.0
        if meant := self._nearest(found.slot, [self.encoded.query.text[found.start : found.end]]):
            return found._replace(value=meant[0], confidence=found.confidence * meant[1]), meant[1]
        return None, _UNLISTED_WORDS

    def _implied(self, slot: str, found: Sequence[Prediction]) -> tuple[str, float] | None:
        signature, (query, _, attributes, vectors) = self.signature, self.encoded
        if query.expected_slots and slot not in query.expected_slots:
            return None
        if classifier := self.classifiers.get(slot):
            inputs = Inputs(attributes, vectors, hints_for(len(attributes)))
            return classifier.ranking(classifier.scores(*summary(inputs, self.trunk)))[0]
        free = {at: self.folded[at] for at in self._outside(found)}
        if slot in signature.booleans:
            return self._mentioned(slot, free)
        if switch := signature.switches.get(slot):
            is_on, is_off = (not each.isdisjoint(free.values()) for each in (ON, OFF))
            if is_on or is_off:
                return switch[not is_off], _BY_POLARITY
        # The slot's own name tells no value from another, and nor does a word that examples have outside their values.
        usual = signature.stems.union(stems_of(name_in_words(slot).split()))
        words = (word for word in free.values() if word.isalpha() and word not in PLAIN)
        return self._nearest(slot, [word for word in words if stem(word) not in usual])

    def _mentioned(self, slot: str, free: Mapping[int, str]) -> tuple[str, float] | None:
        """A boolean is true where the text speaks of it, unless it is negated there."""
        cues = [cue for cue, (own, _) in self.signature.cues.items() if own == slot]
        for at, word in free.items():
            is_reversed = word[:2] == "un" and stem(word[2:]) in cues
            if is_reversed or (word not in PLAIN and stem(word) in cues):
                after = next(k for k in range(at + 1, len(self.folded) + 1) if stem(free.get(k, "")) not in cues)
                return str(self._truth(slot, range(at, after)) != is_reversed).lower(), _BY_POLARITY
        return None

    def _truth(self, slot: str, words: range) -> bool:
        """A name such as `skip_tests` has a negation of its own."""
        return is_negated(self.folded, words) == (name_in_words(slot.rpartition(".")[2]).split()[0] in OFF)

    def _nearest(self, slot: str, phrases: Sequence[str]) -> tuple[str, float] | None:
        if not (self.meanings and self.trunk and phrases and slot in self.signature.guessed):
            return None
        return self.meanings.nearest(slot, phrases[:_MOST_TRIED], self.trunk)

    def _outside(self, found: Sequence[Prediction]) -> Iterator[int]:
        bounds = self.encoded.tokens.bounds
        return (at for at, (start, _) in enumerate(bounds) if not any(each.start <= start < each.end for each in found))

    def _wordless(self, slot: str, value: str, chance: float) -> Prediction:
        if slot in self.signature.booleans:
            return Prediction(0, 0, slot, chance, resolution={"type": "boolean", "value": value == "true"})
        return Prediction(0, 0, slot, chance, value)
