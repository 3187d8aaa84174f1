// Positions by distance, from the direct route or from a job.

import { get, respond } from "./api.js";
import { distancePlot } from "./plots.js";
import { counted, figure } from "./words.js";

const MOST_DISTANCES_PLOTTED = 2 ** 20;

/** `path` lists the rows. Gives the plot and its caption. */
export async function plottedDistances(path, fields, { farthest }, signal) {
  const rows = { ...fields, format: "csv", header: false, limit: MOST_DISTANCES_PLOTTED };
  const text = await (await respond(get(path, rows), signal)).text();
  signal.throwIfAborted();
  const counts = text.trimEnd().split("\n").map((row) => Number(row.split(",")[1]));
  const part = counts.length > farthest ? "" : `: the first ${figure(counts.length)} distances`;
  return { plot: distancePlot(counts), caption: `Positions by distance from the goal${part}` };
}

export function distanceFacts({ positions, farthest, mean }) {
  const [moves, among] = mean.split("/").map(Number);
  const rounded = among && (moves / among).toLocaleString("en", { maximumFractionDigits: 2 });
  return {
    Positions: figure(positions),
    Farthest: counted(farthest, "move"),
    Mean: among ? `${mean}, about ${rounded} moves` : counted(mean, "move"),
  };
}
