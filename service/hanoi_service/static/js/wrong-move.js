// Where in a long line the wrong move stands. A verdict gives only its number and its line, and
// only the API knows how to read moves, so the API is asked how many each start of the line holds.

import { post, send } from "./api.js";

const AFTER_A_WORD = /[^\s,;]+/g;
const MOST_WORDS_IN_A_MOVE = 32;

/** The first index from `low` on for which the test holds, or `high`. */
async function firstWhere(low, high, holds) {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (await holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** `body` is the request that got the verdict. Gives `[begin, end]` within the error's line. */
export async function placeOfWrongMove(body, verdict, signal) {
  const { error, lines: spans, read_as: labels } = verdict;
  const lines = body.moves.split("\n");
  const line = lines[error.line - 1];
  const above = lines.slice(spans[0][0] - 1, error.line - 1);
  const ends = [0, ...[...line.matchAll(AFTER_A_WORD)].map((word) => word.index + word[0].length)];

  const holdsMoves = (count) => async (index) => {
    const moves = [...above, line.slice(0, ends[index])].join("\n");
    return (await send(post("/v1/verify", { ...body, labels, moves }), signal)).length >= count;
  };
  const last = await firstWhere(0, ends.length - 1, holdsMoves(error.move));
  const earliest = Math.max(0, last - MOST_WORDS_IN_A_MOVE);
  const begin = ends[await firstWhere(earliest, last, holdsMoves(error.move - 1))];
  return [begin + line.slice(begin).search(/[^\s,;]|$/), ends[last]];
}
