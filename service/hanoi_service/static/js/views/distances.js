// How many positions lie at each distance from the goal.

import { get, queryString, send } from "../api.js";
import { Board } from "../board.js";
import { distanceFacts, plottedDistances } from "../distance-display.js";
import { showFacts } from "../dom.js";
import { noteDifferences, onSubmit, PuzzleForm, valuesOf } from "../forms.js";
import { positionText } from "../position.js";
import { publish } from "../share.js";
import { Lane } from "../tasks.js";

const DEFAULT_DISKS = 6;
const PATH = "/v1/distances";

export function distancesView(section, variants) {
  const find = (selector) => section.querySelector(selector);
  const form = find("form");
  const puzzleForm = new PuzzleForm(form, variants, DEFAULT_DISKS);
  const board = new Board(find(".board"));
  const lane = new Lane(find(".stage"));

  function load() {
    const fields = valuesOf(form);
    publish("distances", fields, get(PATH, fields));
    lane.run(async (signal) => {
      const page = await send(get(PATH, { ...fields, limit: 0 }), signal);
      const { plot, caption } = await plottedDistances(PATH, fields, page, signal);
      find(".plot").replaceChildren(plot.node);
      find("figcaption").textContent = caption;
      showFacts(find(".facts"), distanceFacts(page));
      board.setUp(page.puzzle, page.puzzle.effective_rules.colors);
      board.show(page.example);
      find(".play-farthest").href = `#play?${queryString({ ...fields, start: positionText(page.example) })}`;
    });
  }

  form.addEventListener("change", load);
  onSubmit(form, load);
  return (state) => {
    puzzleForm.restore(state);
    noteDifferences(form, state);
    load();
  };
}
