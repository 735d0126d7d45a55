"""Learning from unlabelled text: in each round, a tagger's surest answers become samples for the next."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from models.encoding import Text
from models.schema.dataset import Dataset
from models.schema.examples import Example
from models.tagger import Tagger
from models.text.tokens import word_count
from training.pipeline.samples import Sample, Values

_MOST_TEXTS = 600
# A bare answer means nothing without its question. A long text is no utterance, and is never sure as a whole.
_FEWEST_WORDS, _MOST_WORDS = 4, 60
_KEPT_SHARES = (0.4, 0.65, 0.9)
_MANY_EXAMPLES = 300  # From here on, rounds cost more than they give.
_EXAMPLE_COPIES = 200
_WEIGHT = 0.4


def rounds(dataset: Dataset) -> Sequence[float]:
    """For each, the share of the texts that it keeps."""
    if not dataset.unlabelled:
        return ()
    return _KEPT_SHARES if len(dataset.examples) < _MANY_EXAMPLES else _KEPT_SHARES[1:2]


def pseudo_labelled(tagger: Tagger, dataset: Dataset, share: float, seed: int) -> list[Sample]:
    """The texts get other values, and the examples get the texts'. A text as it stands would only confirm a mistake."""
    rng, known = Random(seed), {example.text for example in dataset.examples}
    texts = sorted(t for t in set(dataset.unlabelled) - known if _FEWEST_WORDS <= word_count(t) <= _MOST_WORDS)
    kept = _surest(tagger, rng.sample(texts, min(len(texts), _MOST_TEXTS)), share)
    values = Values([*dataset.examples, *kept], dataset.declarations, tagger.types.of_slot if tagger.types else {})
    labelled = sorted((example for example in dataset.examples if example.spans), key=lambda example: example.key)
    carriers = kept + (rng.choices(labelled, k=min(10 * len(labelled), _EXAMPLE_COPIES)) if labelled and kept else [])
    return [Sample(values.swapped(example, rng) if example.spans else example, _WEIGHT) for example in carriers]


def _surest(tagger: Tagger, texts: Sequence[str], share: float) -> list[Example]:
    """That share for each slot, or the commonest would crowd out the others. A text counts for its rarest."""
    ranked = []
    for text, scored in zip(texts, tagger.score(map(Text, texts)), strict=True):
        if scored:
            spans = tuple(found.span for found in tagger.decode(scored).slots)
            example = Example(text, spans, intent=scored.intents[0][0] if scored.intents else None)
            # By the span, or only the shortest texts would be kept.
            ranked.append((tagger.path_probability(scored) ** (1 / (1 + len(spans))), example))
    counts, by_slot = Counter(span.slot for _, example in ranked for span in example.spans), defaultdict(list)
    for _, example in sorted(ranked, key=lambda pair: -pair[0]):
        by_slot[min((span.slot for span in example.spans), key=counts.__getitem__, default="")].append(example)
    return [example for examples in by_slot.values() for example in examples[: round(share * len(examples))]]
