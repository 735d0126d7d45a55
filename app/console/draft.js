// What has been labelled and not yet sent. It lives in the browser's storage, so a reload loses none of it.

import { call, domainPath } from "./api.js";
import { follow } from "./parts/progress.js";
import { labelOf } from "./parts/sentence.js";

const storageKey = (name) => `draft/${name}`;
const context = ({ text, expected_slots = [] }) => JSON.stringify([text, expected_slots]);
const sameExample = (first, second) => context(first) === context(second);

/** The domain that is yet to be created has the name "". */
export function readDraft(name) {
  const kept = JSON.parse(localStorage.getItem(storageKey(name)));
  return { examples: [], remove: [], lists: [], name: "", choice: "", ...kept };
}

/** Reads afresh for each change, since another tab may have the same domain open. */
export function changeDraft(name, change) {
  const draft = readDraft(name);
  change(draft);
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(draft));
  } catch {
    throw new Error("The browser's storage is full, so this change was not kept. Press Train in Teach to free it.");
  }
}

export const dropDraft = (name) => localStorage.removeItem(storageKey(name));
export const choicesOf = (draft) => Object.fromEntries(new URLSearchParams(draft.choice));

/** Tells whether the draft removes or replaces a stored example. */
export function replacedBy(draft) {
  const [removed, drafted] = [new Set(draft.remove), new Set(draft.examples.map(context))];
  return (stored) => removed.has(stored.id) || drafted.has(context(stored));
}

/** Takes the place of `old`, and of any other with its text. An example with an `id` is a stored one. */
export function draftExample(name, example, old = example) {
  const { text, intent = null, expected_slots = [] } = example;
  const slots = example.slots.map(labelOf);
  changeDraft(name, (draft) => {
    const at = draft.examples.findIndex((each) => sameExample(each, old));
    draft.examples = draft.examples.filter((each) => !sameExample(each, old) && !sameExample(each, example));
    draft.examples.splice(Math.max(at, 0), 0, { text, slots, intent, expected_slots });
    if (old.id !== undefined && !draft.remove.includes(old.id)) draft.remove.push(old.id);
  });
}

export function draftRemoval(name, example) {
  changeDraft(name, (draft) => {
    draft.examples = draft.examples.filter((each) => !sameExample(each, example));
    if (example.id !== undefined) draft.remove.push(example.id);
  });
}

/** Sends the draft and waits for its version. A part is forgotten only once the service has stored it. */
export async function train(name) {
  const draft = readDraft(name);
  const { examples, remove, lists } = draft;
  const slots = Object.fromEntries(lists);
  const forget = (...fields) =>
    changeDraft(name, (now) => {
      for (const field of fields) {
        const sent = new Set(draft[field].map((each) => JSON.stringify(each)));
        now[field] = now[field].filter((each) => !sent.has(JSON.stringify(each)));
      }
    });
  let job;
  if (!name) {
    job = await call("POST", "domains", { name: draft.name, examples, slots, ...choicesOf(draft) });
    dropDraft("");
  } else {
    if (examples.length || remove.length) {
      job = await call("POST", domainPath(name, "/examples"), { examples, remove });
      forget("examples", "remove");
    }
    if (lists.length || !job) {
      job = await call("PATCH", domainPath(name), { slots });
      forget("lists");
    }
  }
  return follow(job);
}
