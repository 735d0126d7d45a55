"""Turns, pieces and the bound on the queue. Work is held by events, so nothing here depends on speed."""

import asyncio
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotsmith.app.tagging import answerer
from slotsmith.app.tagging.fair_pool import FairPool, Ticket
from slotsmith.app.tagging.scheduler import PIECE_WORDS, cut
from tests.app.test_isolation import customer
from tests.local import local_server
from tests.samples import ADMIN_KEY, eventually, refusal

VALUES = "builtin.values"
HELD = {"domain": VALUES, "utterances": ["hold " * 19] * 200}  # 4,000 words.


def test_keys_take_turns_and_so_do_their_domains():
    async def order(turns):
        pool, go_on, ran = FairPool("test", threads=1, threads_per_key=1), threading.Event(), []
        first = pool.submit(Ticket("first", ""), go_on.wait)
        futures = [pool.submit(turn, lambda turn=turn: ran.append("{}{}{}".format(*turn))) for turn in turns]
        futures.pop().cancel()
        await asyncio.sleep(0)
        go_on.set()
        await asyncio.gather(first, *futures)
        return ran

    turns = [Ticket("a", "x", 9), Ticket("a", "x", 9), Ticket("a", "x", 1), Ticket("a", "y", 5), Ticket("b", "z", 7)]
    assert asyncio.run(order([*turns, Ticket("b", "z", 8), Ticket("c", "gone", 0)])) == [
        "ax1",
        "bz7",
        "ay5",
        "bz8",
        "ax9",
        "ax9",
    ]


def test_one_key_never_takes_every_thread():
    async def others_answer():
        pool, go_on = FairPool("test", threads=4, threads_per_key=2), threading.Event()
        slow = [pool.submit(Ticket("slow", str(number)), go_on.wait) for number in range(6)]
        try:
            return await asyncio.wait_for(pool.submit(Ticket("other", ""), lambda: 7), 60)
        finally:
            go_on.set()
            await asyncio.gather(*slow)

    assert asyncio.run(others_answer()) == 7


@given(st.lists(st.integers(1, 2 * PIECE_WORDS)))
def test_every_text_is_in_one_piece_of_a_bounded_size_and_a_long_one_is_alone(words):
    pieces = cut(words)
    assert sorted(index for piece in pieces for index in piece) == list(range(len(words)))
    assert all(len(piece) == 1 or sum(words[index] for index in piece) <= 4 * PIECE_WORDS for piece in pieces)
    assert all(len(piece) == 1 or max(words[index] for index in piece) <= PIECE_WORDS for piece in pieces)


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A server on which texts that start with `hold` wait for `go_on`."""
    encode, go_on, begun = answerer.encode, threading.Event(), []

    def holding(queries, trunk):
        if queries and queries[0].text.startswith("hold"):
            begun.append(len(queries))
            go_on.wait(60)
        return encode(queries, trunk)

    monkeypatch.setattr(answerer, "encode", holding)
    monkeypatch.setattr("slotsmith.app.service.usable_cores", lambda: 1)
    settings = {"admin_key": ADMIN_KEY, "max_queued_words": 10_000, "read_seconds": 1, "max_requests": 8}
    with local_server(tmp_path, worker=False, **settings) as server, ThreadPoolExecutor(10) as server.pool:
        server.go_on, server.begun, server.queued = go_on, begun, server.app.state.service.scheduler.queued
        yield server
        go_on.set()


def half_sent(server, body, sent):
    data = json.dumps(body).encode()
    head = f"POST /tag/batch HTTP/1.1\r\nAuthorization: Bearer {ADMIN_KEY}\r\nContent-Length: {len(data)}\r\n\r\n"
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall((head.encode() + data)[:sent])
    return connection


def test_a_short_request_passes_batches_and_long_texts_and_one_customer_cannot_fill_the_queue(held):
    acme, other = customer(held, "acme-"), customer(held, "other-")
    waiting = [held.pool.submit(acme.post, "/tag/batch", json=HELD)]
    eventually(lambda: held.begun)
    refusal(refused := acme.post("/tag/batch", json=HELD), 429, "too_many_requests")
    assert refused.headers["Retry-After"]
    waiting.append(held.pool.submit(other.post, "/tag", json={"domain": VALUES, "text": "hold " * 1999}))
    eventually(lambda: held.begun == [50, 1])
    assert acme.post("/tag", json={"domain": VALUES, "text": "7"}).json()["slots"]
    assert held.http.get("/readyz").is_success and held.queued.total == 6000
    held.go_on.set()
    assert [each.result().status_code for each in waiting] == [200, 200] and held.queued.total == 0


def test_work_whose_client_has_gone_is_dropped(held):
    with half_sent(held, HELD, None):
        eventually(lambda: held.begun)
    eventually(lambda: held.queued.total == 0)
    held.go_on.set()
    assert held.http.post("/tag/batch", json={"domain": VALUES, "utterances": ["7"] * 100}).is_success
    assert held.begun == [50]


def test_silent_clients_hold_no_place_and_are_cut_off(held):
    in_body, in_head = ([half_sent(held, HELD, sent) for _ in range(10)] for sent in (200, 20))
    assert held.tag(VALUES, "7")["slots"]
    assert all(each.recv(1000).startswith(b"HTTP/1.1 408") for each in in_body)
    assert all(each.recv(1000) == b"" for each in [*in_head, half_sent(held, HELD, 0)])


def test_an_answer_that_nobody_reads_is_cut_off_but_a_wait_for_one_is_not(held):
    waiting = held.pool.submit(held.http.post, "/tag/batch", json=HELD)
    eventually(lambda: held.begun)
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1000)
        deaf.connect(("127.0.0.1", held.port))
        deaf.sendall(b"GET /openapi.json HTTP/1.1\r\n\r\n" * 60)
        eventually(lambda: is_closed(deaf), seconds=30)
    held.go_on.set()
    assert waiting.result().is_success


def is_closed(connection):
    try:
        connection.sendall(b"\r\n")
    except ConnectionError:
        return True


@pytest.mark.parametrize(
    "flood",
    [
        b"GET /healthz HTTP/1.1\r\n\r\n" * 1000,
        b"GET /healthz HTTP/1.1\r\n" + b"A: b\r\n" * 300_000,
        b"POST /rasa/x/model/parse HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n" + b"A: b\r\n" * 300_000,
    ],
    ids=["requests", "headers", "trailers"],
)
def test_a_flood_on_one_connection_is_refused(server, flood):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        with suppress(ConnectionError):
            connection.sendall(flood)
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


def test_a_body_of_countless_faults_gets_a_short_refusal(http):
    bodies = {
        "too_many_utterances": {"utterances": [1] * 500_000},
        "invalid_request": {"utterances": [{"text": "", "expected_slots": [1] * 500_000}]},
    }
    for code, body in [*bodies.items(), ("invalid_request", dict.fromkeys(map(str, range(100_000)), 1))]:
        assert len(refusal(http.post("/tag/batch", json={"domain": VALUES, **body}), 422, code)["errors"]) <= 1


def test_a_place_is_held_until_the_answer_has_been_read(server):
    places = server.app.state.lanes.tagging.places
    with half_sent(server, {"domain": VALUES, "utterances": ["1 " * 100] * 500}, None) as deaf:
        assert deaf.recv(20).startswith(b"HTTP/1.1 200") and server.http.get("/healthz").is_success
        assert places.total == 1
    eventually(lambda: places.total == 0)


def test_with_every_place_taken_it_is_not_ready_and_jobs_and_mappings_still_answer(held):
    body = {"domain": VALUES, "text": "hold"}
    waiting = [
        held.pool.submit(held.http.post, "/tag/batch", json={"domain": VALUES, "utterances": ["hold"]})
        for _ in range(8)
    ]
    eventually(lambda: len(held.begun) == 8)
    refusal(held.http.post("/tag", json=body), 429, "too_many_requests")
    refusal(held.http.get("/readyz"), 503, "too_many_requests")
    assert held.http.get("/jobs").is_success and held.http.get("/mappings?limit=1").is_success
    held.go_on.set()
    assert all(each.result().is_success for each in waiting) and held.http.get("/readyz").is_success


def test_pieces_come_back_in_order_and_with_one_reference_time(http):
    texts = [f"in 90 seconds {'and so on ' * (number % 7)}" for number in range(300)]
    utterances = [{"text": text, "id": number} for number, text in enumerate(texts)]
    results = http.post("/tag/batch", json={"domain": VALUES, "utterances": utterances}).json()["results"]
    assert [(each["id"], each["text"]) for each in results] == list(enumerate(texts))
    assert len({each["slots"][0]["resolution"]["value"] for each in results}) == 1
