// Building and reading the document. Strings only ever become text nodes, never markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Sets an attribute, or removes it if there is no value. */
export function setOptional(node, name, value) {
  if (value) node.setAttribute(name, value);
  else node.removeAttribute(name);
}

export function setVariables(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
}

/** Leaves equal text alone, or a screen reader would announce it again. */
export function say(node, text, tone) {
  if (node.textContent !== text) node.textContent = text;
  setOptional(node, "data-tone", tone);
}

/** Fills a <dl> from an object, leaving out the facts that are null or undefined. */
export function showFacts(list, facts) {
  const known = Object.entries(facts).filter(([, value]) => value != null);
  const row = ([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value));
  list.replaceChildren(...known.map(row));
}

/** Wires the buttons that have these `data-action` names, and returns them by name. */
export function bindActions(root, actions) {
  const buttons = {};
  for (const [name, action] of Object.entries(actions)) {
    buttons[name] = root.querySelector(`[data-action="${name}"]`);
    buttons[name].addEventListener("click", () => isAvailable(buttons[name]) && action());
  }
  return buttons;
}

const isAvailable = (button) => button.getAttribute("aria-disabled") !== "true";

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function setAvailable(button, available) {
  button.setAttribute("aria-disabled", !available);
}

export function includeTemplates() {
  for (const place of document.querySelectorAll("[data-include]")) {
    place.replaceWith(document.getElementById(place.dataset.include).content.cloneNode(true));
  }
}
