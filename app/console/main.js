// The page around the views. An address is `#view/domain`.

import { all, call, domainPath } from "./api.js";
import { element, emptyState, showProblem } from "./dom.js";
import { clearProgress } from "./parts/progress.js";
import { colourSlots } from "./parts/sentence.js";
import { labelView } from "./views/label.js";
import { mappingsView } from "./views/mappings.js";
import { qualityView } from "./views/quality.js";
import { teachView } from "./views/teach.js";
import { tryView } from "./views/try.js";

const VIEWS = new Map([
  ["try", tryView],
  ["teach", teachView],
  ["label", labelView],
  ["mappings", mappingsView],
  ["quality", qualityView],
]);
const filter = document.getElementById("domain-filter");
let visits = 0;

async function draw() {
  const visit = ++visits;
  const [asked, named] = location.hash.slice(1).split("/");
  const view = VIEWS.has(asked) ? asked : "try";
  const domains = await all("domains?", "domains");
  const name = named || (view === "teach" ? "" : (domains[0]?.name ?? ""));
  const known = domains.some((each) => each.name === name);
  const domain = known ? await call("GET", domainPath(name)) : null;
  if (visit !== visits) return; // The colours belong to the newest visit.
  colourSlots(domain?.slots ?? []);
  const drawn = (!known && name ? missing(name) : obstacle(view, domain)) ?? (await VIEWS.get(view)(domain, domains));
  if (visit !== visits) return;
  drawNavigation(view, name, domains);
  clearProgress(name);
  document.getElementById("view").replaceChildren(drawn);
  drawn.dispatchEvent(new Event("shown"));
}

const missing = (name) => emptyState(`There is no domain ${name}`, "Choose one from the list, or create it.");

function obstacle(view, domain) {
  if (!domain) {
    return view === "teach" ? null : emptyState("No domains yet", "Describe its slots, or label some sentences.");
  }
  if (domain.builtin && !["try", "mappings"].includes(view)) {
    return emptyState(`${domain.name} is read-only`, "Choose a domain of your own from the list, or create one.");
  }
  if (domain.engine === "grammar" && view === "mappings") {
    const advice = "It is a grammar, with no examples whose words could be compared.";
    return emptyState(`${domain.name} has no mappings`, advice, "Try it", `#try/${domain.name}`);
  }
  if (domain.version === null && view !== "teach") {
    const advice = "Its training is under way, or did not finish. Teach shows which.";
    return emptyState(`${domain.name} has no live version`, advice, "Open Teach", `#teach/${domain.name}`);
  }
  return null;
}

function drawNavigation(view, name, domains) {
  for (const link of document.querySelectorAll("#views a")) {
    link.href = `#${link.dataset.view}/${name}`;
    link.ariaCurrent = link.dataset.view === view ? "page" : null;
    if (link.ariaCurrent) document.title = [name, link.textContent, "Slotsmith"].filter(Boolean).join(" · ");
  }
  filter.oninput = () => {
    const shown = domains.filter((each) => each.name.toLowerCase().includes(filter.value.toLowerCase()));
    const links = shown.map((each) => {
      const state = { className: each.builtin ? "builtin" : "", ariaCurrent: each.name === name ? "true" : null };
      return element("li", {}, element("a", { href: `#${view}/${each.name}`, ...state }, each.name));
    });
    document.getElementById("domain-list").replaceChildren(...links);
  };
  filter.oninput();
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showProblem(event.reason.message);
});
addEventListener("error", (event) => showProblem(event.error?.message ?? event.message));
addEventListener("hashchange", () => {
  showProblem("");
  draw();
});
draw();
