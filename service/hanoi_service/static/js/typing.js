// Fields that the page writes to as well as the visitor. What is half typed is never overwritten.

let beingTyped = null;

addEventListener("input", ({ target }) => (beingTyped = target), { capture: true });
for (const type of ["change", "submit", "focusout", "hashchange"]) {
  addEventListener(type, () => (beingTyped = null), { capture: true });
}

export function showInField(field, value) {
  if (field !== beingTyped) field.value = value;
}
