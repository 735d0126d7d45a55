// A domain's engine, and its deletion.

import { call } from "../api.js";
import { clone, counted } from "../dom.js";
import { forgetDomain } from "../domain.js";
import { action, ask } from "../notices.js";
import { engineField } from "../parts/naming.js";

export function settingsView(domain, signal) {
  const parts = clone("settings");
  const { root, engine, choices } = engineField();
  const chosen = () => Object.fromEntries(Object.entries(domain.view.next_choices).filter(([, value]) => value));
  const showEngine = () => {
    const { engine: name, encoder } = chosen();
    const value = new URLSearchParams({ engine: name, ...(encoder ? { encoder } : {}) }).toString();
    if (![...engine.options].some((option) => option.value === value)) engine.add(new Option(encoder ?? name, value));
    engine.value = value;
  };

  parts.title.textContent = `Settings of ${domain.name}`;
  parts.engine.prepend(root);
  parts.engine.onsubmit = action(() =>
    domain.inTurn(async () => {
      const before = chosen();
      await domain.store("PATCH", "", choices());
      domain.remember("change of engine", () => domain.store("PATCH", "", before));
    }),
  );
  parts.delete.onclick = action(async () => {
    const { examples, versions } = domain.view;
    const loss = `Its ${counted(examples, "example")}, ${counted(versions.length, "version")} and inbox go for good.`;
    if (!(await ask(`Delete ${domain.name}?`, [loss], { delete: "Delete" }))) return;
    await domain.inTurn(() => call("DELETE", domain.path()));
    forgetDomain(domain.name);
    for (const kind of ["try", "expected", "pool"]) sessionStorage.removeItem(`${kind}/${domain.name}`);
    localStorage.removeItem(`palette/${domain.name}`);
    location.hash = "#try/";
  });
  domain.addEventListener("undone", showEngine, { signal });
  showEngine();
  return parts.root;
}
