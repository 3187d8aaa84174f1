// Watch one solution of a chosen puzzle.

import { getOrPost, send } from "../api.js";
import { showFacts } from "../dom.js";
import { noteDifferences, onSubmit, PuzzleForm, valuesOf } from "../forms.js";
import { Player } from "../player.js";
import { publish } from "../share.js";
import { Lane } from "../tasks.js";
import { Timeline } from "../timeline.js";
import { duration, figure } from "../words.js";

const DEFAULT_DISKS = 7;
const SHOWN_MOVES = 20;
const IS_SHORTEST = { proven: "Yes, proven", conjectured: "Conjectured", no: "No" };

export function watchView(section, variants) {
  const form = section.querySelector("form");
  const stage = section.querySelector(".stage");
  const puzzleForm = new PuzzleForm(form, variants, DEFAULT_DISKS);
  const player = new Player(section.querySelector(".player"), share);
  const lane = new Lane(stage);
  let fields;

  const movesFrom = (offset) => getOrPost("/v1/moves", { ...fields, offset, limit: SHOWN_MOVES });

  function share(step) {
    const state = { ...fields, step };
    publish("watch", state, getOrPost("/v1/position", state), movesFrom(step));
  }

  /** Only a link gives a `start`. It lasts until the puzzle is changed. */
  function load({ step, start } = {}) {
    player.unload();
    fields = { ...valuesOf(form), ...(start && { start }) };
    share(step ?? 0);
    lane.run(async (signal) => {
      const { puzzle, total, items, optimality } = await send(movesFrom(0), signal);
      player.load(new Timeline(puzzle, total, items, fields), step);
      showFacts(section.querySelector(".facts"), {
        Moves: figure(total),
        "At one move a second": duration(total),
        "Shortest possible": IS_SHORTEST[optimality],
      });
    });
  }

  form.addEventListener("change", () => load());
  onSubmit(form, load);
  return (state) => {
    puzzleForm.restore(state);
    noteDifferences(form, state, "step", "start");
    load(state);
  };
}
