// Carries an example's labels over to a new wording, word by word.

import { overlap, slice, wordsOf } from "../parts/sentence.js";

export function reworded(example, text) {
  const [before, after] = [spelled(example.text), spelled(text)];
  const spanOf = (word) => example.slots.find((span) => overlap(span, word));
  const images = new Map(); // The new words that stand for each old one.
  let [oldAt, newAt] = [0, 0];
  for (const [oldEnd, newEnd] of [...commonWords(before, after), [before.length, after.length]]) {
    const [gone, come] = [before.slice(oldAt, oldEnd), after.slice(newAt, newEnd)];
    if (gone.length === come.length) gone.forEach((word, at) => images.set(word, [come[at]]));
    else if (gone.every((word) => spanOf(word) === spanOf(gone[0]))) gone.forEach((word) => images.set(word, come));
    if (oldEnd < before.length) images.set(before[oldEnd], [after[newEnd]]);
    [oldAt, newAt] = [oldEnd + 1, newEnd + 1];
  }

  const slots = [];
  const place = (span, words) => {
    const moved = words.length && { ...span, start: words[0].start, end: words.at(-1).end };
    return moved && !slots.some((other) => overlap(other, moved)) && slots.push(moved);
  };
  const wordsIn = (span) => before.filter((word) => overlap(span, word));
  const lost = example.slots.filter(
    (span) =>
      !place(
        span,
        wordsIn(span).flatMap((word) => images.get(word) ?? []),
      ),
  );
  // A label's words may have moved to another part of the sentence.
  for (const span of lost) {
    const words = wordsIn(span);
    after.some(
      (_, at) =>
        words.every((w, n) => after[at + n]?.form === w.form) && place(span, after.slice(at, at + words.length)),
    );
  }
  return { ...example, text, slots: slots.sort((first, second) => first.start - second.start) };
}

const spelled = (text) =>
  wordsOf(text).map((word) => ({ ...word, form: slice(text, word.start, word.end).toLowerCase() }));

/** The pairs of indices of a longest common subsequence. */
function commonWords(first, second) {
  const longest = Array.from({ length: first.length + 1 }, () => new Uint16Array(second.length + 1));
  for (let i = first.length - 1; i >= 0; i--) {
    for (let j = second.length - 1; j >= 0; j--) {
      const alike = first[i].form === second[j].form;
      longest[i][j] = alike ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  const pairs = [];
  for (let [i, j] = [0, 0]; i < first.length && j < second.length;) {
    if (first[i].form === second[j].form) pairs.push([i++, j++]);
    else if (longest[i][j] === longest[i + 1][j + 1]) [i, j] = [i + 1, j + 1];
    else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return pairs;
}
