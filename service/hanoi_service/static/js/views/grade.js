// Grade a pasted answer.

import { get, post, queryString, send } from "../api.js";
import { Board } from "../board.js";
import { showFacts } from "../dom.js";
import { noteDifferences, onSubmit, PuzzleForm, valuesOf } from "../forms.js";
import { publish } from "../share.js";
import { forget, recall, remember } from "../tab-storage.js";
import { Lane } from "../tasks.js";
import {
  doubtsOf,
  excerpt,
  factsOf,
  isTooLongToShow,
  isUnreadable,
  refusalsOf,
  summary,
} from "../verdict-display.js";
import { figure } from "../words.js";
import { placeOfWrongMove } from "../wrong-move.js";

const DEFAULT_DISKS = 3;
const LONGEST_SHARED_ANSWER = 20000;
// An answer that is too long for a link stays in the tab, with the link that it belongs to.
const [LONG_ANSWER, ITS_LINK] = ["hanoi-long-answer", "hanoi-long-answer-link"];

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
    if (fits) {
      if (!moves) forget(ITS_LINK);
      return publish("grade", request.body, request);
    }
    const state = { ...fields, moves: "" };
    remember(LONG_ANSWER, moves);
    remember(ITS_LINK, queryString(state));
    publish("grade", state, { ...get("/v1/verify", fields), upload: "answer.txt" });
  }

  function withdrawVerdict() {
    lane.abort();
    find(".result").hidden = true;
    find(".empty").hidden = false;
  }

  function grade() {
    const request = currentRequest();
    const { colors } = puzzleForm.variant;
    withdrawVerdict();
    share();
    return lane.run(async (signal) => {
      const verdict = await send(request, signal);
      const answer = request.body.moves;
      show(verdict, answer, colors);
      if (!verdict.error?.line || !isTooLongToShow(answer.split("\n")[verdict.error.line - 1])) return;
      const place = await placeOfWrongMove(request.body, verdict, signal);
      find(".excerpt").replaceChildren(...excerpt(answer, verdict, place));
    });
  }

  function showList(list, rows, frame = list) {
    frame.hidden = !rows.length;
    list.replaceChildren(...rows);
  }

  function show(verdict, answer, colors) {
    const { error, position, read_as: labels } = verdict;
    const { tone, heading, explanation } = summary(verdict);
    find(".empty").hidden = true;
    find(".result").hidden = false;
    find(".result").dataset.tone = tone;
    find(".verdict h2").textContent = heading;
    find(".verdict p").textContent = explanation;
    showList(find(".doubts ul"), doubtsOf(verdict), find(".doubts"));
    showList(find(".excerpt"), excerpt(answer, verdict));
    showList(find(".refusals"), refusalsOf(verdict));
    board.setUp({ labels, disks: position.flat().length }, colors);
    board.show(position);
    let moment = "at the end of the answer";
    if (isUnreadable(verdict)) moment = "where reading stopped";
    else if (error && !verdict.violation_count) moment = `just before move ${figure(error.move)}`;
    find(".caption").textContent = `The board ${moment}`;
    showFacts(find(".facts"), factsOf(verdict));
  }

  form.addEventListener("input", withdrawVerdict);
  for (const type of ["input", "change"]) form.addEventListener(type, share);
  onSubmit(form, async () => {
    await grade();
    find(".verdict").scrollIntoView({ block: "nearest" });
  });
  return (state) => {
    puzzleForm.restore(state);
    noteDifferences(form, state);
    const answer = form.elements.moves;
    if (recall(ITS_LINK) === queryString(state)) answer.value = recall(LONG_ANSWER) ?? "";
    if (answer.value) return grade();
    withdrawVerdict();
    share();
  };
}
