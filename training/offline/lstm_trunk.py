"""Trains the LSTM that a pack ships: the open-vocabulary model, on real and invented tasks by turns."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor, nn

from models.text.tokens import tokenize
from training.offline.corpus import Corpus
from training.offline.episodic import EpisodicLoss
from training.offline.loop import Run, device
from training.offline.lstm import BiLstm, Sizes, trunk_vectors, vocabulary_of
from training.offline.multitask import Softmaxes
from training.offline.variety import Variety
from training.offline.word_table import WordTable

_SENTENCES = 32
_MOST_WORDS = 24


def train_lstm(corpora: Sequence[Corpus], sizes: Sizes, table: WordTable | None, run: Run) -> BiLstm:
    """With `table`, word vectors are distilled from it and then fixed, so that unseen words stay among the seen."""
    torch.manual_seed(run.seed)
    tasks = {corpus.name: [*corpus.examples, *corpus.replies] for corpus in corpora}
    vocabulary = vocabulary_of(tokenize(example.text) for examples in tasks.values() for example in examples)
    trunk = BiLstm(sorted({*vocabulary, *(table.words if table else ())}), sizes, dropout=0.15, word_dropout=0.04)
    if table:
        trunk.words.requires_grad_(False)
        trunk.words.weight[0] = 0
        trunk.words.weight[1:] = torch.from_numpy(table.distilled(list(trunk.vocabulary), sizes.word))
    word_width = sizes.word + sizes.spelling
    softmaxes = Softmaxes(2 * sizes.projection, tasks)
    episodic = EpisodicLoss(2 * sizes.projection + word_width, word_width)
    model = nn.ModuleList([trunk, softmaxes, episodic]).to(device())
    variety = Variety(corpora, table.word_class if table else None)
    builtin = [corpus for corpus in corpora if corpus.builtin] or corpora

    def loss(step: int, rng: Random) -> Tensor:
        if step % 2:
            examples = variety.episode(_SENTENCES, rng)
            sentences = [tokenize(example.text).first(_MOST_WORDS) for example in examples]
            value: Tensor = episodic(trunk_vectors(*trunk(sentences)), examples, sentences)
            return value
        task = (rng.choice(builtin) if rng.random() < 0.3 else variety.domain(rng)).name
        examples = [variety.sentence(task, rng, reply_share=0.15) for _ in range(_SENTENCES)]
        sentences = [tokenize(example.text).first(_MOST_WORDS) for example in examples]
        return softmaxes.loss(task, trunk(sentences)[0], examples, sentences)

    run.optimize(model, torch.optim.AdamW(model.parameters(), fused=True), run.decaying(3e-3), loss)
    return trunk
