// Mappings: what each of this domain's slots is near, and why.

import { all } from "../api.js";
import { clone, element, offer, quiet } from "../dom.js";
import { chip } from "../parts/sentence.js";

const MOST_MATCHES = 3;
const METHODS = { blended: "words and meaning (blended)", cca: "words alone (CCA)" };

export function mappingsView(domain, signal, domains) {
  const parts = clone("mappings");
  let [turn, version] = [0, domain.view.version];

  const compare = async () => {
    const mine = ++turn;
    const target = parts.target.value ? { target: parts.target.value } : {};
    const question = { source: domain.name, ...target, method: parts.method.value, one_to_one: parts.single.checked };
    parts.slots.replaceChildren();
    parts.state.textContent = "Comparing…";
    parts.retry.hidden = true;
    const rows = await all(`mappings?${new URLSearchParams(question)}`, "mappings").catch((error) => error);
    if (mine !== turn) return;
    parts.retry.hidden = !(rows instanceof Error);
    parts.state.textContent = rows instanceof Error ? rows.message : summaryOf(rows, question.method, version);
    if (rows instanceof Error) return;
    const matches = Map.groupBy(
      rows.filter((row) => row.target_slot !== null),
      (row) => row.source_slot,
    );
    parts.slots.append(...domain.view.slots.map((slot) => slotItem(slot, matches.get(slot) ?? [])));
  };
  const onNewVersion = () => {
    if (version === domain.view.version) return;
    version = domain.view.version;
    compare();
  };

  const others = domains.filter((each) => each.name !== domain.name && each.version && each.engine !== "grammar");
  parts.title.textContent = `Mappings of ${domain.name}`;
  offer(
    parts.target,
    others.map((each) => each.name),
  );
  parts.question.onchange = parts.retry.onclick = compare;
  domain.addEventListener("change", onNewVersion, { signal });
  compare();
  return parts.root;
}

function summaryOf(rows, asked, version) {
  const fellBack = rows.some((row) => row.target_slot !== null && row.method !== asked);
  const why = fellBack
    ? " Meaning counts only between domains that share an encoder, so some pairs go by words alone."
    : "";
  return `The slots of version ${version}, each with its nearest.${why}`;
}

function slotItem(slot, matches) {
  const match = ({ target, target_slot, similarity, shared_words, method }) => {
    const words = shared_words.length ? `Both hold: ${shared_words.join(", ")}.` : "They share no word.";
    const why = quiet(`Similarity ${similarity.toFixed(2)} by ${METHODS[method]}. ${words}`, "p");
    return element("li", {}, element("b", { dir: "auto" }, target_slot), ` in ${target}`, why);
  };
  const near = matches.length
    ? element("ol", {}, ...matches.slice(0, MOST_MATCHES).map(match))
    : quiet("Nothing is near.", "p");
  return element("li", { className: "mapping" }, element("h2", {}, chip(slot)), near);
}
