// One row of a job in the player: a whole solution, or the solution at one of its moves.

import { get, post, send } from "./api.js";
import { jobPath } from "./job-display.js";
import { enumerationOf } from "./job-plots.js";
import { Player } from "./player.js";
import { positionText } from "./position.js";
import { Lane } from "./tasks.js";
import { Timeline } from "./timeline.js";
import { figure } from "./words.js";

const MOST_MOVES_ON_A_PAGE = 10000;

/** The job's puzzle, as the fields of a query. */
function puzzleFields(job) {
  const { min_length, max_length, slack, ...fields } = enumerationOf(job);
  for (const end of ["start", "goal"]) if (fields[end]) fields[end] = positionText(fields[end]);
  if (fields.allowed) fields.allowed = JSON.stringify(fields.allowed);
  return fields;
}

/** With no moves to make, the API gives the puzzle's rules without having to solve it. */
async function puzzleOf(job, signal) {
  const { method, ...fields } = puzzleFields(job);
  return (await send(post("/v1/position", { ...fields, moves: "" }), signal)).puzzle;
}

const resultPage = (job, fields, signal) => send(get(`${jobPath(job.id)}/result`, fields), signal);

async function solutionAt(job, row, signal) {
  // No label holds a comma.
  const fields = { offset: row, limit: 1, template: "{disk},{from},{to}" };
  const [solution] = (await resultPage(job, fields, signal)).items;
  const moves = solution.moves.map((move) => move.split(",")).map(([disk, from, to]) => ({ disk, from, to }));
  const timeline = new Timeline(await puzzleOf(job, signal), moves.length, moves);
  return { timeline, step: 0n, caption: `Solution ${figure(solution.number)}` };
}

/** Moves that took a search come from the job. Those of a long list are computed as they are needed. */
async function moveAt(job, row, signal) {
  const skipped = BigInt(job.request.offset ?? 0);
  const { items } = skipped ? { items: [] } : await resultPage(job, { limit: MOST_MOVES_ON_A_PAGE }, signal);
  const total = skipped + BigInt(job.progress.total);
  const timeline = new Timeline(await puzzleOf(job, signal), total, items, puzzleFields(job));
  return { timeline, step: skipped + row + 1n, caption: "The solution, up to this job's last move" };
}

export class JobPlayer {
  #figure;
  #lane;
  #player;
  /** The place in the job's result of the row that is open, from 0, or null. */
  row = null;

  constructor(figureNode) {
    this.#figure = figureNode;
    this.#lane = new Lane(figureNode);
    this.#player = new Player(figureNode.querySelector(".player"), () => {});
  }

  open(job, row) {
    this.row = row;
    this.#player.unload();
    return this.#lane.run(async (signal) => {
      if (row >= BigInt(job.progress.ready)) throw new Error("this job has no such row");
      const { timeline, step, caption } = await (job.kind === "moves" ? moveAt : solutionAt)(job, row, signal);
      this.#figure.querySelector("figcaption").textContent = caption;
      this.#figure.hidden = false;
      this.#player.load(timeline, String(step));
    });
  }

  close() {
    this.row = null;
    this.#lane.abort();
    this.#player.unload();
    this.#figure.hidden = true;
  }
}
