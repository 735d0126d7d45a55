"""Customers' keys and their quotas, on both databases."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from slotsmith_client import Client, Quotas
from tests.app.test_isolation import customer
from tests.local import local_server
from tests.samples import ADMIN_KEY, QUICK, TRIPS, eventually, refusal, send, sql

TAG = {"domain": "builtin.values", "text": "7"}


@pytest.fixture
def keyed(tmp_path, store):
    with local_server(tmp_path, worker=False, admin_key=ADMIN_KEY, max_queued_jobs=6, **store) as server:
        yield server


def create(http, name, examples, train=False):
    return http.post("/domains", params={"train": train}, json={"name": name, "examples": examples, **QUICK})


def test_a_key_works_on_every_replica_until_it_is_revoked_and_only_its_hash_is_stored(keyed, tmp_path, command, caplog):
    def keys(*arguments):
        return command("keys", *arguments, "--url", keyed.url, admin_key=ADMIN_KEY).stdout.strip()

    with local_server(tmp_path, worker=False, admin_key=ADMIN_KEY, database_url=keyed.store_url) as other:
        key = keys("create", "acme-", "--name", "Acme", "--domains", "3")
        eventually(lambda: send(other, "POST", "/tag", key, json=TAG).is_success)
        refusal(send(keyed, "GET", "/domains", key), 403, "forbidden")
        assert send(keyed, "GET", "/key", key).json()["prefix"] == "acme-"
        key_id, *listed = keys("list").split("\t")
        assert (
            key_id in key
            and listed == ["tag", "acme-", "Acme", "domains=3"]
            and "key" not in json.loads(keys("list", "--json"))
        )
        assert key.split("_")[-1] not in str(sql(keyed, "SELECT * FROM keys"))
        assert keys("revoke", key).endswith("revoked")
        refusal(send(keyed, "POST", "/tag", key, json=TAG), 401, "unauthorized")
        eventually(lambda: send(other, "POST", "/tag", key, json=TAG).status_code == 401, seconds=10)
    assert "wrong or revoked" in command("tag", "acme-x", "hi", "--url", keyed.url, tag_key=key).stderr
    with caplog.at_level("INFO", "slotsmith"):
        assert key not in refusal(keyed.http.delete(f"/keys/{key}"), 404, "key_not_found")["detail"]
        eventually(lambda: any(getattr(each, "path", "") == f"/keys/ssk_{key_id}_…" for each in caplog.records))


def test_a_prefix_that_would_open_another_keys_domains_is_refused(keyed):
    with Client(keyed.url, key=ADMIN_KEY) as client:
        first = client.create_key("acme", quotas=Quotas(examples=5))
        for prefix in ("acme2", "ac"):
            refusal(keyed.http.post("/keys", json={"prefix": prefix}), 409, "prefix_overlaps")
        refusal(keyed.http.post("/keys", json={"prefix": ""}), 422, "invalid_prefix")
        client.create_key("acme-eu-", overlap=True)
        assert client.revoke_key(first.id).revoked_at and client.create_key("acme2").key not in repr(client.list_keys())
        assert [key.quotas.examples for key in client.list_keys()] == [5, None, None]


def test_a_revoked_keys_domains_still_count_for_overlaps(keyed):
    create(customer(keyed, "zed2-"), "zed2-trips", TRIPS[:3])
    [key] = keyed.http.get("/keys").json()["keys"]
    assert keyed.http.delete(f"/keys/{key['id']}").json() == keyed.http.delete(f"/keys/{key['id']}").json()
    refusal(keyed.http.post("/keys", json={"prefix": "zed"}), 409, "prefix_overlaps")


def test_a_service_without_keys_issues_none(http):
    refusal(http.post("/keys", json={"prefix": "acme-"}), 409, "no_admin_key")


def test_quotas_hold_in_a_race_and_leave_a_way_back(keyed):
    acme = customer(keyed, "acme-", quotas={"domains": 2, "examples": 10})
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda n: create(acme, f"acme-{n}", TRIPS[:4]), range(4)))
    assert sorted(each.status_code for each in answers) == [200, 200, 403, 403]
    path = f"/domains/{next(each for each in answers if each.is_success).json()['name']}"
    detail = refusal(acme.post(f"{path}/examples?train=false", json={"examples": TRIPS[4:7]}), 403, "quota_exceeded")
    assert "11 examples" in detail["detail"] and acme.get(path).json()["examples"] == 4
    refusal(acme.post(f"{path}/import?dry_run=true", content="\n".join(TRIPS)), 403, "quota_exceeded")
    ids = keyed.http.post(f"{path}/examples?train=false", json={"examples": TRIPS}).json()["ids"]
    assert acme.delete(f"{path}/examples/{ids[0]}?train=false").is_success
    assert acme.delete(path).is_success and create(acme, "acme-again", TRIPS[:6]).is_success


def test_words_past_the_quota_are_told_how_long_to_wait(keyed):
    acme, other = (customer(keyed, prefix, quotas={"words_per_second": 1}) for prefix in ("acme-", "other-"))
    assert acme.post("/tag/batch", json={"domain": "builtin.values", "utterances": ["7"] * 500}).is_success
    for path, body in (("/tag", TAG), ("/domains/builtin.values/evaluate", {"examples": ["[7](number)"]})):
        refusal(refused := acme.post(path, json=body), 429, "rate_limited")
        assert 400 < int(refused.headers["Retry-After"]) < 500
    assert other.post("/tag", json=TAG).is_success


def test_a_command_waits_for_its_quota(keyed, command, tmp_path):
    key = keyed.http.post("/keys", json={"prefix": "acme-", "quotas": {"words_per_second": 200}}).json()["key"]
    assert send(
        keyed, "POST", "/tag/batch", key, json={"domain": "builtin.values", "utterances": ["a"] * 390}
    ).is_success
    assert json.loads(command("tag", "builtin.values", "7", "--url", keyed.url, tag_key=key).stdout)["slots"]


def test_a_restored_store_says_that_it_has_keys_and_a_backup_replaces_no_other_file(keyed, command, tmp_path, caplog):
    customer(keyed, "acme-")
    (tmp_path / "precious.json").write_text("{}")
    for file, cause in (("precious.json", "no earlier backup"), ("nowhere/b.db", "no folder")):
        assert cause in command("backup", file, database_url=keyed.store_url).stderr
    assert [command("backup", "b.db", database_url=keyed.store_url).returncode for _ in range(2)] == [0, 0]
    assert "keys in force: 1" in command("restore", "b.db", "--data-dir", "restored").stdout
    with local_server(tmp_path, worker=False, data_dir=tmp_path / "restored"):
        assert "Set SLOTSMITH_ADMIN_KEY" in caplog.text


def test_a_customer_cannot_fill_the_queue_of_jobs(keyed):
    acme, other = customer(keyed, "acme-"), customer(keyed, "other-")
    assert [create(acme, f"acme-{n}", TRIPS[:3], train=True).status_code for n in range(4)] == [202, 202, 202, 429]
    assert create(other, "other-1", TRIPS[:3], train=True).status_code == 202
