// Counts as bars: solutions by their length, and positions by their distance from the goal.

import { svgElement } from "./dom.js";
import { counted, figure } from "./words.js";

const [WIDTH, HEIGHT, TOP, FLOOR] = [280, 150, 12, 130];
// The rarest counts have a vanishing share, but they exist.
const LOWEST_BAR = 1.5;
const GAPS_FROM_WIDTH = 4;
const MOST_DISTANCE_BARS = 256;

/** Each bar has `first` and `last` moves, and a `count` of `noun`s. They are ascending. */
function barPlot(bars, noun, heading, chosenMoves) {
  const most = Math.max(...bars.map(({ count }) => Number(count)));
  const [fewest, mostMoves] = [bars[0].first, bars.at(-1).last];
  const pitch = WIDTH / (mostMoves - fewest + 1);
  const middleOf = (moves) => (moves - fewest + 0.5) * pitch;

  const rectangles = bars.map(({ first, last, count }) => {
    const height = Math.max(LOWEST_BAR, (FLOOR - TOP) * (Number(count) / most));
    const room = pitch * (last - first + 1);
    const width = room >= GAPS_FROM_WIDTH ? room - 1.5 : room;
    const box = { x: middleOf((first + last) / 2) - width / 2, y: FLOOR - height, width, height };
    const from = first === last ? "" : `${figure(first)} to `;
    const title = `${from}${counted(last, "move")}: ${counted(count, noun)}`;
    const look = { class: first === chosenMoves ? "chosen" : "", "shape-rendering": "crispEdges" };
    return svgElement("rect", { ...box, ...look }, svgElement("title", {}, title));
  });
  const axisLabel = (x, anchor, text) =>
    svgElement("text", { x, y: HEIGHT - 4, "text-anchor": anchor }, text);

  const description = `${heading}, from ${figure(fewest)} to ${counted(mostMoves, "move")}`;
  const plot = svgElement(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    ...rectangles,
    axisLabel(0, "start", figure(fewest)),
    axisLabel(WIDTH / 2, "middle", "moves"),
    axisLabel(WIDTH, "end", figure(mostMoves)),
  );
  return { plot, middleOf };
}

/** `counts` are those of the distances 0, 1, 2 and so on. Where they are many, a bar holds several. */
export function distancePlot(counts) {
  const each = Math.ceil(counts.length / MOST_DISTANCE_BARS);
  const bars = Array.from({ length: Math.ceil(counts.length / each) }, (_, index) => {
    const own = counts.slice(index * each, (index + 1) * each);
    const count = own.reduce((sum, more) => sum + more);
    return { first: index * each, last: index * each + own.length - 1, count };
  });
  return barPlot(bars, "position", "Positions by distance").plot;
}

/** `items` are ascending. With `onChoose`, a click gives it the nearest length that has a bar. */
export function lengthPlot(items, chosenLength, onChoose) {
  const bars = items.map(({ length, count }) => ({ first: length, last: length, count }));
  const { plot, middleOf } = barPlot(bars, "solution", "Solutions by length", chosenLength);
  if (!onChoose) return plot;

  const x = middleOf(chosenLength);
  plot.classList.add("clickable");
  plot.append(
    svgElement("line", { x1: x, x2: x, y1: 6, y2: FLOOR }),
    svgElement("path", { class: "pointer", d: `M${x} 8l-5 -8h10z` }),
  );
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const away = ({ length }) => Math.abs(middleOf(length) - ((clientX - left) / width) * WIDTH);
    onChoose(items.reduce((nearest, item) => (away(item) < away(nearest) ? item : nearest)).length);
  });
  return plot;
}
