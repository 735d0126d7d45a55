"""Measures the tagging speed of `hucrf`, in process and through `POST /tag/batch`, beside CRFsuite in process.

Give the path of another release's `slotsmith` command to measure its `/tag/batch` too.
"""

import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import partial

from benchmarks.crfsuite import CrfSuite
from slotsmith.models.schema.declarations import Declaration
from support.corpora import snips_full, snips_test
from support.report import print_table, race
from support.server import SLOTSMITH, Server, scratch_server
from support.taggers import NO_TRANSFER, trained


def batch(server: Server, domain: str, texts: list[str]) -> object:
    return server.http.post("/tag/batch", json={"domain": domain, "utterances": texts}).json()["results"]


def measure(servers: Mapping[str, Server], domain: str) -> Iterator[list[object]]:
    examples, texts = snips_full(domain), [example.text for example in snips_test(domain)] * 10
    ours, peer = trained(NO_TRANSFER, examples), CrfSuite(examples)
    untyped = trained(NO_TRANSFER, examples, {slot: Declaration(type="text") for slot in ours.slots})
    for server in servers.values():
        server.onboard(domain, examples, transfer="none")
    times = race(
        {
            "CRFsuite, in process": lambda: [peer.tag(text) for text in texts],
            "`hucrf`, in process": lambda: [ours.tag(text) for text in texts],
            "`hucrf`, in process, every type `text`": lambda: [untyped.tag(text) for text in texts],
            **{f"`{name}`, `POST /tag/batch`": partial(batch, each, domain, texts) for name, each in servers.items()},
        },
        rounds=15,
    )
    for name, taken in times.items():
        yield [domain, name, round(1e6 * taken / len(texts)), f"{times['CRFsuite, in process'] / taken:.2f}×"]


if __name__ == "__main__":
    with ExitStack() as stack:
        commands = {"hucrf": SLOTSMITH} | {path: path for path in sys.argv[1:]}
        running = {name: stack.enter_context(scratch_server(launcher=[each])) for name, each in commands.items()}
        rows = (row for name in ("GetWeather", "BookRestaurant") for row in measure(running, name))
        print_table(["domain", "tagger", "µs an utterance", "speed"], rows)
