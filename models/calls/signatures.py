"""Knows which slots each intent takes and how many values each may have, and turns that into rules for decoding."""

from collections import Counter
from collections.abc import Sequence, Set
from functools import cached_property
from itertools import compress

import numpy as np

from slotsmith.models.arrays import Floats
from slotsmith.models.artifacts.manifests import SignaturesManifest, TypesManifest
from slotsmith.models.crf.chain import IMPOSSIBLE
from slotsmith.models.crf.search import CUT, FIRST, FURTHER, UNMATCHED
from slotsmith.models.crf.tags import TagSet
from slotsmith.models.schema.intents import Intent
from slotsmith.models.schema.out_of_scope import is_out_of_scope
from slotsmith.models.slot_types import TYPE_NUMBERS
from slotsmith.models.values import ValueType

# These are logs of odds. A pair has one for a slot with examples, and one for a slot that is only described.
_REQUIRED = 1.5, 3.0
_OF_ITS_TYPE = 1.5, 3.0
_NOT_OF_ITS_TYPE = 0.0, -1.5
_LISTED = 0.0, 5.0
_QUOTED = 1.0, 4.0
_UNLISTED = -2.0, -3.0  # A closed slot's words are not on its list, and may mean one of its values.
_ANY_VALUE = 0.0, -1.0
_LIKE_A_VALUE = 1.5, 3.0  # A word has the stem of a listed value, or of one that the description shows.
_IN_NO_EXAMPLE = -1.5  # The intent has examples, and none has the slot.
_HAS_LISTED, _LACKS_TYPED = 1.0, -1.0
_FOREIGN = -5.0  # No example of the intent has the slot, and no declaration rules it out.
_REPEATED, _REPEATED_IN_A_CALL = -2.0, -6.0  # No example has two values of the slot.
_NEVER = -1000.0
_CUT = -4.0
_TOUCHING = -3.0
# A slot of each of these types may also hold a value of the others.
_NARROWER: dict[ValueType, tuple[ValueType, ...]] = {
    "datetime": ("date", "time"),
    "period": ("date",),
    "money": ("number",),
    "percent": ("number",),
    "time": ("number",),
}


class Signature:
    """Describes the calls of one intent, or those of a domain without any."""

    def __init__(self, name: str | None, manifest: SignaturesManifest, tags: TagSet, types: TypesManifest) -> None:
        self.name, self._manifest, self._tags, self._types = name, manifest, tags, types
        self.declared, own = manifest.declared.get(name or "") or Intent(), manifest.own_slots(name)
        self.own = frozenset(tags.slots if own is None else own).intersection(tags.slots)
        self.multiple = frozenset(manifest.multiple)
        if parameters := self.declared.parameters:  # Two tools may share a slot that is an array in only one of them.
            self.multiple = frozenset(str(leaf.slot) for _, leaf, repeated in parameters.leaves() if repeated)
        self.typed = types.types.keys()
        self.examples = manifest.examples.get(name or "", 0)
        self.stems = frozenset(manifest.stems.get(name or "", "").split())
        self.guessed = self.own.intersection(manifest.guessed) if self.declared.slots is not None else frozenset()
        self.described = self.own.intersection(manifest.described)
        self.free_text = self.own.intersection(manifest.free_text)
        self.booleans = frozenset(slot for slot in self.own if types.types.get(slot) == "boolean")
        self.numbers = frozenset(slot for slot in self.described if types.types.get(slot) == "number")
        self.repeatable = self.own.difference(manifest.single, manifest.seen_once, manifest.described)
        self.switches = manifest.switches
        self.unconstrained = self.own.difference(types.types, manifest.closed)
        self.open = frozenset() if self.declared.slots is None else self.unconstrained
        self.is_refusal = bool(name and is_out_of_scope(name))
        self._rules: dict[tuple[bool, bool], Floats] = {}

    def cannot_answer(self, expected_slots: Sequence[str]) -> bool:
        return self.declared.slots is not None and self.own.isdisjoint(expected_slots)

    def fit(self, kinds: Set[int]) -> float:
        """Tells how well the kinds of match in a text suit an intent that has no example to go by."""
        if self.examples:
            return 0.0
        matched = {slot for kind in kinds for slot, _ in self.takers.get(kind, ())}
        lacking = (self.typed & self.declared.required) - matched - self.booleans
        return _HAS_LISTED * (not matched <= self.typed) + _LACKS_TYPED * bool(lacking)

    def rules(self, *, is_answer: bool, is_long: bool) -> Floats:
        """Returns each slot's rules for decoding.

        An answer to a question needs none of the required slots, and a long text is many utterances.
        """
        if (is_answer, is_long) not in self._rules:
            rows = [self._rule(slot, is_answer=is_answer, is_long=is_long) for slot in self._tags.slots]
            self._rules[is_answer, is_long] = np.array(rows, np.float32).reshape(-1, 4)
        return self._rules[is_answer, is_long]

    def _rule(self, slot: str, *, is_answer: bool, is_long: bool) -> Floats:
        manifest, declared, rule = self._manifest, self.declared, np.zeros(4)
        is_described = slot in self.described
        if slot not in self.own:
            rule[[FIRST, FURTHER]] = _FOREIGN if declared.slots is None else IMPOSSIBLE
            return rule
        if is_described and slot in self.booleans and not is_answer:  # A "yes" or an "on" need not be about it.
            rule[[FIRST, FURTHER]] = IMPOSSIBLE
            return rule
        if declared.slots is not None:
            rule[[FIRST, FURTHER]] = _ANY_VALUE[is_described]
        if is_described and self.examples and slot in self.open:
            rule[[FIRST, FURTHER]] += _IN_NO_EXAMPLE
        if slot in declared.required and not is_answer:
            rule[FIRST] += _REQUIRED[is_described]
        if slot in manifest.single or (declared.parameters and slot not in self.multiple):
            rule[FURTHER] += _NEVER
        elif slot in manifest.seen_once and not is_long:
            rule[FURTHER] += _REPEATED if declared.slots is None else _REPEATED_IN_A_CALL
        if slot in self.guessed:
            rule[UNMATCHED] = _UNLISTED[is_described]
        elif slot in self._types.types and slot not in self.booleans and declared.slots is not None:
            rule[UNMATCHED] = _NOT_OF_ITS_TYPE[is_described]
        rule[CUT] = 0 if slot in manifest.cutting else _CUT
        return rule

    @cached_property
    def wants_a_match(self) -> frozenset[str]:
        """Gives the slots whose values cost something where they are no match."""
        costs = self.rules(is_answer=True, is_long=False)[:, UNMATCHED].tolist()
        return frozenset(compress(self._tags.slots, costs))

    @cached_property
    def takers(self) -> dict[int, list[tuple[str, float]]]:
        """Gives the slots that take each kind of match, with its bonus. A kind is a type's number or a slot's."""
        takers: dict[int, list[tuple[str, float]]] = {}
        for slot in sorted(self.own):
            is_described, kind = slot in self.described, self._types.types.get(slot)
            takers[self._tags.begin[slot] // 2] = [(slot, _LISTED[is_described])]
            kinds: list[ValueType] = ["duration"] if slot in self._types.timed else []
            # Where no intent declares the slot, its examples alone say which values are its own, and where they end.
            bonus = _OF_ITS_TYPE[is_described] if is_described or self.declared.slots is not None else 0.0
            for each in [kind, *kinds] if kind else ():
                takers.setdefault(TYPE_NUMBERS[each], []).append((slot, bonus))
            for each in _NARROWER.get(kind, ()) if kind else ():
                takers.setdefault(TYPE_NUMBERS[each], []).append((slot, 0.0))
        return takers

    @cached_property
    def quoting(self) -> list[tuple[str, float]]:
        """Lists the slots that may hold whatever stands in quotation marks, with its bonus."""
        return [(slot, _QUOTED[slot in self.described]) for slot in sorted(self.open)]

    @cached_property
    def cues(self) -> dict[str, tuple[str, bool]]:
        """Gives the slot that each stem points to, and whether its name has the stem. A shared stem points to none."""
        found: dict[str, tuple[str, bool]] = {}
        taken = set(self.stems)
        for is_name in (True, False):
            pairs = [
                (each, slot)
                for slot in self.own
                for each in self._manifest.cues.get(slot, ("", ""))[not is_name].split()
            ]
            counts = Counter(each for each, _ in pairs)
            for each, slot in pairs:
                # An optional boolean is not meant by a word that every request for the intent may have.
                is_telling = each not in taken or (
                    is_name and (slot not in self.booleans or slot in self.declared.required)
                )
                if counts[each] == 1 and is_telling:
                    found[each] = slot, is_name
            taken.update(counts)
        return found

    @cached_property
    def like_values(self) -> dict[str, list[tuple[str, float]]]:
        """Gives the slots that have a value with each stem, and the bonus for such a word."""
        found: dict[str, list[tuple[str, float]]] = {}
        for slot in sorted(self.guessed | self.described):
            for each in set(self._manifest.value_stems.get(slot, "").split()) - self.stems:
                found.setdefault(each, []).append((slot, _LIKE_A_VALUE[slot in self.described]))
        return found

    @cached_property
    def implicit(self) -> list[str]:
        """Lists the slots that may get a value though no span has one."""
        needed = self.guessed.union(self.switches).intersection(self.declared.required)
        return sorted(needed | (self.booleans & self.described) | self.own.intersection(self._manifest.implied))


def touching_costs(manifest: SignaturesManifest, tags: TagSet) -> Floats:
    """Returns transition costs that keep "sweet potatoes" one value, unless an example has two side by side."""
    costs = np.zeros((len(tags) + 1, len(tags)), np.float32)
    for slot in tags.begin.keys() - manifest.touching:
        begin = tags.begin[slot]
        costs[begin : begin + 2, begin] = _TOUCHING
    return costs
