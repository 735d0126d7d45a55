// What a report found wrong, in words.

import { percent } from "../dom.js";
import { readings } from "./values.js";

/** Labels, values and groups in one list, the surest first. Each has `example`, `text`, `slots`, `about` and `says`. */
export function faultsOf({ mistakes, wrong_values = [], wrong_groups = [] }) {
  const groupFault = (each) => ({ ...each, slots: [], about: [], says: "Wrong groups: the slots were all found." });
  const faults = [...mistakes.map(labelFault), ...wrong_values.map(valueFault), ...wrong_groups.map(groupFault)];
  return faults.sort((first, second) => (second.confidence ?? 0) - (first.confidence ?? 0));
}

function labelFault({ example, text, kind, expected, predicted, confidence }) {
  const said = (label) => (label === null ? "nothing" : label.slot ? `“${label.text}” as ${label.slot}` : label);
  const title = { missed: "Missed", spurious: "Extra", boundary: "Wrong edges", wrong_slot: "Wrong slot" }[kind];
  const sure = typeof confidence === "number" ? ` (${percent(confidence)} sure)` : "";
  return {
    example,
    text,
    confidence,
    slots: expected?.slot ? [expected] : [],
    about: [expected?.slot, predicted?.slot].filter(Boolean),
    says: `${title ?? "Wrong intent"}: expected ${said(expected)}, found ${said(predicted)}${sure}.`,
  };
}

/** `expected` is text, or only some keys of a resolution, which are then shown as they are on both sides. */
function valueFault({ example, text, expected, predicted }) {
  const { slot, start, end, value, resolution } = predicted;
  const [wanted, found] =
    typeof expected === "string"
      ? [expected, resolution ? readings(resolution)[0] : value]
      : [JSON.stringify(expected), resolution ? JSON.stringify(resolution) : "no typed value"];
  const says = `Wrong value of “${predicted.text}”: expected ${wanted}, found ${found}.`;
  return { example, text, slots: [{ slot, start, end }], about: [slot], says };
}
