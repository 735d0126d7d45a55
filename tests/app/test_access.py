"""Keys, logs and metrics, on a server with two processes."""

import json
import re
from contextlib import suppress

import httpx
import pytest
import yaml
from fastapi.routing import iter_route_contexts

from app.api.application import create_app
from benchmarks.server import Server
from tests.samples import HOTELS, QUICK, ROOT, TRIPS, eventually, refusal

ADMIN_KEY, TAG_KEY = "admin-sesame", "tag-sesame"
RULES = {
    "public": [
        "GET /healthz",
        "GET /readyz",
        "GET /",
        "GET /console/{name:path}",
        "GET /docs",
        "GET /openapi.json",
        "HEAD /openapi.json",
    ],
    "tag": [
        "POST /tag",
        "POST /tag/batch",
        "POST /rasa/{name}/model/parse",
        "GET /mappings",
        "GET /mappings/clusters",
        "GET /domains/{name}/neighbours",
    ],
    "admin": [
        "GET /metrics",
        "GET /domains",
        "POST /domains",
        "GET /domains/{name}",
        "PATCH /domains/{name}",
        "DELETE /domains/{name}",
        "GET /domains/{name}/examples",
        "POST /domains/{name}/examples",
        "DELETE /domains/{name}/examples/{example_id}",
        "POST /domains/{name}/rollback",
        "POST /domains/{name}/import",
        "GET /domains/{name}/export",
        "POST /domains/{name}/evaluate",
        "POST /domains/{name}/cross-validate",
        "POST /domains/{name}/suggest",
        "GET /jobs",
        "GET /jobs/{job_id}",
        "DELETE /jobs/{job_id}",
    ],
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("keys"), "--workers", "2", admin_key=ADMIN_KEY, tag_key=TAG_KEY) as running:
        running.onboard("trips", TRIPS, **QUICK)
        running.onboard("hotels", HOTELS, **QUICK)
        yield running


def send(server, method, path, key=None, **request):
    """On a connection of its own, so that either process may answer."""
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    return httpx.request(method, server.url + path, headers=headers, trust_env=False, verify=False, **request)


def test_every_route_has_a_rule_and_keeps_it(server):
    routes = {f"{m} {route.path}" for route in iter_route_contexts(create_app().routes) for m in route.methods}
    assert routes == {route for listed in RULES.values() for route in listed}
    expected = {"public": [None, None, None, None], "tag": [401, 401, None, None], "admin": [401, 401, 403, None]}
    for right, listed in RULES.items():
        for route in listed:
            call = re.sub(r"\{.+?\}", "1", route).split()
            statuses = [send(server, *call, key).status_code for key in (None, "wrong", TAG_KEY, ADMIN_KEY)]
            assert [status if status in (401, 403) else None for status in statuses] == expected[right], route
    refusal(send(server, "GET", "/a/route/of/the/future"), 401, "unauthorized")
    assert all(send(server, "GET", path).is_success for path in ("/", "/docs", "/console/main.js"))


def test_the_compose_service_needs_no_key_and_refuses_other_sites(tmp_path):
    service = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["slotsmith"]
    assert all(port.startswith("127.0.0.1:") for port in service["ports"])
    with Server(tmp_path, "--no-worker", *service["command"].split()[1:], host="0.0.0.0") as server:
        assert server.http.get("/domains").is_success
        refusal(server.http.delete("/domains/trips", headers={"Origin": "https://example.com"}), 403, "foreign_site")


def test_the_tag_key_sees_no_words_of_examples(server):
    def words(key):
        rows = send(server, "GET", "/mappings?source=trips&target=hotels", key).json()["mappings"]
        return [word for row in rows for word in row["shared_words"]]

    assert words(ADMIN_KEY) and not words(TAG_KEY)


def test_logs_are_json_with_request_ids_and_hold_no_key_or_utterance(server):
    parsed = send(server, "POST", f"/rasa/trips/model/parse?token={TAG_KEY}", json={"text": "fly to Xanadu"})
    assert parsed.is_success and send(server, "GET", f"/domains?token={ADMIN_KEY}").status_code == 401
    assert server.http.post("/domains", json={"name": "bad", "examples": ["[Xanadu](city"]}).status_code == 422
    server.http.get("/domains", headers={"X-Request-ID": "mine-1"})
    server.http.get("/healthz")
    log = server.log.read_text()
    ids = {json.loads(line).get("request_id") for line in log.splitlines()}
    assert {"mine-1", parsed.headers["x-request-id"]} <= ids
    assert "sesame" not in log and "Xanadu" not in log


def test_metrics_add_up_over_the_processes(server):
    def counted():
        text = send(server, "GET", "/metrics", ADMIN_KEY).text
        return sum(map(float, re.findall(r'requests_total\{.*route="/tag/batch",status="200"\} (.*)', text)))

    before = counted()
    for _ in range(40):
        send(server, "POST", "/tag/batch", TAG_KEY, json={"domain": "trips", "utterances": []})
    assert eventually(lambda: {counted() for _ in range(6)} == {before + 40}, 20)


def test_a_dead_process_leaves_the_gauge_of_loaded_heads(server):
    def loaded():
        with suppress(httpx.TransportError):
            return re.findall(r"\nslotsmith_loaded_head_bytes (.*)", send(server, "GET", "/metrics", ADMIN_KEY).text)

    server.tag("trips", "to Rome")
    assert eventually(lambda: loaded() not in (None, [], ["0.0"]))
    for process in server.children():
        process.kill()
    assert eventually(lambda: loaded() == ["0.0"])
