"""Descriptions, typed values, groups and scope."""

import json

import pytest
from playwright.sync_api import expect

from tests.app.console.gestures import add_sentence, drag_over, label, press, sentence, stored, trained, upload
from tests.samples import QUICK, ROOT, TRIPS

CAFE = json.loads((ROOT / "examples/cafe.json").read_text())
DESCRIBED = {"destination": "the city that the traveller flies to", "when": "the day of the flight"}


@pytest.fixture
def cafe(server, name):
    server.onboard(name, CAFE["examples"], slots=CAFE["slots"], **QUICK)
    return name


def groups(server, name, text):
    examples = server.http.get(f"/domains/{name}/examples").json()["examples"]
    return next([span.get("group") for span in each["slots"]] for each in examples if each["text"] == text)


def declarations(server, name):
    return server.http.get(f"/domains/{name}").json()["declarations"]


def describe_a_domain(page, server, name):
    page.goto(f"{server.url}/#teach/")
    page.get_by_label("Domain name").fill(name)
    for number, (slot, description) in enumerate(DESCRIBED.items()):
        if number:
            press(page, "Another slot")
        page.get_by_label("Slot to edit or add").fill(slot)
        page.get_by_label("Description").fill(description)


def train_and_keep_a_first_example(page, server, name):
    press(page, "Train")
    expect(page.get_by_role("heading", name=f"Teach {name}")).to_be_visible()
    domain = server.http.get(f"/domains/{name}").json()
    assert (domain["version"], domain["examples"]) == (1, 0)
    assert {slot: each["description"] for slot, each in domain["declarations"].items()} == DESCRIBED
    page.get_by_role("link", name="Try", exact=True).click()
    page.get_by_label("Type a sentence").fill("fly to Rome tomorrow")
    expect(page.locator("mark").first).to_be_visible()
    press(page, "Correct this")
    label(page, "Rome", "destination")
    label(page, "tomorrow", "when")
    press(page, "Keep as an example")
    trained(page, name, 2)
    assert stored(server, name) == {"fly to Rome tomorrow": [("destination", "Rome"), ("when", "tomorrow")]}


def test_a_domain_starts_from_descriptions_alone(page, english_server, name):
    describe_a_domain(page, english_server, name)
    train_and_keep_a_first_example(page, english_server, name)


def test_a_domain_starts_from_a_type_and_a_list(page, server, name):
    describe_a_domain(page, server, name)
    expect(page.locator("option[value='encoder=english-large']")).to_be_attached()
    page.get_by_label("Engine").select_option("engine=lstm")
    page.get_by_role("combobox", name="Type").select_option("date")
    press(page, "destination")
    page.get_by_label("Values, one a line").fill("Lima\nOslo")
    train_and_keep_a_first_example(page, server, name)


def test_a_slot_is_edited_and_keeps_its_other_keys(page, server, name):
    kept = {"description": "<b>where</b> to", "type": "text", "prefer": "future", "exact": True, "role": "to"}
    server.onboard(name, TRIPS, slots={"city.to": {"values": ["Rome"], **kept}}, **QUICK)
    page.goto(f"{server.url}/#teach/{name}")
    press(page, "city.to (1)")
    expect(page.get_by_label("Description")).to_have_value(kept["description"])
    page.get_by_label("Values, one a line").fill("Lima")
    press(page, "travellers")
    expect(page.get_by_role("combobox", name="Type").locator(":checked")).to_have_text("inferred: number")
    press(page, "when")
    page.get_by_label("prefer").select_option("past")
    page.get_by_label("Exact values").check()
    press(page, "Train")
    trained(page, name, 2)
    empty = {"values": {}, "patterns": [], "closed": False}
    assert declarations(server, name) == {
        "city.to": empty | kept | {"values": {"Lima": []}},
        "when": empty | {"prefer": "past", "exact": True},
    }


def test_try_shows_groups_values_and_intents_and_keeps_the_groups(page, server, cafe):
    text = "two large lattes and a tea for pickup at 8:30"
    page.goto(f"{server.url}/#try/{cafe}")
    page.get_by_label("Type a sentence").fill(text)
    expect(page.get_by_role("rowheader")).to_have_text(["Group 1", "Group 2", "In no group"])
    expect(page.locator("tbody", has_text="Group 2").locator(".chip")).to_have_text(["count", "drink"])
    expect(page.get_by_role("row").filter(has_text="pickup")).to_contain_text("or 20:30")
    expect(page.get_by_role("table").filter(has_text="Intent").locator("tbody tr")).to_contain_text(["order", "", ""])
    expect(page.get_by_text("out of scope")).to_be_hidden()
    press(page, "Correct this")
    label(page, "tea", "food")
    press(page, "Keep as an example")
    trained(page, cafe, 2)
    assert groups(server, cafe, text) == ["1", "1", "1", "2", "2", None]


def test_try_tells_scope_and_warnings_and_leaves_a_domain_its_zone(page, server, name):
    server.onboard(name, TRIPS, timezone="Europe/Oslo", **QUICK)
    changed = {"in_scope": 0.2, "warnings": ["<b>Mind</b> this."]}
    page.route("**/tag", lambda route: route.fulfill(json=route.fetch().json() | changed))
    page.goto(f"{server.url}/#try/{name}")
    page.get_by_label("Type a sentence").fill("sing a song")
    expect(page.locator(".caution")).to_have_text([f"This text looks out of scope for {name}.", "<b>Mind</b> this."])
    expect(page.locator("pre")).not_to_contain_text("timezone")
    changed.update(in_scope=None, warnings=[])
    page.get_by_label("Type a sentence").fill("fly to Rome")
    expect(page.locator("mark")).to_have_text("Rome")
    expect(page.get_by_role("main")).not_to_contain_text("scope")


def test_the_values_grammar_is_tried_in_the_browsers_zone_and_has_no_other_view(page, server):
    page.goto(f"{server.url}/#try/builtin.values")
    for text, reading in {
        "March 13 2031 at 7pm": "13 March 2031, 19:00 UTC+09:00",
        "an hour and a half": "1 hour 30 minutes",
        "200 bucks": "200 USD",
        "2.5 kg": "2.5 kilogram",
        "next week": "until just before",
    }.items():
        page.get_by_label("Type a sentence").fill(text)
        expect(page.get_by_role("row").filter(has_text=text)).to_contain_text(reading)
    for view in ("Teach", "Mappings", "Label less", "Quality"):
        page.get_by_role("link", name=view, exact=True).click()
        expect(page).to_have_title(f"builtin.values · {view} · Slotsmith")
        expect(page.get_by_role("main")).to_contain_text("no mappings" if view == "Mappings" else "read-only")


def test_a_zone_that_the_service_lacks_gives_way_to_utc(page, server):
    page.add_init_script("Intl.DateTimeFormat.prototype.resolvedOptions = () => ({ timeZone: 'Etc/Unknown' })")
    page.goto(f"{server.url}/#try/builtin.values")
    page.get_by_label("Type a sentence").fill("tomorrow at 7pm")
    expect(page.get_by_role("table")).to_contain_text("19:00 UTC+00:00")
    expect(page.locator(".caution")).to_contain_text("does not know your time zone")


def test_groups_survive_editing_and_suggestions(page, server, cafe):
    page.goto(f"{server.url}/#teach/{cafe}")
    add_sentence(page, "two large lattes and a tea")
    page.get_by_role("textbox", name="Wording").fill("two large lattes and a green tea")
    page.keyboard.press("Tab")
    label(page, "green", "kind")
    drag_over(page, "lattes")  # Labels it afresh.
    page.get_by_role("link", name="Label less").click()
    page.get_by_label("Unlabelled text").fill("three small mochas and a muffin")
    press(page, "Suggest")
    expect(sentence(page)).to_be_visible()
    page.keyboard.press("a")
    expect(page.get_by_text("1 sentence accepted. Nothing new is left")).to_be_visible()
    assert groups(server, cafe, "two large lattes and a green tea") == ["1", "1", "1", "2", "2", "2"]
    assert groups(server, cafe, "three small mochas and a muffin") == ["1", "1", "1", "2", "2"]


def test_quality_lists_wrong_values_and_groups(page, server, cafe):
    page.goto(f"{server.url}/#quality/{cafe}")
    lines = [
        "[two]{count#1} [large]{size#2} [lattes]{drink#1} and [a]{count#2} [tea]{drink#2}",
        "get me [a](count) [bagel](food)",
    ]

    def with_values(route):
        """A dry run gives spans without the values that a file expects of them."""
        read = route.fetch(post_data="\n".join(lines)).json()
        count, food = read["examples"][1]["slots"]
        count["resolution"], food["value"] = {"value": 9}, "bun"
        route.fulfill(json=read)

    page.route("**/import?*", with_values)
    upload(page, "on a test file", "test.txt", lines)
    accuracies = "Value accuracy is 0%. Group accuracy is 0%. Whole-sentence accuracy is 0%."
    expect(page.get_by_text("on test.txt")).to_contain_text(accuracies)
    expect(page.locator("section", has_text="Wrong groups")).to_contain_text("two large lattes and a tea")
    wrong = page.locator("section", has_text="Wrong values")
    expect(wrong).to_contain_text('“a” as count: expected {"value":9}, found {"type":"number","value":1}')
    expect(wrong).to_contain_text("“bagel” as food: expected bun, found bagel")
