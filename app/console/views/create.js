// A new domain: empty, or from files.

import { call, domainPath, nullIfMissing, ownKey } from "../api.js";
import { clone } from "../dom.js";
import { forgetDomain } from "../domain.js";
import { action } from "../notices.js";
import { importer } from "../parts/importer.js";
import { engineField, nameField, nameFromFile } from "../parts/naming.js";

export function createView() {
  const parts = clone("create");
  const [{ name, root: naming }, engine] = [nameField(), engineField()];
  let created = null;
  const ownPrefix = ownKey().then(({ prefix }) => prefix).catch(() => "");
  ownPrefix.then((prefix) => (name.value ||= prefix));

  const open = (view) => {
    forgetDomain(created); // A deleted domain may have had the name.
    if (parts.root.isConnected) location.hash = `#${view}/${created}`;
  };
  const preview = async (file) => {
    const prefix = await ownPrefix;
    if (["", prefix].includes(name.value)) name.value = prefix + nameFromFile(file);
    // The name may still change, so the file is read for one that no domain has.
    return call(
      "POST",
      domainPath(`${prefix}new-${Date.now()}`, "/import", { ...engine.choices(), dry_run: true, train: false }),
      file,
    );
  };
  const store = async (file) => {
    if (!created && !name.reportValidity()) return false;
    const target = created ?? name.value;
    // An import adds to a domain that exists.
    if (!created && (await call("GET", domainPath(target)).catch(nullIfMissing))) {
      throw new Error(`The name ${target} is taken. Choose another, or open that domain to add the file to it.`);
    }
    await call("POST", domainPath(target, "/import", { ...engine.choices(), train: false }), file);
    created = target;
    name.readOnly = true;
  };

  name.toggleAttribute("data-first");
  engine.engine.options[0].value = ""; // The service's default, which a file's own choices may replace.
  parts.fields.append(naming, engine.root);
  parts.form.onsubmit = action(async (event) => {
    if (!created) await call("POST", "domains?train=false", { name: name.value, ...engine.choices() });
    created ??= name.value;
    open(event.submitter.value);
  });
  parts.root.append(importer({ preview, store, onDone: () => open("teach") }));
  return parts.root;
}
