// Positions as the API has them: each peg's disks, bottom first. Pegs are indices here.

export const sizeOf = (disk, colors) => Math.ceil(disk / colors);

export const positionText = (position) => position.map((peg) => peg.join(",")).join("/");

export function afterMoves(position, moves) {
  const pegs = position.map((peg) => [...peg]);
  for (const [from, to] of moves) pegs[to].push(pegs[from].pop());
  return pegs;
}

export const pegsOfMove = ({ from, to }, labels) => [labels.indexOf(from), labels.indexOf(to)];

/** Why the rules refuse a move, or null if they allow it. */
export function refusal(position, [from, to], { name, colors }) {
  const [disk, below] = [position[from]?.at(-1), position[to]?.at(-1)];
  if (!disk || !position[to] || from === to) return "That is not a move.";
  if (name === "cyclic" && to !== (from + 1) % position.length) {
    return "A disk moves only to the next peg, and from the last to the first.";
  }
  if (name === "linear" && Math.abs(from - to) !== 1) {
    return "A disk moves only between neighbouring pegs.";
  }
  if (below && sizeOf(disk, colors) > sizeOf(below, colors)) {
    return `Disk ${disk} cannot lie on the smaller disk ${below}.`;
  }
  return null;
}
