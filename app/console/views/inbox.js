// Label less, from the inbox: what users really said.

import { call, nullIfMissing } from "../api.js";
import { clone, counted, percent, setText } from "../dom.js";
import { changeInBulk } from "../editing/bulk.js";
import { keyOf } from "../editing/examples.js";
import { action, ask } from "../notices.js";
import { reviewer } from "../parts/reviewer.js";

const ROUND = 10;
const USUAL_SIZE = 1000;

export function inboxView(domain, signal) {
  const parts = clone("inbox");
  const read = (limit) => call("GET", domain.path("/inbox", { limit }));
  let [size, revision] = [null, domain.view.revision];

  const showTotal = ({ total }) => {
    setText(parts.total, `It holds ${counted(total, "utterance")}, of at most ${size.toLocaleString("en")}.`);
    parts.whole.hidden = !total;
  };
  const fetchRound = async (seen) => {
    const page = await read(Math.min(seen.size + ROUND, 10_000));
    showTotal(page);
    const unseen = page.utterances.filter((each) => !seen.has(keyOf(each)));
    return unseen.slice(0, ROUND).map((each) => ({ ...each, reason: reasonOf(each) }));
  };
  const drop = async ({ id }) => {
    await call("DELETE", domain.path(`/inbox/${id}`)).catch(nullIfMissing);
    showTotal(await read(0));
  };
  const reviewing = reviewer(domain, signal, { fetchRound, drop, whenEmpty: "Nothing new is in the inbox." });
  const follow = () => {
    const { inbox } = domain.view;
    if (inbox && revision !== domain.view.revision) read(0).then(showTotal, () => {});
    revision = domain.view.revision;
    if (inbox === size) return;
    const wasOn = size > 0;
    size = inbox;
    parts.size.value = inbox || USUAL_SIZE;
    parts.turnOn.textContent = inbox ? "Change the size" : "Turn the inbox on";
    parts.heading.textContent = inbox ? "The inbox is on" : "The inbox is off";
    parts.turnOff.hidden = parts.total.hidden = parts.reviewer.hidden = !inbox;
    parts.whole.hidden ||= !inbox;
    if (inbox) wasOn ? read(0).then(showTotal) : reviewing.load();
  };
  const resize = (inbox) => domain.inTurn(() => domain.store("PATCH", "", { inbox }));

  parts.title.textContent = `Inbox of ${domain.name}`;
  parts.reviewer.append(reviewing.root);
  parts.sizing.onsubmit = action(async () => {
    const wanted = parts.size.valueAsNumber;
    const loss = "Utterances that no longer fit are deleted for good.";
    if (wanted >= size || (await ask("Make the inbox smaller?", [loss], { shrink: "Make it smaller" })))
      await resize(wanted);
  });
  parts.turnOff.onclick = action(async () => {
    if (await ask("Turn the inbox off?", ["All that it holds is deleted for good."], { off: "Turn off" }))
      await resize(0);
  });
  parts.empty.onclick = action(async () => {
    if (!(await ask("Empty the inbox?", ["All that it holds is deleted for good."], { empty: "Empty" }))) return;
    await call("DELETE", domain.path("/inbox"));
    await reviewing.load();
  });
  parts.learn.onclick = action(async () => {
    const scope =
      "Its texts are copied into the domain, for training to learn from. Emptying the inbox leaves the copies.";
    if (!(await ask("Use the inbox as unlabelled text?", [scope], { copy: "Copy them" }))) return;
    const copy = (now) => domain.store("POST", "/inbox/unlabelled", undefined, now);
    await domain.inTurn(() => changeInBulk(domain, "the inbox as unlabelled text", copy));
  });
  domain.addEventListener("change", follow, { signal });
  follow();
  return parts.root;
}

function reasonOf({ count, in_scope, expected_slots }) {
  const scope = in_scope === null ? "" : ` In scope: ${percent(in_scope)}.`;
  const context = expected_slots.length ? ` The bot had asked for ${expected_slots.join(", ")}.` : "";
  return `Said ${counted(count, "time")}.${scope}${context}`;
}
