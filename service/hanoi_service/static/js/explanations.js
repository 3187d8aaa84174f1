// The API's messages, in the words that are on the screen.

import { capitalised, figure } from "./words.js";

// For fields that no form shows.
const OTHER_NAMES = {
  start: "Start position in the link",
  min_length: "Length",
  max_length: "Length",
};

/** The label of the current view's field that the API knows by this name. */
export function labelOf(name) {
  const field = document.querySelector(`section:not([hidden]) [name="${CSS.escape(name)}"]`);
  const label = field?.closest("label").querySelector("span").textContent;
  return label ?? OTHER_NAMES[name] ?? capitalised(name.replaceAll("_", " "));
}

const named = (name) => `“${labelOf(name)}”`;

/** Drops advice that only a program can follow, and points the rest at the form. */
export function reworded(detail) {
  return detail
    .replace(/, unless start is given|, or for a distance/g, "")
    .replace(/send a `template`[^;]*/, "write the moves as in “Move disk 1 from A to C”")
    .replace(/send `disk_numbers`=([a-z]+)_(\d)/, (_, end, first) =>
      `set ${named("disk_numbers")} to “${first} is the ${end}”`)
    .replace(" with min_length, max_length or slack", " to choose solutions by length")
    .replace("send them as labels", `give them as ${named("labels")}`)
    .replace("send labels", `give ${named("labels")}`)
    .replace(/`(\w+)`/g, (_, name) => named(name));
}

/** `problem` is one of the API's problem documents. */
export function explained({ detail, errors, job, max_limit: limit, max_length: length }) {
  if (errors) {
    return errors.map((error) => `${labelOf(error.field)}: ${reworded(error.detail)}`).join("; ");
  }
  const [cause] = detail.split(";");
  if (job) return "this needs more work than a direct request may do";
  if (limit) return `${cause}; set ${named("limit")} to ${figure(limit)} or less`;
  if (length) return `${cause}; set ${named("max_length")} to ${figure(length)} or less`;
  return reworded(detail);
}
