// The service words its messages for programmers. These say the same to someone who is in the console.

const BY_CODE = new Map([
  ["name_taken", "That name is taken. Choose another, or open that domain."],
  ["duplicate_example", "Another example has this wording already. Edit that one, or remove one of the two."],
  ["example_not_found", "That example has since been removed or replaced."],
  ["stale_etag", "Others are changing this domain just now, so nothing was saved. Try again."],
]);
const REWRITES = [
  [/ ?With curl,.*$/gm, ""],
  [/\bexamples\[(\d+)\]/g, (_, index) => `sentence ${Number(index) + 1}`],
  [/\btexts\[(\d+)\]/g, (_, index) => `sentence ${Number(index) + 1}`],
  [/\bslots\[('.*?'|".*?")\]/g, "slot $1"],
  [
    /^No example would have a slot\..*/s,
    "There is nothing to learn yet. Label a sentence, or describe a slot, in Teach.",
  ],
  [
    /`transformer` with an English encoder and the pack's adapter\. Use that/,
    "an English engine and the pack's adapter. Choose the engine in Settings",
  ],
  [/Use `"encoder": "multilingual"`/, "Choose the engine “Other languages” in Settings"],
  [/^There are no `examples`\..*/, "There are no labelled sentences to score."],
  [/Patch them\./, "Choose the engine in Settings."],
];

export function plain(message) {
  const said = REWRITES.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
  return said.replace(/^(sentence|slot|line) /gm, (word) => word[0].toUpperCase() + word.slice(1));
}

export function plainError({ code, detail }, status) {
  return (
    BY_CODE.get(code) ?? (typeof detail === "string" ? plain(detail) : `The service answered ${status}. Try again.`)
  );
}
