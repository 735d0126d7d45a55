import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.samples import TRIPS, refusal


def test_every_bad_example_is_listed_and_nothing_is_stored(http, name):
    overlapping = [{"slot": "city", "start": 0, "end": 8}, {"slot": "state", "start": 4, "end": 8}]
    examples = [
        "fine [one](a)",
        "to <city> Rome",
        {"text": "hi", "slots": [{"slot": "a", "start": 0, "end": 3}]},
        {"text": "New York", "slots": overlapping},
        {"text": "bad \ud83d"},
        {"text": "hi", "slot": []},
        {"text": "hi", "slots": [{"slot": "a", "start": "0", "end": 1}]},
        f"[x]({'n' * 129})",
        "  ",
        7,
        "x" * 10_001,
    ]
    answer = http.post("/domains", content=json.dumps({"name": name, "examples": examples}))
    errors = refusal(answer, 422, "invalid_examples")["errors"]
    assert [(error["where"], error["code"]) for error in errors] == [
        ("examples[1]", "broken_markup"),
        ("examples[2]", "invalid_offsets"),
        ("examples[3]", "overlapping_slots"),
        ("examples[4]", "lone_surrogate"),
        ("examples[5].slot", "unknown_field"),
        ("examples[6].slots[0].start", "invalid_value"),
        ("examples[7]", "invalid_slot_name"),
        ("examples[8]", "empty_text"),
        ("examples[9]", "invalid_value"),
        ("examples[10]", "text_too_long"),
    ]
    assert "city 'New York'" in errors[2]["detail"] and "state 'York'" in errors[2]["detail"]
    assert http.get(f"/domains/{name}").status_code == 404


@pytest.mark.parametrize(
    ("fields", "status", "code"),
    [
        ({"name": "no spaces"}, 422, "invalid_domain_name"),
        ({"name": "line\n"}, 422, "invalid_domain_name"),
        ({"name": "builtin.mine"}, 409, "builtin_domain"),
        ({"examples": []}, 422, "nothing_to_learn"),
        ({"examples": ["no slots here"]}, 422, "nothing_to_learn"),
        ({"examples": ["[a](b)"] * 100_001}, 422, "too_many_examples"),
        ({"examples": [f"[a{n}](s{n})" for n in range(501)]}, 422, "too_many_slots"),
        ({"engin": "hucrf"}, 422, "invalid_request"),
        ({"engine": "magic"}, 422, "unknown_engine"),
        ({"transfer": "magic"}, 422, "invalid_request"),
        ({"transfer": "union"}, 422, "invalid_transfer"),
        ({"transfer": "none", "source": "other"}, 422, "invalid_transfer"),
        ({"source": "nowhere"}, 404, "domain_not_found"),
    ],
)
def test_bad_domains(http, name, fields, status, code):
    refusal(http.post("/domains", json={"name": name, "examples": TRIPS} | fields), status, code)
    assert http.get(f"/domains/{name}").status_code == 404


@pytest.mark.parametrize("body", [b"{", b"\xff\xfe\xfd", b"[" * 100_000, b'{"version": ' + b"9" * 5000 + b"}"])
def test_unreadable_bodies(http, body):
    refusal(http.post("/tag", content=body), 422, "invalid_json")


def test_a_misspelt_parameter_stores_nothing(http, name):
    answer = http.post(f"/domains/{name}/import?dryrun=true", content=TRIPS[0])
    assert "dry_run" in refusal(answer, 422, "unknown_field")["detail"]
    assert http.get(f"/domains/{name}").status_code == 404


def test_unknown_routes_are_problems_too(http):
    refusal(http.get("/nowhere"), 404, "not_found")
    refusal(http.put("/tag"), 405, "method_not_allowed")
    refusal(http.get("/domains?limit=10001"), 422, "invalid_request")


@pytest.mark.parametrize(
    "headers",
    [{"Host": "site.example"}, {"Host": "localhost.example"}, {"Origin": "https://site.example"}, {"Origin": "null"}],
)
def test_requests_from_other_sites_are_refused(http, headers):
    refusal(http.get("/domains", headers=headers), 403, "foreign_site")


def test_requests_from_this_machine_are_served(http):
    assert http.get("/domains", headers={"Host": "[::1]:8000", "Origin": "http://localhost:8000"}).is_success


TEXT = st.text(st.characters() | st.sampled_from("\0\ud800[]()<>"), max_size=8)
FIELDS = st.sampled_from(
    [
        "name",
        "examples",
        "domain",
        "text",
        "markup",
        "slots",
        "slot",
        "start",
        "end",
        "expected_slots",
        "version",
        "utterances",
        "source",
        "engine",
    ]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(FIELDS | TEXT, inner, max_size=4),
)


@pytest.mark.parametrize("path", ["/tag", "/tag/batch", "/domains", "/domains/odd/import?dry_run=true"])
@settings(max_examples=50)
@given(body=st.dictionaries(FIELDS, JSON, max_size=4))
def test_no_body_causes_a_server_error(server, path, body):
    assert server.http.post(path, content=json.dumps(body)).status_code < 500
