// A job's rows, a few at a time, within the part of its result that is chosen.

import { get, respond } from "./api.js";
import { bindActions, element, setAvailable } from "./dom.js";
import { jobPath } from "./job-display.js";
import { Lane } from "./tasks.js";
import { counted, figure, moveInWords, smaller } from "./words.js";

const MOST_ROWS = 10n;
const LONGEST_LINE = 1000;
const MOST_MOVES_SHOWN = 30;
const SHARED_MOVES_SHOWN = 3;
// The job may end or go between two polls.
const OVERTAKEN = ["job-cancelled", "job-failed", "not-found"];

export const listsMoves = ({ kind }) => kind === "moves" || kind === "solutions";

const shortened = (line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);

/** A solution's moves. A long one is shown from where it parts from its neighbour. */
function movesApartFrom({ moves }, neighbour) {
  const parting = Math.max(0, moves.findIndex((move, at) => move !== neighbour?.moves[at]));
  const from = moves.length > MOST_MOVES_SHOWN ? Math.max(0, parting - SHARED_MOVES_SHOWN) : 0;
  const to = from + MOST_MOVES_SHOWN;
  const shared = [...(from ? [`(${counted(from, "move")})`] : []), ...moves.slice(from, parting), ""];
  const own = [...moves.slice(parting, to), ...(to < moves.length ? [`(${figure(moves.length - to)} more)`] : [])];
  return [element("span", { class: "shared" }, shared.join(" ")), own.join(" ")];
}

const opener = (row, words) => element("button", { class: "quiet", "data-row": row }, words);

/** Each line's nodes. `first` is the place of the first line in the job's result, from 0. */
function rowsOf(job, lines, first) {
  if (!listsMoves(job)) return lines.map((line) => [shortened(line)]);
  return lines.map((line) => JSON.parse(line)).map((item, at, items) => {
    const row = first + BigInt(at);
    const move = BigInt(job.request.offset ?? 0) + row + 1n;
    if (job.kind === "moves") return [opener(row, `Move ${move.toLocaleString("en")}`), moveInWords(item)];
    const name = `Solution ${BigInt(item.number).toLocaleString("en")}, ${counted(item.length, "move")}`;
    return [opener(row, name), ...movesApartFrom(item, items[at - 1] ?? items[at + 1])];
  });
}

export class JobRows {
  #lane = new Lane();
  #figure;
  #buttons;
  #part = null;
  #url = null;
  /** How many of the part's rows come before those on show. */
  skipped = 0n;

  /** `onTurn` is called when other rows are chosen, and `onOpen` with the place of one to watch. */
  constructor(figureNode, { onTurn, onOpen }) {
    this.#figure = figureNode;
    const turn = (rows) => {
      this.skipped += rows;
      this.show(this.#part);
      onTurn();
    };
    this.#buttons = bindActions(figureNode, {
      previous: () => turn(-smaller(MOST_ROWS, this.skipped)),
      next: () => turn(MOST_ROWS),
    });
    figureNode.addEventListener("click", ({ target }) => target.dataset.row && onOpen(BigInt(target.dataset.row)));
  }

  /** `part` is a `ResultPart`, or null. The same rows are not fetched again. */
  show(part) {
    this.#part = part;
    const count = part?.count ?? 0n;
    if (count && this.skipped >= count) this.skipped = ((count - 1n) / MOST_ROWS) * MOST_ROWS;
    setAvailable(this.#buttons.previous, this.skipped > 0n);
    setAvailable(this.#buttons.next, this.skipped + MOST_ROWS < count);
    const fields = count && {
      format: listsMoves(part.job) ? "ndjson" : "csv",
      offset: part.offset + this.skipped,
      limit: smaller(count - this.skipped, MOST_ROWS),
    };
    const request = count ? get(`${jobPath(part.job.id)}/result`, fields) : null;
    if (request?.url === this.#url) return;
    this.#url = request?.url ?? null;
    this.#lane.abort();
    if (!request) this.#figure.hidden = true;
    else this.#lane.run((signal) => this.#load(part.job, request, fields, signal));
  }

  async #load(job, request, { offset, limit }, signal) {
    this.#figure.setAttribute("aria-busy", true);
    try {
      const text = await (await respond(request, signal)).text();
      signal.throwIfAborted();
      const rest = limit > 1n ? `s ${figure(offset + 1n)} to` : "";
      this.#figure.querySelector("[role=status]").textContent = `Row${rest} ${figure(offset + limit)}`;
      const rows = rowsOf(job, text.trimEnd().split("\n"), offset);
      this.#figure.querySelector("ol").replaceChildren(...rows.map((nodes) => element("li", {}, ...nodes)));
      this.#figure.hidden = false;
      this.#figure.setAttribute("aria-busy", false);
    } catch (problem) {
      if (!signal.aborted) this.#figure.hidden = true;
      if (!OVERTAKEN.includes(problem.kind)) throw problem;
    }
  }
}
