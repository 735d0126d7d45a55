from dataclasses import replace
from decimal import Decimal

import pytest

import slotsmith_client as sc
from slotsmith_client import Client, Example, Span
from tests.local import local_server
from tests.samples import QUICK, TRIPS, sql

FLIGHT = "fly from Bergen to Lima"


def test_a_domain_from_creation_to_deletion(client, name):
    made = client.create_domain(name, TRIPS, slots={"origin": {"description": "Where from"}}, **QUICK)
    assert (made.version, made.job.status) == (1, "succeeded") and made.job.created_at.tzinfo
    assert name in [each.name for each in client.list_domains()]
    client.rename(name, slots={"origin": "start"}, train=False)
    client.patch_domain(name, slots={"start": None}, locale="en-GB", train=False)
    assert client.get_domain(name).untrained_changes and client.get_domain(name).declarations == {}
    assert client.train(name, publish=False).version == 2
    assert "origin" in client.tag(name, FLIGHT) and "start" in client.tag(name, FLIGHT, version=2)
    domain = client.rollback(name, 2)
    assert (domain.version, domain.locale, [each.version for each in domain.history]) == (2, "en-GB", [1, 2])
    assert [job.version for job in client.list_jobs(name)] == [2, 1] and len(client.list_jobs(name, limit=1)) == 1
    client.delete_domain(name, if_match=domain.etag)
    with pytest.raises(sc.NotFoundError):
        client.get_domain(name)


def test_the_rasa_choice_is_set_kept_and_removed(client, name):
    client.create_domain(name, TRIPS, rasa={"dimensions": ["time"]}, train=False, **QUICK)
    assert client.patch_domain(name, locale="en-GB", train=False).domain.next_rasa["dimensions"] == ["time"]
    assert client.patch_domain(name, rasa=False, train=False).domain.next_rasa is None


def test_examples_are_edited_without_training(client, name):
    rome = Example("to Rome", (Span("city", 3, 7),), intent="book")
    made = client.create_domain(name, ["from [Oslo](origin)", rome, {"text": "hello"}], train=False, **QUICK)
    assert made.job is None and made.domain.examples == len(made.ids) == 3
    [listed] = client.list_examples(name, slot="city", intent="book", q="rome to", untrained=True)
    assert (listed.id, listed.slots) == (made.ids[1], rome.slots)
    edited = client.replace_example(name, listed.id, replace(listed, intent="fly"), train=False, if_match=made.etag)
    assert client.get_example(name, listed.id).intent == "fly"
    with pytest.raises(sc.StaleError) as raised:
        client.remove_examples(name, [listed.id], train=False, if_match=made.etag)
    assert (raised.value.status, raised.value.code, raised.value.may_have_happened) == (412, "stale_etag", False)
    assert client.remove_examples(name, [listed.id], train=False, if_match=edited.etag).domain.examples == 2
    assert client.add_examples(name, [listed], mode="replace", train=False).domain.examples == 1
    assert client.list_jobs(name) == []


def test_every_page_is_listed(client, name):
    made = client.create_domain(name, (f"to [gate {n}](gate)" for n in range(1005)), train=False, **QUICK)
    assert tuple(each.id for each in client.list_examples(name)) == made.ids
    assert len(client.list_examples(name, limit=3)) == 3


def test_mistaken_arguments_send_nothing(client):
    with pytest.raises(TypeError, match="trian"):
        client.add_examples("cafe", ["a [tea](drink)"], trian=False)
    with pytest.raises(TypeError, match="list"):
        client.add_examples("cafe", "a [tea](drink)")


def test_files_and_bundles(client, name):
    exported = client.export_file("cafe")
    assert client.export_file("cafe", format="conll").warnings
    preview = client.preview_import(name, exported.text)
    assert preview.examples[0].slots[0].group and "size" in preview.slots
    stored = client.import_file(name, exported.text.encode(), train=False, **QUICK)
    assert stored.report.examples == preview.report.examples == stored.domain.examples
    assert client.upload_bundle(f"{name}-copy", client.download_bundle("cafe", version=1)).version == 1
    assert client.tag(f"{name}-copy", "two large teas").slots == client.tag("cafe", "two large teas").slots


def test_quality(client, name):
    count = {"slot": "count", "start": 0, "end": 3, "resolution": {"value": Decimal("2.5")}}
    report = client.evaluate("cafe", [{"text": "two large teas", "slots": [count], "intent": "other"}])
    assert type(report.f1) is float and report.slots["count"].support == 1
    predicted = {mistake.kind: mistake.predicted for mistake in report.mistakes}
    assert predicted["wrong_intent"] == "order" and isinstance(predicted["spurious"], sc.Label)
    assert report.wrong_values[0].predicted.resolved == 2
    assert client.evaluate_file("cafe", "[two](count) [teas](drink)\n", format="markup").f1 == 1
    [suggestion] = client.suggest("cafe", ["a kombucha for me", "some scones"], count=1)
    assert suggestion.reason
    client.create_domain(name, TRIPS[:10], train=False, **QUICK)
    assert client.cross_validate(name).result.support


def test_the_inbox_and_mappings(client, name):
    client.create_domain(name, TRIPS, inbox=10, **QUICK)
    client.tag_batch(name, ["zorp me to Quux", "zorp me to Quux", "blah from Xyzzy maybe"])
    inbox = client.read_inbox(name)
    assert sorted(each.count for each in inbox.utterances) == [1, 2] and inbox.utterances[0].last_seen.tzinfo
    assert client.learn_from_inbox(name, train=False).domain.unlabelled == 2
    client.drop_from_inbox(name, inbox.utterances[0].id)
    assert client.read_inbox(name).total == 1
    client.empty_inbox(name)
    assert client.read_inbox(name).total == 0
    assert {row.source_slot for row in client.list_mappings(name, "cafe")} == set(client.get_domain(name).slots)
    assert client.list_clusters()[0].slots[0].domain and client.list_neighbours(name)[0].domain


def test_waiting_ends_with_a_timeout_a_cancellation_or_a_failure(tmp_path, direct):
    with local_server(tmp_path, worker=False) as idle:
        client = Client(idle.url, http=direct)
        with pytest.raises(sc.JobTimeoutError) as late:
            client.create_domain("trips", TRIPS, timeout=0.1, **QUICK)
        job_id = late.value.job_id
        assert late.value.may_have_happened and client.get_job(job_id).status == "queued"
        assert client.cancel_job(job_id).status == "cancelled"
        with pytest.raises(sc.JobError, match="job_cancelled"):
            client.wait_for_job(job_id, timeout=None)
        job = client.train("trips", wait=False).job
        sql(idle, "UPDATE jobs SET status = 'failed', error = 'No memory.' WHERE id = :id", id=job.job_id)
        with pytest.raises(sc.JobError, match=r"job_failed.*No memory"):
            client.wait_for_job(job.job_id)
