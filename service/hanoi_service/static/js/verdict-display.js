// A verdict in words, with the lines of the answer that it rests on.

import { element } from "./dom.js";
import { reworded } from "./explanations.js";
import { capitalised, counted, figure, moveInWords } from "./words.js";

const LINES_AROUND = 2;
const LONGEST_LINE = 300;
const MOST_SPANS = 12;
const UNKNOWN_NAMES = {
  shortest: "Shortest",
  remaining: "Still to go",
  hint: "Best next move",
  first_detour: "First detour",
};

export const isUnreadable = ({ error }) => error?.code === "unreadable";

function headline(verdict) {
  const { error, solved, optimal, length, shortest, optimality, truncated } = verdict;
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

/** The lines where grading began, ended or failed, and their neighbours. */
export function excerpt(answer, verdict) {
  const lines = answer.trimEnd().split("\n");
  const spans = verdict.lines ?? [];
  const offending = verdict.error?.line;
  const landmarks = [...spans.slice(0, MOST_SPANS).flat(), ...(offending ? [offending] : [])];
  const around = (number) =>
    Array.from({ length: 2 * LINES_AROUND + 1 }, (_, index) => number - LINES_AROUND + index);
  const numbers = [...new Set(landmarks.flatMap(around))]
    .filter((number) => number >= 1 && number <= lines.length)
    .sort((a, b) => a - b);
  return numbers.map((number, index) => {
    const line = lines[number - 1];
    const text = line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
    const row = element("li", { value: number }, text);
    const isGraded = spans.some(([first, last]) => number >= first && number <= last);
    row.classList.toggle("graded", isGraded);
    row.classList.toggle("offending", number === offending);
    row.classList.toggle("after-a-gap", index > 0 && numbers[index - 1] !== number - 1);
    return row;
  });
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
