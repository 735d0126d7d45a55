import json

import pytest
from playwright.sync_api import expect

from tests.app.console.gestures import add_sentence, drag_over, press, sentence, upload
from tests.samples import QUICK, ROOT, TRIPS, need

AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"


def fill_try(page):
    page.get_by_label("Type a sentence").fill("two seats from Oslo to New York on Friday")
    expect(page.locator("mark")).to_have_count(4)
    press(page, "Correct this")


def fill_teach(page):
    add_sentence(page, "get me to Quito by noon")
    drag_over(page, "Quito")
    page.get_by_label("Slot to edit or add").fill("when")


def fill_label(page):
    page.get_by_label("Unlabelled text").fill("a late plane to Quito for six\nwe leave Lima at noon")
    press(page, "Suggest")
    expect(sentence(page)).to_be_visible()


def fill_mappings(page):
    expect(page.locator("svg .link").first).to_be_attached()


def fill_quality(page):
    press(page, "Cross-validate")
    expect(page.get_by_role("heading", name="Mistakes")).to_be_visible()


def fill_new_domain(page):
    page.get_by_role("link", name="New domain").click()
    expect(page.get_by_label("Domain name")).to_be_visible()
    upload(page, "Drop or choose", "unused-name.txt", TRIPS[:3])
    expect(page.get_by_role("button", name="Import and train")).to_be_visible()


def fill_key(page):
    page.evaluate("document.getElementById('key-dialog').showModal()")


VIEWS = [
    ("try", fill_try),
    ("try", fill_key),
    ("teach", fill_teach),
    ("teach", fill_new_domain),
    ("label", fill_label),
    ("mappings", fill_mappings),
    ("quality", fill_quality),
]


@pytest.mark.parametrize(("view", "fill"), VIEWS)
def test_a_view_has_no_serious_violation_and_fits_a_phone(page, server, name, view, fill):
    server.onboard(name, TRIPS, **QUICK)
    page.goto(f"{server.url}/#{view}/{name}")
    fill(page)
    check(page)


def test_an_answer_with_groups_values_and_intents_is_accessible_too(page, server, name):
    cafe = json.loads((ROOT / "examples/cafe.json").read_text())
    server.onboard(name, cafe["examples"], slots=cafe["slots"], **QUICK)
    page.goto(f"{server.url}/#try/{name}")
    page.get_by_label("Type a sentence").fill("two large lattes and a tea for pickup at 8:30")
    expect(page.get_by_role("rowheader", name="Group 2")).to_be_visible()
    check(page)


def check(page):
    need(AXE.exists(), "axe-core is not installed: `make test` gets it with npm")
    page.evaluate(AXE.read_text())
    for scheme, width in (("light", 1280), ("dark", 1280), ("light", 360)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        violations = page.evaluate("axe.run()")["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
