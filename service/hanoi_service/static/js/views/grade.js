// Grade a pasted answer.

import { get, post, send } from "../api.js";
import { Board } from "../board.js";
import { element, showFacts } from "../dom.js";
import { onSubmit, PuzzleForm, valuesOf } from "../forms.js";
import { publish } from "../share.js";
import { Lane } from "../tasks.js";
import { capitalised, counted, figure, moveInWords } from "../words.js";

const DEFAULT_DISKS = 3;
const LONGEST_SHARED_ANSWER = 20000;
const LINES_AROUND = 1;
const LONGEST_LINE = 300;

/** The verdict's tone, heading and explanation. */
function summary({ error, solved, optimal, length, shortest, optimality }) {
  if (error) return ["bad", `Wrong at move ${figure(error.move)}`, `${capitalised(error.detail)}.`];
  const moves = counted(length, "legal move");
  if (!solved) return ["warn", "Legal, but unfinished", `After ${moves} the goal is not reached.`];
  if (optimal) {
    const claim = optimality === "proven" ? "no solution is shorter" : "none shorter is known";
    return ["good", "Solved, and optimal", `${moves}, and ${claim}.`];
  }
  if (shortest === null) return ["good", "Solved", `${moves}; the shortest length is unknown.`];
  return ["good", "Solved, but not optimal", `${moves}, where ${figure(shortest)} would do.`];
}

function excerpt(answer, offending) {
  const first = Math.max(1, offending - LINES_AROUND);
  const lines = answer.split("\n", offending + LINES_AROUND).slice(first - 1);
  return lines.map((line, index) => {
    const value = first + index;
    const text = line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
    return element("li", { value, class: value === offending ? "offending" : "" }, text);
  });
}

function factsOf(verdict) {
  const known = (value) => (value === null ? null : figure(value));
  return {
    "Valid moves": `${figure(verdict.valid_moves)} of ${figure(verdict.length)}`,
    Shortest: known(verdict.shortest),
    "Still to go": verdict.solved ? null : known(verdict.remaining),
    "Best next move": verdict.hint && capitalised(moveInWords(verdict.hint)),
    "First detour": verdict.first_detour && `Move ${figure(verdict.first_detour)}`,
    "Cycle-free": verdict.cycle_free ? "Yes" : "No",
    "Solution number": known(verdict.number),
    "Needs too long a search": verdict.unknown.join(", ").replaceAll("_", " ") || null,
  };
}

export function gradeView(section, variants) {
  const find = (selector) => section.querySelector(selector);
  const form = find("form");
  const puzzleForm = new PuzzleForm(form, variants, DEFAULT_DISKS);
  const board = new Board(find(".board"));
  const lane = new Lane();

  function currentRequest() {
    const { moves = "", extract, ...chosen } = valuesOf(form);
    return post("/v1/verify", { ...chosen, extract: Boolean(extract), moves });
  }

  function share() {
    const request = currentRequest();
    const { moves, ...fields } = request.body;
    const fits = moves.length <= LONGEST_SHARED_ANSWER;
    find(".too-long").hidden = fits;
    if (fits) return publish("grade", request.body, request);
    const asFile = { ...get(request.url, fields), upload: "answer.txt" };
    publish("grade", { ...fields, moves: "" }, asFile);
  }

  function grade() {
    const request = currentRequest();
    const { colors } = puzzleForm.variant;
    share();
    return lane.run(async (signal) => {
      try {
        show(await send(request, signal), request.body.moves, colors);
      } catch (problem) {
        // The last verdict must not pass for this answer's.
        if (!signal.aborted) find(".result").hidden = true;
        throw problem;
      }
    });
  }

  function show(verdict, answer, colors) {
    const { error, position, read_as: labels } = verdict;
    const [tone, heading, explanation] = summary(verdict);
    find(".result").hidden = false;
    find(".verdict").dataset.tone = tone;
    find(".verdict h2").textContent = heading;
    find(".verdict p").textContent = explanation;
    find(".excerpt").hidden = !error?.line;
    find(".excerpt").replaceChildren(...(error?.line ? excerpt(answer, error.line) : []));
    board.setUp({ labels, disks: position.flat().length }, colors);
    board.show(position);
    find(".caption").textContent = error
      ? `The board just before move ${figure(error.move)}`
      : "The board at the end of the answer";
    showFacts(find(".facts"), factsOf(verdict));
  }

  form.addEventListener("change", share);
  onSubmit(form, async () => {
    await grade();
    find(".verdict").scrollIntoView({ block: "nearest" });
  });
  return (state) => {
    puzzleForm.restore(state);
    grade();
  };
}
