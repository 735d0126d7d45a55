"""The console behind a proxy, under a path prefix."""

import shlex

from playwright.sync_api import expect

from tests.app.console.gestures import press
from tests.programs import under_prefix


def test_it_asks_for_nothing_outside_its_prefix(page, tmp_path):
    with under_prefix(tmp_path) as url:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{url}#try/builtin.weather")
        page.get_by_label("Type a sentence").fill("rain tomorrow")
        page.keyboard.press("Enter")
        expect(page.get_by_role("cell", name="tomorrow", exact=True)).to_be_visible()
        press(page, "Copy curl")
        assert shlex.split(page.evaluate("navigator.clipboard.readText()"))[1] == f"{url}/tag"
    assert f"{url}/tag" in asked and all(each.startswith(f"{url}/") for each in asked[1:])
