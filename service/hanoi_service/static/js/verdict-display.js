// A verdict in words, with the lines of the answer that it rests on.

import { element } from "./dom.js";
import { reworded } from "./explanations.js";
import { capitalised, counted, figure, moveInWords } from "./words.js";

const LINES_AROUND = 2;
const LONGEST_LINE = 300;
const MOST_SPANS = 12;
const MOST_REFUSALS = 10;
const UNKNOWN_NAMES = {
  shortest: "Shortest",
  remaining: "Still to go",
  hint: "Best next move",
  first_detour: "First detour",
};

export const isUnreadable = ({ error }) => error?.code === "unreadable";

function headline(verdict) {
  const { error, solved, optimal, length, shortest, optimality, truncated } = verdict;
  const { valid_moves: made, violation_count: refused } = verdict;
  if (refused) {
    const attempts = `${counted(made, "move")}, with ${counted(refused, "refused attempt")}`;
    return solved ? ["good", "Solved", `In ${attempts}.`] : ["warn", "Not solved", `After ${attempts}.`];
  }
  if (error) {
    const why = `${capitalised(reworded(error.detail))}.`;
    return isUnreadable(verdict)
      ? ["unread", error.line ? `Cannot read line ${figure(error.line)}` : "Cannot read this", why]
      : ["bad", `Wrong at move ${figure(error.move)}`, why];
  }
  const moves = counted(length, "legal move");
  if (truncated) {
    const reach = solved ? "reach" : "do not reach";
    return ["warn", "The answer is cut off", `Before the break: ${moves}. They ${reach} the goal.`];
  }
  if (!solved) return ["warn", "Legal, but unfinished", `After ${moves} the goal is not reached.`];
  if (optimal) {
    const claim = optimality === "proven" ? "no solution is shorter" : "none shorter is known";
    return ["good", "Solved, and optimal", `${moves}, and ${claim}.`];
  }
  if (shortest === null) return ["good", "Solved", `${moves}; the shortest length is unknown.`];
  return ["good", "Solved, but not optimal", `${moves}, where ${figure(shortest)} would do.`];
}

export function summary(verdict) {
  const [tone, heading, explanation] = headline(verdict);
  const also = verdict.error && verdict.truncated ? " The answer is also cut off." : "";
  return { tone, heading, explanation: explanation + also };
}

export const isTooLongToShow = (line) => line.length > LONGEST_LINE;

/** A line, or as much of it as fits around the part that is to be marked. */
function shortened(line, marked) {
  if (!isTooLongToShow(line)) return [line];
  if (!marked) return [`${line.slice(0, LONGEST_LINE)}…`];
  const [begin, end] = marked;
  const from = Math.max(0, begin - LONGEST_LINE / 3);
  const to = end + LONGEST_LINE / 3;
  return [
    (from ? "…" : "") + line.slice(from, begin),
    element("mark", {}, line.slice(begin, end).slice(0, LONGEST_LINE)),
    line.slice(end, to) + (to < line.length ? "…" : ""),
  ];
}

/** The lines where grading began, ended, failed or guessed, and their neighbours. */
export function excerpt(answer, verdict, placeOfError) {
  const lines = answer.trimEnd().split("\n");
  const spans = verdict.lines ?? [];
  const offending = [verdict.error, ...verdict.violations].map((each) => each?.line).filter(Boolean);
  // Play may have stopped at the last of them, or gone on to mistakes that are not listed.
  const isAllKnown = verdict.violation_count === verdict.violations.length;
  const hasStopped = verdict.error && (!verdict.violation_count || isUnreadable(verdict));
  const knownBefore = hasStopped || !isAllKnown ? Math.max(0, ...offending) : Infinity;
  const doubted = verdict.doubts.map(({ line }) => line);
  const landmarks = [...spans.slice(0, MOST_SPANS).flat(), ...offending.slice(0, MOST_REFUSALS + 1), ...doubted];
  const around = (number) =>
    Array.from({ length: 2 * LINES_AROUND + 1 }, (_, index) => number - LINES_AROUND + index);
  const numbers = [...new Set(landmarks.flatMap(around))]
    .filter((number) => number >= 1 && number <= lines.length)
    .sort((a, b) => a - b);
  return numbers.map((number, index) => {
    const text = shortened(lines[number - 1], number === verdict.error?.line && placeOfError);
    const row = element("li", { value: number }, element("span", {}, ...text));
    const isGraded = spans.some(([first, last]) => number >= first && number <= last);
    row.classList.toggle("graded", isGraded);
    row.classList.toggle("doubted", doubted.includes(number));
    const isOffending = offending.includes(number);
    row.classList.toggle("legal", isGraded && !isOffending && number < knownBefore);
    row.classList.toggle("offending", isOffending);
    const isUnread = isUnreadable(verdict) && number === verdict.error.line;
    if (isOffending) row.dataset.tone = isUnread ? "unread" : "bad";
    row.classList.toggle("after-a-gap", index > 0 && numbers[index - 1] !== number - 1);
    return row;
  });
}

const listed = (place, detail) => element("li", {}, `${place}: ${reworded(detail)}.`);

export function doubtsOf(verdict) {
  return verdict.doubts.map(({ line, detail }) => listed(`Line ${figure(line)}`, detail));
}

export function refusalsOf({ violations, violation_count: count }) {
  const shown = violations.slice(0, MOST_REFUSALS);
  const rows = shown.map(({ move, detail }) => listed(`Move ${figure(move)} was refused`, detail));
  const more = count - shown.length;
  return more ? [...rows, element("li", {}, `And ${figure(more)} more.`)] : rows;
}

function spansInWords(spans) {
  const inWords = ([first, last]) => (first === last ? `${first}` : `${first}–${last}`);
  const more = spans.length > MOST_SPANS ? ` and ${figure(spans.length - MOST_SPANS)} more` : "";
  return spans.slice(0, MOST_SPANS).map(inWords).join(", ") + more || "None";
}

export function factsOf(verdict) {
  const known = (value) => (value === null ? null : figure(value));
  const atMove = (number) => number && `Move ${figure(number)}`;
  const unknown = verdict.unknown.map((name) => UNKNOWN_NAMES[name]).filter(Boolean);
  return {
    "Lines graded": verdict.lines && spansInWords(verdict.lines),
    "Valid moves": `${figure(verdict.valid_moves)} of ${figure(verdict.length)}`,
    Shortest: known(verdict.shortest),
    "Still to go": verdict.solved ? null : known(verdict.remaining),
    "Best next move": verdict.hint && capitalised(moveInWords(verdict.hint)),
    "First detour": atMove(verdict.first_detour),
    "First position stated wrongly": atMove(verdict.first_wrong_position),
    "Cycle-free": verdict.cycle_free ? "Yes" : "No",
    "Solution number": known(verdict.number),
    "Needs too long a search": unknown.join(", ") || null,
  };
}
