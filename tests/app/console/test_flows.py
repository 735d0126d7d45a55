import json
import shlex

import pytest
from playwright.sync_api import expect

from benchmarks.server import Server
from tests.app.console.gestures import add_sentence, drag_over, label, press, sentence, stored, trained, upload
from tests.samples import HOTELS, QUICK, TRIPS, found, parsed


def test_from_an_empty_service_with_a_key_to_a_tagged_sentence(page, tmp_path):
    with Server(tmp_path, admin_key="sesame") as server:
        page.goto(server.url)
        for key, reason in (("wrong", "SLOTSMITH_ADMIN_KEY"), ("sesame", "not the admin key")):
            expect(page.get_by_role("dialog")).to_contain_text(reason)
            page.get_by_label("Admin key").fill(key)
            press(page, "Continue")
        expect(page.get_by_role("link", name="builtin.flights")).to_be_visible()
        page.get_by_role("link", name="New domain").click()
        page.get_by_label("Domain name").fill("trips")
        for example in parsed(TRIPS[:6]):
            add_sentence(page, example.text)
            for span in example.spans:
                label(page, example.value(span), span.slot)
        page.reload()
        expect(page.locator(".examples mark")).to_have_count(sum(len(e.spans) for e in parsed(TRIPS[:6])))
        press(page, "Train")
        expect(page.get_by_role("heading", name="Teach trips")).to_be_visible()
        page.get_by_role("link", name="Try", exact=True).click()
        page.get_by_label("Type a sentence").fill("fly from Bergen to Lima")
        expect(page.locator("mark")).to_have_text(["Bergen", "Lima"])
        expect(page.locator("tbody .chip")).to_have_text(["origin", "destination"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("🎉👩‍👩‍👧 table for six people", "six"),
        ("帮我订去𠮷成都的票", "成都"),
        ("אני רוצה לטוס אל תל אביב מחר", "תל אביב"),
        ("<img src=x onerror=alert(1)> to <b>Rome</b>", "Rome"),
    ],
)
def test_a_selection_is_stored_as_the_words_selected(page, server, name, text, words):
    server.onboard(name, TRIPS[:2], **QUICK)
    page.goto(f"{server.url}/#teach/{name}")
    add_sentence(page, text)
    label(page, words, "<i>slot</i>")
    press(page, "Train")
    trained(page, name, 2)
    assert stored(server, name)[text] == [("<i>slot</i>", words)]
    expect(page.locator(".examples .sentence").first).to_have_text(text)
    assert page.locator("main img, main i, main b").count() == 0


def test_the_keyboard_alone_labels_and_examples_and_lists_are_edited(page, server, name):
    server.onboard(name, TRIPS[:3], **QUICK)
    page.goto(f"{server.url}/#teach/{name}")
    page.get_by_role("listitem").filter(has_text="I need a flight").get_by_role("button", name="Remove").click()
    page.get_by_role("listitem").filter(has_text="fly from Oslo").get_by_role("button", name="Edit").click()
    page.get_by_role("textbox", name="Wording").fill("please fly from Oslo to Rome")
    add_sentence(page, "to Cape Town soon")
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowRight", "1", "End", "Enter"):
        page.keyboard.press(key)
    page.keyboard.type("haste\n")
    page.get_by_label("Slot to edit or add").fill("destination")
    page.get_by_label("Values, one a line").fill("New York = NYC | Big Apple")
    press(page, "Train")
    expect(page.locator("#training")).to_contain_text("is ready")
    examples = stored(server, name)
    assert examples["to Cape Town soon"] == [("destination", "Cape Town"), ("haste", "soon")]
    assert examples["please fly from Oslo to Rome"] == [("origin", "Oslo"), ("destination", "Rome")]
    assert len(examples) == 3
    assert server.tag(name, "fly from Oslo to NYC")["slots"][-1]["value"] == "New York"


def test_a_file_shows_its_report_before_anything_is_stored(page, server, name):
    page.goto(f"{server.url}/#teach/")
    page.get_by_label("Domain name").fill(name)
    page.get_by_label("Engine").select_option("engine=hucrf")
    upload(page, "Drop or choose", "bad.txt", ["fine", "to [Rome](city"])
    expect(page.get_by_role("alert")).to_contain_text("line 2")
    fill = "text => { const data = new DataTransfer(); data.items.add(new File([text], 'trips.txt')); return data }"
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": page.evaluate_handle(fill, "\n".join(TRIPS))})
    expect(page.locator(".drop")).to_contain_text("trips.txt reads as markup: 20 examples")
    assert server.http.get(f"/domains/{name}").status_code == 404
    press(page, "Import and train")
    trained(page, name, 1)
    assert len(stored(server, name)) == 20


def test_a_wrong_answer_is_corrected_and_its_call_copied(page, server, name):
    server.onboard(name, TRIPS, **QUICK)
    page.goto(f"{server.url}/#try/{name}")
    page.get_by_label("Type a sentence").fill("I'd fly to Rome pronto")
    expect(page.locator("mark").first).to_contain_text("Rome")
    press(page, "Copy curl")
    call = shlex.split(page.evaluate("navigator.clipboard.readText()"))
    request = {"domain": name, "text": "I'd fly to Rome pronto", "timezone": "Asia/Tokyo"}
    assert (call[1], json.loads(call[-1])) == (f"{server.url}/tag", request)
    press(page, "Correct this")
    drag_over(page, "Rome")
    label(page, "pronto", "when")
    press(page, "Keep as an example")
    trained(page, name, 2)
    assert found(server.tag(name, "I'd fly to Rome pronto")) == [("destination", "Rome"), ("when", "pronto")]


def test_suggestions_are_accepted_by_a_key_and_corrected_by_a_drag(page, server, name):
    server.onboard(name, TRIPS, **QUICK)
    page.goto(f"{server.url}/#label/{name}")
    page.get_by_label("Unlabelled text").fill("fly from Oslo to Rome\nfly to Rome airport")
    press(page, "Suggest")
    expect(sentence(page)).to_have_text("fly to Rome airport")
    drag_over(page, "Rome airport")
    page.keyboard.press("a")
    expect(page.get_by_text("1 sentence accepted. Nothing new is left")).to_be_visible()
    assert stored(server, name)["fly to Rome airport"] == [("destination", "Rome airport")]


def test_mappings_join_slots_and_show_their_words(page, server, name):
    server.onboard(name, TRIPS, **QUICK)
    server.onboard(f"{name}-hotels", HOTELS, **QUICK)
    page.goto(f"{server.url}/#mappings/{name}")
    page.get_by_label("Compare with").select_option(f"{name}-hotels")
    expect(page.get_by_role("row").filter(has_text="travellers")).to_contain_text("guests")
    expect(page.get_by_role("row").filter(has_text="travellers")).to_contain_text("two")
    expect(page.locator("svg .link")).to_have_count(4)
    expect(page.locator("svg rect.dot")).to_have_count(4)


def hue_of(page, word, sentence):
    page.get_by_label("Type a sentence").fill(sentence)
    return page.locator("mark", has_text=word).evaluate("mark => mark.style.getPropertyValue('--hue')")


def test_a_slot_keeps_its_colour_whichever_is_seen_first(page, server, name):
    server.onboard(name, TRIPS, **QUICK)
    page.goto(f"{server.url}/#try/{name}")
    hues = set()
    for text in ("fly to Rome", "fly from Oslo to Rome"):
        page.reload()
        hues.add(hue_of(page, "Rome", text))
    assert len(hues) == 1 and all(hues)


def test_a_late_answer_for_another_domain_changes_no_colour(page, server, name):
    server.onboard(name, TRIPS, **QUICK)
    server.onboard(f"{name}-slow", HOTELS, **QUICK)
    slow, held = f"{server.url}/domains/{name}-slow?", []
    page.route(slow, lambda route: held.append(route))
    with page.expect_request(slow):
        page.goto(f"{server.url}/#try/{name}-slow")
    page.goto(f"{server.url}/#try/{name}")
    before = hue_of(page, "Rome", "fly to Rome")
    with page.expect_request_finished(lambda request: request.url == slow):
        held[0].continue_()
    assert hue_of(page, "Oslo", "fly to Oslo") == before


def test_quality_opens_a_mistake_compares_versions_and_rolls_back(page, server, name):
    server.onboard(name, TRIPS, **QUICK)
    server.http.post(f"/domains/{name}/examples?wait=true", json={"examples": ["fly to [Quito](when)"]})
    page.goto(f"{server.url}/#quality/{name}")
    press(page, "Compare")
    expect(page.get_by_role("columnheader", name="F1 of version 2")).to_be_visible()
    press(page, "Make live: version 1")
    expect(page.get_by_role("button", name="Make live: version 2")).to_be_visible()
    assert server.tag(name, "hi")["version"] == 1
    press(page, "Cross-validate")
    expect(page.get_by_text("when was taken for destination")).to_be_visible()
    page.get_by_role("listitem").filter(has_text="fly to Quito").get_by_role("button", name="Edit").click()
    expect(sentence(page)).to_have_text("fly to Quito")


def test_empty_and_error_states_say_what_to_do(page, server):
    page.goto(f"{server.url}/#try/nowhere")
    expect(page.get_by_role("main")).to_contain_text("Choose one from the list, or create it")
    page.goto(f"{server.url}/#teach/builtin.flights")
    expect(page.get_by_role("main")).to_contain_text("read-only")
    page.context.set_offline(True)
    page.get_by_role("link", name="Try", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Check that it is running")


def test_a_file_for_a_new_domain_never_goes_into_an_old_one(page, server, name):
    server.onboard(name, TRIPS[:2], **QUICK)
    page.goto(f"{server.url}/#teach/")
    upload(page, "Drop or choose", f"{name}.txt", HOTELS)
    expect(page.get_by_role("alert")).to_contain_text(f"The name {name} is taken")
    expect(page.get_by_role("button", name="Import and train")).to_be_hidden()


def test_a_test_file_is_scored_and_removing_its_sentence_removes_the_stored_twin(page, server, name):
    server.onboard(name, TRIPS, **QUICK)
    page.goto(f"{server.url}/#quality/{name}")
    upload(page, "on a test file", "test.txt", ["fly from [Oslo](origin) to [Rome](when)"])
    expect(page.get_by_text("F1 is 50% on test.txt")).to_be_visible()
    press(page, "Edit")
    page.get_by_role("listitem").filter(has=sentence(page)).get_by_role("button", name="Remove", exact=True).click()
    press(page, "Train")
    trained(page, name, 2)
    assert "fly from Oslo to Rome" not in stored(server, name) and len(stored(server, name)) == 19


def test_skipping_discarding_and_deleting_leave_nothing(page, server, name):
    server.onboard(name, TRIPS[:3], **QUICK)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{server.url}/#label/{name}")
    page.get_by_label("Unlabelled text").fill("fly to Rome airport")
    press(page, "Suggest")
    drag_over(page, "Rome airport")
    page.keyboard.press("s")
    expect(page.get_by_text("0 sentences accepted. Nothing new is left")).to_be_visible()
    page.get_by_role("link", name="Teach", exact=True).click()
    add_sentence(page, "never mind")
    expect(page.locator(".examples > li")).to_have_count(4)
    press(page, "Discard changes")
    expect(page.locator(".examples > li")).to_have_count(3)
    press(page, "Delete domain")
    expect(page.get_by_role("link", name=name)).to_be_hidden()
    assert server.http.get(f"/domains/{name}").status_code == 404
