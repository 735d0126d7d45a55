// Changes to single examples, each with its undoing. Call them inside `domain.inTurn`.

import { all, call, nullIfMissing } from "../api.js";
import { counted, element, quiet, quoted } from "../dom.js";
import { labelOf, sentenceOf, slice } from "../parts/sentence.js";
import { askingOnce, mergeOrAsk, same } from "./merge.js";

/** What the service stores of an example. */
export function entryOf({ text, slots, intent, expected_slots }) {
  return { text, slots: slots.map(labelOf), intent: intent ?? null, expected_slots: expected_slots ?? [] };
}

/** The service holds one example for each text and context. */
export const keyOf = ({ text, expected_slots }) => JSON.stringify([text, expected_slots ?? []]);
export const storedExamples = (domain, filter) => all(domain.path("/examples", filter), "examples");

/** Typed lines as examples. The service reads any markup, so that it means what it means in a file. */
export async function readLines(domain, lines) {
  if (!lines.some((line) => /[[\]<]/.test(line))) return [...new Set(lines)].map((text) => ({ text, slots: [] }));
  const path = domain.path("/import", { dry_run: true, train: false, format: "slotsmith" });
  return (await call("POST", path, { examples: lines })).examples;
}

/** Gives the examples as they are now stored, and the step that undoes it. One without labels replaces nothing. */
export async function addExamples(domain, examples) {
  return domain.guarded(async ({ revision }) => {
    const twins = await twinsOf(domain, examples);
    const fresh = examples.filter((each) => each.slots.length || !twins.has(keyOf(each)));
    const { stored, step } = fresh.length ? await store(domain, fresh, twins, revision) : { stored: [] };
    return { stored: [...stored, ...examples.filter((e) => !fresh.includes(e)).map((e) => twins.get(keyOf(e)))], step };
  });
}

/** Stores a sentence that the user has checked, even one with no labels. Gives the step that undoes it. */
export async function keepExample(domain, example) {
  const keep = async ({ revision }) => store(domain, [example], await twinsOf(domain, [example]), revision);
  return (await domain.guarded(keep)).step;
}

/** `base` is the example as the user saw it. Gives it as it is now stored, or null if it is gone. */
export async function editExample(domain, base, edited) {
  const { before, after } = await rewrite(domain, base, edited);
  if (after && !same(before, after)) {
    const revert = () => (before ? rewrite(domain, after, before) : remove(domain, after));
    domain.remember(`edit of ${quoted(after.text)}`, revert);
  }
  return after;
}

export async function removeExample(domain, example) {
  const removed = await remove(domain, example);
  if (!removed) return;
  domain.remember(`removal of ${quoted(removed.text)}`, () =>
    domain.guarded(async ({ revision }) => {
      if (await find(domain, removed)) return; // Someone has added it again.
      await domain.store("POST", "/examples", { examples: [entryOf(removed)] }, revision);
    }),
  );
}

async function store(domain, examples, twins, revision) {
  const entries = examples.map((each) => entryOf({ ...each, intent: each.intent ?? twins.get(keyOf(each))?.intent }));
  const { ids } = await domain.store("POST", "/examples", { examples: entries }, revision);
  const stored = entries.map((entry, at) => ({ id: ids[at], ...entry }));
  if (stored.length > 1) {
    return { stored, step: domain.remember(counted(stored.length, "example"), () => takeBack(domain, stored, twins)) };
  }
  const [added, twin] = [stored[0], twins.get(keyOf(stored[0]))];
  const revert = () => (twin ? rewrite(domain, added, twin) : remove(domain, added));
  return { stored, step: domain.remember(`example ${quoted(added.text)}`, revert) };
}

/** Undoes many additions in one request. Any that someone has changed since stays. */
function takeBack(domain, added, twins) {
  return domain.guarded(async ({ revision }) => {
    const now = await twinsOf(domain, added);
    const due = added.filter((each) => now.has(keyOf(each)) && same(entryOf(now.get(keyOf(each))), entryOf(each)));
    const keys = due.map(keyOf);
    const examples = keys.filter((key) => twins.has(key)).map((key) => entryOf(twins.get(key)));
    const remove = keys.map((key) => now.get(key).id);
    if (keys.length) await domain.store("POST", "/examples", { examples, remove }, revision);
  });
}

function rewrite(domain, base, edited) {
  const askOnce = askingOnce();
  return domain.guarded(async ({ revision }) => {
    const before = await find(domain, base);
    if (!before) {
      const title = "Someone else has removed this example";
      if (!(await askOnce(null, title, [shown(edited)], { add: "Add it again" }, "Leave it out"))) return {};
      const { ids } = await domain.store("POST", "/examples", { examples: [entryOf(edited)] }, revision);
      return { after: { id: ids[0], ...entryOf(edited) } };
    }
    const sides = { base: packed(base), mine: packed(edited), theirs: packed(before) };
    const merged = await mergeOrAsk(askOnce, "this example", sides, (side) => shown(unpacked(side)));
    const after = { id: before.id, ...unpacked(merged) };
    await domain.store("PUT", `/examples/${before.id}`, after, revision);
    return { before, after };
  });
}

function remove(domain, example) {
  const askOnce = askingOnce();
  return domain.guarded(async ({ revision }) => {
    const now = await find(domain, example);
    if (now && !same(entryOf(now), entryOf(example))) {
      const title = "Someone else has changed this example";
      if (!(await askOnce(now, title, ["It is now:", shown(now)], { remove: "Remove it" }, "Keep it"))) return null;
    }
    await (now ? domain.store("DELETE", `/examples/${now.id}`, undefined, revision) : domain.refresh());
    return now;
  });
}

/** By its id, or else by its text: an example that is added again gets a new id. */
async function find(domain, example) {
  const found = await call("GET", domain.path(`/examples/${example.id}`)).catch(nullIfMissing);
  return found ?? (await twinsOf(domain, [example])).get(keyOf(example));
}

async function twinsOf(domain, examples) {
  const stored = await storedExamples(domain, examples.length === 1 ? { q: slice(examples[0].text, 0, 200) } : {});
  return new Map(stored.map((each) => [keyOf(each), each]));
}

// Labels mean something only with their text, so the two merge as one value.
function packed(example) {
  const { text, slots, ...rest } = entryOf(example);
  return { sentence: JSON.stringify({ text, slots }), ...rest };
}

const unpacked = ({ sentence, ...rest }) => ({ ...JSON.parse(sentence), ...rest });
const shown = (example) => element("div", {}, sentenceOf(example), quiet(example.intent ?? "", "p"));
