"""What is doubtful about a domain's data as a whole."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from models.errors import quote
from models.schema.declarations import Declarations
from models.schema.examples import Example
from models.schema.warnings import Warnings
from models.text.tokens import fold

_FEW = 3


def data_warnings(examples: Sequence[Example], declarations: Declarations) -> list[str]:
    warnings = Warnings()
    slots = Counter(span.slot for example in examples for span in example.spans)
    intents = Counter(example.intent for example in examples if example.intent is not None)
    for kind, counts, declared in (("Slot", slots, declarations), ("Intent", intents, {})):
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
    _warn_of_lists(examples, declarations, warnings)
    return warnings.lines()


def _warn_of_lists(examples: Sequence[Example], declarations: Declarations, warnings: Warnings) -> None:
    for slot, declaration in declarations.items():
        synonyms = Counter(each for listed in declaration.values.values() for each in {*map(fold, listed)})
        for synonym in (each for each, count in synonyms.items() if count > 1):
            warnings.add("Synonyms of several values; the last counts", f"{quote(synonym)} of {quote(slot)}")
    closed = {slot: {*map(fold, d.phrases)} for slot, d in declarations.items() if d.closed and not d.patterns}
    for example in examples if closed else ():
        for span in example.spans:
            if span.slot in closed and fold(value := example.value(span)) not in closed[span.slot]:
                warnings.add("Labels outside their closed list, never found", f"{quote(value)} of {quote(span.slot)}")
