"""Two replicas and a worker on PostgreSQL: through `kill -9`, retraining under traffic, and a flipped byte."""

import random
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil
import psycopg

from benchmarks.corpora import snips_train
from benchmarks.postgres import scratch_postgres
from benchmarks.report import print_table
from benchmarks.server import Server, Worker

_EXAMPLES = snips_train("GetWeather", 20)


@contextmanager
def _clients() -> Iterator[tuple[ThreadPoolExecutor, threading.Event]]:
    """Threads for traffic, and the event that ends them with the block."""
    with ThreadPoolExecutor() as pool:
        try:
            yield pool, (done := threading.Event())
        finally:
            done.set()


def add(server: Server, domain: str, number: int, wait: bool = False) -> httpx.Response:
    body = {"examples": [f"weather in [Town {number}](city)"]}
    return server.http.post(f"/domains/{domain}/examples", params={"wait": wait}, json=body)


def live_additions(server: Server, domain: str) -> set[int]:
    """The numbers of the additions that the live version was trained on, once all jobs have ended."""
    while any(job["status"] in ("queued", "running") for job in server.http.get("/jobs?limit=10000").json()["jobs"]):
        time.sleep(1)
    live = server.http.get(f"/domains/{domain}").json()["version"]
    server.http.post(f"/domains/{domain}/rollback", json={"version": live, "restore_examples": True})
    examples = server.http.get(f"/domains/{domain}/examples?limit=10000").json()["examples"]
    return {int(each["text"].split()[-1]) for each in examples if each["text"].startswith("weather in Town ")}


def kills(servers: Sequence[Server], worker: Worker) -> str:
    rng = random.Random(0)
    names = [servers[0].onboard(f"killed-{n}", _EXAMPLES, engine="lstm")["domain"] for n in range(5)]

    def write(done: threading.Event) -> set[int]:
        accepted = set()
        for number in count():
            with suppress(httpx.TransportError):
                if add(servers[number % 2], names[number % 5], number).status_code == 202:
                    accepted.add(number)
            if done.wait(0.7):
                break
        return accepted

    with _clients() as (pool, done):
        writing = pool.submit(write, done)
        for _ in range(100):
            time.sleep(rng.uniform(0, 4))
            victim = rng.choice([*servers, worker])
            if rng.random() < 0.5 and (children := victim.children()):  # The training process alone.
                with suppress(psutil.NoSuchProcess):
                    children[0].kill()
            else:
                victim.process.kill()
                victim.process.wait()
                victim.start()
    live = {number for name in names for number in live_additions(servers[0], name)}
    failed = sum(job["status"] != "succeeded" for job in servers[0].http.get("/jobs?limit=10000").json()["jobs"])
    return (
        f"{len(writing.result() & live)} of {len(writing.result())} accepted additions are live; {failed} jobs failed"
    )


def retrainings(servers: Sequence[Server]) -> str:
    servers[0].onboard("busy", _EXAMPLES[:5], engine="hucrf", transfer="none")

    def tag(server: Server, done: threading.Event) -> list[int]:
        statuses = []
        while not done.wait(0.005):
            statuses.append(server.http.post("/tag", json={"domain": "busy", "text": "rain in Oslo"}).status_code)
        return statuses

    with _clients() as (pool, done):
        traffic = [pool.submit(tag, server, done) for server in servers]
        jobs = [add(server, "busy", number, wait=True) for number, server in zip(range(100), cycle(servers))]
    statuses = [status for each in traffic for status in each.result()] + [job.status_code for job in jobs]
    live = len(live_additions(servers[0], "busy"))
    return (
        f"{sum(status >= 400 for status in statuses)} of {len(statuses):,} requests failed; {live} additions are live"
    )


def flipped_byte(server: Server, url: str) -> str:
    def statuses() -> list[int]:
        return [
            server.http.post("/tag", json={"domain": name, "text": "rain"}).status_code for name in ("hit", "spared")
        ]

    for name in ("hit", "spared"):
        server.onboard(name, _EXAMPLES, engine="lstm")
    with psycopg.connect(url) as connection:
        connection.execute(
            "UPDATE artifacts SET data = set_bit(data, 999, 1 - get_bit(data, 999)) "
            "WHERE digest IN (SELECT artifact FROM versions WHERE domain = 'hit')"
        )
    hit, spared = statuses()
    server.http.patch("/domains/hit?wait=true", json={})
    return f"its domain answers {hit}, another {spared}; after retraining, {statuses()[0]}"


if __name__ == "__main__":
    with scratch_postgres() as postgres, TemporaryDirectory() as scratch:
        folder, store = Path(scratch), postgres.new_database()
        with (
            Server(folder, database_url=store) as first,
            Server(folder, "--no-worker", database_url=store) as second,
            Worker(folder, database_url=store) as trainer,
        ):
            trials = {
                "A flipped byte": partial(flipped_byte, first, store),
                "100 retrainings under traffic": partial(retrainings, [first, second]),
                "100 kills": partial(kills, [first, second], trainer),
            }
            print_table(["trial", "outcome"], ([name, trial()] for name, trial in trials.items()))
