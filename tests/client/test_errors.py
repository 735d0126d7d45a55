import pickle
import traceback

import pytest

import slotsmith_client as sc
from slotsmith_client import Client, Retries
from tests.client.proxy import Reply, page
from tests.samples import ADMIN_KEY, TAG_KEY


def test_a_refusal_has_the_servers_words(client, name):
    with pytest.raises(sc.InvalidRequestError) as raised:
        client.create_domain(name, ["to [Rome](city)", {"text": "x", "slots": [{"slot": "a", "start": 0, "end": 9}]}])
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.status, error.code, error.errors[0].where) == (422, "invalid_examples", "examples[1]")
    assert error.detail in str(error)


@pytest.mark.parametrize(
    "reply",
    [
        page(502),
        page(200),
        page(404),
        page(307, Location="/elsewhere"),
        Reply(200, {"Content-Type": "application/json"}, b"[]"),
        Reply(400, {"Content-Type": "application/problem+json"}, b'{"title": "A gateway says no"}'),
    ],
    ids=lambda reply: str(reply.status),
)
def test_an_answer_that_is_not_the_services(proxy, direct, reply):
    client = Client(proxy.url, http=direct, retries=Retries(attempts=1))
    calls = [client.get_domain, client.train, client.delete_domain, client.export_file, client.download_bundle]
    proxy.listen(*[reply] * len(calls))
    for call in calls:
        with pytest.raises(sc.UnexpectedAnswerError) as raised:
            call("cafe")
        assert (raised.value.code, raised.value.status, raised.value.errors) == ("unexpected_answer", reply.status, ())


def test_a_name_never_leads_to_another_route(client):
    for name in ("cafe?version=1", "cafe#", "caf%65", "café au lait"):
        with pytest.raises(sc.NotFoundError, match="domain_not_found"):
            client.get_domain(name)
    for utterance_id in ("", ".", "..", "a/b"):
        with pytest.raises(sc.InvalidRequestError, match="invalid_name"):
            client.drop_from_inbox("cafe", utterance_id)


def test_the_url_and_key_come_from_the_environment(service, direct, monkeypatch):
    monkeypatch.setenv("SLOTSMITH_URL", service.url.removeprefix("http://") + "/")
    monkeypatch.setenv("SLOTSMITH_TAG_KEY", TAG_KEY + "\n")
    monkeypatch.delenv("SLOTSMITH_ADMIN_KEY", raising=False)
    assert Client(http=direct).tag("cafe", "tea").domain == "cafe"
    with pytest.raises(sc.AccessError, match="forbidden"):
        Client(http=direct).get_domain("cafe")
    monkeypatch.setenv("SLOTSMITH_ADMIN_KEY", ADMIN_KEY)
    assert Client(http=direct).get_domain("cafe").name == "cafe"
    with pytest.raises(sc.AccessError, match="unauthorized"):
        Client(key="", http=direct).get_domain("cafe")


def test_the_key_is_never_shown(proxy, direct):
    client = Client(proxy.url, key=ADMIN_KEY, http=direct, retries=Retries(attempts=1))
    shown = [repr(client), repr(vars(client._connection))]

    def fail(call):
        with pytest.raises((sc.SlotsmithError, ValueError)) as raised:
            call()
        shown.extend([repr(raised.value), repr(vars(raised.value)), *traceback.format_exception(raised.value)])

    fail(client.list_domains)
    proxy.listen(page(400, f"You sent Bearer {ADMIN_KEY}"))
    fail(client.list_domains)
    fail(lambda: Client(proxy.url, key=f"{ADMIN_KEY}\nmore"))
    fail(lambda: Client(proxy.url.replace("//", f"//me:{ADMIN_KEY}@")))
    assert ADMIN_KEY not in "".join(shown)
