// A domain's versions: two side by side, and any of them made live.

import { call, domainPath } from "../api.js";
import { action, clone, element, go, percent, tableRow } from "../dom.js";

/** `basis` gives the examples to score on, and says what they are. */
export function versionList(domain, basis) {
  const parts = clone("versions");
  const history = domain.history.toReversed();
  const makeLive = (version) =>
    action(async () => {
      await call("POST", domainPath(domain.name, "/rollback"), { version });
      go("quality", domain.name);
    });
  for (const { version, engine, examples, created_at } of history) {
    const button = element(
      "button",
      { onclick: makeLive(version), ariaLabel: `Make live: version ${version}` },
      "Make live",
    );
    const made = new Date(created_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    parts.history.append(
      tableRow(version, engine, examples, version === domain.version ? element("b", {}, "live") : button, made),
    );
    parts.first.append(new Option(version));
    parts.second.append(new Option(version));
  }
  parts.comparing.hidden = history.length < 2;
  parts.first.selectedIndex = 1;
  parts.comparing.onsubmit = action(async () => {
    const { examples, description } = await basis();
    const score = ({ value }) =>
      call("POST", domainPath(domain.name, "/evaluate"), { examples, version: Number(value) });
    const [left, right] = await Promise.all([parts.first, parts.second].map(score));
    const row = (slot, before, after) => {
      const change = Math.round(100 * (after - before));
      return tableRow(slot, percent(before), percent(after), change > 0 ? `+${change}` : change);
    };
    const slots = [...new Set([left, right].flatMap((report) => Object.keys(report.slots)))].sort();
    const rows = slots.map((slot) => row(slot, left.slots[slot]?.f1 ?? 0, right.slots[slot]?.f1 ?? 0));
    parts.scores.replaceChildren(...rows, row(element("b", {}, "all slots"), left.f1, right.f1));
    parts.left.textContent = `F1 of version ${left.version}`;
    parts.right.textContent = `F1 of version ${right.version}`;
    parts.basis.textContent = `Scored on ${description}.`;
    parts.table.hidden = false;
  });
  return parts.root;
}
