// A view's state in the address, with its link and the curl commands behind it.

import { queryString } from "./api.js";
import { curlCommand } from "./curl.js";
import { say } from "./dom.js";
import { forget, recall, remember } from "./tab-storage.js";

// Browsers refuse to rewrite the address many times a second.
const ADDRESS_DELAY_MS = 200;
const COPIED_MS = 1500;
const LATEST_ADDRESS = "hanoi-latest-address";
const VIEW_LINKS = "hanoi-view-links";

const panel = document.getElementById("share");
const link = document.getElementById("share-link");
const tabs = [...document.querySelectorAll("nav a")];
let addressTimer = null;
// The address of the view that has published. Any other means that the visitor has moved on.
let hashOfView = null;

/** An address that only names a view stands for that view as it was last seen. */
export function readAddress() {
  const hash = tabs.find((tab) => `#${tab.dataset.view}` === location.hash)?.hash ?? location.hash;
  const [, name, query] = hash.match(/^#?([^?]*)\??(.*)$/);
  return { name, state: Object.fromEntries(new URLSearchParams(query)) };
}

export function publish(name, state, ...requests) {
  const hash = `#${name}?${queryString(state)}`;
  link.href = new URL(hash, location).href;
  say(link, link.href);
  say(document.getElementById("curl"), requests.map(curlCommand).join("\n"));
  document.querySelector(`nav [data-view="${name}"]`).href = hash;
  panel.hidden = false;
  hashOfView ??= location.hash;
  addressTimer ??= setTimeout(writeAddress, ADDRESS_DELAY_MS);
}

function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = null;
  if (location.hash !== hashOfView) return;
  history.replaceState(null, "", link.href);
  hashOfView = location.hash;
}

// Before a link is followed, so that Back returns to the latest state.
addEventListener("click", ({ target }) => target.closest("a") && writeAddress(), { capture: true });

addEventListener("pagehide", () => {
  remember(VIEW_LINKS, JSON.stringify(tabs.map((tab) => tab.hash)));
  // Even if the address is written by now: a reload takes the address that it began with.
  if (location.hash === hashOfView) remember(LATEST_ADDRESS, link.href);
  else forget(LATEST_ADDRESS);
});

/** Gives each view the state that it had when this tab last left the page. */
export function recallViews() {
  JSON.parse(recall(VIEW_LINKS) ?? "[]").forEach((hash, at) => (tabs[at].href = hash));
  // A reload may have come before the address had the latest state.
  const address = recall(LATEST_ADDRESS);
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (address && isReload) history.replaceState(null, "", address);
  forget(LATEST_ADDRESS);
}

export function withdraw() {
  clearTimeout(addressTimer);
  addressTimer = hashOfView = null;
  panel.hidden = true;
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // Plain HTTP has no clipboard, except on localhost.
    getSelection().selectAllChildren(source);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
}

for (const button of panel.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", () => copy(button));
}
