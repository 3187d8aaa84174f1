// A game in progress: its puzzle and the moves made, as pairs of peg indices.

import { afterMoves, positionText, refusal } from "./position.js";

export class Game {
  moves = [];

  constructor(puzzle) {
    this.puzzle = puzzle;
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

  /** Makes the move and returns null, or returns why it is refused. */
  attempt(move) {
    const reason = refusal(this.position, move, this.puzzle);
    if (!reason) this.moves.push(move);
    return reason;
  }

  /** Makes a record's moves, up to the first that is refused. */
  replay(record) {
    for (const letters of record.match(/../g) ?? []) {
      if (this.attempt([...letters].map((letter) => this.puzzle.labels.indexOf(letter)))) return;
    }
  }
}
