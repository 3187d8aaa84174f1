// How many solutions have each length, as bars.

import { svgElement } from "./dom.js";
import { counted } from "./words.js";

const [WIDTH, HEIGHT, TOP, FLOOR] = [280, 150, 12, 130];
// The rarest lengths have a vanishing share, but they exist.
const LOWEST_BAR = 1.5;
const GAPS_FROM_WIDTH = 4;

/** `items` are ascending. With `onChoose`, a click gives it the nearest length that has a bar. */
export function lengthPlot(items, chosenLength, onChoose) {
  const most = Math.max(...items.map(({ count }) => Number(count)));
  const [shortest, longest] = [items[0].length, items.at(-1).length];
  const pitch = WIDTH / (longest - shortest + 1);
  const gap = pitch >= GAPS_FROM_WIDTH ? 1.5 : 0;
  const middleOf = (length) => (length - shortest + 0.5) * pitch;

  const bars = items.map(({ length, count }) => {
    const height = Math.max(LOWEST_BAR, (FLOOR - TOP) * (Number(count) / most));
    const width = pitch - gap;
    const box = { x: middleOf(length) - width / 2, y: FLOOR - height, width, height };
    const title = `${counted(length, "move")}: ${counted(count, "solution")}`;
    const look = { class: length === chosenLength ? "chosen" : "", "shape-rendering": "crispEdges" };
    return svgElement("rect", { ...box, ...look }, svgElement("title", {}, title));
  });
  const axisLabel = (x, anchor, text) =>
    svgElement("text", { x, y: HEIGHT - 4, "text-anchor": anchor }, text);

  const description = `Solutions by length, from ${shortest} to ${longest} moves`;
  const plot = svgElement(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    ...bars,
    axisLabel(0, "start", shortest),
    axisLabel(WIDTH / 2, "middle", "moves"),
    axisLabel(WIDTH, "end", longest),
  );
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
