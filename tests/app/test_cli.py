import json
import re
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.metadata import version

import pytest

from support.server import free_port
from tests.programs import serving
from tests.samples import TRIPS, found, read


@pytest.fixture
def run(server, command):
    return partial(command, url=server.url)


def test_onboard_tag_and_evaluate(run, tmp_path, name):
    (tmp_path / "a.txt").write_text("\n".join(TRIPS[:10]))
    (tmp_path / "b.json").write_text(json.dumps(TRIPS[10:]))
    (tmp_path / "texts.txt").write_text("fly to Rome\n\nfly from Oslo\n")
    onboarded = run("onboard", name, "a.txt", "b.json", "--transfer", "none")
    assert f"Version 1 of {name} is live. Read 20 examples" in onboarded.stdout and "100%" in onboarded.stderr
    assert found(json.loads(run("tag", name, "fly to Rome").stdout)) == [("destination", "Rome")]
    lines = run("tag", name, "--file", "texts.txt").stdout.splitlines()
    assert [found(json.loads(line)) for line in lines] == [[("destination", "Rome")], [], [("origin", "Oslo")]]
    (tmp_path / "long.txt").write_text(("🎉" * 10_000 + "\n") * 18)
    assert len(run("tag", name, "--file", "long.txt").stdout.splitlines()) == 18
    assert re.search(r"all slots\W+1.000\W+1.000\W+1.000", run("evaluate", name, "a.txt").stdout)


def test_failures_are_one_clear_message(run, server, tmp_path):
    (tmp_path / "bad.txt").write_text("fine\nto [Rome](city")
    for result, cause in [
        (run("onboard", "x", "bad.txt"), "bad.txt, line 2"),
        (run("tag", "nowhere", "hi"), "no domain 'nowhere'"),
        (run("tag", "x", "hi", url=f"http://127.0.0.1:{free_port()}"), "slotsmith serve"),
        (run("serve", "--host", "0.0.0.0"), "--allow-anonymous"),
        (run("serve", "--port", str(server.port)), "another --port"),
        (run("serve", "--pack", "."), "pack.json"),
        (run("convert", "bad.txt", "--to", "luis"), "Use slotsmith"),
        (run("serve", max_slots="many"), "SLOTSMITH_MAX_SLOTS"),
    ]:
        assert result.returncode == 1 and cause in result.stderr and "Traceback" not in result.stderr


def test_a_rasa_folder_is_onboarded_scored_and_converted(run, tmp_path, name):
    (tmp_path / "data").mkdir()
    lines = "".join(f"    - {line}\n" for line in TRIPS)
    (tmp_path / "data/nlu.yml").write_text(f"nlu:\n- intent: book\n  examples: |\n{lines}")
    (tmp_path / "data/lookups.yml").write_text("nlu:\n- lookup: origin\n  examples: |\n    - Quito\n")
    (tmp_path / "data/stories.yml").write_text("stories:\n- story: one\n")
    (tmp_path / "data/credentials.yml").write_text("rest:\n")
    (tmp_path / "test.txt").write_text("fly from [Oslo](when)")
    assert "Nothing was stored" in run("onboard", name, "data", "--dry-run").stdout
    assert "not sent (1): data/credentials.yml" in run("onboard", name, "data", "--engine", "lstm").stderr
    failed = run("evaluate", name, "test.txt", "--json", "--fail-under", "0.5")
    assert failed.returncode == 1 and json.loads(failed.stdout)["mistakes"][0]["kind"] == "wrong_slot"
    assert run("evaluate", name, "--fail-under", "0.5").returncode == 0
    converted = run("convert", "data", "--to", "markup")
    assert converted.stdout.splitlines() == TRIPS and "Intents, which this format cannot hold" in converted.stderr
    (tmp_path / "texts.txt").write_text("fly from Oslo to Rome\nfly from Quito\nsee [1](x) and <b> [2](y)\n")
    suggested = run("suggest", name, "texts.txt").stdout.splitlines()
    assert {"markup": "fly from [Quito](origin)", "intent": "book"} in map(json.loads, suggested)
    assert {example.text for example in read("\n".join(suggested))[1].examples} <= {
        "fly from Quito",
        "see [1](x) and <b> [2](y)",
    }


def test_examples_are_listed_edited_renamed_and_trained_later(run, server, tmp_path, name):
    server.onboard(name, [{"markup": line, "intent": "fly"} for line in TRIPS], transfer="none")
    number, markup, intent = run("examples", name, "OSLO rome").stdout.strip().split("\t")
    assert (markup, intent) == (TRIPS[0], "fly")
    assert "changes of" in run("edit", name, number, "to [Lima](destination)", "--no-train").stdout
    run("rename", name, "--intent", "fly=go", "--no-train")
    assert run("examples", name, "lima", "--untrained").stdout == f"{number}\tto [Lima](destination)\tgo\n"
    assert "Version 2" in run("retrain", name).stdout
    assert run("remove", name, number, "--no-train").stdout.endswith(": 1.\n")
    assert len(run("export", name, "--to", "markup", "--version", 1).stdout.splitlines()) == 20
    run("inbox", name, "--keep", 5)
    server.tag(name, "fly to Paris")
    assert json.loads(run("inbox", name).stdout)["markup"] == "fly to [Paris](destination)"


@pytest.mark.parametrize(
    ("example", "code"),
    [
        ({"markup": "fly to [Rome](destination)", "intent": "stay"}, 1),
        ({"text": "fly to Rome", "slots": [{"slot": "destination", "start": 7, "end": 11, "value": "Roma"}]}, 1),
        ({"text": "what is the baggage allowance?", "intent": "fly"}, 0),
    ],
    ids=["a wrong intent", "a wrong value", "intents alone"],
)
def test_fail_under_holds_for_all_that_a_file_labels(run, server, tmp_path, name, example, code):
    server.onboard(name, [{"markup": line, "intent": "fly"} for line in TRIPS], transfer="none")
    (tmp_path / "test.json").write_text(json.dumps([example]))
    assert run("evaluate", name, "test.json", "--fail-under", 0.95).returncode == code


def test_the_inboxs_lines_are_onboarded_with_their_intent_context_and_brackets(run, server, tmp_path, name):
    server.onboard(name, [{"markup": line, "intent": "fly"} for line in TRIPS], transfer="none", inbox=5)
    server.tag(name, "Lima", expected_slots=["origin"])
    server.tag(name, "see [a](b)\nthen fly to Paris")
    (tmp_path / "next.txt").write_text(run("inbox", name).stdout)
    assert run("onboard", name, "next.txt", "--no-train").returncode == 0
    added = server.http.get(f"/domains/{name}/examples?untrained=true").json()["examples"]
    assert sorted((each["text"], each["intent"], each["expected_slots"]) for each in added) == [
        ("Lima", "fly", ["origin"]),
        ("see [a](b)\nthen fly to Paris", "fly", []),
    ]
    assert "b" not in server.http.get(f"/domains/{name}").json()["slot_counts"]


def test_a_key_goes_only_to_its_own_service(run, server, name):
    keys = []

    class Elsewhere(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            keys.append(self.headers["Authorization"])
            self.send_error(400)

    server.onboard(name, TRIPS[:5], transfer="none")
    with serving(HTTPServer(("127.0.0.1", 0), Elsewhere)) as port:
        run("promote", name, "--to", f"127.0.0.1:{port}", admin_key="ours")
        run("tag", name, "hi", "--url", f"127.0.0.1:{port}", admin_key="ours")
        run("promote", name, "--to", f"127.0.0.1:{port}", admin_key="ours", to_key="theirs")
    assert keys == [None, None, "Bearer theirs"]
    assert "Write https://" in run("promote", name, "--to", "production.invalid", to_key="theirs").stderr


def test_the_version_is_printed(command):
    assert command("--version").stdout == f"{version('slotsmith')}\n"
