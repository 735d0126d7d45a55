// An older console kept unsent work in this browser. It is offered for saving, and never trained unasked.

import { call, nullIfMissing } from "../api.js";
import { counted, download, element, quiet } from "../dom.js";
import { openDomain } from "../domain.js";
import { ask } from "../notices.js";
import { nameField } from "../parts/naming.js";
import { sentenceOf } from "../parts/sentence.js";
import { changeInBulk } from "./bulk.js";
import { entryOf, storedExamples } from "./examples.js";
import { merge, own } from "./merge.js";

const PREFIX = "draft/";
const MOST_SHOWN = 5;

/** Gives the name of the last domain that something was saved to. */
export async function offerLeftovers() {
  let saved;
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    const draft = {
      examples: [],
      remove: [],
      lists: [],
      name: "",
      choice: "",
      ...JSON.parse(localStorage.getItem(key)),
    };
    const isEmpty = !(draft.examples.length + draft.remove.length + draft.lists.length);
    const outcome = isEmpty ? {} : await offer(key.slice(PREFIX.length), draft);
    if (outcome) localStorage.removeItem(key);
    saved = outcome?.name ?? saved;
  }
  return saved;
}

/** Null leaves the draft for another time. */
async function offer(name, draft) {
  let domain = name ? await openDomain(name).catch(nullIfMissing) : null;
  const naming = nameField(name || draft.name);
  const replaced = new Set(draft.examples.map((each) => each.text));
  const stored = domain ? await storedExamples(domain) : [];
  const removed = stored.filter((each) => draft.remove.includes(each.id));
  const counts = [
    counted(draft.examples.length, "example"),
    counted(removed.filter((each) => !replaced.has(each.text)).length, "removal"),
    counted(draft.lists.length, "slot edit"),
  ].filter((count) => !count.startsWith("0 "));
  const body = [
    `An earlier console left ${counts.join(", ") || "changes"} in this browser. Saving trains nothing, and can be undone.`,
    element("div", {}, ...draft.examples.slice(0, MOST_SHOWN).map((each) => sentenceOf(each))),
    quiet(draft.examples.length > MOST_SHOWN ? `And ${draft.examples.length - MOST_SHOWN} more.` : "", "p"),
    ...(domain ? [] : [naming.root]),
  ];
  const answers = { save: "Save", download: "Download instead", discard: "Discard" };
  const answer = await ask(`Unsaved work for ${name || "a new domain"}`, body, answers, "Later");
  const [examples, lists] = [draft.examples.map(entryOf), Object.fromEntries(draft.lists)];
  if (answer === "download") {
    const slots = Object.fromEntries(draft.lists.filter(([, each]) => each));
    download(new Blob([JSON.stringify({ examples, slots })]), `${name || "unsaved"}.json`);
  }
  if (answer !== "save") return answer ? {} : null;

  if (!domain) {
    const choices = Object.fromEntries(new URLSearchParams(draft.choice));
    await call("POST", "domains?train=false", { name: naming.name.value, ...choices });
    domain = await openDomain(naming.name.value);
  }
  const save = async () => {
    const remove = removed.map((each) => each.id);
    if (examples.length + remove.length) await domain.store("POST", "/examples", { examples, remove });
    // A list may have grown since the draft was made, and loses nothing.
    const joined = (slot) => lists[slot] && merge({}, lists[slot], own(domain.view.declarations, slot) ?? {});
    await domain.store("PATCH", "", { slots: Object.fromEntries(draft.lists.map(([slot]) => [slot, joined(slot)])) });
  };
  await domain.inTurn(() => changeInBulk(domain, "work from an earlier console", save));
  return { name: domain.name };
}
