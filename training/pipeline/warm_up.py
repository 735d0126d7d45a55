"""Compiles the inner loops, or loads them from the disk cache, so that no request or job waits for that."""

import numpy as np

from models.arrays import Floats
from models.engines import load_tagger
from models.schema.declarations import Declaration
from models.schema.examples import Example
from models.text.tokens import Tokens
from models.trunks.transformer import pooled
from training.engines.registry import train
from training.pipeline.dataset import Lesson


class _BlankTrunk:
    def __init__(self) -> None:
        self.digest, self.manifest = "blank", {"width": 2, "context_width": 1, "cased": False}

    def vectors(self, tokens: Tokens) -> Floats:
        return pooled(np.zeros((1, 2), np.float32), np.zeros((len(tokens.words), 2), np.int64))


def warm_up() -> None:
    examples, declarations = [Example.joined([("warm ", None), ("up", "slot")])], {"slot": Declaration({"up": []})}
    for engine, trunk in (("hucrf", None), ("lstm", _BlankTrunk())):
        load_tagger(train(engine, Lesson(examples, declarations=declarations, trunk=trunk)), trunk).tag("warm up")
