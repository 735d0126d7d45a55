"""The memory and storage of 1,000 live domains of 20 examples, all loaded, on the default engine."""

import psutil

from app.store.database import Database
from app.store.tables import DomainRow, VersionRow
from benchmarks.corpora import SNIPS_DOMAINS, snips_train
from benchmarks.report import print_table, seconds
from benchmarks.server import Server, scratch_server

DOMAINS = 1000


def resident(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 1e6


def fill(server: Server) -> None:
    """Training them all would take an hour, so the store's rows are copied. Each copy is loaded on its own."""
    with Database(f"sqlite:///{server.folder}/data/slotsmith.db").writing() as session:
        for number in range(DOMAINS):
            original = session.get_one(VersionRow, (SNIPS_DOMAINS[number % 7], 1))
            fields = {column.key: getattr(original, column.key) for column in VersionRow.__table__.columns}
            session.add(DomainRow(name=f"d{number}", live_version=1, last_version=1))
            session.flush()
            session.add(VersionRow(**fields | {"domain": f"d{number}"}))
    for number in range(DOMAINS):
        server.tag(f"d{number}", "rain in Oslo")


if __name__ == "__main__":
    with scratch_server() as running:
        sizes = []
        for name in SNIPS_DOMAINS:
            running.onboard(name, snips_train(name, 20))
            sizes.append((running.folder / "data/slotsmith.db").stat().st_size / 1e6)
        running.tag("GetWeather", "rain in Oslo")
        base, worker = resident(running.process.pid), resident(running.children()[0].pid)
        fill(running)
        each = (resident(running.process.pid) - base) / DOMAINS, (sizes[-1] - sizes[0]) / (len(sizes) - 1)
        mapping = [seconds(lambda: running.http.get("/mappings?source=d1").raise_for_status()) for _ in range(2)]
    print_table(
        ["server MB", "worker MB", "MB a loaded domain", "MB a stored one", "first `/mappings`, s", "the next"],
        [[round(base), round(worker), *(f"{value:.2f}" for value in (*each, *mapping))]],
    )
