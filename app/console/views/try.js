// Try: type, see the slots, and correct them.

import { call, hasKey } from "../api.js";
import { bar, clone, counted, debounced, element, offer, onEnter, percent, someOf, tableRow } from "../dom.js";
import { action } from "../notices.js";
import { correction } from "../parts/correction.js";
import { sampleSentences } from "../parts/samples.js";
import { chip, drawSentence } from "../parts/sentence.js";
import { readings } from "../parts/values.js";
import { plain } from "../wording.js";

const LEAST_IN_SCOPE = 0.5;

export function tryView(domain, signal) {
  const parts = clone("try");
  const { name } = domain;
  const correcting = correction(domain, () => parts.text.focus());
  let zone = domain.view.timezone ? {} : { timezone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  let zoneWarnings = [];
  let [turn, version] = [0, domain.view.version];

  const tag = async () => {
    const mine = ++turn;
    const expected = parts.expected.value ? { expected_slots: [parts.expected.value] } : {};
    const request = { domain: name, text: parts.text.value, ...expected, ...zone };
    parts.curl.textContent = curl(request);
    parts.copy.textContent = "Copy curl";
    if (!request.text.trim()) return showNothing(slotsKnown(domain.view.slots));
    const answer = await call("POST", "tag", { ...request, inbox: false }).catch((error) => error);
    if (mine !== turn || signal.aborted) return;
    if (answer.code === "unknown_timezone" && request.timezone) {
      // A browser may name a zone that the service's list lacks.
      zoneWarnings = [`The service does not know your time zone, ${request.timezone}, so times are in UTC.`];
      zone = {};
      return tag();
    }
    if (answer instanceof Error) return showNothing("Press Enter to ask again.", [answer.message]);
    show(answer);
    parts.correct.onclick = () => correcting.open({ ...answer, ...expected });
  };
  const showNotes = (notes) =>
    parts.notes.replaceChildren(...notes.map((note) => element("p", { className: "caution" }, note)));
  const showNothing = (summary, notes = []) => {
    parts.answer.replaceChildren();
    parts.table.hidden = parts.ranking.hidden = parts.correct.hidden = true;
    parts.result.ariaBusy = null;
    parts.summary.textContent = summary;
    showNotes(notes);
  };
  const show = (answer) => {
    const { slots, intents, in_scope, warnings = [] } = answer;
    const outside = in_scope !== null && in_scope < LEAST_IN_SCOPE;
    const fit = in_scope === null ? "" : ` In scope: ${percent(in_scope)}.`;
    drawSentence(parts.answer, answer);
    parts.table.replaceChildren(parts.head, ...slotGroups(slots));
    parts.table.hidden = !slots.length;
    parts.intents.replaceChildren(...intents.map((each) => tableRow(each.name, bar(each.confidence, "Confidence"))));
    parts.ranking.hidden = !intents.length;
    showNotes([
      ...(outside ? [`This text looks out of scope for ${name}.`] : []),
      ...warnings.map(plain),
      ...zoneWarnings,
    ]);
    parts.summary.textContent = `Version ${answer.version} found ${counted(slots.length, "slot")}.${fit}`;
    parts.correct.hidden = domain.view.builtin;
    parts.result.ariaBusy = null;
  };
  const tagSoon = debounced(tag, 120);
  const retag = (now) => {
    turn++;
    sessionStorage.setItem(`try/${name}`, parts.text.value);
    sessionStorage.setItem(`expected/${name}`, parts.expected.value);
    parts.correct.hidden = true;
    parts.result.ariaBusy = "true";
    now();
  };
  const useSample = (text) => {
    parts.text.value = text;
    parts.text.focus();
    sessionStorage.setItem(`try/${name}`, text);
    tag();
  };

  parts.title.textContent = `Try ${name}`;
  parts.correction.append(correcting.root);
  parts.keyNote.hidden = !hasKey();
  parts.text.value = sessionStorage.getItem(`try/${name}`) ?? "";
  offer(parts.expected, domain.view.slots);
  parts.expected.selectedIndex = domain.view.slots.indexOf(sessionStorage.getItem(`expected/${name}`)) + 1;
  parts.text.oninput = () => retag(tagSoon);
  parts.expected.onchange = () => retag(tag);
  onEnter(parts.text, tag);
  parts.copy.onclick = action(async () => {
    getSelection().selectAllChildren(parts.curl);
    // Browsers offer the clipboard only on localhost and over HTTPS.
    await navigator.clipboard?.writeText(parts.curl.textContent);
    parts.copy.textContent = navigator.clipboard ? "Copied" : "Selected: now copy it";
  });
  const onNewVersion = () => {
    if (version === domain.view.version) return;
    version = domain.view.version;
    offer(parts.expected, domain.view.slots);
    retag(tag);
  };
  domain.addEventListener("change", onNewVersion, { signal });
  sampleSentences(domain).then((texts) => {
    const button = (text) =>
      element("button", { className: "sample", dir: "auto", onclick: () => useSample(text) }, text);
    parts.samples.append(...texts.map(button));
    parts.samples.hidden = !texts.length;
  });
  retag(tag);
  return parts.root;
}

const slotsKnown = (slots) =>
  `It knows ${counted(slots.length, "slot")}${slots.length ? ":" : ""} ${someOf(slots, 30)}.`;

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
  const key = hasKey() ? ' -H "Authorization: Bearer ${SLOTSMITH_ADMIN_KEY:?set it first}"' : "";
  return `curl ${quoted(new URL("tag", location).href)}${key} -d ${quoted(JSON.stringify(request))}`;
}
