"""Learns from the examples what the declarations leave open: which slots an intent has, and how many values."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from slotsmith.models.artifacts.manifests import SignaturesManifest
from slotsmith.models.calls.evidence import command_of, marks_of
from slotsmith.models.calls.words import stems_of
from slotsmith.models.crf.bonds import bonds_of
from slotsmith.models.schema.dataset import Dataset
from slotsmith.models.schema.declarations import Declaration
from slotsmith.models.schema.examples import Example, slot_names
from slotsmith.models.text.tokens import folded_words, tokenize
from slotsmith.training.pipeline.samples import described
from slotsmith.training.pipeline.slot_wording import (
    cues_of,
    has_meanings,
    implied_values,
    is_free_text,
    switch_of,
    value_stems,
)

_RARELY = 0.02  # In a large set, a few odd labels do not change a slot's rules.
_MOST_STEMS, _MOST_READ = 200, 1000


def learn_signatures(dataset: Dataset, slots: Sequence[str], *, knows_meanings: bool) -> SignaturesManifest:
    """Only an encoder `knows_meanings` of words that no list has."""
    examples, labelled = dataset.examples, set(slot_names(dataset.examples))
    seen: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        if example.intent is not None:
            seen[example.intent].update(
                example.expected_slots, dict(example.unplaced), (span.slot for span in example.spans)
            )
    # No example says which intent such a slot belongs to, so it may be any's.
    of_intents = {slot for each in dataset.intents.values() for slot in each.named_slots}.intersection(slots)
    anywhere = set(slots).difference(*seen.values(), of_intents)
    said = {slot: each.multiple for slot, each in dataset.declarations.items() if each.multiple is not None}
    uses = Counter(slot for example in examples for slot in {span.slot for span in example.spans})
    repeated, cutting = (Counter(slot for e in examples for slot in set(find(e))) for find in (_repeated, _cutting))
    multiple = {slot for slot in slots if said.get(slot, repeated[slot] > _RARELY * uses[slot])}
    declared = {slot: dataset.declarations.get(slot, Declaration()) for slot in slots}
    unlabelled = sorted(of_intents - labelled)
    guessed = sorted(slot for slot in of_intents if knows_meanings and has_meanings(declared[slot]))
    wordless = sorted({each.slot for example in examples for each in example.unplaced}.intersection(slots))
    implied = {slot: sorted({value for _, value in implied_values(dataset, slot)}) for slot in wordless}
    return SignaturesManifest(
        declared=dict(dataset.intents),
        seen={name: sorted(own.intersection(slots) | anywhere) for name, own in sorted(seen.items())},
        examples=Counter(example.intent or "" for example in examples),
        multiple=sorted(multiple),
        single=[slot for slot in slots if said.get(slot) is False],
        seen_once=sorted(labelled - multiple - said.keys()),
        touching=sorted({slot for example in examples for slot in _touching(example)}),
        cutting=sorted(slot for slot, count in cutting.items() if count > _RARELY * uses[slot]),
        described=unlabelled,
        free_text=[
            slot
            for slot in slots
            if (slot in labelled or slot in of_intents)
            and is_free_text(slot, declared[slot], examples[:: len(examples) // _MOST_READ + 1])
        ],
        closed=sorted(slot for slot in of_intents if declared[slot].closed),
        guessed=guessed,
        switches={slot: pair for slot in sorted(of_intents) if (pair := switch_of(declared[slot]))},
        implied={slot: own for slot, own in implied.items() if own},
        cues={slot: cues_of(slot, declared[slot]) for slot in unlabelled},
        value_stems={slot: own for slot in sorted({*guessed, *unlabelled}) if (own := value_stems(declared[slot]))},
        stems=_stems(examples, described(dataset.intents)),
    )


def _stems(examples: Sequence[Example], descriptions: Sequence[Example]) -> dict[str, str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for number, example in enumerate([*examples, *descriptions]):
        outside = folded_words(" ".join(text for text, slot in example.pieces() if slot is None))
        command = command_of(outside) if number < len(examples) else []  # A name may open with a noun.
        counts[example.intent or ""].update(stems_of(outside) + marks_of(outside) + command)
    usual = {name: sorted(own, key=lambda stem: (-own[stem], stem))[:_MOST_STEMS] for name, own in counts.items()}
    return {name: " ".join(stems) for name, stems in sorted(usual.items())}


def _repeated(example: Example) -> Iterator[str]:
    """Yields the slots that the example repeats. A slot in a group counts too, since it may come in each group."""
    counts = Counter(span.slot for span in example.spans)
    return (span.slot for span in example.spans if counts[span.slot] > 1 or span.group is not None)


def _touching(example: Example) -> Iterator[str]:
    pairs = pairwise(example.spans)
    return (a.slot for a, b in pairs if a.slot == b.slot and not example.text[a.end : b.start].strip())


def _cutting(example: Example) -> Iterator[str]:
    """Yields the slots whose values begin or end inside a number or a code, as in "BA[249](number)"."""
    tokens = tokenize(example.text)
    bonds = bonds_of(example.text, tokens)
    inside = {start for (start, _), bond in zip(tokens.bounds, bonds, strict=False) if bond}
    return (span.slot for span in example.spans if span.start in inside or span.end in inside)
