// Positions as the API has them: each peg's disks, bottom first. Pegs are indices here.

import { alternatives } from "./words.js";

export const sizeOf = (disk, colors) => Math.ceil(disk / colors);

export const positionText = (position) => position.map((peg) => peg.join(",")).join("/");

export function afterMoves(position, moves) {
  const pegs = position.map((peg) => [...peg]);
  for (const [from, to] of moves) pegs[to].push(pegs[from].pop());
  return pegs;
}

export const pegsOfMove = ({ from, to }, labels) => [labels.indexOf(from), labels.indexOf(to)];

/** Why a puzzle's rules, as the API echoes them, refuse a move; null if they allow it. */
export function refusal(position, [from, to], { labels, effective_rules: { allowed, colors } }) {
  const [disk, below] = [position[from]?.at(-1), position[to]?.at(-1)];
  if (!disk || !position[to] || from === to) return "That is not a move.";
  const targets = allowed.filter(([source]) => source === labels[from]).map(([, target]) => target);
  if (!targets.includes(labels[to])) {
    return `From ${labels[from]} a disk moves only to ${alternatives(targets)}.`;
  }
  if (below && sizeOf(disk, colors) > sizeOf(below, colors)) {
    return `Disk ${disk} cannot lie on the smaller disk ${below}.`;
  }
  return null;
}
