"""The served LSTM beside its torch model, and `POST /tag` beside the stock int8 MiniLM's forward pass."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download

from benchmarks.connection import Connection, request
from benchmarks.corpora import snips_test, snips_train
from benchmarks.report import print_table, race
from benchmarks.server import scratch_server
from models.artifacts.artifact import Artifact, as_array
from models.engines import load_trunk
from models.text.tokens import tokenize
from models.trunks.pieces import Splitter
from models.trunks.session import open_session
from training.engines.transformer.encoders import ENCODERS, load_bert
from training.offline.lstm import OPEN_VOCABULARY, BiLstm, trunk_vectors
from training.offline.lstm_export import lstm_trunk


@torch.inference_mode()
def lstm_times(texts: Sequence[str]) -> tuple[float, float]:
    """The shipped sizes. Speed does not depend on the weights."""
    torch.set_num_threads(1)
    sentences = [tokenize(text) for text in texts]
    model = BiLstm(sorted({word for tokens in sentences for word in tokens.words}), OPEN_VOCABULARY, 0).eval()
    served = load_trunk(lstm_trunk(model), "")
    times = race(
        {
            "ours": lambda: list(map(served.vectors, sentences)),
            "peer": lambda: [trunk_vectors(*model([tokens])) for tokens in sentences],
        }
    )
    return times["ours"], times["peer"]


def request_times(texts: Sequence[str]) -> tuple[float, float]:
    graph = Path(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")).read_bytes()
    stock, splitter = (
        open_session(Artifact({}, {"graph": as_array(graph)})),
        Splitter(load_bert(ENCODERS["english"]).tokenizer),
    )
    pieces = [np.array([splitter.tokenizer.encode(text).ids]) for text in texts]
    inputs = [{"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids} for ids in pieces]
    with scratch_server() as server:
        server.onboard("weather", snips_train("GetWeather", 20))
        connection, tags = Connection(server), [request("/tag", {"domain": "weather", "text": text}) for text in texts]
        times = race(
            {
                "tag": lambda: list(map(connection.send, tags)),
                "health": lambda: list(map(connection.send, [request("/healthz")] * len(texts))),
                "peer": lambda: [stock.run(None, each) for each in inputs],
            },
            rounds=21,
        )
    return times["tag"] - times["health"], times["peer"]


if __name__ == "__main__":
    sample = [example.text for example in snips_test("GetWeather")]
    results = {
        "The served LSTM; torch": lstm_times(sample),
        "`POST /tag` less `/healthz`; the stock int8 MiniLM alone": request_times(sample),
    }
    print_table(
        ["ours; the peer", "ours, µs", "the peer, µs", "our time over the peer's"],
        (
            [name, *(round(1e6 * each / len(sample)) for each in pair), f"{pair[0] / pair[1]:.2f}×"]
            for name, pair in results.items()
        ),
    )
