// The API's messages, in the words that are on the screen.

import { capitalised, counted, figure, sizeInWords } from "./words.js";

// For fields that the current view does not show.
const OTHER_NAMES = {
  start: "Start position in the link",
  min_length: "Length",
  max_length: "Length",
};
// What a verdict quotes from an answer is left as it is.
const QUOTATION = /^cannot read .* as moves(?=;)/s;

const labelNode = (name) =>
  document.querySelector(`section:not([hidden]) [name="${CSS.escape(name)}"]`)?.closest("label");

function labelOnScreen(name) {
  const label = labelNode(name);
  return label && !label.closest("[hidden]") ? label.querySelector("span").textContent : null;
}

/** The label of the current view's field that the API knows by this name. */
export function labelOf(name) {
  const label = labelNode(name)?.querySelector("span").textContent;
  return label ?? OTHER_NAMES[name] ?? capitalised(name.replaceAll("_", " "));
}

const named = (name) => `“${labelOnScreen(name) ?? name}”`;

/** Drops advice that only a program can follow, and points the rest at the form. */
export function reworded(detail) {
  const [quotation = ""] = detail.match(QUOTATION) ?? [];
  const rest = detail
    .slice(quotation.length)
    .replace(/, unless start is given|, or for a distance/g, "")
    .replace(/send a `template`[^;]*/, "write the moves as in “Move disk 1 from A to C”")
    .replace(/send `disk_numbers`=([a-z]+)_(\d)/, (_, end, first) =>
      `set ${named("disk_numbers")} to “${first} is the ${end}”`)
    .replace(" with min_length, max_length or slack", " to choose solutions by length")
    .replace("; set max_length", labelOnScreen("max_length") ? `; set ${named("max_length")}` : "")
    .replace("send them as labels", `give them as ${named("labels")}`)
    .replace("send labels", `give ${named("labels")}`)
    .replace(/`([^`]+)`/g, (_, name) => named(name))
    .replace(/\b(\d[\d,]*) bytes/g, (_, digits) => sizeInWords(Number(digits.replaceAll(",", ""))))
    .replace(/(?<![\d,.])1 (move|disk|solution|position|item)s\b/g, "1 $1");
  return quotation + rest;
}

/** Advice to lower a field, or what would fit if that field is not on the screen. */
function lowering(name, most, noun) {
  if (labelOnScreen(name)) return `set ${named(name)} to ${figure(most)} or less`;
  return `up to ${counted(most, noun)} would fit`;
}

/** `problem` is one of the API's problem documents. */
export function explained({ detail, errors, job, max_limit: limit, max_length: length }) {
  if (errors) {
    return errors.map((error) => `${labelOf(error.field)}: ${reworded(error.detail)}`).join("; ");
  }
  const cause = reworded(detail.split(";")[0]);
  if (job) return "this needs more work than a direct request may do";
  if (limit) return `${cause}; ${lowering("limit", limit, "row")}`;
  if (length) return `${cause}; ${lowering("max_length", length, "move")}`;
  return reworded(detail);
}
