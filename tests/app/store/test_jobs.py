"""Jobs, and the versions that they make."""

import threading
from contextlib import ExitStack

import pytest

from slotsmith.app.jobs import run
from tests.local import local_server, local_worker
from tests.samples import QUICK, TRIPS, eventually, finished, job_reaches, refusal, sql


@pytest.fixture
def held(monkeypatch):
    """Jobs that start from here on stay `running`, until the event is set."""
    go_on, train = threading.Event(), run.train_version

    def hold():
        monkeypatch.setattr(run, "train_version", lambda *arguments: go_on.wait(120) and train(*arguments))
        return go_on

    yield hold
    go_on.set()


@pytest.mark.parametrize("restore", [False, True])
def test_a_rollback_holds_against_jobs_that_were_running_or_waiting(server, http, name, held, restore):
    server.onboard(name, TRIPS, **QUICK)
    http.patch(f"/domains/{name}?wait=true", json={})
    go_on = held()
    running = http.post(f"/domains/{name}/examples", json={"examples": ["by [bus](mode)"]}).json()
    job_reaches(http, running, "running")
    waiting = http.post(f"/domains/{name}/examples", json={"examples": ["by [tram](mode)"]}).json()
    http.post(f"/domains/{name}/rollback", json={"version": 1, "restore_examples": restore})
    go_on.set()
    for job in (finished(http, running), finished(http, waiting)):
        assert job["status"] == "succeeded" and "rollback to version 1" in job["warnings"][-1]
    domain = http.get(f"/domains/{name}").json()
    assert (domain["version"], server.tag(name, "by bus")["version"], domain["examples"]) == (
        1,
        1,
        20 if restore else 22,
    )
    assert http.patch(f"/domains/{name}?wait=true", json={}).json()["version"] == server.tag(name, "x")["version"] == 5


def test_queued_additions_train_once_and_every_server_notices(tmp_path, store):
    with ExitStack() as stack:
        server = stack.enter_context(local_server(tmp_path, worker=False, max_domain_jobs=4, **store))
        other = stack.enter_context(local_server(tmp_path, worker=False, **store))
        jobs = [server.http.post("/domains", json={"name": "trips", "examples": TRIPS, **QUICK}).json()]
        assert server.http.get("/domains/trips").json()["version"] is None
        refusal(server.http.post("/domains", json={"name": "trips", "examples": TRIPS}), 409, "name_taken")
        *added, full = (
            server.http.post("/domains/trips/examples", json={"examples": [f"to [C{n}](destination)"]})
            for n in range(4)
        )
        assert refusal(full, 429, "queue_full") and full.headers["retry-after"]
        stack.enter_context(local_worker(tmp_path, **store))
        assert {finished(server.http, job)["version"] for job in [*jobs, *(each.json() for each in added)]} == {1}
        assert other.http.get("/domains/trips").json()["history"][0]["examples"] == 23
        assert other.tag("trips", "x")["version"] == 1
        server.http.patch("/domains/trips?wait=true", json={})
        eventually(lambda: other.tag("trips", "x")["version"] == 2)


def test_the_live_version_answers_during_a_job_that_is_then_cancelled(server, http, name, held):
    server.onboard(name, TRIPS, **QUICK)
    go_on = held()
    job = http.post(f"/domains/{name}/examples", json={"examples": ["by [bus](mode)"]}).json()
    job_reaches(http, job, "running")
    assert server.tag(name, "to Rome")["version"] == 1
    assert http.delete(f"/jobs/{job['job_id']}").json()["status"] == "cancelled"
    go_on.set()
    after = http.post(f"/domains/{name}/examples?wait=true&mode=replace", json={"examples": TRIPS}).json()
    assert (after["version"], finished(http, job)["status"]) == (2, "cancelled")
    refusal(http.delete(f"/jobs/{after['job_id']}"), 409, "job_finished")
    assert job["job_id"] in refusal(http.get(f"/jobs/{job['job_id'][:-1]}"), 404, "job_not_found")["detail"]


def test_a_damaged_version_never_serves_and_retraining_heals(server, http, name):
    server.onboard(name, TRIPS, **QUICK)
    server.onboard(f"{name}-twin", TRIPS, **QUICK)
    [(digest, data)] = sql(
        server, "SELECT digest, data FROM artifacts, versions WHERE digest = artifact AND domain = :name", name=name
    )
    flipped = data[:99] + bytes([data[99] ^ 1]) + data[100:]
    sql(server, "UPDATE artifacts SET data = :data WHERE digest = :digest", data=flipped, digest=digest)
    answer = http.post("/tag", json={"domain": name, "text": "to Rome"})
    assert f"Version 1 of {name}" in refusal(answer, 409, "damaged_artifact")["detail"]
    assert server.tag(f"{name}-twin", "fly to Rome")["slots"]
    http.patch(f"/domains/{name}?wait=true", json={})
    assert server.tag(name, "fly to Rome")["slots"]
    refusal(http.post(f"/domains/{name}/rollback", json={"version": 1}), 409, "damaged_artifact")


def test_a_damaged_trunk_is_made_again_by_the_next_job(tmp_path, store, tiny_encoder):
    with local_server(tmp_path, **store, **tiny_encoder) as server:
        server.onboard("first", TRIPS, engine="transformer")
        stored = "SELECT digest, data FROM artifacts, trunks WHERE digest = artifact"
        [(digest, data)] = sql(server, stored)
        sql(server, "UPDATE artifacts SET data = :data WHERE digest = :digest", data=data[:-1], digest=digest)
        server.onboard("second", TRIPS, engine="transformer")
        assert sql(server, stored) == [(digest, data)] and server.tag("first", "fly to Rome")["version"] == 1


def test_old_versions_are_pruned_but_never_the_live_one(tmp_path, store):
    with local_server(tmp_path, keep_versions=2, **store) as server:
        server.onboard("trips", TRIPS, **QUICK)
        for size in (5, 6, 7):
            server.http.post(
                "/domains/trips/examples?wait=true&mode=replace&publish=false", json={"examples": TRIPS[:size]}
            )
        assert server.http.get("/domains/trips").json()["versions"] == [1, 3, 4]
        assert sql(server, "SELECT count(*) FROM artifacts") == [(3,)]
        restored = server.http.post("/domains/trips/rollback", json={"version": 1, "restore_examples": True})
        assert restored.json()["examples"] == 20


def test_a_cancelled_job_frees_its_worker_though_its_training_never_reports(tmp_path, held):
    with local_server(tmp_path) as server:
        go_on = held()
        stuck, waiting = (
            server.http.post("/domains", json={"name": name, "examples": TRIPS[:5], **QUICK}).json() for name in "ab"
        )
        job_reaches(server.http, stuck, "running")
        server.http.delete(f"/jobs/{stuck['job_id']}")
        eventually(lambda: server.http.get(f"/jobs/{waiting['job_id']}").json()["status"] == "running", seconds=30)
        go_on.set()
        assert finished(server.http, waiting)["version"] == 1 and server.http.get("/domains/a").json()["versions"] == []
