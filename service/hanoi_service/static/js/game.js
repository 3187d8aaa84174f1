// A game in progress: its puzzle and the moves made, as pairs of peg indices.

import { afterMoves, positionText, refusal } from "./position.js";

export class Game {
  moves = [];

  /** `fields` are the form's values that chose the puzzle. */
  constructor(fields, puzzle, { hasOwnStart }) {
    this.fields = fields;
    this.puzzle = puzzle;
    this.hasOwnStart = hasOwnStart;
  }

  /** From a game that has been through JSON. */
  static revived(stored) {
    return Object.assign(new Game(stored.fields, stored.puzzle, stored), { moves: stored.moves });
  }

  /** The same puzzle, with no move made. */
  restarted() {
    return new Game(this.fields, this.puzzle, this);
  }

  /** Whether choosing its puzzle again would not bring it back. */
  get isWorthKeeping() {
    return this.moves.length > 0 || this.hasOwnStart;
  }

  /** As a link holds it. */
  get state() {
    return { ...this.fields, start: positionText(this.puzzle.start), moves: this.record };
  }

  get position() {
    return afterMoves(this.puzzle.start, this.moves);
  }

  get solved() {
    return positionText(this.position) === positionText(this.puzzle.goal);
  }

  /** The moves as peg letters, such as "ACAB". */
  get record() {
    return this.moves.flat().map((peg) => this.puzzle.labels[peg]).join("");
  }

  /** The pegs that the top disk of this one may go to. */
  targetsFrom(from) {
    const { position } = this;
    return [...position.keys()].filter((to) => !refusal(position, [from, to], this.puzzle));
  }

  /** Makes the move and returns null, or returns why it is refused. */
  attempt(move) {
    const reason = refusal(this.position, move, this.puzzle);
    if (!reason) this.moves.push(move);
    return reason;
  }

  /** Makes a record's moves, up to the first that is refused. Returns whether all were made. */
  replay(record) {
    for (const letters of record.match(/..?/g) ?? []) {
      const move = [...letters].map((letter) => this.puzzle.labels.indexOf(letter));
      if (this.attempt(move)) return false;
    }
    return true;
  }
}
