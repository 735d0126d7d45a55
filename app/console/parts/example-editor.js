// Edits one stored example, and saves each change as it is made.

import { call, nullIfMissing } from "../api.js";
import { clone } from "../dom.js";
import { editExample, entryOf, readLines } from "../editing/examples.js";
import { same } from "../editing/merge.js";
import { reworded } from "../editing/rewording.js";
import { showProblem } from "../notices.js";
import { Labeller } from "./labeller.js";
import { overlap } from "./sentence.js";

const MARKUP = /\]\(|\]\{|<\/|\[[^\s[]+ : /;

export class ExampleEditor {
  #parts = clone("example-editor");
  #domain;
  #labeller;
  #beforeTyping = null; // Each letter rewords from here, so a label outlasts the moment when its word is gone.

  /** `stored` follows each save. `onGone` is called if the example turns out to be removed. */
  constructor(domain, stored, onGone) {
    const { root, labeller, text } = this.#parts;
    Object.assign(this, { root, stored, onGone });
    this.#domain = domain;
    this.#labeller = new Labeller(domain, stored, () => {
      this.#beforeTyping = null;
      this.#save();
    });
    labeller.append(this.#labeller.root);
    text.value = stored.text;
    text.oninput = () => {
      this.#beforeTyping ??= this.#labeller.example;
      this.#labeller.show(reworded(this.#beforeTyping, text.value));
      this.#markUnsaved();
    };
    text.onchange = () => this.#save();
  }

  focus() {
    this.#labeller.focus();
  }

  /** Saves what is left, and throws if it cannot. */
  async finish() {
    this.#labeller.finish();
    if (this.#markUnsaved()) await this.#save();
  }

  /** After an Undo, which may have been of this example. */
  async reload() {
    const now = await call("GET", this.#domain.path(`/examples/${this.stored.id}`)).catch(nullIfMissing);
    if (!now) this.onGone();
    else if (!this.#markUnsaved()) this.#show((this.stored = now));
  }

  #save() {
    this.#markUnsaved();
    showProblem("");
    return this.#domain.inTurn(async () => {
      const shown = this.#labeller.example;
      if (!this.#markUnsaved()) return;
      try {
        const edited = await this.#withMarkup(shown);
        const stored = await editExample(this.#domain, this.stored, edited);
        if (!stored) return this.onGone();
        // If the user has gone on, the next save starts from what this one sent.
        if (this.#labeller.example === shown) this.#show((this.stored = stored));
        else this.stored = { ...edited, id: stored.id };
        this.#parts.failure.textContent = "";
      } catch (error) {
        this.#parts.failure.textContent = "This edit is not saved. Done tries again.";
        throw error;
      } finally {
        this.#markUnsaved();
      }
    });
  }

  async #withMarkup(example) {
    if (example.text === this.stored.text || !MARKUP.test(example.text)) return example;
    const [typed] = await readLines(this.#domain, [example.text]);
    const { slots } = reworded(this.#beforeTyping ?? this.stored, typed.text);
    const kept = slots.filter((span) => !typed.slots.some((other) => overlap(span, other)));
    return { ...example, text: typed.text, slots: [...kept, ...typed.slots].sort((a, b) => a.start - b.start) };
  }

  #show(example) {
    this.#beforeTyping = null;
    if (!same(entryOf(example), entryOf(this.#labeller.example))) this.#labeller.show(example);
    if (this.#parts.text.value !== example.text) this.#parts.text.value = example.text;
  }

  #markUnsaved() {
    return this.root.toggleAttribute("data-unsaved", !same(entryOf(this.stored), entryOf(this.#labeller.example)));
  }
}
