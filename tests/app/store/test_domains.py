from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.samples import HOTELS, QUICK, TRIPS, finished, found, refusal, sql

CABIN = [f"I want [{cabin}](cabin) class" for cabin in ("first", "business", "economy")]


def add(http, name, examples, query="", **body):
    return http.post(f"/domains/{name}/examples?wait=true&{query}", json={"examples": examples, **body})


def stored(http, name):
    return http.get(f"/domains/{name}/examples").json()["examples"]


def test_a_domain_is_accepted_trained_and_listed(server, http, name):
    accepted = http.post("/domains", json={"name": name, "examples": TRIPS, **QUICK})
    assert accepted.status_code == 202
    assert accepted.headers["location"] == f"/jobs/{accepted.json()['job_id']}"
    job = finished(http, accepted.json())
    assert (job["status"], job["version"], job["progress"], job["error"]) == ("succeeded", 1, 1, None)
    assert found(server.tag(name, "fly to Rome")) == [("destination", "Rome")]
    summary = {
        "name": name,
        "engine": "hucrf",
        "version": 1,
        "slots": ["destination", "origin", "travellers", "when"],
        "builtin": False,
    }
    assert summary in http.get("/domains").json()["domains"]
    details = summary | {"versions": [1], "examples": 20, "transfer": "none", "source": None}
    assert details.items() <= http.get(f"/domains/{name}").json().items()
    assert http.get("/jobs", params={"domain": name}).json() == {"jobs": [job], "total": 1}
    refusal(http.post("/domains", json={"name": name, "examples": TRIPS}), 409, "name_taken")


def test_every_form_of_example_is_stored_alike(server, http, name):
    span = {"slot": "city", "start": 3, "end": 7}
    examples = [
        "to [Rome](city)",
        "to <city> Oslo </city>",
        {"text": "to Lima", "slots": [span, span]},
        {"markup": "to [Bonn](city)", "expected_slots": ["city"]},
        {"text": "to Bari ", "slots": [{"slot": "city", "start": 2, "end": 8}]},
        {"text": "to [x](y)"},
    ]
    server.onboard(name, examples, **QUICK)
    assert [(e["text"], e["slots"], e["expected_slots"]) for e in stored(http, name)] == [
        ("to Rome", [span], []),
        ("to Oslo", [span], []),
        ("to Lima", [span], []),
        ("to Bonn", [span], ["city"]),
        ("to Bari ", [span], []),
        ("to [x](y)", [], []),
    ]
    page = http.get(f"/domains/{name}/examples?limit=2&offset=1").json()
    assert page == {"examples": stored(http, name)[1:3], "total": 6}


def test_examples_are_added_relabelled_removed_and_replaced(server, http, name):
    server.onboard(name, TRIPS, **QUICK)
    first, second, third = (example["id"] for example in stored(http, name)[:3])
    assert add(http, name, [*CABIN, "fly from Oslo to [Rome](destination)"], remove=[second]).json()["version"] == 2
    assert found(server.tag(name, "I want business class")) == [("cabin", "business")]
    assert http.delete(f"/domains/{name}/examples/{third}?wait=true").status_code == 201
    assert len(stored(http, name)) == 21 and not {first, second, third} & {e["id"] for e in stored(http, name)}
    refusal(http.delete(f"/domains/{name}/examples/{third}"), 404, "example_not_found")
    assert add(http, name, CABIN, "mode=replace").json()["version"] == 4
    assert http.get(f"/domains/{name}").json()["slots"] == ["cabin"]


def test_additions_at_once_all_reach_the_live_version(server, http, name):
    server.onboard(name, TRIPS, **QUICK)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda slot: add(http, name, [f"pick [{slot}]({slot})"]), ["aa", "bb", "cc", "dd"]))
    assert [answer.status_code for answer in answers] == [201] * 4
    assert {"aa", "bb", "cc", "dd"} < set(http.get(f"/domains/{name}").json()["slots"])


def test_unpublished_versions_and_rollback(server, http, name):
    server.onboard(name, TRIPS, **QUICK)
    before = server.tag(name, "I want first class to Rome")
    add(http, name, CABIN, "publish=false")
    assert server.tag(name, before["text"]) == before
    assert ("cabin", "first") in found(server.tag(name, before["text"], version=2))
    assert http.post(f"/domains/{name}/rollback", json={"version": 2}).json()["version"] == 2
    assert server.tag(name, "x")["version"] == 2
    assert http.post(f"/domains/{name}/rollback", json={"version": 1}).json()["examples"] == 23
    assert server.tag(name, before["text"]) == before
    for version, count in ((1, 20), (2, 23)):
        restored = http.post(f"/domains/{name}/rollback", json={"version": version, "restore_examples": True})
        assert restored.json()["examples"] == count
    refusal(http.post(f"/domains/{name}/rollback", json={"version": 3}), 404, "version_not_found")


def test_a_deleted_name_never_reuses_a_version(server, http, name):
    server.onboard(name, TRIPS, **QUICK)
    server.tag(name, "to Rome")
    assert http.delete(f"/domains/{name}").status_code == 204
    refusal(http.post("/tag", json={"domain": name, "text": "x"}), 404, "domain_not_found")
    assert server.onboard(name, CABIN, **QUICK)["version"] == 2
    assert len(stored(http, name)) == 3
    refusal(http.post("/tag", json={"domain": name, "text": "x", "version": 1}), 404, "version_not_found")


def test_a_source_is_kept_until_patched_and_a_version_outlives_it(server, http, name):
    source = server.onboard(f"{name}-source", TRIPS, **QUICK)["domain"]
    server.onboard(name, HOTELS, source=source)
    add(http, name, CABIN)
    domain = http.get(f"/domains/{name}").json()
    assert (domain["engine"], domain["transfer"], domain["source"]) == ("hucrf", "pretrain", source)
    assert http.patch(f"/domains/{name}?wait=true", json={"transfer": "c2f"}).status_code == 201
    http.delete(f"/domains/{source}")
    assert found(server.tag(name, "a hotel in Rome")) == [("city", "Rome")]
    assert "Patch `source`" in refusal(add(http, name, ["in [Bonn](city)"]), 422, "source_gone")["detail"]
    assert http.patch(f"/domains/{name}?wait=true", json={"transfer": "none"}).status_code == 201
    assert http.get(f"/domains/{name}").json()["source"] is None


def test_nearest_chooses_among_all_domains(server, http, name):
    chemistry = ["mix [boron](element) with [argon](element)", "heat the [xenon](element)"]
    twin = server.onboard(f"{name}-twin", chemistry, **QUICK)["domain"]
    server.onboard(name, ["order [argon](gas)", "vent [xenon](gas)"], source="nearest", transfer="union")
    assert http.get(f"/domains/{name}").json()["source"] == twin


def test_export_then_import_makes_the_same_domain(server, http, name):
    server.onboard(name, TRIPS, **QUICK)
    for format_name in ("slotsmith", "markup"):
        file, copy = http.get(f"/domains/{name}/export", params={"format": format_name}).content, name + format_name
        dry = http.post(f"/domains/{copy}/import?dry_run=true", content=file).json()
        slots = {"destination": 13, "origin": 12, "travellers": 7, "when": 12}
        assert {"format": format_name, "examples": 20, "slots": slots, "warnings": []}.items() <= dry["report"].items()
        assert len(dry["examples"]) == 20 and http.get(f"/domains/{copy}").status_code == 404
        job = http.post(f"/domains/{copy}/import?wait=true&transfer=none", content=file).json()
        assert job["report"] == dry["report"]
        assert server.tag(copy, "to Lima on Monday")["slots"] == server.tag(name, "to Lima on Monday")["slots"]
    http.post(f"/domains/{name}/import?wait=true", content="\n".join(CABIN))
    assert len(stored(http, name)) == 23


@pytest.mark.parametrize("suffix", ["", "/examples", "/export", "/neighbours"])
def test_an_unknown_domain_is_not_found(http, suffix):
    refusal(http.get(f"/domains/no%00where{suffix}"), 404, "domain_not_found")


def test_declarations_are_replaced_by_slot_and_restored_with_their_version(server, http, name):
    lists = {"destination": {"values": {"New York": ["NYC"]}}, "origin": {"values": ["Quito"]}}
    server.onboard(name, TRIPS, slots=lists, **QUICK)
    first = http.get(f"/domains/{name}").json()["declarations"]
    patch = {"slots": {"origin": None, "orign": None, "code": {"patterns": [r"X\d+"]}}}
    warnings = http.patch(f"/domains/{name}?wait=true", json=patch).json()["warnings"]
    assert [line for line in warnings if "to remove" in line] == ["'orign' had no declaration to remove."]
    second = http.get(f"/domains/{name}").json()["declarations"]
    assert second.keys() == {"destination", "code"} and second["destination"] == first["destination"]
    restored = http.post(f"/domains/{name}/rollback", json={"version": 1, "restore_examples": True}).json()
    assert restored["declarations"] == first


def test_deleting_a_domain_deletes_all_that_it_stored(server, http, name):
    server.onboard(name, [*TRIPS, "to [Zzyzx](destination)ville"], slots={"when": {"values": ["Zzyzx"]}}, **QUICK)
    [(digest,)] = sql(server, "SELECT artifact FROM versions WHERE domain = :name", name=name)
    http.delete(f"/domains/{name}")
    for table in ("examples", "versions", "declarations"):
        assert sql(server, f"SELECT 1 FROM {table} WHERE domain = :name", name=name) == []
    assert sql(server, "SELECT 1 FROM artifacts WHERE digest = :digest", digest=digest) == []
    assert "Zzyzx" not in http.get("/jobs").text and name not in http.get("/mappings/clusters").text


def test_text_with_a_nul_is_stored_whole(server, http, name):
    server.onboard(name, ["a\0b to [Rome](city)"], slots={"city": {"values": ["x\0y"]}}, **QUICK)
    assert stored(http, name)[0]["text"] == "a\0b to Rome"


def test_the_choices_in_force_show_beside_the_live_versions(server, http, name):
    server.onboard(name, TRIPS[:3], **QUICK)
    http.patch(f"/domains/{name}?publish=false", json={"engine": "lstm"})
    described = http.get(f"/domains/{name}").json()
    assert (described["engine"], described["next_choices"]["engine"]) == ("hucrf", "lstm")
