// The API key: asked for when the service refuses a request, and kept for this tab only.

import { say } from "./dom.js";
import { forget, recall, remember } from "./tab-storage.js";

const STORED_AS = "hanoi-api-key";
const dialog = document.getElementById("key-dialog");
const form = dialog.querySelector("form");
const note = form.querySelector(".note");

let openQuestion = null;

export const currentKey = () => recall(STORED_AS);

/** Resolves to whether the key was changed. Requests refused together share one question. */
export function askForKey({ refused = false } = {}) {
  openQuestion ??= new Promise((resolve) => {
    if (refused) say(note, "The key in use is no longer accepted. Give another.", "bad");
    else say(note, "It stays in this tab, and never appears in a link or a command.");
    form.querySelector('[value="forget"]').hidden = !currentKey();
    dialog.returnValue = "";
    dialog.addEventListener("close", () => resolve(takeAnswer()), { once: true });
    dialog.showModal();
    document.getElementById("change-key").hidden = false;
  });
  return openQuestion;
}

function takeAnswer() {
  if (dialog.returnValue === "forget") forget(STORED_AS);
  form.reset();
  openQuestion = null;
  return dialog.returnValue !== "";
}

/** Why the key cannot be used, or null. */
async function objectionTo(key) {
  const options = { headers: { Authorization: `Bearer ${key}` }, cache: "no-store" };
  const response = await fetch("v1/variants", options).catch(() => null);
  if (response?.ok) return null;
  return response?.status === 401 ? "That key was not accepted." : "The key could not be checked.";
}

form.addEventListener("submit", async (event) => {
  if (event.submitter.value !== "use") return;
  event.preventDefault();
  const key = form.elements.key.value.trim();
  const objection = await objectionTo(key);
  if (!dialog.open) return;
  if (objection) return say(note, `${objection} Nothing has changed; try again.`, "bad");
  remember(STORED_AS, key);
  dialog.close("use");
});
