// The fields that name a domain and choose its engine.

import { clone } from "../dom.js";

export function nameField(name = "") {
  const parts = clone("name-field");
  parts.name.value = name;
  return parts;
}

export function engineField() {
  const parts = clone("engine-field");
  return { ...parts, choices: () => Object.fromEntries(new URLSearchParams(parts.engine.value)) };
}

/** Empty where the file's name has nothing that a domain's may hold. */
export function nameFromFile(file) {
  const stem = file.name
    .replace(/\.[^.]*$/, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "");
  return stem
    .replace(/[^A-Za-z0-9_.-]+/g, "-")
    .replace(/^[_.-]+|-+$/g, "")
    .slice(0, 64);
}
