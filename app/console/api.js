// The public API, with the key that the service may ask for.

let asking = null;

export const hasKey = () => sessionStorage.getItem("key") !== null;

export function domainPath(name, route = "", query = {}) {
  return `domains/${encodeURIComponent(name)}${route}?${new URLSearchParams(query)}`;
}

/** `body` is a file, or anything else as JSON. */
export async function call(method, path, body) {
  const key = sessionStorage.getItem("key");
  // A header holds bytes, and the service reads them as UTF-8.
  const headers = key ? { Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(key))}` } : {};
  let response;
  try {
    response = await fetch(path, { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) });
  } catch {
    throw new Error("The service does not answer. Check that it is running, and try again. Your labels are kept.");
  }
  const answer = await response.json().catch(() => ({ detail: `The service answered ${response.status}. Try again.` }));
  if (response.status === 401 || answer.code === "forbidden") {
    await (asking ??= askForKey(key !== null).finally(() => (asking = null)));
    return call(method, path, body);
  }
  if (!response.ok) throw Object.assign(new Error(answer.detail), { status: response.status, code: answer.code });
  return answer;
}

/** Every item of a paged list. */
export async function all(path, field) {
  const items = [];
  for (;;) {
    const page = await call("GET", `${path}&limit=10000&offset=${items.length}`);
    items.push(...page[field]);
    if (items.length >= page.total || !page[field].length) return items;
  }
}

function askForKey(refused) {
  const dialog = document.getElementById("key-dialog");
  const field = document.getElementById("key");
  document.getElementById("key-reason").textContent = refused
    ? "That is not the admin key. Try again."
    : "It is the service's SLOTSMITH_ADMIN_KEY, and stays in this tab.";
  field.value = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(field.value && sessionStorage.setItem("key", field.value.trim()));
  });
}
