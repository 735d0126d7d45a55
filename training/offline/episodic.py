"""The episodic loss: trains a trunk for what it will do, which is to carry a head fitted on few examples."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.crf.tags import TagSet
from models.schema.examples import Example, slot_names
from models.text.tokens import Tokens
from training.offline.loop import device

_NEIGHBOUR_SCALE = 0.6


def tags_of(tags: TagSet, examples: Sequence[Example], sentences: Sequence[Tokens]) -> Tensor:
    """The tags of all words, end to end."""
    each = [tags.encode(tokens, example.spans) for example, tokens in zip(examples, sentences, strict=True)]
    return torch.from_numpy(np.concatenate(each)).long().to(device())


class EpisodicLoss(nn.Module):
    """A ridge regression is fitted on each half of the sentences, and scored on the other half."""

    def __init__(self, width: int, context_width: int) -> None:
        super().__init__()
        self.context_width = context_width
        self.log_penalty = nn.Parameter(torch.tensor(float(np.log(width / 3))))
        self.log_scale = nn.Parameter(torch.tensor(2.0))
        self.boundaries = nn.Linear(width, 3)  # One softmax over B, I and O for all domains.

    def forward(self, vectors: Tensor, examples: Sequence[Example], sentences: Sequence[Tokens]) -> Tensor:
        tags = TagSet(slot_names(examples))
        gold = tags_of(tags, examples, sentences)
        lengths = torch.tensor([len(tokens.words) for tokens in sentences], device=device())
        sentence = torch.repeat_interleave(lengths)
        with torch.autocast(device().type, enabled=False):
            vectors = vectors.float()
            loss = 0.5 * functional.cross_entropy(self.boundaries(vectors), torch.where(gold > 0, 2 - gold % 2, 0))
            inputs = self._with_neighbours(vectors, sentence)
            kernel = inputs @ inputs.T
            for fitted in (sentence % 2 == 0, sentence % 2 == 1):
                loss = loss + self._held_out_loss(kernel, gold, fitted, len(tags)) / 2
        return loss

    def _with_neighbours(self, vectors: Tensor, sentence: Tensor) -> Tensor:
        context = _NEIGHBOUR_SCALE * vectors[:, -self.context_width :]
        sides = [context.roll(step, 0) * (sentence.roll(step) == sentence)[:, None] for step in (1, -1)]
        return torch.cat([vectors, *sides], dim=1)

    def _held_out_loss(self, kernel: Tensor, gold: Tensor, fitted: Tensor, count: int) -> Tensor:
        targets = functional.one_hot(gold[fitted], count).float()
        penalty = self.log_penalty.exp() * torch.eye(len(targets), device=device())
        scores = kernel[~fitted][:, fitted] @ torch.linalg.solve(kernel[fitted][:, fitted] + penalty, targets)
        # A tag that the fitted half lacks cannot be learned.
        learnable = targets.any(dim=0)[gold[~fitted]]
        losses = functional.cross_entropy(self.log_scale.exp() * scores, gold[~fitted], reduction="none")
        return (losses * learnable).mean()
