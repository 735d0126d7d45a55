// Changes to slots and intents, each with its undoing. Call them inside `domain.inTurn`.

import { someOf } from "../dom.js";
import { changeInBulk } from "./bulk.js";
import { entryOf, storedExamples } from "./examples.js";
import { askingOnce, mergeOrAsk, own, same } from "./merge.js";

const BLANK = { values: {}, patterns: [], closed: false };

export const declarationOf = (view, slot) => ({ ...BLANK, ...own(view.declarations, slot) });

export function describeDeclaration({ description, type, values, patterns }) {
  const [listed, expressions] = [someOf(Object.keys(values), 5), someOf(patterns, 2)];
  return [
    description,
    type && `Type: ${type}`,
    listed && `Values: ${listed}`,
    expressions && `Patterns: ${expressions}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export async function addSlot(domain, slot, description) {
  await domain.guarded(({ revision }) => {
    if (domain.slots.includes(slot)) throw new Error(`There is a slot ${slot} already. Edit it in the list.`);
    return domain.store("PATCH", "", { slots: { [slot]: { description } } }, revision);
  });
  const added = declarationOf(domain.view, slot);
  domain.remember(`slot ${slot}`, () => declare(domain, slot, added, BLANK, { keepBlank: false }));
}

/** `base` and `edited` hold the keys that the user changed, as they were shown and as they are wanted. */
export async function editSlot(domain, slot, base, edited) {
  const { before, after } = await declare(domain, slot, base, edited, { keepBlank: true });
  if (same(before, after)) return;
  domain.remember(`edit of slot ${slot}`, () => declare(domain, slot, after, before, { keepBlank: true }));
}

export function removeSlot(domain, slot) {
  return changeInBulk(domain, `removal of slot ${slot}`, async (revision) => {
    const labelled = await storedExamples(domain, { slot });
    const examples = labelled.map((each) =>
      entryOf({ ...each, slots: each.slots.filter((span) => span.slot !== slot) }),
    );
    if (examples.length) await domain.store("POST", "/examples", { examples }, revision);
    const declared = own(domain.view.declarations, slot);
    if (declared) await domain.store("PATCH", "", { slots: { [slot]: null } }, examples.length ? undefined : revision);
  });
}

/** `kind` is `slots` or `intents`. Unless `merging`, a name that has come into use meanwhile is refused. */
export async function rename(domain, kind, old, name, { merging }) {
  const send = (from, to, revision) => domain.store("POST", "/rename", { [kind]: { [from]: to } }, revision);
  if (merging) return changeInBulk(domain, `merge of ${old} into ${name}`, (revision) => send(old, name, revision));
  const move = (from, to) =>
    domain.guarded(({ revision }) => {
      if (domain[kind].includes(to))
        throw new Error(`The name ${to} is now in use. Rename ${from} again to merge them.`);
      return send(from, to, revision);
    });
  await move(old, name);
  return domain.remember(`renaming of ${old} to ${name}`, () => move(name, old));
}

// The service replaces a declaration whole, so the change is laid over the stored one.
function declare(domain, slot, base, edited, { keepBlank }) {
  const askOnce = askingOnce();
  return domain.guarded(async (view) => {
    if (keepBlank && !domain.slots.includes(slot)) throw new Error(`The slot ${slot} has been renamed or removed.`);
    const before = declarationOf(view, slot);
    const sides = { base: { ...BLANK, ...base }, mine: { ...BLANK, ...edited }, theirs: before };
    const after = await mergeOrAsk(
      askOnce,
      `the slot ${slot}`,
      sides,
      (each) => describeDeclaration(each) || "Nothing.",
    );
    // A blank declaration is all that holds a slot without labels.
    const needed = !same(JSON.parse(JSON.stringify(after)), BLANK) || (keepBlank && !own(view.slot_counts, slot));
    const slots = needed || own(view.declarations, slot) ? { [slot]: needed ? after : null } : {};
    const stored = await domain.store("PATCH", "", { slots }, view.revision);
    return { before, after: declarationOf(stored, slot) };
  });
}
