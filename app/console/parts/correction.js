// Corrects an answer in Try. Nothing is stored until Keep.

import { clone } from "../dom.js";
import { keepExample } from "../editing/examples.js";
import { action } from "../notices.js";
import { guessed, Labeller } from "./labeller.js";

export function correction(domain, onClose) {
  const parts = clone("correction");
  let labeller;
  const close = () => {
    const hadFocus = parts.root.contains(document.activeElement);
    parts.root.hidden = true;
    parts.labeller.replaceChildren();
    if (hadFocus) onClose();
  };
  const open = (answer) => {
    // The intent starts empty, since someone who mends a slot may never have looked at it.
    const intent = domain.intents.includes(answer.intent?.name) && answer.intent.name;
    labeller = new Labeller(domain, guessed(domain, answer));
    parts.labeller.replaceChildren(labeller.root);
    parts.guess.hidden = !intent;
    parts.guess.textContent = `The intent is ${intent}`;
    parts.guess.onclick = () => labeller.show({ ...labeller.example, intent });
    parts.root.hidden = false;
    labeller.focus();
  };
  parts.cancel.onclick = close;
  parts.keep.onclick = action(async () => {
    const [kept, example] = [labeller, labeller.finish()];
    await domain.inTurn(() => keepExample(domain, example));
    if (labeller === kept) close();
  });
  return { root: parts.root, open };
}
