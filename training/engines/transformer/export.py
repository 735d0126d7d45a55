"""Joins an encoder and its adapter into one int8 graph of ONNX Runtime's fused operators."""

import numpy as np
from onnx import TensorProto

from models.arrays import Floats, Ints
from models.artifacts.artifact import Artifact, as_array
from training.engines.onnx_graph import FUSED, Graph, in_int8
from training.engines.transformer.encoders import Bert, trunk_name


def transformer_trunk(base: Bert, adapter: Artifact | None) -> Artifact:
    width, name = base.config["hidden_size"], trunk_name(base.digest, adapter)
    manifest = {"engine": "transformer", "encoder": name, "width": 3 * width, "context_width": width, "cased": False}
    arrays = {"graph": _Writer(base, adapter).graph(), "tokenizer": as_array(base.tokenizer.encode())}
    return Artifact(manifest, arrays)


class _Writer:
    def __init__(self, base: Bert, adapter: Artifact | None) -> None:
        self._base = base
        self._factors = adapter.arrays if adapter else {}
        self._node = Graph()

    def graph(self) -> Ints:
        base, node = self._base, self._node
        words, positions, kinds = (
            self._array(f"embeddings.{k}_embeddings.weight") for k in ("word", "position", "token_type")
        )
        placed = node(
            "Slice", (positions + kinds[0])[None], np.array([0]), node("Shape", "ids", start=1), np.array([1])
        )
        states = [self._add_and_norm("embeddings", node.lookup(words, "ids"), placed)]
        for layer in range(base.depth):
            states.append(self._layer(f"encoder.layer.{layer}", states[-1]))
        kept = [node.normalized(states[layer], words.shape[1]) for layer in base.kept_layers]
        return node.serialized({"ids": (TensorProto.INT64, [1, "pieces"])}, node("Concat", *kept, axis=2))

    def _layer(self, name: str, state: str) -> str:
        node = self._node
        weights, scales, bias = self._quantized(
            *(f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        )
        inputs, scale, zero = node.many(3, "DynamicQuantizeLinear", state)
        heads = self._base.config["num_attention_heads"]
        attended = node("QAttention", inputs, weights, bias, scale, scales, "", zero, num_heads=heads, domain=FUSED)
        state = self._add_and_norm(
            f"{name}.attention.output", self._linear(f"{name}.attention.output.dense", attended), state
        )
        inner = node("Gelu", self._linear(f"{name}.intermediate.dense", state), domain=FUSED)
        return self._add_and_norm(f"{name}.output", self._linear(f"{name}.output.dense", inner), state)

    def _linear(self, name: str, inputs: str) -> str:
        weights, scales, bias = self._quantized(name)
        return self._node("DynamicQuantizeMatMul", inputs, weights, scales, "", bias, domain=FUSED)

    def _add_and_norm(self, name: str, first: str, second: str) -> str:
        scale, shift = (self._array(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        epsilon = self._base.config["layer_norm_eps"]
        return self._node("SkipLayerNormalization", first, second, scale, shift, epsilon=epsilon, domain=FUSED)

    def _quantized(self, *names: str) -> tuple[Ints, Floats, Floats]:
        """These layers side by side. Seven bits keep sums from overflowing on processors without VNNI."""
        weights, scales = in_int8(np.concatenate([self._adapted(name) for name in names]).T, axis=0, largest=63)
        return weights, scales[0], np.concatenate([self._array(f"{name}.bias") for name in names])

    def _adapted(self, name: str) -> Floats:
        weight = self._array(f"{name}.weight")
        if not self._factors:
            return weight
        up, down = (self._factors[f"{name}.{side}"].astype(np.float64) for side in ("up", "down"))
        return weight + (up @ down).astype(np.float32)

    def _array(self, name: str) -> Floats:
        return self._base.weights[name].astype(np.float32, copy=False)
