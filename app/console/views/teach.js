// Teach: create a domain, or edit its examples and slots.

import { all, call, domainPath } from "../api.js";
import { action, clone, counted, go } from "../dom.js";
import { changeDraft, choicesOf, draftExample, dropDraft, readDraft, replacedBy, train } from "../draft.js";
import { exampleItem } from "../parts/examples.js";
import { importer } from "../parts/importer.js";
import { listEditor } from "../parts/lists.js";
import { follow, isUnfinished, succeeded } from "../parts/progress.js";

const MOST_SHOWN = 50;

export async function teachView(domain, domains) {
  const parts = clone("teach");
  const name = domain?.name ?? "";
  const stored = domain ? (await all(domainPath(name, "/examples"), "examples")).reverse() : [];
  const [latest] = domain ? (await call("GET", `jobs?limit=1&domain=${name}`)).jobs : [];
  // Other views draft examples without knowing the stored ones, and another client may have removed some.
  changeDraft(name, (draft) => (draft.remove = stored.filter(replacedBy(draft)).map((example) => example.id)));

  const examples = () => {
    const draft = readDraft(name);
    const replaced = replacedBy(draft);
    return [...draft.examples, ...stored.filter((example) => !replaced(example))];
  };
  const slotNames = new Set([...(domain?.slots ?? []), ...examples().flatMap((e) => e.slots.map(({ slot }) => slot))]);
  const drawState = () => {
    const draft = readDraft(name);
    const pending = draft.examples.length + draft.remove.length + draft.lists.length > 0;
    parts.pending.textContent = pending ? "Your changes are kept in this browser until you train." : "";
    parts.discard.hidden = !pending;
    lists.drawSlots();
  };
  const drawExamples = () => {
    for (const slot of lists.declared().keys()) slotNames.add(slot);
    const wanted = parts.filter.value.toLowerCase();
    const found = examples().filter((example) => example.text.toLowerCase().includes(wanted));
    const items = found.slice(0, MOST_SHOWN).map((example) => exampleItem(name, example, slotNames, drawState));
    parts.examples.replaceChildren(...items.map((item) => item.root));
    parts.more.textContent = listNote(found.length, wanted);
    drawState();
    return items;
  };
  const finish = (job) => {
    if (parts.root.isConnected && (job.status === "succeeded" || !name)) go("teach", job.domain);
    succeeded(job);
  };
  const target = (file) => {
    if (name) return { name };
    parts.name.value ||= file.name
      .replace(/\.[^.]*$/, "")
      .replace(/[^A-Za-z0-9_.-]+/g, "-")
      .slice(0, 64);
    if (domains.some((each) => each.name === parts.name.value)) {
      throw new Error(`The name ${parts.name.value} is taken. Choose another, or open that domain to add the file to it.`);
    }
    return parts.name.reportValidity() ? { name: parts.name.value, choices: choicesOf(readDraft("")) } : null;
  };
  const lists = listEditor(domain, slotNames, drawState);

  parts.title.textContent = name ? `Teach ${name}` : "Teach a new domain";
  parts.creating.hidden = Boolean(name);
  parts.delete.hidden = !name;
  parts.name.value = readDraft(name).name;
  parts.engine.value = readDraft(name).choice;
  const keepChoices = () =>
    changeDraft(name, (draft) => Object.assign(draft, { name: parts.name.value, choice: parts.engine.value }));
  parts.creating.oninput = keepChoices;
  parts.extras.append(lists.root, importer(target, finish, parts.root));
  parts.filter.oninput = drawExamples;
  parts.sentence.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    parts.adding.requestSubmit();
  };
  parts.adding.onsubmit = (event) => {
    event.preventDefault();
    const known = new Map(examples().map((example) => [example.text, example]));
    const texts = parts.sentence.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    for (const text of texts.reverse()) draftExample(name, known.get(text) ?? { text, slots: [] });
    parts.sentence.value = parts.filter.value = "";
    drawExamples()[0]?.open();
  };
  parts.train.onclick = action(async () => {
    if (!name && !parts.name.reportValidity()) return;
    keepChoices();
    finish(await train(name));
  });
  parts.discard.onclick = () => {
    if (!confirm("Discard the changes that are not trained yet?")) return;
    dropDraft(name);
    go("teach", name);
  };
  parts.delete.onclick = action(async () => {
    if (!confirm(`Delete ${name}, with all its examples and versions?`)) return;
    await call("DELETE", domainPath(name));
    dropDraft(name);
    go("try");
  });
  parts.root.addEventListener("shown", async () => {
    parts.filter.value = sessionStorage.getItem("editing") ?? "";
    sessionStorage.removeItem("editing");
    const items = drawExamples();
    if (parts.filter.value) items.find((item) => item.text === parts.filter.value)?.open();
    if (latest && isUnfinished(latest)) finish(await follow(latest));
    else if (latest?.status === "failed") succeeded(latest);
  });
  return parts.root;
}

function listNote(count, wanted) {
  if (count > MOST_SHOWN) return `The newest ${MOST_SHOWN} of ${counted(count, "example")}. Search for the others.`;
  if (count) return "";
  if (wanted) return "No example has that text.";
  return "No examples yet. Type what a user might say; about twenty work well. Or start with none: describe slots below.";
}
