// The API key: asked for when the service refuses a request, and kept for this tab only.

const STORED_AS = "hanoi-api-key";
const dialog = document.getElementById("key-dialog");
const form = dialog.querySelector("form");

let key = withStorage((storage) => storage.getItem(STORED_AS));
let openQuestion = null;

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // The browser blocks storage, so the key lasts until the next reload.
  }
}

export const currentKey = () => key;

/** Resolves to whether a key was given. Requests refused together share one question. */
export function askForKey({ refused = false } = {}) {
  openQuestion ??= new Promise((resolve) => {
    form.querySelector(".note").textContent = refused
      ? "That key was not accepted. Try another."
      : "It stays in this tab, and never appears in a link or a command.";
    dialog.returnValue = "";
    dialog.addEventListener("close", () => resolve(takeAnswer()), { once: true });
    dialog.showModal();
    document.getElementById("change-key").hidden = false;
  });
  return openQuestion;
}

function takeAnswer() {
  const given = dialog.returnValue === "use";
  if (given) {
    key = form.elements.key.value.trim();
    withStorage((storage) => storage.setItem(STORED_AS, key));
  }
  form.reset();
  openQuestion = null;
  return given;
}
