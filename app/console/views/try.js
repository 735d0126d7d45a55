// Try: type, see the slots, and correct them.

import { call, hasKey } from "../api.js";
import { action, bar, clone, counted, element, go, percent, showProblem, tableRow } from "../dom.js";
import { draftExample, train } from "../draft.js";
import { Labeller } from "../parts/labeller.js";
import { succeeded } from "../parts/progress.js";
import { chip, drawSentence } from "../parts/sentence.js";
import { readings } from "../parts/values.js";

const LEAST_IN_SCOPE = 0.5;

export function tryView(domain) {
  const parts = clone("try");
  const hint = `It knows ${counted(domain.slots.length, "slot")}: ${domain.slots.join(", ")}.`;
  let zone = domain.timezone ? {} : { timezone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  let zoneWarnings = [];
  let turn = 0;

  const tag = async () => {
    const mine = ++turn;
    const expected = parts.expected.value ? { expected_slots: [parts.expected.value] } : {};
    const request = { domain: domain.name, text: parts.text.value, ...expected, ...zone };
    sessionStorage.setItem(`try/${domain.name}`, request.text);
    parts.curl.textContent = curl(request);
    parts.copy.textContent = "Copy curl";
    parts.correction.hidden = true;
    const answer = await call("POST", "tag", request).catch((error) => {
      if (error.code !== "unknown_timezone" || !request.timezone) throw error;
    });
    if (mine !== turn) return;
    if (!answer) {
      // A browser may name a zone that the service's list lacks.
      zoneWarnings = [`The service does not know your time zone, ${request.timezone}, so times are in UTC.`];
      zone = {};
      return tag();
    }
    showProblem("");
    show(answer);
    parts.correct.onclick = () => correct({ ...answer, intent: answer.intent?.name, ...expected });
  };
  const show = (answer) => {
    const { text, slots, intents, in_scope, version, warnings = [] } = answer;
    const scope = text.trim() ? in_scope : null;
    const outside = scope !== null && scope < LEAST_IN_SCOPE;
    const notes = [...(outside ? [`This text looks out of scope for ${domain.name}.`] : []), ...warnings, ...zoneWarnings];
    const fit = scope === null ? "" : ` In scope: ${percent(scope)}.`;
    drawSentence(parts.answer, answer);
    parts.table.replaceChildren(parts.head, ...slotGroups(slots));
    parts.table.hidden = !slots.length;
    parts.intents.replaceChildren(...intents.map((each) => tableRow(each.name, bar(each.confidence, "Confidence"))));
    parts.ranking.hidden = !intents.length || !text.trim();
    parts.notes.replaceChildren(...notes.map((note) => element("p", { className: "caution" }, note)));
    parts.summary.textContent = text.trim() ? `Version ${version} found ${counted(slots.length, "slot")}.${fit}` : hint;
    parts.correct.hidden = domain.builtin || !text.trim();
  };
  const correct = (example) => {
    const labeller = new Labeller(example, new Set(domain.slots), (changed) => draftExample(domain.name, changed));
    parts.labeller.replaceChildren(labeller.root);
    parts.correction.hidden = false;
    labeller.focus();
    parts.keep.onclick = action(async () => {
      draftExample(domain.name, labeller.example);
      succeeded(await train(domain.name));
      if (parts.root.isConnected) go("try", domain.name);
    });
  };

  parts.title.textContent = `Try ${domain.name}`;
  parts.text.value = sessionStorage.getItem(`try/${domain.name}`) ?? "";
  parts.expected.append(...domain.slots.map((slot) => new Option(slot, slot)));
  parts.text.oninput = parts.expected.onchange = tag;
  parts.copy.onclick = action(async () => {
    getSelection().selectAllChildren(parts.curl);
    // Browsers offer the clipboard only on localhost and over HTTPS.
    await navigator.clipboard?.writeText(parts.curl.textContent);
    parts.copy.textContent = navigator.clipboard ? "Copied" : "Selected: now copy it";
  });
  parts.root.addEventListener("shown", tag);
  return parts.root;
}

/** A table body for each group, and a last one for the slots in none. */
function slotGroups(slots) {
  const groups = Map.groupBy(slots, (found) => found.group);
  const grouped = slots.some((found) => found.group !== null);
  return [...groups]
    .sort(([first], [second]) => (first === null) - (second === null))
    .map(([group, members]) => {
      const title = element("th", { colSpan: 4, scope: "rowgroup" }, group === null ? "In no group" : `Group ${group}`);
      return element("tbody", {}, ...(grouped ? [element("tr", {}, title)] : []), ...members.map(slotRow));
    });
}

function slotRow({ slot, text, value, resolution, confidence }) {
  const cell = element("div", {}, value);
  if (resolution) {
    const [first, ...others] = readings(resolution);
    const aside = [resolution.type, value !== text && `listed as ${value}`].filter(Boolean).join(", ");
    const lines = [...others.map((other) => `or ${other}`), aside];
    cell.replaceChildren(first, ...lines.map((line) => element("div", { className: "quiet" }, line)));
  }
  return tableRow(chip(slot), text, bar(confidence, "Confidence"), cell);
}

function curl(request) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const key = hasKey() ? ' -H "Authorization: Bearer $SLOTSMITH_ADMIN_KEY"' : "";
  return `curl ${quoted(new URL("tag", location).href)}${key} -d ${quoted(JSON.stringify(request))}`;
}
