// Joins two people's changes to one thing.

import { ask } from "../notices.js";

const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const sortedKeys = (_, value) => (isRecord(value) ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)) : value);

export const same = (first, second) => JSON.stringify(first, sortedKeys) === JSON.stringify(second, sortedKeys);

/** A name may be any text, even `constructor`. */
export const own = (record, key) => (record && Object.hasOwn(record, key) ? record[key] : undefined);

/** Records merge by key, and lists as sets. Where both changed one value, `first` wins and `onClash` is told. */
export function merge(base, first, second, onClash = () => {}) {
  if (same(first, base)) return second;
  if (same(second, base) || same(first, second)) return first;
  if (Array.isArray(first) && Array.isArray(second)) {
    const [old, ours, theirs] = [base ?? [], first, second].map((list) => new Set(list));
    return [...ours.union(theirs)].filter((item) => !old.has(item) || (ours.has(item) && theirs.has(item)));
  }
  if (isRecord(first) && isRecord(second)) {
    const keys = [...new Set([...Object.keys(first), ...Object.keys(second)])];
    const entries = keys.map((key) => [key, merge(own(base, key), own(first, key), own(second, key), onClash)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  onClash();
  return first;
}

/** As `ask`, after a `subject`. A write that is tried again does not ask again about the same subject. */
export function askingOnce() {
  let last = null;
  return (subject, ...question) => {
    if (!last || !same(last.subject, subject)) last = { subject, answer: ask(...question) };
    return last.answer;
  };
}

/** Merges, and asks whose change counts where the two clash. `show` gives an element or a line for either side. */
export async function mergeOrAsk(askOnce, what, { base, mine, theirs }, show) {
  let clashed = false;
  const merged = merge(base, mine, theirs, () => (clashed = true));
  if (!clashed) return merged;
  const body = ["It is now:", show(theirs), "Yours would be:", show(merged)];
  const answer = await askOnce(theirs, `Someone else has changed ${what}`, body, { mine: "Use mine" }, "Keep theirs");
  return answer ? merged : merge(base, theirs, mine);
}
