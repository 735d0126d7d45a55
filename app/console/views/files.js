// Import and export.

import { call, request } from "../api.js";
import { clone, download, element, offer } from "../dom.js";
import { changeInBulk } from "../editing/bulk.js";
import { action } from "../notices.js";
import { importer } from "../parts/importer.js";

export function filesView(domain, signal) {
  const parts = clone("files");
  const preview = (file) => call("POST", domain.path("/import", { dry_run: true, train: false }), file);
  const store = (file) =>
    domain.inTurn(() =>
      changeInBulk(domain, `import of ${file.name}`, (revision) => domain.store("POST", "/import", file, revision)),
    );
  const offerVersions = () => offer(parts.version, domain.view.versions.toReversed().map(String));

  parts.title.textContent = `Files of ${domain.name}`;
  parts.importer.append(importer({ preview, store }));
  parts.exporting.onchange = () => parts.outcome.replaceChildren();
  parts.exporting.onsubmit = action(async () => {
    const version = parts.version.value ? { version: parts.version.value } : {};
    parts.outcome.replaceChildren();
    const response = await request("GET", domain.path("/export", { format: parts.format.value, ...version }));
    const [, name] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
    const losses = JSON.parse(response.headers.get("Slotsmith-Warnings") ?? "[]");
    download(await response.blob(), name);
    parts.outcome.append(element("p", {}, `Exported ${name}.`));
    parts.outcome.append(...losses.map((line) => element("p", { className: "caution" }, line)));
  });
  domain.addEventListener("change", offerVersions, { signal });
  offerVersions();
  return parts.root;
}
