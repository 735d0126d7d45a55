"""Logs, metrics and what is written where, on a server with two processes."""

import json
import re
from contextlib import suppress

import httpx
import pytest
import yaml

from support.server import Server
from tests.samples import ADMIN_KEY, ROOT, TAG_KEY, TRIPS, eventually, refusal, send

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("processes")
    (folder / "home").mkdir()
    (folder / "app.py").write_text("raise SystemExit('the working directory is on the path')")
    running = Server(folder, "--workers", "2", admin_key=ADMIN_KEY, tag_key=TAG_KEY)
    # ONNX Runtime's telemetry spares machines that say they are CI.
    unset = ("CI", "ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME")
    running.environment = {name: value for name, value in running.environment.items() if name not in unset}
    running.environment["HOME"] = str(folder / "home")
    with running:
        running.onboard("trips", TRIPS, engine="lstm")
        yield running


def test_nothing_is_written_to_the_users_home(server):
    assert server.tag("trips", "fly to Rome")["slots"]
    assert list((server.folder / "home").rglob("*")) == []


def test_the_compose_service_needs_no_key_and_refuses_other_sites(tmp_path):
    service = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["slotsmith"]
    assert all(port.startswith("127.0.0.1:") for port in service["ports"])
    with Server(tmp_path, "--no-worker", *service["command"].split()[1:], host="0.0.0.0") as server:
        assert server.http.get("/domains").is_success
        refusal(server.http.delete("/domains/trips", headers={"Origin": "https://example.com"}), 403, "foreign_site")


def test_logs_are_json_with_request_ids_and_hold_no_key_or_utterance(server):
    parsed = send(server, "POST", f"/rasa/trips/model/parse?token={TAG_KEY}", json={"text": "fly to Xanadu"})
    assert parsed.is_success and send(server, "GET", f"/domains?token={ADMIN_KEY}").status_code == 401
    assert server.http.post("/domains", json={"name": "bad", "examples": ["[Xanadu](city"]}).status_code == 422
    server.http.get("/domains", headers={"X-Request-ID": "mine-1"})
    server.http.get("/healthz")
    eventually(lambda: all(each in server.log.read_text() for each in ("mine-1", parsed.headers["x-request-id"])))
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
