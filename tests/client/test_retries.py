from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pytest

import slotsmith_client as sc
from slotsmith_client import Client, Retries
from tests.client.proxy import DROP, PASS, STALL, page, problem
from tests.samples import ADMIN_KEY, QUICK, TRIPS, eventually


@pytest.fixture
def clock(monkeypatch):
    """Notes the client's pauses instead of sleeping through them."""
    pauses = []
    clock = SimpleNamespace(pauses=pauses, sleep=pauses.append)
    monkeypatch.setattr("slotsmith_client.client.time", clock)
    return clock


@pytest.fixture
def proxied(proxy, direct):
    return Client(proxy.url, key=ADMIN_KEY, http=direct)


def store(client, name):
    return client.create_domain(name, ["to [Rome](city)"], train=False, **QUICK)


def test_tagging_outlasts_every_passing_failure(proxy, direct, clock):
    script = [DROP, page(429), page(502), problem(503, "store_unreachable"), page(504)]
    proxy.listen(*script)
    assert Client(proxy.url, key=ADMIN_KEY, http=direct, retries=Retries(attempts=6)).tag("cafe", "a tea").slots
    assert len(proxy.seen) == 6 and clock.pauses == sorted(clock.pauses)


def test_a_timeout_repeats_a_read_and_not_a_write(proxy, direct, clock, client, name):
    impatient = Client(proxy.url, key=ADMIN_KEY, http=direct, timeout=0.2, retries=Retries(attempts=2))
    proxy.listen(STALL, STALL, STALL)
    with pytest.raises(sc.NoAnswerError, match="timeout") as read:
        impatient.get_domain("cafe")
    with pytest.raises(sc.NoAnswerError, match="timeout") as write:
        store(impatient, name)
    eventually(lambda: name in [each.name for each in client.list_domains()])
    assert sorted(method for method, *_ in proxy.seen) == ["GET", "GET", "POST"]
    assert write.value.may_have_happened and not read.value.may_have_happened


@pytest.mark.parametrize("reply", [page(500), problem(404, "domain_not_found"), problem(503, "disk_full")])
def test_a_read_is_not_repeated_in_vain(proxy, proxied, reply):
    proxy.listen(reply)
    with pytest.raises(sc.SlotsmithError):
        proxied.get_domain("cafe")
    assert len(proxy.seen) == 1


def test_a_write_is_repeated_once_connections_are_taken(proxy, proxied, clock, name):
    with pytest.raises(sc.NoAnswerError, match="unreachable") as raised:
        store(proxied, name)
    assert len(clock.pauses) == 3 and not raised.value.may_have_happened
    clock.sleep = lambda _: proxy.listen()
    assert store(proxied, name).domain.examples == 1 and len(proxy.seen) == 1


def test_retry_after_is_honoured_in_seconds_and_as_a_date(proxy, proxied, clock, name):
    soon = format_datetime(datetime.now(UTC) + timedelta(seconds=60), usegmt=True)
    skewed = problem(429, "queue_full", "Tue, 10 Mar 2026 09:30:20 GMT")
    skewed.headers["Date"] = "Tue, 10 Mar 2026 09:30:00 GMT"
    proxy.listen(problem(429, "queue_full", "7"), skewed, problem(429, "too_many_requests", soon))
    assert store(proxied, name).domain.examples == 1
    assert clock.pauses[:2] == [7, 20] and 20 < clock.pauses[2] <= 60


def test_retries_are_limited_in_number_and_time(proxy, proxied, clock):
    proxy.listen(*[problem(429, "queue_full", "soon")] * 4, problem(429, "queue_full", "3600"))
    for requests, retry_after in ((4, None), (5, 3600)):
        with pytest.raises(sc.BusyError) as raised:
            proxied.tag("cafe", "tea")
        assert (len(proxy.seen), raised.value.retry_after) == (requests, retry_after)


def test_a_write_whose_answer_was_lost_is_not_repeated(proxy, proxied, client, name):
    proxy.listen(DROP)
    with pytest.raises(sc.NoAnswerError, match="connection_lost") as raised:
        store(proxied, name)
    assert raised.value.may_have_happened and len(proxy.seen) == 1 and client.get_domain(name).examples == 1


@pytest.mark.parametrize(
    ("reply", "may_have_happened"),
    [
        (problem(503, "store_unreachable", "0"), True),
        (problem(503, "disk_full", "0"), False),
        (page(429), True),
        (page(502), True),
        (page(504), True),
    ],
)
def test_a_write_is_not_repeated_after(proxy, proxied, name, reply, may_have_happened):
    proxy.listen(reply)
    with pytest.raises(sc.SlotsmithError) as raised:
        store(proxied, name)
    assert (raised.value.status, raised.value.may_have_happened) == (reply.status, may_have_happened)
    assert len(proxy.seen) == 1


def test_a_write_with_waiting_posts_once_and_then_polls(proxy, direct, name):
    proxy.listen(PASS, DROP, page(502))
    client = Client(proxy.url, key=ADMIN_KEY, http=direct, retries=Retries(backoff=0))
    made = client.create_domain(name, TRIPS, **QUICK)
    (method, path, _), *polls = proxy.seen
    assert (made.version, method) == (1, "POST") and "wait" not in path
    assert set(polls) == {("GET", f"/jobs/{made.job.job_id}", b"")}


def test_a_broken_wait_can_be_taken_up_again(proxy, direct, name):
    proxy.listen(PASS, page(502))
    client = Client(proxy.url, key=ADMIN_KEY, http=direct, retries=Retries(attempts=1))
    with pytest.raises(sc.UnexpectedAnswerError) as raised:
        client.create_domain(name, TRIPS, **QUICK)
    assert raised.value.may_have_happened and client.wait_for_job(raised.value.job_id).version == 1
