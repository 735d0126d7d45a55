"""Rasa's synonyms, lookup tables and regexes. Which slots they belong to shows only when all files are read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from models.schema.collector import Reading
from models.schema.declarations import Declaration
from models.text.tokens import folded_words
from training.formats.rasa.markup import entity_of


class Feature(NamedTuple):
    where: str
    name: str
    items: list[str]


@dataclass
class Features:
    synonyms: list[Feature] = field(default_factory=list)
    lookups: list[Feature] = field(default_factory=list)
    regexes: list[Feature] = field(default_factory=list)

    def settle(self, reading: Reading) -> None:
        slots = _Slots(reading)
        for where, name, values in self.lookups:
            with reading.at(where):
                owners = slots.named[name] or slots.holding(values)
                if not slots.named[name]:
                    fate = "given to the slots that share their values" if owners else "made slots of their own"
                    reading.warn(f"Lookup tables whose name is no slot, {fate}", name)
                for slot in sorted(owners or {name}):
                    reading.declare(slot, Declaration({value: [] for value in values}))
        slots = _Slots(reading)
        for where, value, synonyms in self.synonyms:
            with reading.at(where):
                owners = slots.holding([value]) or slots.holding(synonyms)
                reading.warn("Synonyms of a value that no slot has, left out", value, not owners)
                for slot in sorted(owners):
                    reading.declare(slot, Declaration({value: synonyms}))
        for where, name, patterns in self.regexes:
            with reading.at(where):
                reading.warn("Regexes whose name is no slot, left out as mere hints", name, not slots.named[name])
                for slot in sorted(slots.named[name]):
                    reading.declare(slot, Declaration(patterns=patterns))


class _Slots:
    def __init__(self, reading: Reading) -> None:
        declarations = reading.declarations
        self.named: dict[str, set[str]] = defaultdict(set)  # An entity's name stands for all of its roles too.
        self._by_value: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._entities: dict[str, str] = {}
        for slot in {*reading.known_slots, *reading.slot_counts(), *declarations}:
            self._entities[slot] = entity_of(slot, declarations.get(slot, Declaration()).role)
            for name in (slot, self._entities[slot]):
                self.named[name].add(slot)
        for example in reading.examples:
            for span in example.spans:
                self._by_value[_key(example.value(span))].add(span.slot)
        for slot, declaration in declarations.items():
            for value in declaration.values:
                self._by_value[_key(value)].add(slot)

    def holding(self, values: Iterable[str]) -> set[str]:
        holders = {slot for value in values for slot in self._by_value.get(_key(value), ())}
        return {slot for holder in holders for slot in self.named[self._entities[holder]]}


def _key(value: str) -> tuple[str, ...]:
    return tuple(folded_words(value))
