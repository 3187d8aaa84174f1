// Forms as plain objects of fields, and the fields that choose a puzzle.

import { addNotice } from "./banners.js";
import { element } from "./dom.js";
import { labelOf } from "./explanations.js";
import { wholeNumber } from "./words.js";

const LONGEST_QUOTED = 40;

/** In a field for a number, "1,000" is 1000. Other text is left for the API to explain. */
function plain(field, text) {
  const isNumeric = field.type === "number" || field.inputMode === "numeric";
  return isNumeric ? String(wholeNumber(text) ?? text) : text;
}

/** A field whose placeholder says "any" may be given that word, too. */
const isBlank = (field, text) =>
  !text.trim() || (Boolean(field.placeholder) && /^\s*(any|all)\s*$/i.test(text));

/** The fields that are enabled and not blank. */
export function valuesOf(form) {
  const given = [...new FormData(form)].filter(([name, text]) => !isBlank(form.elements[name], text));
  return Object.fromEntries(given.map(([name, text]) => [name, plain(form.elements[name], text)]));
}

/** Resets the form, then takes the values it has a field (and, in a list, an option) for. */
export function fill(form, values) {
  form.reset();
  for (const field of form.elements) {
    const value = values[field.name];
    if (value === undefined) continue;
    if (field.type === "checkbox") field.checked = value === tickedValue(field);
    else if (canHold(field, value)) field.value = plain(field, value);
  }
}

const tickedValue = (box) => box.getAttribute("value") ?? "true";

function canHold(field, text) {
  if (field.options) return [...field.options].some((option) => option.value === text);
  return field.type !== "number" || wholeNumber(text) !== null;
}

/** Says where the form differs from the link that filled it. The view itself takes `otherNames`. */
export function noteDifferences(form, linkValues, ...otherNames) {
  for (const [name, text] of Object.entries(linkValues)) {
    const field = form.elements.namedItem(name);
    if (otherNames.includes(name) || !text || field?.type === "textarea") continue;
    if (field?.type === "checkbox" && (field.checked || ["false", "stop"].includes(text))) continue;
    const shown = field?.type === "checkbox" ? "it switched off" : field?.value;
    if (field && shown === plain(field, text)) continue;
    const instead = shown ? `This shows ${shown}.` : "This leaves it out.";
    const label = field ? labelOf(name) : name.slice(0, LONGEST_QUOTED);
    addNotice(`The link's “${label}”, ${text.slice(0, LONGEST_QUOTED)}, is not possible here. ${instead}`);
  }
}

/** A field that does not apply is emptied and put away. */
export function offerField(field, applies) {
  field.disabled = field.closest("label").hidden = !applies;
  if (!applies) field.value = "";
}

export function onSubmit(form, handler) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handler();
  });
}

function offer(select, names, wanted) {
  select.replaceChildren(...names.map((name) => element("option", {}, name)));
  if (names.includes(wanted)) select.value = wanted;
}

/** Keeps a form's variant, disks, pegs, directions and method within what /v1/variants allows. */
export class PuzzleForm {
  #form;
  #variants;

  constructor(form, variants, defaultDisks) {
    this.#form = form;
    this.#variants = variants;
    const { variant, disks } = form.elements;
    offer(variant, variants.map(({ name }) => name));
    disks.defaultValue = defaultDisks;
    variant.addEventListener("change", () => {
      this.applyLimits();
      this.setDisksNear(disks.value);
    });
    form.elements.allowed.addEventListener("input", () => {
      this.#fitPegsToDirections();
      this.#describeRules();
    });
  }

  /** A rule has to name every peg, so its last letter says how many there are. */
  #fitPegsToDirections() {
    const { allowed, pegs, labels } = this.#form.elements;
    const letters = allowed.value.toUpperCase().match(/\p{L}+|\d+/gu) ?? [];
    if (pegs.disabled || labels?.value || !letters.every((each) => /^[A-Z]$/.test(each))) return;
    const count = Math.max(...letters.map((letter) => letter.charCodeAt(0) - "A".charCodeAt(0) + 1));
    const namesEachPeg = new Set(letters).size === count;
    if (namesEachPeg && count >= pegs.min && count <= pegs.max) pegs.value = count;
  }

  setDisksNear(wanted) {
    const { disks } = this.#form.elements;
    disks.value = Math.min(Math.ceil(wanted / disks.step) * disks.step, disks.max);
  }

  get variant() {
    return this.#variants.find(({ name }) => name === this.#form.elements.variant.value);
  }

  restore(values) {
    fill(this.#form, values);
    this.applyLimits(values.method);
  }

  applyLimits(wantedMethod) {
    const { limits, methods } = this.variant;
    const { disks, pegs, allowed, method } = this.#form.elements;
    Object.assign(disks, { max: limits.max_disks, step: limits.disks_multiple_of });
    Object.assign(pegs, { min: limits.min_pegs, max: limits.max_pegs });
    pegs.disabled = limits.min_pegs === limits.max_pegs;
    if (pegs.disabled) pegs.value = limits.min_pegs;
    offerField(allowed, Boolean(limits.with_allowed));
    if (method) offer(method, methods, wantedMethod ?? method.value);
    this.#describeRules();
  }

  #describeRules() {
    const { allowed } = valuesOf(this.#form);
    const only = allowed ? ` Here a disk moves only in these directions: ${allowed}.` : "";
    this.#form.querySelector(".rules")?.replaceChildren(this.variant.rules + only);
  }
}
