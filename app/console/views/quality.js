// Quality: scores for each slot, mistakes to fix, and versions.

import { all, call, domainPath } from "../api.js";
import { action, bar, clone, counted, go, listItems, percent, tableRow } from "../dom.js";
import { draftExample } from "../draft.js";
import { follow, succeeded } from "../parts/progress.js";
import { chip, drawSentence } from "../parts/sentence.js";
import { readings } from "../parts/values.js";
import { versionList } from "../parts/versions.js";

const MOST_SHOWN = 100;
const ACCURACIES = [
  ["intent_accuracy", "Intent"],
  ["value_accuracy", "Value"],
  ["group_accuracy", "Group"],
  ["sentence_accuracy", "Whole-sentence"],
];

export async function qualityView(domain) {
  const parts = clone("quality");
  const { name } = domain;
  const stored = () => all(domainPath(name, "/examples"), "examples");
  let test = null;

  const show = (report, examples, method) => {
    // A report that an earlier release stored lacks some of these.
    const { mistakes, wrong_values = [], wrong_groups = [] } = report;
    const accuracies = ACCURACIES.filter(([key]) => typeof report[key] === "number").map(
      ([key, kind]) => ` ${kind} accuracy is ${percent(report[key])}.`,
    );
    const scores = Object.entries(report.slots).map(([slot, each]) =>
      tableRow(chip(slot), bar(each.f1, "F1"), percent(each.precision), percent(each.recall), each.support),
    );
    const confusions = report.confusions.map(
      (c) => `${c.expected} was taken for ${c.predicted} ${counted(c.count, "time")}.`,
    );
    const list = (target, more, faults, describe) => {
      const shown = faults.slice(0, MOST_SHOWN);
      const unseen = faults.length - shown.length;
      const item = (fault) => mistakeItem(name, fault.text, describe(fault), examples.get(fault.example));
      target.replaceChildren(...shown.map(item));
      more.textContent = unseen ? `And ${counted(unseen, "more mistake")}.` : shown.length ? "" : "None.";
    };
    parts.summary.textContent = `F1 is ${percent(report.f1)} ${method}.${accuracies.join("")}`;
    parts.scores.replaceChildren(...scores);
    parts.confusions.replaceChildren(...listItems(confusions.length ? confusions : ["No slot was taken for another."]));
    list(parts.mistakes, parts.more, mistakes, labelFault);
    list(parts.values, parts.moreValues, wrong_values, valueFault);
    list(parts.groups, parts.moreGroups, wrong_groups, () => "The slots were all found, but not in these groups.");
    parts.valueCard.hidden = !wrong_values.length;
    parts.groupCard.hidden = !wrong_groups.length;
    parts.report.hidden = false;
  };
  const showValidation = async (job) => {
    const method = `in the cross-validation of ${new Date(job.created_at).toLocaleString()}`;
    show(job.result, new Map((await stored()).map((example) => [example.id, example])), method);
  };
  const basis = async () => {
    const description = "the stored examples, which flatter a version trained on them; a test file is fairer";
    return test ?? { examples: (await stored()).map(({ id, ...example }) => example), description };
  };

  parts.title.textContent = `Quality of ${name}`;
  parts.versions.append(versionList(domain, basis));
  parts.validate.onclick = action(async () => {
    await showValidation(succeeded(await follow(await call("POST", domainPath(name, "/cross-validate")))));
  });
  parts.file.onchange = action(async () => {
    const [file] = parts.file.files;
    const { examples } = await call("POST", domainPath(name, "/import", { dry_run: true, mode: "replace" }), file);
    test = { examples, description: file.name };
    show(
      await call("POST", domainPath(name, "/evaluate"), { examples }),
      new Map(examples.entries()),
      `on ${file.name}`,
    );
  });
  const [latest] = (await call("GET", `jobs?limit=1&domain=${name}`)).jobs;
  if (latest?.result) await showValidation(latest);
  return parts.root;
}

function labelFault({ kind, expected, predicted }) {
  const said = (label) => (label === null ? "nothing" : label.slot ? `“${label.text}” as ${label.slot}` : label);
  return `${kind.replace("_", " ")}: expected ${said(expected)}, found ${said(predicted)}`;
}

/** `expected` is text, or only some keys of a resolution, which are then shown as they are on both sides. */
function valueFault({ expected, predicted: { slot, text, value, resolution } }) {
  const [wanted, found] =
    typeof expected === "string"
      ? [expected, resolution ? readings(resolution)[0] : value]
      : [JSON.stringify(expected), resolution ? JSON.stringify(resolution) : "no typed value"];
  return `“${text}” as ${slot}: expected ${wanted}, found ${found}`;
}

function mistakeItem(name, text, fault, example) {
  const parts = clone("mistake");
  drawSentence(parts.sentence, example ?? { text, slots: [] });
  parts.fault.textContent = fault;
  parts.edit.hidden = !example;
  parts.edit.onclick = () => {
    if (example.id === undefined) draftExample(name, example); // A test sentence becomes a new example.
    sessionStorage.setItem("editing", text);
    go("teach", name);
  };
  return parts.root;
}
