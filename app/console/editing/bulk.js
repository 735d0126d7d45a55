// Changes to many examples at once, such as an import. They are undone by comparing the domain before and after.

import { call } from "../api.js";
import { entryOf, keyOf, storedExamples } from "./examples.js";
import { merge, same } from "./merge.js";

/** `change` gets the revision that it must send. Call this inside `domain.inTurn`. */
export async function changeInBulk(domain, what, change) {
  const before = await domain.guarded(async (view) => {
    const content = await contentOf(domain, view);
    await change(view.revision);
    return content;
  });
  // The change is stored, so a failure to read it must not look like a failure to make it.
  const after = await contentOf(domain, domain.view).catch(() => null);
  return domain.remember(what, async () => revert(domain, before, after ?? (await contentOf(domain, domain.view))));
}

async function contentOf(domain, view) {
  const examples = new Map((await storedExamples(domain)).map((each) => [keyOf(each), each]));
  const unlabelled = view.unlabelled ? (await call("GET", domain.path("/export"))).unlabelled : [];
  return { examples, unlabelled, declarations: view.declarations };
}

/** What anyone has changed since stays as it is. */
function revert(domain, before, after) {
  const entry = (content, key) => content.examples.has(key) && entryOf(content.examples.get(key));
  const keys = [...new Set([...before.examples.keys(), ...after.examples.keys()])];
  return domain.guarded(async (view) => {
    const now = await contentOf(domain, view);
    const due = keys.filter((k) => !same(entry(before, k), entry(after, k)) && same(entry(now, k), entry(after, k)));
    const remove = due.map((key) => now.examples.get(key)?.id).filter((id) => id !== undefined);
    const examples = due.map((key) => entry(before, key)).filter(Boolean);
    const declarations = merge(after.declarations, now.declarations, before.declarations);
    const unlabelled = merge(after.unlabelled, now.unlabelled, before.unlabelled);
    let { revision } = view;
    if (due.length) ({ revision } = await domain.store("POST", "/examples", { examples, remove }, revision));
    if (!same(declarations, now.declarations)) {
      const removed = Object.fromEntries(Object.keys(now.declarations).map((slot) => [slot, null]));
      ({ revision } = await domain.store("PATCH", "", { slots: { ...removed, ...declarations } }, revision));
    }
    if (!same(unlabelled, now.unlabelled))
      await domain.store("POST", "/examples", { unlabelled }, revision, { mode: "replace", train: false });
  });
}
