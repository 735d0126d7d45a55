"""Records what a release stores and offers: `python -m tests.upgrades.record NAME`. A record is never changed."""

import json
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from benchmarks.server import SLOTSMITH, Server, environment
from models.text.tokens import folded_words
from tests.samples import HOTELS, QUICK, ROOT, TRIPS
from tests.upgrades.interface import command_options

TEXTS = ["fly from Oslo to NYC on Friday", "two tickets, code AB-123, to paris", "帮我订去成都的票 🎉"]
EXAMPLES = [
    *({"markup": line, "intent": "book"} for line in TRIPS[:12]),
    {"markup": "hello", "intent": "greet"},
    {"markup": "[4](travellers)", "expected_slots": ["travellers"]},
    "帮我订去[成都](destination)的票",
]
SLOTS = {"destination": {"values": {"New York": ["NYC"]}}, "code": {"patterns": [r"[A-Z]{2}-\d{3}"], "closed": True}}
DOMAINS = {
    "transformer": {"engine": "transformer"},
    "lstm": {"engine": "lstm"},
    "hucrf": QUICK,
    "guided": {"transfer": "c2f", "source": "hucrf"},
}


def write_tiny_encoder(folder):
    """A BERT with random weights, which keeps the stored trunk small."""
    width, rng = 16, np.random.default_rng(0)
    words = ["[UNK]", "[CLS]", "[SEP]", *sorted({word for line in TRIPS for word in folded_words(line)})]
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tables = {"word": len(words), "position": 80, "token_type": 2}
    weights = {f"embeddings.{name}_embeddings.weight": rng.normal(size=(rows, width)) for name, rows in tables.items()}
    blocks = [f"encoder.layer.0.{part}" for part in ("attention.output", "output", "intermediate")]
    linear = [f"encoder.layer.0.attention.self.{part}" for part in ("query", "key", "value")]
    for name in linear + [f"{block}.dense" for block in blocks]:
        weights |= {f"{name}.weight": rng.normal(0, 0.1, (width, width)), f"{name}.bias": np.zeros(width)}
    for name in ("embeddings", *blocks[:2]):
        weights |= {f"{name}.LayerNorm.weight": np.ones(width), f"{name}.LayerNorm.bias": np.zeros(width)}
    sizes = {"hidden_size": width, "num_hidden_layers": 1, "num_attention_heads": 2, "layer_norm_eps": 1e-12}
    folder.mkdir()
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "config.json").write_text(json.dumps({"model_type": "bert", **sizes}))
    save_file({name: array.astype(np.float32) for name, array in weights.items()}, folder / "model.safetensors")


def answers(server):
    requests = [
        {"domain": name, "version": version, "text": text, "expected_slots": ["travellers"]}
        for name, version in [*((name, 1) for name in (*DOMAINS, "builtin.trips")), ("hucrf", 2)]
        for text in TEXTS
    ]
    return {
        "tagged": [[request, server.http.post("/tag", json=request).json()] for request in requests],
        "exported": {name: server.http.get(f"/domains/{name}/export").json() for name in DOMAINS},
    }


def record(out, folder):
    write_tiny_encoder(folder / "encoder")
    recipe = (ROOT / "examples/recipe.toml").read_text().replace('path = "', f'path = "{ROOT}/examples/')
    settings = {"encoders": f"tiny={folder / 'encoder'}"}

    def command(*arguments):
        subprocess.run([SLOTSMITH, *arguments], cwd=folder, env=environment(**settings), check=True)

    (folder / "recipe.toml").write_text(recipe.replace("[adapter]", '[adapter]\nencoder = "tiny"'))
    command("train", "recipe.toml", "--out", "pack")
    with Server(folder, "--pack", "pack", **settings) as server:
        for name, choices in DOMAINS.items():
            server.onboard(name, EXAMPLES, slots=SLOTS, **choices)
        server.http.post("/domains/hucrf/examples?wait=true", json={"examples": TRIPS[12:]}).raise_for_status()
    with Server(folder, "--pack", "pack", "--no-worker", **settings) as server:
        server.http.post("/domains", json={"name": "queued", "examples": HOTELS, **QUICK}).raise_for_status()
        recorded = answers(server) | {"openapi": server.http.get("/openapi.json").json(), "options": command_options()}
    command("backup", "backup.db", "--data-dir", "data")
    out.mkdir()
    for name, content in recorded.items():
        (out / f"{name}.json").write_text(json.dumps(content, ensure_ascii=False) + "\n")
    with tarfile.open(out / "stored.tar.xz", "w:xz") as archive:
        for path in (folder / "data/slotsmith.db", folder / "backup.db", *folder.glob("pack/*.*")):
            archive.add(path, path.relative_to(folder))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        record(Path(__file__).parent / f"release-{sys.argv[1]}", Path(scratch))
