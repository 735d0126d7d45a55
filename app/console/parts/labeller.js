// Labels one sentence, by mouse, touch or keyboard.

import { clone } from "../dom.js";
import { chip, drawSentence, labelOf, lengthOf, overlap, slice, wordsOf } from "./sentence.js";

const HINT = "Select words by dragging, or with the arrow keys and Shift. Then choose a slot, or name a new one.";

export class Labeller {
  #parts = clone("labeller");
  #words;
  #slotNames;
  #onChange;
  #anchor = null; // The selection runs from this word to `#focus`.
  #focus = null;

  /** `slotNames` is a set, to which new names are added. */
  constructor(example, slotNames, onChange = () => {}) {
    const { root, sentence, naming, name, unlabel, intent } = this.#parts;
    this.root = root;
    this.example = { ...example, slots: example.slots.map(labelOf) };
    this.#words = wordsOf(example.text);
    this.#slotNames = slotNames;
    this.#onChange = onChange;
    // A drag may end outside the sentence.
    sentence.onpointerdown = () => addEventListener("pointerup", (event) => this.#point(event), { once: true });
    sentence.onkeydown = (event) => this.#press(event);
    naming.onsubmit = (event) => {
      event.preventDefault();
      if (name.value.trim()) this.#label(name.value.trim());
      name.value = "";
    };
    unlabel.onclick = () => this.#label(null);
    intent.value = example.intent ?? "";
    intent.oninput = () => this.#change({ intent: intent.value.trim() || null });
    this.#draw();
  }

  focus() {
    this.#parts.sentence.focus();
  }

  get #chosen() {
    if (this.#anchor === null) return null;
    const [first, last] = [Math.min(this.#anchor, this.#focus), Math.max(this.#anchor, this.#focus)];
    return { start: this.#words[first].start, end: this.#words[last].end };
  }

  #point(event) {
    const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
    const dragged = range && !range.collapsed && range.intersectsNode(this.#parts.sentence);
    if (dragged) {
      const start = this.#offset(range.startContainer, range.startOffset);
      this.#choose({ start, end: this.#offset(range.endContainer, range.endOffset) });
    } else {
      this.#click(event);
    }
    getSelection().removeAllRanges();
    // Dragging over labels moves the edges of the first.
    const touched = dragged && this.#chosen && this.example.slots.find((span) => overlap(span, this.#chosen));
    if (touched) this.#label(touched.slot, true);
    this.#draw();
  }

  /** A tap takes a word or a whole label. A tap on the next word adds it, which is how touch selects several. */
  #click(event) {
    const caret = document.caretPositionFromPoint(event.clientX, event.clientY);
    if (!caret || !this.#parts.sentence.contains(caret.offsetNode)) return;
    const at = this.#offset(caret.offsetNode, caret.offset);
    const near = { start: at - 1, end: at + 1 };
    const word = this.#words.filter((each) => overlap(each, near)).find((each) => this.#isUnder(each, event));
    const span =
      this.example.slots[[...this.#parts.sentence.querySelectorAll("mark")].indexOf(event.target.closest("mark"))];
    const index = this.#words.indexOf(word);
    const extend = event.shiftKey || (event.pointerType === "touch" && Math.abs(index - this.#focus) === 1);
    if (word && extend && this.#anchor !== null) this.#focus = index;
    else this.#choose(span ?? word ?? { start: 0, end: 0 });
  }

  #isUnder(word, { clientX }) {
    const range = new Range();
    range.setStart(...this.#boundary(word.start));
    range.setEnd(...this.#boundary(word.end));
    return [...range.getClientRects()].some(({ left, right }) => left - 1 <= clientX && clientX <= right + 1);
  }

  /** From a DOM position, which counts UTF-16 units, to code points. */
  #offset(node, units) {
    const before = new Range();
    before.selectNodeContents(this.#parts.sentence);
    const side = before.comparePoint(node, units);
    if (side < 0) return 0;
    if (side === 0) before.setEnd(node, units);
    return lengthOf(before.toString());
  }

  /** The inverse of `#offset`. */
  #boundary(offset) {
    const texts = document.createTreeWalker(this.#parts.sentence, NodeFilter.SHOW_TEXT);
    let units = slice(this.example.text, 0, offset).length;
    while (texts.nextNode() && units > texts.currentNode.length) units -= texts.currentNode.length;
    return [texts.currentNode, units];
  }

  #choose(stretch) {
    const first = this.#words.findIndex((word) => overlap(word, stretch));
    this.#anchor = first < 0 ? null : first;
    this.#focus = this.#words.findLastIndex((word) => overlap(word, stretch));
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const forward = this.#parts.sentence.matches(":dir(rtl)") ? -1 : 1;
    const step = { ArrowRight: forward, ArrowLeft: -forward, Home: -Infinity, End: Infinity }[event.key];
    const numbered = /^[1-9]$/.test(event.key) ? [...this.#slotNames][event.key - 1] : undefined;
    if (step) {
      const from = this.#anchor === null ? (step > 0 ? -1 : this.#words.length) : this.#focus;
      this.#focus = Math.min(Math.max(from + step, 0), this.#words.length - 1);
      if (!event.shiftKey || this.#anchor === null) this.#anchor = this.#focus;
    } else if (event.key === "Escape") this.#anchor = null;
    else if (!this.#chosen) return;
    else if (event.key === "Enter") this.#parts.name.focus();
    else if (event.key === "Delete" || event.key === "Backspace") this.#label(null, true);
    else if (numbered) this.#label(numbered, true);
    else return;
    event.preventDefault();
    this.#draw();
  }

  /** Gives the selection this slot, or none. */
  #label(slot, keepSelection = false) {
    const chosen = this.#chosen;
    const slots = this.example.slots.filter((span) => !overlap(span, chosen));
    if (slot !== null) {
      slots.push(labelOf({ slot, ...chosen, group: this.#groupAt(chosen) }));
      this.#slotNames.add(slot);
    }
    if (!keepSelection) this.#anchor = null;
    this.#change({ slots: slots.sort((first, second) => first.start - second.start) });
    this.#draw();
    this.focus();
  }

  /** The group of the label that a stretch replaces, else the one around it, else that of a label right beside it. */
  #groupAt(stretch) {
    const { text, slots } = this.example;
    const replaced = slots.filter((span) => overlap(span, stretch));
    if (replaced.length) return replaced.find((span) => span.group)?.group;
    const before = slots.findLast((span) => span.group && span.end <= stretch.start);
    const after = slots.find((span) => span.group && span.start >= stretch.end);
    const adjoin = (first, second) => first && second && !slice(text, first.end, second.start).trim();
    if (before?.group === after?.group || adjoin(stretch, after)) return after?.group;
    return adjoin(before, stretch) ? before.group : undefined;
  }

  #change(fields) {
    this.example = { ...this.example, ...fields };
    this.#onChange(this.example);
  }

  #draw() {
    const { sentence, selected, slots, label, unlabel } = this.#parts;
    const chosen = this.#chosen;
    drawSentence(sentence, this.example, chosen);
    selected.textContent = chosen
      ? `Selected “${slice(this.example.text, chosen.start, chosen.end)}”. Press a slot's number, or Enter to name one.`
      : HINT;
    label.disabled = !chosen;
    unlabel.disabled = !chosen || !this.example.slots.some((span) => overlap(span, chosen));
    const buttons = [...this.#slotNames].map((slot, index) =>
      Object.assign(chip(slot, "button", index < 9 ? `${index + 1} ${slot}` : slot), {
        disabled: !chosen,
        onclick: () => this.#label(slot),
      }),
    );
    slots.replaceChildren(...buttons);
  }
}
