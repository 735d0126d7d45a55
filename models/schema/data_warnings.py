"""What is doubtful about a domain's data as a whole."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import regex

from models.errors import quote
from models.schema.dataset import Dataset
from models.schema.examples import Example
from models.schema.warnings import Warnings
from models.text.tokens import fold

_FEW = 3
_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}]")
_BEYOND_ENGLISH = regex.compile(r"[^\P{L}A-Za-z]")


def count_warnings(slots: Counter[str], intents: Counter[str], declared_slots: Collection[str]) -> list[str]:
    """From the labels of each slot, and the examples of each intent."""
    warnings = Warnings()
    for kind, counts, declared in (("Slot", slots, declared_slots), ("Intent", intents, ())):
        spellings = defaultdict(list)
        for name in sorted({*counts, *declared}):
            spellings[name.casefold()].append(quote(name))
            if counts[name] < _FEW:
                warnings.add(
                    f"{kind}s with too few examples; give each {_FEW} or more", f"{quote(name)} has {counts[name]}"
                )
        for names in spellings.values():
            if len(names) > 1:
                warnings.add(f"{kind} names that differ only by letter case", " and ".join(names))
    return warnings.lines()


def language_warnings(examples: Sequence[Example], reader: str) -> list[str]:
    """For a `reader` that knows only English."""
    # Names bring accents into English too, so those count only outside the slots.
    foreign = sum(
        any((_OTHER_SCRIPT if slot else _BEYOND_ENGLISH).search(text) for text, slot in example.pieces())
        for example in examples
        if not example.text.isascii()
    )
    if not foreign or foreign < 0.15 * len(examples):
        return []
    return [f'{reader} cannot read {foreign:,} of these examples well. Use `"encoder": "multilingual"`.']


def list_warnings(dataset: Dataset) -> list[str]:
    examples, declarations, warnings = dataset.examples, dataset.declarations, Warnings()
    for slot, declaration in declarations.items():
        synonyms = Counter(each for listed in declaration.values.values() for each in {*map(fold, listed)})
        for synonym in (each for each, count in synonyms.items() if count > 1):
            warnings.add("Synonyms of several values; the last counts", f"{quote(synonym)} of {quote(slot)}")
    closed = {slot: {*map(fold, d.phrases)} for slot, d in declarations.items() if d.closed and not d.patterns}
    for example in examples:
        for span in example.spans:
            if span.slot in closed and fold(value := example.value(span)) not in closed[span.slot]:
                warnings.add("Labels outside their closed list, never found", f"{quote(value)} of {quote(span.slot)}")
    return warnings.lines()
