"""Records what a release stores and offers: `python -m tests.upgrades.record NAME`. A record is never changed."""

import json
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.server import SLOTSMITH, Server, environment
from tests.samples import HOTELS, QUICK, TRIPS
from tests.tiny import tiny_recipe, write_tiny_encoder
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
    settings = {"encoders": f"tiny={folder / 'encoder'}"}

    def command(*arguments):
        subprocess.run([SLOTSMITH, *arguments], cwd=folder, env=environment(**settings), check=True)

    (folder / "recipe.toml").write_text(tiny_recipe())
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
