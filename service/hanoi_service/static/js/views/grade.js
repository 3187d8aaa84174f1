// Grade a pasted answer.

import { get, post, queryString, send } from "../api.js";
import { Board } from "../board.js";
import { showFacts } from "../dom.js";
import { noteDifferences, onSubmit, PuzzleForm, valuesOf } from "../forms.js";
import { publish } from "../share.js";
import { forget, recall, remember } from "../tab-storage.js";
import { Lane } from "../tasks.js";
import { excerpt, factsOf, isUnreadable, summary } from "../verdict-display.js";
import { figure } from "../words.js";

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
    return lane.run(async (signal) => show(await send(request, signal), request.body.moves, colors));
  }

  function show(verdict, answer, colors) {
    const { error, position, read_as: labels } = verdict;
    const { tone, heading, explanation } = summary(verdict);
    const rows = excerpt(answer, verdict);
    find(".empty").hidden = true;
    find(".result").hidden = false;
    find(".result").dataset.tone = tone;
    find(".verdict h2").textContent = heading;
    find(".verdict p").textContent = explanation;
    find(".excerpt").hidden = !rows.length;
    find(".excerpt").replaceChildren(...rows);
    board.setUp({ labels, disks: position.flat().length }, colors);
    board.show(position);
    let moment = "at the end of the answer";
    if (isUnreadable(verdict)) moment = "where reading stopped";
    else if (error) moment = `just before move ${figure(error.move)}`;
    find(".caption").textContent = `The board ${moment}`;
    showFacts(find(".facts"), factsOf(verdict));
  }

  form.addEventListener("input", withdrawVerdict);
  form.addEventListener("change", share);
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
