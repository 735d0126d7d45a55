"""More examples from few: swapped values, listed values, bare answers, other letter case, and small talk."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from string import ascii_uppercase, digits
from typing import NamedTuple

from models.schema.declarations import Declaration, Declarations
from models.schema.examples import Example
from models.text.features import is_caseless
from models.text.tokens import folded_words, tokenize

_COPIES_FOR_A_DECLARATION = 24
_ANSWERS_FOR_A_SLOT = 6

SMALL_TALK = (
    "hello",
    "hi there",
    "Hey, how are you?",
    "good morning",
    "thanks",
    "Thank you very much!",
    "bye",
    "ok, goodbye",
    "see you later",
    "yes please",
    "No, that's all.",
    "never mind",
    "sorry, what?",
    "Can you help me?",
    "who are you",
    "I don't know",
    "that sounds great",
    "Hmm, let me think.",
)
# Sentences to put a listed value in, where a domain has too few of its own.
_CARRIERS = (
    "I would like to get a",
    "can you tell me about the",
    "is there any for us, please?",
    "My number is and I need it changed.",
    "show me what you have with",
    "where is my one from last time",
    "we want to order some of that",
    "How much does it cost?",
)


class Sample(NamedTuple):
    """Some samples hide their hints, so that a model also copes with an unlisted value or a doubtful intent."""

    example: Example
    weight: float = 1.0
    origin: Example | None = None  # The example that it was made from.
    knows_lists: bool = True
    knows_intent: bool = True
    matching: str | None = None  # This slot's values count as matches of its patterns.


def augment(examples: Sequence[Example], declarations: Declarations, copies: int, seed: int) -> list[Sample]:
    """Together, the copies of an example weigh as much as it does, or more if it has a rare slot."""
    rng, values = Random(seed), Values(examples, declarations)
    samples = [Sample(e, origin=e, knows_intent=copies > 0 or rng.random() > 0.1) for e in examples]
    samples += [
        Sample(
            values.swapped(example, rng),
            weight=values.rarity(example) / copies,
            origin=example,
            knows_lists=rng.random() > 0.25,
            knows_intent=rng.random() > 0.4,
        )
        for _ in range(copies)
        for example in examples
        if example.spans
    ]
    for slot, declaration in sorted(declarations.items()):
        if declaration.has_matches:
            samples += _declared(slot, declaration, examples, rng)
    lowered = [sample._replace(example=lower_cased(sample.example)) for sample in samples if has_case(sample.example)]
    chatter = small_talk(examples)
    return [*samples, *lowered, *map(Sample, chatter), *_answers(values, chatter, rng)]


def small_talk(examples: Sequence[Example]) -> list[Example]:
    """Negatives, since a domain without any tags everything. None contradicts the domain's own labels."""
    values = {tuple(folded_words(example.value(span))) for example in examples for span in example.spans}
    return [Example(text) for text in SMALL_TALK if values.isdisjoint(_phrases(folded_words(text)))]


def has_case(example: Example) -> bool:
    """True if its capitals may give its slots away."""
    return not is_caseless(tokenize(example.text).words)


def lower_cased(example: Example) -> Example:
    # Piece by piece, because lowering can change a text's length.
    return example.rewritten((text.lower(), slot) for text, slot in example.pieces())


def _phrases(words: Sequence[str]) -> list[tuple[str, ...]]:
    return [tuple(words[start:end]) for start in range(len(words)) for end in range(start + 1, len(words) + 1)]


class Values:
    def __init__(self, examples: Sequence[Example], declarations: Declarations) -> None:
        self._listed = {slot: declaration.phrases for slot, declaration in declarations.items()}
        self.labelled = defaultdict(list)
        for example in examples:
            for span in example.spans:
                self.labelled[span.slot].append(example.value(span))
        self._usual_count = sum(map(len, self.labelled.values())) / max(len(self.labelled), 1)

    def rarity(self, example: Example) -> float:
        return max(1, *(self._usual_count / len(self.labelled[span.slot]) for span in example.spans))

    def swapped(self, example: Example, rng: Random) -> Example:
        """Each value becomes another of its slot, now and then in another letter case, or as if it was asked for."""
        if not example.expected_slots and rng.random() < 0.2:
            example = replace(example, expected_slots=(rng.choice(example.spans).slot,))
        return example.rewritten((self._draw(slot, rng) if slot else text, slot) for text, slot in example.pieces())

    def _draw(self, slot: str, rng: Random) -> str:
        listed = self._listed.get(slot)
        value, luck = rng.choice(listed if listed and rng.random() < 0.6 else self.labelled[slot]), rng.random()
        return value.upper() if luck < 0.04 else value.lower() if luck < 0.1 else value


def _answers(values: Values, chatter: Sequence[Example], rng: Random) -> Iterator[Sample]:
    """Teaches what `expected_slots` means even where no example has any: a bare value answers, small talk does not."""
    for slot, labelled in sorted(values.labelled.items()):
        distinct = sorted(set(labelled))
        for value in rng.sample(distinct, min(_ANSWERS_FOR_A_SLOT, len(distinct))):
            yield Sample(Example.joined([(value, slot)], [slot]), 0.2)
        for example in rng.sample(chatter, min(2, len(chatter))):
            yield Sample(replace(example, expected_slots=(slot,)), 0.2)


def _declared(slot: str, declaration: Declaration, examples: Sequence[Example], rng: Random) -> Iterator[Sample]:
    """Teaches that a match counts, in the slot's own sentences or, if it has none, anywhere."""
    phrases = declaration.phrases
    own = [example for example in examples if any(span.slot == slot for span in example.spans)]
    carriers = [*examples[:1000], *map(Example, _CARRIERS[len(examples) :]), Example("")]
    for _ in range(_COPIES_FOR_A_DECLARATION):
        coded = bool(declaration.patterns) and (not phrases or rng.random() < 0.5)
        value = _code(rng) if coded else rng.choice(phrases)
        if own:
            carrier = rng.choice(own)
            example = carrier.rewritten((value if name == slot else text, name) for text, name in carrier.pieces())
        else:
            carrier = rng.choice(carriers) if rng.random() < 0.9 else Example("")
            example = _inserted(carrier, value, slot, rng)
            # Without its match, the very same code is no value.
            plain = example if coded else _inserted(carrier, _code(rng), slot, rng)
            spans = tuple(span for span in plain.spans if span.slot != slot)
            yield Sample(
                replace(plain, spans=spans), 0.3 if coded else 0.1, carrier, knows_lists=False, knows_intent=False
            )
        yield Sample(example, 0.1 if own else 0.3, carrier, knows_intent=bool(own), matching=slot if coded else None)


def _code(rng: Random) -> str:
    """Stands in for a match of a pattern. Its look is random, so only the match can be learned."""
    parts = ["".join(rng.choices(rng.choice([ascii_uppercase, digits]), k=rng.randint(2, 5))) for _ in range(3)]
    return rng.choice("-.@ ").join(parts[: rng.randint(1, 3)])


def _inserted(example: Example, value: str, slot: str, rng: Random) -> Example:
    pieces = example.pieces()
    at = rng.randrange(0, len(pieces), 2)
    words = pieces[at][0].split(" ")
    cut = rng.randint(0, len(words))
    pieces[at : at + 1] = [(" ".join(words[:cut]) + " ", None), (value, slot), (" " + " ".join(words[cut:]), None)]
    return replace(example.rewritten(pieces), expected_slots=())
