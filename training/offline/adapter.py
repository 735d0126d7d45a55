"""Trains the adapter that turns a pretrained encoder into the transformer trunk."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.artifacts.artifact import Artifact
from models.text.tokens import tokenize
from training.engines.transformer.base import Base
from training.offline.bert import AdaptedBert
from training.offline.corpus import Corpus
from training.offline.episodic import EpisodicLoss
from training.offline.loop import Run, device
from training.offline.variety import Variety
from training.offline.word_table import WordTable

_SENTENCES = 32
_MOST_WORDS = 60


def train_adapter(corpora: Sequence[Corpus], base: Base, rank: int, run: Run) -> Artifact:
    torch.manual_seed(run.seed)
    bert = AdaptedBert(base, rank)
    episodic = EpisodicLoss(3 * bert.width, bert.width)
    model = nn.ModuleList([bert, episodic]).to(device())
    variety = Variety(corpora, WordTable(base).word_class)

    def loss(_: int, rng: Random) -> Tensor:
        examples = variety.episode(_SENTENCES, rng)
        sentences = [tokenize(example.text).first(_MOST_WORDS) for example in examples]
        vectors = bert(sentences)
        # Staying near the untuned encoder keeps what it knows of words that these corpora lack.
        anchored = sentences[: _SENTENCES // 2]
        with torch.no_grad():
            untuned = bert(anchored, adapted=False).float()
        drift = 1 - functional.cosine_similarity(vectors[: len(untuned)].float(), untuned).mean()
        total: Tensor = episodic(vectors, examples, sentences) + drift
        return total

    run.optimize(model, torch.optim.AdamW(model.parameters(), fused=True), run.decaying(1e-3), loss)
    return Artifact({"base": base.digest}, bert.adapter())
