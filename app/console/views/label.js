// Label less, from pasted text: the sentences that the model would learn most from.

import { call } from "../api.js";
import { clone, linesOf } from "../dom.js";
import { keyOf } from "../editing/examples.js";
import { action } from "../notices.js";
import { takeFiles } from "../parts/files.js";
import { reviewer } from "../parts/reviewer.js";

const ROUND = 5;
const pools = new Map(); // For a text too large for the browser's storage.

export function labelView(domain, signal) {
  const parts = clone("label");
  const key = `pool/${domain.name}`;
  const fetchRound = async (seen) => {
    const texts = linesOf(parts.texts.value).filter((text) => !seen.has(keyOf({ text })));
    return texts.length ? (await call("POST", domain.path("/suggest"), { texts, count: ROUND })).suggestions : [];
  };
  const reviewing = reviewer(domain, signal, { fetchRound, whenEmpty: "Nothing new is left in this text." });
  const keepPool = () => {
    pools.delete(key);
    try {
      sessionStorage.setItem(key, parts.texts.value);
    } catch {
      sessionStorage.removeItem(key);
      pools.set(key, parts.texts.value);
    }
    parts.tooLarge.hidden = !pools.has(key);
  };

  parts.title.textContent = `Label less for ${domain.name}`;
  parts.pool.before(reviewing.root);
  parts.texts.value = pools.get(key) ?? sessionStorage.getItem(key) ?? "";
  parts.texts.oninput = keepPool;
  parts.pool.onsubmit = action(() => reviewing.load());
  takeFiles(parts.file, parts.pool, async (files) => {
    parts.texts.value = [parts.texts.value.trim(), ...(await Promise.all(files.map(textOf)))].join("\n").trim();
    keepPool();
  });
  return parts.root;
}

async function textOf(file) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name} is not UTF-8. Save it as UTF-8 text.`);
  }
}
