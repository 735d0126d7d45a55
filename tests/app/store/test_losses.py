"""Nothing is destroyed unasked, and what a user removes is really gone."""

import pytest

from tests.local import local_server, local_worker
from tests.samples import QUICK, TRIPS, eventually, finished, many_trips, refusal, sql

SECRET = "to [Secretville](destination)"


@pytest.fixture
def idle(tmp_path, store):
    """A server whose jobs wait."""
    with local_server(tmp_path, worker=False, **store) as server:
        yield server


def everything(server):
    tables = ("examples", "jobs", "versions", "domains", "inbox")
    return str([sql(server, f"SELECT * FROM {table}") for table in tables])


def test_a_name_that_holds_examples_is_taken_but_the_same_domain_may_be_posted_again(idle):
    http, first = idle.http, {"name": "trips", "examples": TRIPS, **QUICK}
    http.delete(http.post("/domains", json=first).headers["Location"])
    again = http.post("/domains", json=first)
    assert again.status_code == 202
    for job in (http.post("/domains/trips/examples", json={"examples": many_trips(300)}), again):
        http.delete(job.headers["Location"])
    assert "300 of its examples" in refusal(http.post("/domains", json=first), 409, "name_taken")["detail"]
    refusal(http.post("/domains?train=false", json={"name": "trips"}), 409, "name_taken")
    assert http.get("/domains/trips").json()["examples"] == 320


@pytest.mark.parametrize("first_job", ["merged", "cancelled"])
def test_an_example_that_was_removed_while_its_job_waited_is_gone(idle, tmp_path, first_job):
    http = idle.http
    job = http.post("/domains", json={"name": "trips", "examples": [*TRIPS, SECRET, SECRET], **QUICK}).json()
    assert "Secretville" in str(job["warnings"])
    [secret] = http.get("/domains/trips/examples?q=secretville").json()["examples"]
    http.delete(f"/domains/trips/examples/{secret['id']}?train=false")
    if first_job == "cancelled":
        http.delete(f"/jobs/{job['job_id']}")
    retraining = http.patch("/domains/trips", json={}).json()
    with local_worker(tmp_path, database_url=idle.store_url):
        assert finished(http, retraining)["version"] == 1
    assert "secretville" not in everything(idle).lower()
    assert http.get("/domains/trips").json()["examples"] == 20


def test_an_example_goes_with_its_last_version_and_from_the_reports_that_quote_it(tmp_path, store):
    with local_server(tmp_path, **store) as server:
        http, secret = server.http, "[Secretville](secret) it is"
        server.onboard("trips", [*TRIPS[:5], secret], **QUICK)
        assert "Secretville" in http.post("/domains/trips/cross-validate?wait=true").text
        http.post("/domains/trips/examples?wait=true&mode=replace", json={"examples": TRIPS[:5]})
        assert "Secretville" in http.get("/domains/trips/export?version=1").text
        assert http.post("/tag", json={"domain": "trips", "text": "hi", "version": 1}).is_success
        assert http.delete("/domains/trips/versions/1").status_code == 204
        refusal(http.post("/tag", json={"domain": "trips", "text": "hi", "version": 1}), 404, "version_not_found")
        assert "secretville" not in everything(server).lower()


@pytest.mark.parametrize("drop", ["all", "one", "the domain"])
def test_no_replica_writes_back_what_was_dropped_from_the_inbox(tmp_path, store, monkeypatch, drop):
    # Only servers that start from here on lack their writer. A longer pause would also stop those that tests share.
    monkeypatch.setattr("slotsmith.app.tagging.inbox_buffer.InboxBuffer.write_until", lambda *_: None)
    with local_server(tmp_path, **store) as one, local_server(tmp_path, worker=False, **store) as other:

        def texts(server):
            return [each["text"] for each in server.http.get("/domains/trips/inbox").json()["utterances"]]

        one.onboard("trips", TRIPS[:5], inbox=10, **QUICK)
        for server in (other, one):
            server.tag("trips", "a private wish")
        other.tag("trips", "another wish")
        [heard] = one.http.get("/domains/trips/inbox").json()["utterances"]
        path = {"all": "/inbox", "one": f"/inbox/{heard['id']}", "the domain": ""}[drop]
        one.http.delete(f"/domains/trips{path}").raise_for_status()
        if drop == "the domain":
            one.onboard("trips", TRIPS[:5], inbox=10, **QUICK)
        assert texts(other) == (["another wish"] if drop == "one" else [])
        eventually(lambda: other.tag("trips", "a private wish") and "a private wish" in texts(other), seconds=10)


def test_restoring_a_version_says_first_what_it_would_remove(server, http, name):
    server.onboard(name, TRIPS[:5], **QUICK)
    path, restore = f"/domains/{name}", {"version": 1, "restore_examples": True}
    http.post(f"{path}/examples?wait=true", json={"examples": TRIPS[5:8]})
    http.post(f"{path}/examples?train=false", json={"examples": TRIPS[8:10], "unlabelled": ["to Bern"]})
    refused = refusal(http.post(f"{path}/rollback", json=restore), 409, "untrained_changes")
    assert refused["lost"] == {"examples": 2, "declarations": 0, "unlabelled": 1}
    assert [http.get(path).json()[field] for field in ("version", "examples")] == [2, 10]
    assert http.post(f"{path}/rollback", json=restore | {"discard": True}).json()["examples"] == 5
    assert http.post(f"{path}/rollback", json=restore | {"version": 2}).json()["examples"] == 8


@pytest.mark.parametrize(
    ("declared", "renames", "closed"),
    [
        ({}, {"port": "destination"}, False),
        ({"destination": {"values": ["Rome"]}}, {"port": "destination"}, False),
        ({}, {"port": "place", "destination": "place"}, False),
        ({}, {"port": "harbour"}, True),
    ],
)
def test_a_closed_slot_closes_no_other_that_it_is_renamed_into(http, name, declared, renames, closed):
    slots = declared | {"port": {"values": ["Dover"], "closed": True, "exact": True}}
    http.post("/domains?train=false", json={"name": name, "examples": TRIPS, "slots": slots})
    merged = http.post(f"/domains/{name}/rename?train=false", json={"slots": renames}).json()["declarations"]
    assert merged[renames["port"]]["closed"] == closed and "Dover" in merged[renames["port"]]["values"]


def test_a_rename_that_would_drop_one_of_two_labellings_is_refused(http, name):
    examples = [{"markup": "[Rome](a)", "expected_slots": ["a"]}, {"markup": "Rome", "expected_slots": ["b"]}]
    http.post("/domains?train=false", json={"name": name, "examples": examples})
    refusal(http.post(f"/domains/{name}/rename?train=false", json={"slots": {"b": "a"}}), 409, "duplicate_example")


def test_suggestions_and_the_inbox_use_the_names_of_a_rename_that_is_not_trained_yet(server, http, name):
    server.onboard(name, TRIPS, inbox=5, **QUICK)
    path = f"/domains/{name}"
    for old, new in (("destination", "goal"), ("goal", "target")):
        domain = http.post(f"{path}/rename?train=false", json={"slots": {old: new}}).json()
    assert domain["renamed"] == {"slots": {"destination": "target"}, "intents": {}}
    server.tag(name, "fly to Paris", expected_slots=["destination"])
    [heard] = http.get(f"{path}/inbox").json()["utterances"]
    [suggested] = http.post(f"{path}/suggest", json={"texts": ["fly to Paris"]}).json()["suggestions"]
    assert heard["expected_slots"] == [heard["slots"][0]["slot"]] == [suggested["slots"][0]["slot"]] == ["target"]
    http.patch(f"{path}?wait=true", json={})
    assert http.get(path).json()["renamed"]["slots"] == {}
