// What went wrong, and what differs from what was asked for, above the view.

import { element } from "./dom.js";
import { capitalised } from "./words.js";

const problem = document.getElementById("problem");
const notice = document.getElementById("notice");

/** `more` are nodes to put after the words. No words take the banner away. */
export function showProblem(words, ...more) {
  problem.replaceChildren(capitalised(words), ...more);
  problem.hidden = !words;
}

export const isProblemShown = () => !problem.hidden;

export function addNotice(words) {
  notice.append(element("p", {}, words));
}

export function clearNotices() {
  notice.replaceChildren();
}
