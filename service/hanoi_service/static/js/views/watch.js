// Watch one solution of a chosen puzzle.

import { get, send } from "../api.js";
import { showFacts } from "../dom.js";
import { onSubmit, PuzzleForm, valuesOf } from "../forms.js";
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
  const puzzleForm = new PuzzleForm(form, variants, DEFAULT_DISKS);
  const player = new Player(section.querySelector(".player"), share);
  const lane = new Lane();
  let fields;

  const movesFrom = (offset) => get("/v1/moves", { ...fields, offset, limit: SHOWN_MOVES });

  function share(step) {
    publish("watch", { ...fields, step }, get("/v1/position", { ...fields, step }), movesFrom(step));
  }

  function load(step) {
    player.unload();
    fields = valuesOf(form);
    lane.run(async (signal) => {
      const { puzzle, total, items, optimality } = await send(movesFrom(0), signal);
      player.load(new Timeline(puzzle, total, items, fields), puzzle.effective_rules.colors, step);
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
    load(state.step);
  };
}
