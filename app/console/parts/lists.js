// Edits a slot's declaration: its description, type, list and patterns. Each change goes into the draft at once.

import { clone } from "../dom.js";
import { changeDraft, readDraft } from "../draft.js";
import { chip } from "./sentence.js";

const written = ([value, synonyms]) => (synonyms.length ? `${value} = ${synonyms.join(" | ")}` : value);
const filled = (parts) => parts.map((part) => part.trim()).filter(Boolean);
const saysSomething = ({ values = {}, patterns = [], closed, ...rest }) =>
  Object.keys(values).length || patterns.length || Object.values(rest).some(Boolean);

/** `domain` is null while it is yet to be created. */
export function listEditor(domain, slotNames, onChange) {
  const parts = clone("lists");
  const name = domain?.name ?? "";
  const stored = new Map(Object.entries(domain?.declarations ?? {}));
  const types = new Map(Object.entries(domain?.types ?? {}));
  const declared = () => new Map([...new Map([...stored, ...readDraft(name).lists])].filter(([, each]) => each));
  let shown = new Map(); // A line that is left alone keeps its meaning, even if its value holds `=` or `|`.

  const drawSlots = () => {
    const lists = declared();
    const buttons = [...new Set([...slotNames, ...lists.keys()])].map((slot) => {
      const count = Object.keys(lists.get(slot)?.values ?? {}).length;
      const onclick = () => show((parts.slot.value = slot));
      return Object.assign(chip(slot, "button", count ? `${slot} (${count})` : slot), { type: "button", onclick });
    });
    parts.slots.replaceChildren(...buttons);
  };
  const show = (slot) => {
    const { values = {}, patterns = [], closed, exact, description, type, prefer } = declared().get(slot) ?? {};
    // `types` has the declared ones too, which say nothing of what would be inferred.
    const inferred = !stored.get(slot)?.type && types.get(slot);
    shown = new Map(Object.entries(values).map((entry) => [written(entry), entry]));
    parts.description.value = description ?? "";
    parts.inferred.textContent = inferred ? `inferred: ${inferred}` : "inferred";
    parts.type.value = type ?? "";
    parts.prefer.value = prefer ?? "future";
    parts.values.value = [...shown.keys()].join("\n");
    parts.patterns.value = patterns.join("\n");
    parts.closed.checked = closed;
    parts.exact.checked = exact;
    parts.fields.disabled = parts.another.disabled = !slot;
  };
  const readValues = () => {
    const values = new Map();
    for (const line of filled(parts.values.value.split("\n"))) {
      const [, first, rest = ""] = line.match(/^(.+?)(?:\s*=(.*))?$/s);
      const [value, synonyms] = shown.get(line) ?? [first, filled(rest.split("|"))];
      values.set(value, [...(values.get(value) ?? []), ...synonyms]);
    }
    return Object.fromEntries(values);
  };
  // The service replaces a declaration whole, so the keys that are not edited go with it.
  const keep = (edited) => {
    const slot = parts.slot.value.trim();
    const declaration = { ...declared().get(slot), ...edited };
    const wanted = saysSomething(declaration) ? declaration : null;
    changeDraft(name, (draft) => (draft.lists = [...new Map([...draft.lists, [slot, wanted]])]));
    onChange();
  };
  parts.root.onsubmit = (event) => event.preventDefault();
  parts.slot.oninput = () => show(parts.slot.value.trim());
  parts.another.onclick = () => {
    show((parts.slot.value = ""));
    parts.slot.focus();
  };
  // `closed` alone is no declaration, so it is read again with the list that it closes.
  const keepList = (edited) => keep({ ...edited, closed: parts.closed.checked });
  parts.description.oninput = () => keep({ description: parts.description.value.trim() || undefined });
  parts.type.onchange = () => keep({ type: parts.type.value || undefined });
  parts.prefer.onchange = () => keep({ prefer: parts.prefer.value === "past" ? "past" : undefined });
  parts.values.oninput = () => keepList({ values: readValues() });
  parts.patterns.oninput = () => keepList({ patterns: filled(parts.patterns.value.split("\n")) });
  parts.closed.onchange = () => keepList({});
  parts.exact.onchange = () => keep({ exact: parts.exact.checked || undefined });
  show("");
  return { root: parts.root, drawSlots, declared };
}
