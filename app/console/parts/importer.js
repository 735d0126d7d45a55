// Shows what files hold, and then brings them in.

import { clone, counted, element, listItems, someOf } from "../dom.js";
import { action } from "../notices.js";
import { plain } from "../wording.js";
import { takeFiles } from "./files.js";
import { chip, sentenceOf } from "./sentence.js";
import { zipOf } from "./zip.js";

const PART = /(seq\.(in|out)|(^|\.)label|_(usersays|entries)_[\w-]+\.json)$/; // It needs its name, or its fellows.

/** `preview` gives a file's dry run. `store` imports one, or gives false. `onDone` follows the last. */
export function importer({ preview, store, onDone = () => {} }) {
  const parts = clone("importer");
  const waiting = new Map(); // Each file that can be imported, with its report.
  const draw = (state) => {
    parts.state.textContent = state;
    parts.actions.hidden = !waiting.size;
    parts.import.textContent = `Import ${counted(waiting.size, "file")}`;
  };
  const working = async (state, work) => {
    parts.state.textContent = state;
    parts.progress.hidden = false;
    try {
      return await work();
    } finally {
      parts.progress.hidden = true;
      draw("");
    }
  };

  const show = async (files) => {
    parts.reports.querySelectorAll(".bad").forEach((refusal) => refusal.remove());
    for (const file of files) {
      waiting.get(file.name)?.report.remove();
      waiting.delete(file.name);
      try {
        const report = reportOf(file, await working(`Reading ${file.name}…`, () => preview(file)));
        waiting.set(file.name, { file, report });
        parts.reports.append(report);
      } catch (error) {
        const refusal = `${file.name} cannot be imported.\n${error.message}`;
        parts.reports.append(element("p", { className: "caution bad", role: "alert" }, refusal));
      }
    }
    draw(waiting.size ? "Nothing is stored yet." : "");
    if ([parts.file, parts.folder].includes(document.activeElement)) parts.import.focus();
  };

  takeFiles(parts.file, parts.root, async (files) => {
    const together = files.filter((file) => PART.test(file.name));
    const zips = together.length ? [await zipOf(together[0].name, together)] : [];
    await show([...zips, ...files.filter((file) => !together.includes(file))]);
  });
  parts.folder.onchange = action(async () => {
    const files = [...parts.folder.files];
    parts.folder.value = "";
    if (files.length) await show([await zipOf(files[0].webkitRelativePath.split("/")[0], files)]);
  });
  parts.import.onclick = action(async () => {
    const names = [...waiting.keys()];
    for (const { file, report } of [...waiting.values()]) {
      if ((await working(`Importing ${file.name}…`, () => store(file))) === false) return;
      waiting.delete(file.name);
      report.remove();
    }
    draw(`Imported ${names.join(", ")}. Press Train when you are ready.`);
    parts.file.focus();
    onDone();
  });
  parts.cancel.onclick = () => {
    waiting.clear();
    parts.reports.replaceChildren();
    draw("");
    parts.file.focus();
  };
  return parts.root;
}

function reportOf(file, { report, examples, slots }) {
  const parts = clone("import-report");
  const intents = Object.entries(report.intents).map(([intent, count]) => `${intent} × ${count}`);
  const lists = Object.entries(slots).map(([slot, { values, patterns }]) => {
    const entries = Object.entries(values);
    const listed = entries.map(([value, synonyms]) => (synonyms.length ? `${value} = ${synonyms.join(" | ")}` : value));
    const contents = [...listed, ...patterns];
    return contents.length ? `List of ${slot}: ${someOf(contents, 6)}` : `A declaration of ${slot}`;
  });
  const facts = [
    intents.length && `Intents: ${someOf(intents, 20)}`,
    report.unlabelled && counted(report.unlabelled, "unlabelled text"),
    ...lists,
  ];
  parts.summary.textContent = `${file.name} reads as ${report.format}: ${counted(report.examples, "example")}.`;
  parts.slots.append(...Object.entries(report.slots).map(([slot, count]) => chip(slot, "span", `${slot} × ${count}`)));
  parts.facts.append(...listItems(facts.filter(Boolean)));
  parts.warnings.append(...report.warnings.map((line) => element("p", { className: "caution" }, plain(line))));
  parts.samples.append(...examples.slice(0, 3).map((example) => sentenceOf(example)));
  return parts.root;
}
