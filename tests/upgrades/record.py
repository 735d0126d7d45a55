"""Records what a release stores and offers: `python -m tests.upgrades.record NAME`. A record is never changed."""

import json
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from support.server import SLOTSMITH, Server, environment
from tests.samples import ADMIN_KEY, HOTELS, QUICK, ROOT, TRIPS, send, zipped
from tests.tiny import tiny_recipe, write_tiny_encoder
from tests.upgrades.interface import command_options

NOW = "2026-03-10T09:30:00+01:00"
TEXTS = ["fly from Oslo to NYC on Friday", "two tickets, code AB-123, to paris", "帮我订去成都的票 🎉"]
EXAMPLES = [
    *({"markup": line, "intent": "book"} for line in TRIPS[:12]),
    {"markup": "hello", "intent": "greet"},
    {"markup": "[4](travellers)", "expected_slots": ["travellers"]},
    "帮我订去[成都](destination)的票",
]
AS_CALLS = [
    {"text": "hall lights off", "calls": [{"name": "set_lights", "arguments": {"room": "hall", "state": "off"}}]},
    {"text": "time half an hour", "calls": [{"name": "start_timer", "arguments": {"minutes": 30}}], "by_model": True},
    {"text": "tell me a joke", "calls": []},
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
        {"domain": name, "version": version, "text": text, "expected_slots": ["travellers"], "now": NOW}
        for name, version in [*((name, 1) for name in (*DOMAINS, "builtin.trips")), ("hucrf", 2)]
        for text in TEXTS
    ]
    return {
        "tagged": [[request, server.http.post("/tag", json=request).json()] for request in requests],
        "exported": {name: server.http.get(f"/domains/{name}/export").json() for name in DOMAINS},
    }


def store_a_customer(server):
    """With all that a domain can hold. Returns its keys: one in use, and one revoked."""
    http, cafe, bot = server.http, json.loads((ROOT / "examples/cafe.json").read_text()), ROOT / "examples/rasa-bot"
    bodies = ({"prefix": "acme-", "right": "admin", "quotas": {"domains": 5}}, {"prefix": "acme-"})
    used, revoked = (http.post("/keys", json=body).json() for body in bodies)
    choices = {"name": "acme-cafe", "unlabelled": ["a large tea to go please"], "locale": "en-GB", "inbox": 5}
    project = zipped({path.relative_to(bot).as_posix(): path.read_bytes() for path in bot.rglob("*.yml")})
    for response in (
        http.delete(f"/keys/{revoked['id']}"),
        http.post("/domains?wait=true", json=cafe | choices),
        http.post("/domains/acme-bot/import?wait=true&engine=hucrf", content=project),
        http.post("/domains/acme-home/import?wait=true", content=(ROOT / "examples/home-tools.json").read_bytes()),
        http.post("/domains/acme-home/examples?wait=true", json={"examples": AS_CALLS}),
        bundle := http.get("/domains/acme-cafe/bundle"),
        http.post("/domains/acme-copy/bundle", content=bundle.content),
        http.post("/domains/acme-cafe/rename?train=false", json={"slots": {"food": "snack"}}),
        http.post("/tag", json={"domain": "acme-cafe", "text": "gimme a cortado"}),
        http.get("/domains/acme-cafe/inbox"),
    ):
        response.raise_for_status()
    (server.folder / "bundle.zip").write_bytes(bundle.content)
    return used["key"], revoked["key"]


def customers_answers(server, used, revoked):
    order = {"domain": "acme-cafe", "text": "two big capucinos and a small tea at 8:30", "now": NOW, "inbox": False}
    parts = ("", "/examples", "/export", "/export?version=1", "/inbox")
    requests = [
        ["POST", "/tag", used, order],  # The bundle is checked against this one.
        ["POST", "/tag", used, order | {"domain": "acme-copy"}],
        ["POST", "/tag", used, order | {"domain": "hucrf"}],
        ["POST", "/tag", revoked, order],
        *(["GET", f"/domains/acme-cafe{part}", used, None] for part in parts),
        ["POST", "/tag", used, order | {"domain": "acme-home", "text": "hall lights off"}],
        *(["GET", f"/domains/acme-home{part}", used, None] for part in ("", "/examples", "/export")),
        ["GET", "/jobs", used, None],
        ["GET", "/keys", ADMIN_KEY, None],
        *(
            ["POST", "/rasa/acme-bot/model/parse", None, {"text": text, "token": used, "reference_time": NOW}]
            for text in ("a ticket from Brum to Leeds tomorrow", "/greet@.5", "can I bring my bike")
        ),
    ]
    return [[*request, outcome(server, *request)] for request in requests]


def outcome(server, method, path, key, body):
    response = send(server, method, path, key, json=body)
    return response.json() if response.is_success else response.status_code


def record(out, folder):
    write_tiny_encoder(folder / "encoder")
    settings = {"encoders": f"tiny={folder / 'encoder'}", "admin_key": ADMIN_KEY}

    def command(*arguments):
        subprocess.run([SLOTSMITH, *arguments], cwd=folder, env=environment(**settings), check=True)

    (folder / "recipe.toml").write_text(tiny_recipe())
    command("train", "recipe.toml", "--out", "pack")
    with Server(folder, "--pack", "pack", **settings) as server:
        for name, choices in DOMAINS.items():
            server.onboard(name, EXAMPLES, slots=SLOTS, **choices)
        server.http.post("/domains/hucrf/examples?wait=true", json={"examples": TRIPS[12:]}).raise_for_status()
        keys = store_a_customer(server)
    with Server(folder, "--pack", "pack", "--no-worker", **settings) as server:
        server.http.post("/domains", json={"name": "queued", "examples": HOTELS, **QUICK}).raise_for_status()
        recorded = answers(server) | {"openapi": server.http.get("/openapi.json").json(), "options": command_options()}
        recorded["customer"] = customers_answers(server, *keys)
    command("backup", "backup.db", "--data-dir", "data")
    out.mkdir()
    for name, content in recorded.items():
        (out / f"{name}.json").write_text(json.dumps(content, ensure_ascii=False) + "\n")
    with tarfile.open(out / "stored.tar.xz", "w:xz") as archive:
        for path in (
            folder / "data/slotsmith.db",
            folder / "backup.db",
            folder / "bundle.zip",
            *folder.glob("pack/*.*"),
        ):
            archive.add(path, path.relative_to(folder))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        record(Path(__file__).parent / f"release-{sys.argv[1]}", Path(scratch))
