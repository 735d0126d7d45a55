// Draws the view that the address names, as `#view/domain`.

import { all, nullIfMissing } from "./api.js";
import { emptyState } from "./dom.js";
import { openDomain } from "./domain.js";
import { offerLeftovers } from "./editing/leftovers.js";
import { drawNavigation, isView, restoreChooser } from "./navigation.js";
import { ask, showProblem } from "./notices.js";
import { usePalette } from "./palette.js";
import { showToolbar } from "./parts/toolbar.js";
import { createView } from "./views/create.js";
import { filesView } from "./views/files.js";
import { inboxView } from "./views/inbox.js";
import { labelView } from "./views/label.js";
import { mappingsView } from "./views/mappings.js";
import { qualityView } from "./views/quality.js";
import { settingsView } from "./views/settings.js";
import { slotsView } from "./views/slots.js";
import { teachView } from "./views/teach.js";
import { tryView } from "./views/try.js";
import { versionsView } from "./views/versions.js";

// A view is drawn once, from its domain and a signal that aborts when it is left. It then follows the domain's events.
const VIEWS = {
  try: tryView,
  teach: teachView,
  slots: slotsView,
  files: filesView,
  settings: settingsView,
  label: labelView,
  inbox: inboxView,
  quality: qualityView,
  versions: versionsView,
  mappings: mappingsView,
};
const NEED_NO_VERSION = ["teach", "slots", "files", "settings", "inbox", "quality"];
const area = document.getElementById("view");
const hasUnsaved = () => area.querySelector("[data-unsaved]") !== null;
let shown = { hash: null, domain: null, leaving: new AbortController() };
let visits = 0;

async function draw() {
  const [visit, { hash }] = [++visits, location];
  if (!(await mayLeave())) return stay();
  const [asked, named] = hash.slice(1).split("/");
  const view = isView(asked) ? asked : "try";
  showProblem("");
  area.ariaBusy = "true";
  try {
    const domains = await all("domains?", "domains");
    const name = named || (view === "teach" ? "" : (domains[0]?.name ?? ""));
    const domain = domains.some((each) => each.name === name) ? await openDomain(name).catch(nullIfMissing) : null;
    if (visit === visits) show({ hash, view, name, domain, domains });
  } catch (error) {
    if (visit !== visits) return;
    stay();
    if (shown.hash === null) area.replaceChildren(emptyState("The console could not start", "", "Try again", "./"));
    throw error;
  } finally {
    if (visit === visits) area.ariaBusy = null;
  }
}

function show({ hash, view, name, domain, domains }) {
  shown.leaving.abort();
  shown = { hash, domain, leaving: new AbortController() };
  const { signal } = shown.leaving;
  const colour = () => usePalette(name, domain?.slots ?? []);
  colour();
  domain?.addEventListener("change", colour, { signal });
  drawNavigation(view, name, domain, domains);
  showToolbar(domain, signal);
  area.replaceChildren(obstacle(view, name, domain, signal) ?? VIEWS[view](domain, signal, domains));
  scrollTo(0, 0);
  // The arrow keys go on through the list of domains, so the focus stays there.
  if (document.activeElement.id === "domain") return;
  (area.querySelector("[data-first]") ?? area).focus({ preventScroll: true });
}

/** What is shown in place of a view that cannot be. */
function obstacle(view, name, domain, signal) {
  if (!domain && name) return emptyState(`There is no domain ${name}`, "Choose one from the list, or create it.");
  if (!domain) return createView();
  const { builtin, engine, version } = domain.view;
  if (builtin && !["try", "mappings"].includes(view)) {
    return emptyState(`${name} is read-only`, "Choose a domain of your own from the list, or create one.");
  }
  if (engine === "grammar" && view === "mappings") {
    const advice = "It is a grammar, with no examples whose words could be compared.";
    return emptyState(`${name} has no mappings`, advice, "Try it", `#try/${name}`);
  }
  if (version !== null || NEED_NO_VERSION.includes(view)) return null;
  const waiting = new AbortController();
  const onceLive = () => {
    if (domain.view.version === null) return;
    waiting.abort();
    draw();
  };
  domain.addEventListener("change", onceLive, { signal: AbortSignal.any([signal, waiting.signal]) });
  const advice = "This opens as soon as a training has finished. Teach gives it examples or slots to learn from.";
  return emptyState(`${name} is not trained yet`, advice, "Open Teach", `#teach/${name}`);
}

/** Puts the address back, so that the same link can be followed again. */
function stay() {
  history.replaceState(null, "", shown.hash === null ? location.hash : shown.hash || "./");
  restoreChooser();
}

async function mayLeave() {
  if (hasUnsaved()) await shown.domain.inTurn(() => {}); // Its saving may be under way.
  return !hasUnsaved() || ask("An edit here is not saved", ["It is lost if you leave."], { leave: "Leave" }, "Stay");
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showProblem(event.reason.message);
});
addEventListener("error", (event) => showProblem(event.error?.message ?? event.message));
addEventListener("beforeunload", (event) => (hasUnsaved() || shown.domain?.waiting) && event.preventDefault());
addEventListener("hashchange", draw);
draw().then(async () => {
  const name = await offerLeftovers();
  if (!name) return;
  history.pushState(null, "", `#teach/${name}`);
  await draw();
});
