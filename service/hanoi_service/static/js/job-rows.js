// The first rows of the part of a job's result that is chosen.

import { get, respond } from "./api.js";
import { jobPath } from "./job-display.js";
import { Lane } from "./tasks.js";
import { figure, smaller } from "./words.js";

const MOST_ROWS = 10n;
const LONGEST_ROW = 400;
// The job may end or go between two polls.
const OVERTAKEN = ["job-cancelled", "job-failed", "not-found"];

export const plainFormatOf = ({ kind }) => (kind === "moves" || kind === "solutions" ? "text" : "csv");

const shortened = (row) => (row.length > LONGEST_ROW ? `${row.slice(0, LONGEST_ROW)}…` : row);

export class JobRows {
  #lane = new Lane();
  #figure;
  #url = null;

  constructor(figureNode) {
    this.#figure = figureNode;
  }

  /** `part` is a `ResultPart`, or null. The same rows are not fetched again. */
  show(part) {
    const limit = smaller(part?.count ?? 0n, MOST_ROWS);
    const fields = limit && { format: plainFormatOf(part.job), offset: part.offset, limit };
    const request = limit ? get(`${jobPath(part.job.id)}/result`, fields) : null;
    if (request?.url === this.#url) return;
    this.#url = request?.url ?? null;
    this.#lane.abort();
    if (!request) this.#figure.hidden = true;
    else this.#lane.run((signal) => this.#load(request, fields, signal));
  }

  async #load(request, { offset, limit }, signal) {
    this.#figure.setAttribute("aria-busy", true);
    try {
      const text = await (await respond(request, signal)).text();
      signal.throwIfAborted();
      const rest = limit > 1n ? `s ${figure(offset + 1n)} to` : "";
      this.#figure.querySelector("figcaption").textContent = `Row${rest} ${figure(offset + limit)}`;
      this.#figure.querySelector("pre").textContent = text.trimEnd().split("\n").map(shortened).join("\n");
      this.#figure.hidden = false;
      this.#figure.setAttribute("aria-busy", false);
    } catch (problem) {
      if (!signal.aborted) this.#figure.hidden = true;
      if (!OVERTAKEN.includes(problem.kind)) throw problem;
    }
  }
}
