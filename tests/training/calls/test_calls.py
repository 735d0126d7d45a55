"""A text gives the calls that it asks for, or else a confidence that says not to act."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from slotsmith.models.artifact_checks import check_tagger
from slotsmith.models.encoded_text import Text
from slotsmith.models.persistence import tagger_artifact
from slotsmith.models.schema.dataset import Dataset
from slotsmith.models.schema.declarations import Declaration
from slotsmith.models.schema.examples import Example, Unplaced
from slotsmith.models.schema.intents import Intent
from slotsmith.models.schema.limits import Limits
from slotsmith.models.schema.markup import parse_markup
from slotsmith.training.formats.paths import read_paths
from slotsmith.training.intake.collector import Collector
from support.apps import NOW
from support.taggers import trained_on
from support.tools import tool_trials
from tests.samples import EVERY_ENGINE, ROOT, parsed

HERE, BANK = Path(__file__).parent, ROOT / "examples/bank.json"
SHOP = {
    "add": [
        "add [two](count) [apples](item)",
        "put [milk](item) and [eggs](item) on the list",
        "add [brown rice](item), [tea](item) and [soap](item)",
        "I need [3](count) [lemons](item)",
        "buy [olive oil](item)",
    ],
    "weigh": ["the parcel weighs [4](weight) pounds", "it is [12](weight) pounds", "about [7](weight) pounds"],
    "tell": [
        "tell [ann@example.org](to) [the meeting is off](message)",
        "write to [bo@example.org](to) that [the keys are here](message)",
        "let [cy@example.org](to) know [dinner is ready](message)",
        "tell [di@example.org](to) [we loved the gift](message)",
    ],
    "remind": ["remind me [tomorrow](day)", "set a reminder for [Friday](day)", "nudge me on [March 3](day)"],
}
PRICES = [
    "belts [$25](price_max) or less",
    "shoes over [$40](price_min)",
    "coats from [$40](price_min) to [$90](price_max)",
    "bags under [$60](price_max)",
    "socks for at least [$40](price_min)",
]


@cache
def from_file(path, system="english"):
    return trained_on(system, read_paths([HERE / path], None, Collector(Limits())).for_training().dataset)


@cache
def shop(system):
    examples = [replace(parse_markup(line), intent=intent) for intent, lines in SHOP.items() for line in lines]
    return trained_on(system, Dataset(examples))


@cache
def tools(name):
    return trained_on("english", next(each.dataset for each in tool_trials() if name in each.dataset.intents))


def answer(tagger, text, *expected_slots):
    return tagger.parse([Text(text, expected_slots)], NOW)[0]


def calls(tagger, text, *expected_slots):
    return [(call.name, call.arguments) for call in answer(tagger, text, *expected_slots).calls]


@pytest.mark.slow
def test_an_intent_takes_only_its_own_slots():
    assert calls(from_file("journeys"), "rent a van on Monday") == [("RentVan", {"CollectDay": "2026-03-16"})]
    assert answer(from_file("lists.json"), "warm up the cellar").slots == []


@pytest.mark.slow
def test_a_role_goes_by_the_words_around_a_value():
    assert calls(from_file("roles-reversed.json"), "swap to CHF from SEK") == [
        (None, {"target": "CHF", "source": "SEK"})
    ]
    assert calls(trained_on("english", Dataset(parsed(PRICES))), "hats $40 or less") == [(None, {"price_max": 40})]


@pytest.mark.parametrize("engine", EVERY_ENGINE)
@pytest.mark.parametrize(
    "text",
    ["do not transfer $500 to savings", "cancel my transfer to savings", "unfreeze my debit card", "play some jazz"],
)
def test_what_is_negated_undone_or_foreign_is_not_acted_on(engine, text):
    parse = answer(from_file(BANK, engine), text)
    assert not parse.calls or parse.confidence < 0.5


@pytest.mark.parametrize("engine", EVERY_ENGINE)
def test_a_report_of_an_action_does_not_ask_for_it(engine):
    bank = from_file(BANK, engine)
    for text in ("I moved $50 to savings yesterday", "did I transfer $50 to savings?", "I already sent $9 to savings"):
        assert calls(bank, text) == []
    for text in ("I need to send $5 to savings", "I moved house, so send $5 to savings"):
        assert [name for name, _ in calls(bank, text)] == ["transfer"]


@pytest.mark.slow
@pytest.mark.parametrize("text", ["I lost my card", "block my card"])
def test_a_slots_own_name_is_none_of_its_values(text):
    assert answer(from_file(BANK), text).calls == [("freeze_card", {}, ["card"])]


@pytest.mark.slow
def test_new_words_and_bare_answers_are_not_refused():
    assert calls(from_file(BANK), "am i overdrawn")  # It is about as near to `spending` as to `balance`.
    assert [name for name, _ in calls(from_file(BANK), "how much is in there")] == ["balance"]
    parse = answer(from_file(BANK), "90", "amount")
    assert parse.in_scope > 0.5 and parse.calls[0].arguments == {"amount": 90}
    assert answer(from_file("subscriptions.yml"), "4").intents[0][0] == "inform"


@pytest.mark.parametrize("engine", EVERY_ENGINE)
def test_an_answer_may_take_something_back(engine):
    assert calls(from_file(BANK, engine), "not friday, monday", "day")[0][1] == {"day": "2026-03-16"}
    assert calls(from_file(BANK, engine), "no make it 90", "amount")[0][1] == {"amount": 90}


@pytest.mark.parametrize("engine", EVERY_ENGINE)
def test_two_requests_are_two_calls(engine):
    found = calls(from_file(BANK, engine), "move $50 to savings and freeze my debit card")
    assert found == [("transfer", {"amount": 50, "to_account": "savings"}), ("freeze_card", {"card": "debit"})]


@pytest.mark.parametrize("engine", EVERY_ENGINE)
@pytest.mark.parametrize("message", ["i can't come tomorrow", "it is not friday, it is monday"])
def test_a_message_is_taken_whole(engine, message):
    wanted = ("tell", {"to": "kim@example.org", "message": message})
    assert calls(shop(engine), f"tell kim@example.org {message}") == [wanted]


@pytest.mark.parametrize("engine", EVERY_ENGINE)
def test_a_value_is_not_cut(engine):
    assert calls(shop(engine), "add four sweet potatoes") == [("add", {"count": 4, "item": ["sweet potatoes"]})]
    assert calls(shop(engine), "it's about 6.5 pounds") == [("weigh", {"weight": 6.5})]


@pytest.mark.slow
def test_a_name_that_comes_again_is_found_again():
    text = "Nina Holt is a fine singer just like Ruth Vale, but Nina is from Leeds unlike Ruth."
    found = [text[each.start : each.end] for each in from_file("repeated-name.json").tag(text) if each.slot == "person"]
    assert found == ["Nina Holt", "Ruth Vale", "Nina", "Ruth"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tool", "text", "arguments"),
    [
        ("switch_light", "kill the lights in the garage", {"room": "garage", "state": "off"}),
        ("set_door_lock", "unlock the back door", {"door": "back", "locked": False}),
        ("set_thermostat", "switch to heating, with power saving", {"mode": "HEAT", "power_save": True}),
        ("set_thermostat", "ok, set it to 20 degrees without power saving", {"temperature": 20, "power_save": False}),
        ("set_thermostat", "yes, set it to 20 degrees", {"temperature": 20}),
        ("play_track", 'play "Not Today" at volume 30', {"track": "Not Today", "volume": 30}),
        ("shell.run", "run `ls -l /tmp` with a timeout of 5", {"command": "ls -l /tmp", "timeout": 5}),
    ],
)
def test_a_tool_needs_no_example(tool, text, arguments):
    assert calls(tools(tool), text) == [(tool, arguments)]


@pytest.mark.parametrize("engine", EVERY_ENGINE)
def test_examples_teach_what_other_words_imply(engine):
    implied = {
        "quiet": ["hush", "that is too noisy", "hush now"],
        "loud": ["crank it", "I can barely hear it", "crank that"],
    }
    examples = [
        Example(text, intent="volume", unplaced=(Unplaced("level", level),))
        for level in implied
        for text in implied[level]
    ]
    slots = {"level": Declaration({"quiet": [], "loud": []}, closed=True)}
    tagger = trained_on(engine, Dataset(examples, slots, intents={"volume": Intent(slots=["level"])}))
    check_tagger(tagger_artifact(tagger, engine), tagger.trunk and tagger.trunk.manifest)
    assert calls(tagger, "it is too noisy") == [("volume", {"level": "quiet"})]
    assert calls(tagger, "crank it please") == [("volume", {"level": "loud"})]


def test_a_value_that_does_not_resolve_or_has_two_readings_lowers_the_confidence():
    bank = from_file(BANK, "lstm")
    clear, twofold = (answer(bank, amount, "amount") for amount in ("twenty five dollars", "two fifty"))
    assert "alternatives" in twofold.slots[0].resolution and twofold.confidence < min(clear.confidence, 0.9)
    unresolved = answer(bank, "move $25 to savings on February 31")
    assert unresolved.slots[-1].resolution is None and unresolved.confidence < 0.5
