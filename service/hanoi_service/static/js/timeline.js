// Any step of a solution, from a window of its moves and the position that the window starts at.

import { getOrPost, send } from "./api.js";
import { afterMoves, pegsOfMove } from "./position.js";

const WINDOW_MOVES = 1000;
const MOVES_BEHIND = 100n;

export class Timeline {
  #window;
  #fields;

  /** `fields` name the puzzle to the API. Without them, `moves` must be the whole solution. */
  constructor(puzzle, total, moves, fields) {
    this.puzzle = puzzle;
    this.total = BigInt(total);
    this.#window = { offset: 0n, position: puzzle.start, moves };
    this.#fields = fields;
  }

  /** The position after `step` moves, and the last of those moves. */
  async frame(step, signal) {
    if (!this.#covers(step)) await this.#load(step, signal);
    const { offset, position, moves } = this.#window;
    const made = moves.slice(0, Number(step - offset));
    const pegs = made.map((move) => pegsOfMove(move, this.puzzle.labels));
    return { position: afterMoves(position, pegs), move: made.at(-1) };
  }

  #covers(step) {
    const { offset, moves } = this.#window;
    // A window's first position lacks the move that led to it, unless that is the start.
    const earliest = offset === 0n ? 0n : offset + 1n;
    return step >= earliest && step <= offset + BigInt(moves.length);
  }

  async #load(step, signal) {
    const offset = step > MOVES_BEHIND ? step - MOVES_BEHIND : 0n;
    const [{ position }, { items }] = await Promise.all([
      send(getOrPost("/v1/position", { ...this.#fields, step: offset }), signal),
      send(getOrPost("/v1/moves", { ...this.#fields, offset, limit: WINDOW_MOVES }), signal),
    ]);
    this.#window = { offset, position, moves: items };
  }
}
