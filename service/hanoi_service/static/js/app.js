// Shows the view that the address names.

import { get, send } from "./api.js";
import { addNotice, clearNotices, isProblemShown, showProblem } from "./banners.js";
import { includeTemplates, setOptional } from "./dom.js";
import { keepFocusInPlace } from "./focus.js";
import { askForKey, currentKey } from "./key.js";
import { readAddress, recallViews, withdraw } from "./share.js";
import { abortAllLanes, Lane } from "./tasks.js";
import { distancesView } from "./views/distances.js";
import { gradeView } from "./views/grade.js";
import { jobsView } from "./views/jobs.js";
import { playView } from "./views/play.js";
import { solutionsView } from "./views/solutions.js";
import { watchView } from "./views/watch.js";

// Each takes its section and the variants, and returns a function that opens it on a state.
const VIEWS = {
  watch: watchView,
  play: playView,
  solutions: solutionsView,
  distances: distancesView,
  grade: gradeView,
  jobs: jobsView,
};

const navigation = new Lane();
const openers = {};
let variants;

function route() {
  abortAllLanes();
  withdraw();
  clearNotices();
  const address = readAddress();
  const name = Object.hasOwn(VIEWS, address.name) ? address.name : "watch";
  if (address.name && address.name !== name) addNotice("The link names no view, so this is Watch.");
  navigation.run(async (signal) => {
    variants ??= (await send(get("/v1/variants"), signal)).items;
    const section = document.getElementById(`${name}-view`);
    for (const other of document.querySelectorAll("section")) other.hidden = other !== section;
    for (const tab of document.querySelectorAll("nav a")) {
      setOptional(tab, "aria-current", tab.dataset.view === name && "page");
    }
    document.title = `${section.querySelector("h1").textContent} · Tower of Hanoi`;
    openers[name] ??= VIEWS[name](section, variants);
    openers[name](address.state);
  });
}

const keyButton = document.getElementById("change-key");
keyButton.hidden = !currentKey();
keyButton.addEventListener("click", async () => (await askForKey()) && route());
addEventListener("hashchange", () => {
  // On a phone, the link may have been far below the board that it changes.
  scrollTo(0, 0);
  route();
});
// At the first keystroke, since the page must not shift as a click takes the focus from a field.
addEventListener("input", () => {
  clearNotices();
  showProblem("");
});
// Typing takes a problem away. So this field is as it was, and Enter would report no change.
addEventListener("keydown", ({ key, target }) => {
  const isRetry = key === "Enter" && target.matches("input") && isProblemShown();
  if (isRetry) target.dispatchEvent(new Event("change", { bubbles: true }));
});
includeTemplates();
keepFocusInPlace();
recallViews();
route();
