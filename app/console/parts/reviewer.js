// Steps through sentences that the model has tagged. Only Accept stores one.

import { clone, counted, element, quiet, setText } from "../dom.js";
import { keepExample, keyOf } from "../editing/examples.js";
import { action } from "../notices.js";
import { guessed, Labeller } from "./labeller.js";

const MOST_LISTED = 10;

/** `fetchRound` gets the keys of all that were seen, and gives further tagged sentences, each with its `reason`. */
export function reviewer(domain, signal, { fetchRound, whenEmpty, drop }) {
  const parts = clone("reviewer");
  const past = []; // Each as `{ item, step }`, with a step if it was accepted.
  let [queue, labeller] = [[], null];

  const draw = (state = "") => {
    const accepted = past.filter(({ step }) => step).length;
    const advice =
      accepted >= 5 && domain.view.untrained_changes >= 5 ? "Train now, and the next ones fit better." : "";
    const tally = past.length ? `${counted(accepted, "sentence")} accepted.` : "";
    setText(parts.state, [tally, state || advice].join(" ").trim());
    parts.back.hidden = !past.length;
  };
  const show = ({ focus = true } = {}) => {
    const [item, ...later] = queue;
    parts.step.hidden = !item;
    parts.upcoming.hidden = !later.length;
    parts.more.hidden = Boolean(item);
    draw(item ? "" : whenEmpty);
    if (!item) return focus && parts.more.focus();
    const intent = domain.intents.includes(item.intent?.name) ? item.intent.name : null;
    labeller = new Labeller(domain, item.checked ?? { ...guessed(domain, item), intent });
    parts.reason.textContent = item.reason;
    parts.labeller.replaceChildren(labeller.root);
    const line = (each) => element("li", {}, element("p", { dir: "auto" }, each.text), quiet(each.reason, "p"));
    parts.later.replaceChildren(...later.slice(0, MOST_LISTED).map(line));
    if (focus) labeller.focus();
  };
  const load = async () => {
    queue = [];
    parts.step.hidden = parts.upcoming.hidden = parts.more.hidden = true;
    draw("Choosing…");
    try {
      queue = await fetchRound(new Set(past.map(({ item }) => keyOf(item))));
    } catch (error) {
      parts.more.hidden = false;
      draw("None could be fetched.");
      throw error;
    }
    show({ focus: !document.activeElement.matches("input, textarea, select") });
  };
  // One handler for all, so that a Skip during a slow Accept does not pass over the next sentence.
  const move = action(async ({ currentTarget: button }) => {
    if (button === parts.back) return past.at(-1).step ? domain.undo(past.at(-1).step) : comeBack(past.at(-1));
    const [item] = queue;
    let step;
    if (button === parts.accept) {
      item.checked = labeller.finish();
      step = await domain.inTurn(() => keepExample(domain, item.checked));
    }
    if (button === parts.drop) await drop(item);
    queue = queue.filter((each) => each !== item);
    past.push({ item, step });
    await (queue.length ? show() : load());
  });
  const comeBack = (passed) => {
    past.splice(past.indexOf(passed), 1);
    queue.unshift(passed.item);
    show();
  };

  parts.accept.onclick = parts.skip.onclick = parts.drop.onclick = parts.back.onclick = move;
  parts.more.onclick = action(() => load());
  parts.drop.hidden = !drop;
  // No plain letter is a shortcut, since any may be the start of a slot's name.
  parts.step.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!event.repeat) (event.shiftKey ? parts.skip : parts.accept).click();
  };
  const onUndone = ({ detail }) => past.filter(({ step }) => step === detail).forEach(comeBack);
  domain.addEventListener("undone", onUndone, { signal });
  return { root: parts.root, load };
}
