// One report: the scores of each slot, and the mistakes.

import { call } from "../api.js";
import { bar, clone, counted, element, listItems, offer, percent, quiet, tableRow } from "../dom.js";
import { entryOf } from "../editing/examples.js";
import { same } from "../editing/merge.js";
import { plain } from "../wording.js";
import { ExampleRows } from "./example-row.js";
import { faultsOf } from "./faults.js";
import { Pager } from "./pager.js";
import { chip, sentenceOf } from "./sentence.js";

const SURE = 0.8;
const MOST_CONFUSIONS = 10;
const ACCURACIES = [
  ["intent_accuracy", "Intent"],
  ["value_accuracy", "Value"],
  ["group_accuracy", "Group"],
  ["sentence_accuracy", "Whole-sentence"],
];

/** With `ofStored`, each mistake names a stored example by its id, and can be edited. A test file's cannot. */
export function reportPanel(domain, signal, { report, basis, ofStored }) {
  const parts = clone("report");
  const faults = faultsOf(report);
  const isDoubtful = (fault) => ofStored && fault.confidence >= SURE;
  const doubtful = new Set(faults.filter(isDoubtful).map((fault) => fault.example)).size;
  const pager = new Pager(parts.mistakes, () => list());
  const asOpened = new Map();
  const editing = new ExampleRows(domain, signal, (row, example) => {
    if (example && !same(entryOf(example), entryOf(asOpened.get(row)))) row.show(example, "Edited since this report.");
  });

  const item = (fault) => {
    if (!ofStored) return element("li", {}, sentenceOf(fault), quiet(fault.says, "p"));
    const note = () => `${fault.says}${isDoubtful(fault) ? " The stored label may be wrong." : ""}`;
    const row = editing.make(fault, note, async () => {
      asOpened.set(row, await call("GET", domain.path(`/examples/${fault.example}`)));
      return asOpened.get(row);
    });
    return row.root;
  };
  const list = async () => {
    await editing.close();
    const slot = parts.slot.value;
    const found = faults.filter((f) => (!slot || f.about.includes(slot)) && (!parts.doubtful.checked || isDoubtful(f)));
    parts.mistakes.replaceChildren(...found.slice(...pager.bounds(found.length)).map(item));
    parts.count.textContent = found.length ? `${counted(found.length, "mistake")}, the surest first.` : "None.";
  };

  // A report that an earlier release stored lacks some of these.
  const accuracies = ACCURACIES.filter(([key]) => typeof report[key] === "number").map(
    ([key, kind]) => ` ${kind} accuracy is ${percent(report[key])}.`,
  );
  const headline = report.support ? `F1 is ${percent(report.f1)} ${basis}.` : `There are no labels to score ${basis}.`;
  const confusions = report.confusions
    .slice(0, MOST_CONFUSIONS)
    .map(({ expected, predicted, count }) => `${expected} was taken for ${predicted} ${counted(count, "time")}.`);
  parts.summary.textContent = headline + accuracies.join("");
  parts.warnings.append(...(report.warnings ?? []).map((line) => element("p", { className: "caution" }, plain(line))));
  parts.scores.append(...Object.entries(report.slots).map(scoreRow));
  parts.confusions.append(...listItems(confusions));
  parts.doubts.hidden = parts.doubtful.parentElement.hidden = !doubtful;
  parts.doubts.textContent =
    `In ${counted(doubtful, "example")}, a model that never saw it was at least ${percent(SURE)} sure of another label. ` +
    "Check those first: the stored label may be the wrong one.";
  offer(parts.slot, Object.keys(report.slots));
  parts.filters.onchange = () => {
    pager.page = 0;
    return list();
  };
  list();
  return parts.root;
}

function scoreRow([slot, { f1, precision, recall, support }]) {
  if (!support) return tableRow(chip(slot), quiet("no labels"), "–", "–", 0);
  return tableRow(chip(slot), bar(f1, "F1"), percent(precision), percent(recall), support);
}
