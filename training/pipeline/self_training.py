"""Learning from unlabelled text: a tagger's surest answers become samples for the next."""

from random import Random

from models.encoding import Text
from models.schema.dataset import Dataset
from models.schema.examples import Example
from models.tagger import Tagger
from models.text.tokens import word_count
from training.pipeline.samples import Sample, Values

_MOST_TEXTS = 600
_MOST_WORDS = 60  # A longer text is no utterance, and is never sure as a whole.
_KEPT_SHARE = 0.6
_WEIGHT = 0.2


def pseudo_labelled(tagger: Tagger, dataset: Dataset, seed: int) -> list[Sample]:
    rng, labelled = Random(seed), {example.text for example in dataset.examples}
    texts = sorted(text for text in set(dataset.unlabelled) - labelled if word_count(text) <= _MOST_WORDS)
    texts = rng.sample(texts, min(len(texts), _MOST_TEXTS))
    ranked = []
    for text, scored in zip(texts, tagger.score(map(Text, texts)), strict=True):
        if scored:
            spans = tuple(found.span for found in tagger.decode(scored).slots)
            example = Example(text, spans, intent=scored.intents[0][0] if scored.intents else None)
            # By the span, or only the shortest texts would be kept.
            ranked.append((tagger.path_probability(scored) ** (1 / (1 + len(spans))), example))
    ranked.sort(key=lambda pair: -pair[0])
    kept = [example for _, example in ranked[: round(_KEPT_SHARE * len(ranked))]]
    values = Values([*dataset.examples, *kept], dataset.declarations, tagger.types.of_slot if tagger.types else {})
    copies = [values.swapped(example, rng) for example in kept if example.spans]
    return [Sample(example, _WEIGHT) for example in kept + copies]
