// Forms as plain objects of fields, and the fields that choose a puzzle.

import { element } from "./dom.js";

/** The fields that are enabled and not blank. */
export function valuesOf(form) {
  return Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
}

/** Resets the form, then takes the values it has a field (and, in a list, an option) for. */
export function fill(form, values) {
  form.reset();
  for (const field of form.elements) {
    const value = values[field.name];
    if (value === undefined) continue;
    if (field.type === "checkbox") field.checked = value === "true";
    else if (!field.options || [...field.options].some((option) => option.value === value)) {
      field.value = value;
    }
  }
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

/** Keeps a form's variant, disks, pegs and method within what /v1/variants allows. */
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
      const nearest = Math.ceil(disks.value / disks.step) * disks.step;
      disks.value = Math.min(nearest, disks.max);
    });
  }

  get variant() {
    return this.#variants.find(({ name }) => name === this.#form.elements.variant.value);
  }

  restore(values) {
    fill(this.#form, values);
    this.applyLimits(values.method);
  }

  applyLimits(wantedMethod) {
    const { limits, methods, rules } = this.variant;
    const { disks, pegs, method } = this.#form.elements;
    Object.assign(disks, { max: limits.max_disks, step: limits.disks_multiple_of });
    Object.assign(pegs, { min: limits.min_pegs, max: limits.max_pegs });
    pegs.disabled = limits.min_pegs === limits.max_pegs;
    if (pegs.disabled) pegs.value = limits.min_pegs;
    if (method) offer(method, methods, wantedMethod ?? method.value);
    this.#form.querySelector(".rules")?.replaceChildren(rules);
  }
}
