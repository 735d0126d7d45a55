// A stored example in a list. It opens for editing, one at a time.

import { clone, shortened } from "../dom.js";
import { removeExample } from "../editing/examples.js";
import { action, showProblem } from "../notices.js";
import { ExampleEditor } from "./example-editor.js";
import { drawSentence } from "./sentence.js";

export class ExampleRows {
  #domain;
  #onClose;
  #open = null;

  /** `onClose` gets a row that was closed or removed, and its example as it now is, or null if that is gone. */
  constructor(domain, signal, onClose) {
    this.#domain = domain;
    this.#onClose = onClose;
    domain.addEventListener("undone", () => this.#open?.editor.reload(), { signal });
  }

  get openRoot() {
    return this.#open?.parts.root;
  }

  /** `read` gives the stored example where `example` is only something to show. */
  make(example, note, read) {
    const parts = clone("example");
    const row = {
      root: parts.root,
      show: (shown, said = note(shown)) => {
        example = shown;
        drawSentence(parts.sentence, shown);
        parts.note.replaceChildren(said);
        parts.actions.ariaLabel = shortened(shown.text, 60);
      },
      open: async ({ focus = true } = {}) => {
        await this.close();
        const editor = new ExampleEditor(this.#domain, read ? await read() : example, () => this.#shut(opened, null));
        const opened = { row, parts, editor };
        await this.close(); // Another may have opened while this one was read.
        this.#open = opened;
        this.#draw(opened);
        if (focus) editor.focus();
      },
    };
    parts.edit.onclick = action(() => (this.#open?.row === row ? this.close() : row.open()));
    parts.remove.hidden = Boolean(read);
    parts.remove.onclick = action(async () => {
      const opened = this.#open?.row === row ? this.#open : null;
      await this.#domain.inTurn(() => removeExample(this.#domain, opened?.editor.stored ?? example));
      if (opened) this.#shut(opened, null);
      else this.#onClose(row, null);
    });
    parts.revert.onclick = () => {
      const opened = this.#open;
      showProblem("");
      this.#domain.inTurn(() => this.#shut(opened, opened.editor.stored));
    };
    row.show(example);
    return row;
  }

  /** Throws if the open row cannot be saved, and then leaves it open. */
  async close() {
    const opened = this.#open;
    await opened?.editor.finish();
    if (opened) this.#shut(opened, opened.editor.stored);
  }

  #shut(opened, example) {
    if (this.#open !== opened) return;
    const hadFocus = opened.parts.root.contains(document.activeElement);
    this.#open = null;
    if (example) opened.row.show(example);
    this.#draw(opened);
    if (hadFocus) opened.parts.edit.focus();
    this.#onClose(opened.row, example);
  }

  #draw(opened) {
    const { parts, editor } = opened;
    const isOpen = this.#open === opened;
    parts.editor.replaceChildren(...(isOpen ? [editor.root] : []));
    parts.sentence.hidden = isOpen;
    parts.edit.textContent = isOpen ? "Done" : "Edit";
  }
}
