"""What a person does in the console, and what comes of it."""

from playwright.sync_api import expect

_EDGES = """(sentence, words) => {
  const texts = document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT);
  const boundary = (units, isEnd) => {
    texts.currentNode = sentence;
    while (texts.nextNode() && units >= texts.currentNode.length + isEnd) units -= texts.currentNode.length;
    return [texts.currentNode, units];
  };
  const [range, start] = [new Range(), sentence.textContent.indexOf(words)];
  range.setStart(...boundary(start, 0));
  range.setEnd(...boundary(start + words.length, 1));
  const box = range.getBoundingClientRect();
  return [box.left + 1, box.right - 1, (box.top + box.bottom) / 2];
}"""


def sentence(page):
    return page.get_by_role("application", name="Sentence to label")


def drag_over(page, words):
    sentence(page).scroll_into_view_if_needed()
    left, right, middle = sentence(page).evaluate(_EDGES, words)
    page.mouse.move(left, middle)
    page.mouse.down()
    page.mouse.move(right, middle, steps=4)
    page.mouse.up()


def add_sentence(page, text):
    page.get_by_label("Add a sentence").fill(text)
    page.keyboard.press("Enter")


def label(page, words, slot):
    drag_over(page, words)
    page.get_by_role("textbox", name="Slot name").fill(slot)
    page.keyboard.press("Enter")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def upload(page, field, name, lines):
    file = {"name": name, "mimeType": "text/plain", "buffer": "\n".join(lines).encode()}
    page.get_by_label(field).set_input_files(file)


def stored(server, name):
    examples = server.http.get(f"/domains/{name}/examples").json()["examples"]
    return {e["text"]: [(s["slot"], e["text"][s["start"] : s["end"]]) for s in e["slots"]] for e in examples}


def trained(page, name, version):
    expect(page.locator("#training")).to_contain_text(f"Version {version} of {name} is ready")
