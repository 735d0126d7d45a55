"""Each `release-*` folder holds what a release stored and offered. All of it must keep working."""

import copy
import json
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

import slotsmith
from slotsmith.models.schema.dataset import Dataset
from slotsmith.training.bundle import write_bundle
from slotsmith.training.intake.choices import DomainChoices
from support.server import Worker
from tests.local import local_server, local_worker
from tests.samples import ADMIN_KEY, DATABASES, TRIPS, eventually, found, parsed, refusal
from tests.upgrades.interface import breaks, command_options
from tests.upgrades.record import outcome

RELEASES = sorted(Path(__file__).parent.glob("release-*"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
each_later_release = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda release: release.name)


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text())


def as_far_as(old, new):
    """`new`, without the fields that answers have gained since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def stored_part(answer):
    """An answer about stored data, without the guesses that come with it."""
    if isinstance(answer, dict) and "utterances" in answer:
        return [(each["id"], each["text"], each["count"]) for each in answer["utterances"]]
    return answer


def spans(answers):
    """As the service's and Rasa's answers have them."""
    return {
        (number, each.get("slot") or each["entity"], each["start"], each["end"])
        for number, answer in enumerate(answers)
        for each in answer.get("slots", answer.get("entities"))
    }


def check_agreement(old, new):
    """Rules are mended for every version, so answers may differ a little."""
    old, new = spans(old), spans(new)
    assert old and 2 * len(old & new) / (len(old) + len(new)) >= 0.8, (old - new, new - old)


def unpack(release, folder):
    with tarfile.open(release / "stored.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Python has it from 3.11.4.
        archive.extractall(folder)


def check_store(release, http):
    """The stored data is compared exactly. Each version must still find the slots of its own examples."""
    eventually(lambda: all(job["status"] == "succeeded" for job in http.get("/jobs").json()["jobs"]))
    for name, content in recorded(release, "exported").items():
        assert as_far_as(content, http.get(f"/domains/{name}/export").json()) == content
    for name, version in {(body["domain"], body["version"]) for body, _ in recorded(release, "tagged")}:
        if not name.startswith("builtin."):
            examples = http.get(f"/domains/{name}/export?version={version}").json()["examples"]
            report = http.post(f"/domains/{name}/evaluate", json={"examples": examples, "version": version}).json()
            assert report["version"] == version and report["f1"] >= 0.95, name
    assert http.post("/tag", json={"domain": "builtin.trips", "text": "fly from Oslo to Rome"}).json()["slots"]


@each_release
def test_a_stored_service_opens_whole(release, tmp_path, tiny_encoder):
    unpack(release, tmp_path)
    with local_server(tmp_path, pack=tmp_path / "pack", admin_key=ADMIN_KEY, **tiny_encoder) as server:
        check_store(release, server.http)
        assert server.http.get("/domains/hucrf").json()["versions"] == [1, 2]


@each_later_release
def test_the_weights_serve_without_training(release, tmp_path):
    unpack(release, tmp_path)
    bodies, answers = zip(*recorded(release, "tagged"), strict=True)
    with local_server(tmp_path, worker=False, pack=tmp_path / "pack", admin_key=ADMIN_KEY) as server:
        check_agreement(answers, [server.http.post("/tag", json=body).json() for body in bodies])
    assert slotsmith.load(tmp_path / "bundle.zip").tag("two large lattes").slots


def test_the_first_releases_versions_are_trained_again_in_place_live_ones_first(tmp_path, tiny_encoder):
    unpack(RELEASES[0], tmp_path)
    with local_server(tmp_path, worker=False, pack=tmp_path / "pack") as server:
        http, before = server.http, server.http.get("/domains/hucrf").json()
        refusal(http.post("/tag", json={"domain": "hucrf", "text": "to Rome"}), 503, "upgrading")
        with local_worker(tmp_path, pack=tmp_path / "pack", **tiny_encoder):
            check_store(RELEASES[0], http)
        after = http.get("/domains/hucrf").json()
        assert [job["version"] for job in http.get("/jobs?domain=hucrf&limit=2").json()["jobs"]] == [1, 2]
        for key in ("version", "versions", "revision", "untrained_changes", "transfer"):
            assert after[key] == before[key]
        assert [each["created_at"] for each in after["history"]] == [each["created_at"] for each in before["history"]]
        assert server.tag("hucrf", "fly to Rome")["in_scope"] > 0.5


def test_a_bundle_of_a_first_release_version_is_trained_again(tmp_path, server, name):
    unpack(RELEASES[0], tmp_path)
    with closing(sqlite3.connect(tmp_path / "data/slotsmith.db")) as store:
        query = "SELECT data FROM artifacts JOIN versions ON digest = artifact WHERE domain = 'hucrf'"
        [weights] = store.execute(query).fetchone()
    bundle = write_bundle(Dataset(parsed(TRIPS)), DomainChoices(engine="hucrf", transfer="none"), weights, None)
    (tmp_path / "old.zip").write_bytes(bundle)
    assert slotsmith.load(tmp_path / "old.zip").tag("fly to Rome").values == {"destination": "Rome"}
    assert server.http.post(f"/domains/{name}/bundle", content=bundle).status_code == 201
    eventually(lambda: server.http.get(f"/domains/{name}").json()["version"])
    assert found(server.tag(name, "fly to Rome")) == [("destination", "Rome")]


@each_later_release
@pytest.mark.parametrize("kind", DATABASES)
def test_a_customers_keys_edits_inbox_and_bundle_come_back_from_a_backup(release, kind, tmp_path, command, request):
    unpack(release, tmp_path)
    url = request.getfixturevalue("postgres").new_database() if kind == "postgres" else f"sqlite:///{tmp_path}/new.db"
    assert command("restore", "backup.db", database_url=url).returncode == 0
    with local_server(tmp_path, worker=False, pack="none", admin_key=ADMIN_KEY, database_url=url) as server:
        pairs = [(answer, outcome(server, *asked)) for *asked, answer in recorded(release, "customer")]
        guesses = [pair for pair in pairs if isinstance(pair[0], dict) and "text" in pair[0]]
        for old, new in (pair for pair in pairs if pair not in guesses):
            assert as_far_as(stored_part(old), stored_part(new)) == stored_part(old)
        check_agreement(*zip(*guesses, strict=True))
        *_, order, _ = recorded(release, "customer")[0]
        server.http.delete(f"/domains/{order['domain']}")
        server.http.post(f"/domains/{order['domain']}/bundle", content=(tmp_path / "bundle.zip").read_bytes())
        assert server.http.post("/tag", json=order).json() == pairs[0][1] | {"version": 2}


@pytest.mark.slow
@each_release
def test_a_backup_carries_on_in_postgres(release, tmp_path, command, postgres, tiny_encoder):
    unpack(release, tmp_path)
    store = {"database_url": postgres.new_database()}
    assert command("restore", "backup.db", **store).returncode == 0
    settings = {"pack": tmp_path / "pack", "admin_key": ADMIN_KEY, **store, **tiny_encoder}
    with local_server(tmp_path, worker=False, **settings) as server, Worker(tmp_path, **settings):
        check_store(release, server.http)
        assert found(server.tag("queued", "find a hotel in Rome")) == [("city", "Rome")]
        assert server.http.patch("/domains/lstm?wait=true", json={}).json()["version"] == 2


@each_release
def test_no_route_flag_or_setting_breaks(release, http):
    assert list(breaks(recorded(release, "openapi"), http.get("/openapi.json").json())) == []
    assert set(recorded(release, "options")) <= set(command_options())


@pytest.mark.parametrize(
    ("schema", "change", "is_break"),
    [
        ("TagRequest", lambda schema: schema["properties"].pop("version"), True),
        ("TagRequest", lambda schema: schema["required"].append("version"), True),
        ("TagRequest", lambda schema: schema["properties"]["text"].update(maxLength=5), True),
        ("FoundSlot", lambda schema: schema["properties"].pop("value"), True),
        ("FoundSlot", lambda schema: schema["properties"]["start"].update(type="string"), True),
        ("JobView", lambda schema: schema["properties"]["status"]["enum"].append("paused"), True),
        ("TagRequest", lambda schema: schema["properties"].update(locale={"type": "string"}), False),
        ("FoundSlot", lambda schema: schema["properties"].update(resolution={"type": "object"}), False),
    ],
)
def test_breaking_changes_are_told_from_additions(schema, change, is_break):
    old = recorded(RELEASES[0], "openapi")
    new = copy.deepcopy(old)
    change(new["components"]["schemas"][schema])
    assert any(breaks(old, new)) == is_break
