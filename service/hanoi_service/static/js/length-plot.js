// How many solutions have each length, as bars.

import { svgElement } from "./dom.js";
import { counted } from "./words.js";

const [WIDTH, HEIGHT, TOP, FLOOR] = [280, 150, 12, 130];
// The rarest lengths have a vanishing share, but they exist.
const LOWEST_BAR = 1.5;
const GAPS_FROM_WIDTH = 4;

/** `items` are ascending, with no length missing. A click gives `onChoose` a length. */
export function lengthPlot(items, chosenLength, onChoose) {
  const most = Math.max(...items.map(({ count }) => Number(count)));
  const pitch = WIDTH / items.length;
  const gap = pitch >= GAPS_FROM_WIDTH ? 1.5 : 0;
  const [shortest, longest] = [items[0].length, items.at(-1).length];

  const bars = items.map(({ length, count }, index) => {
    const height = Math.max(LOWEST_BAR, ((FLOOR - TOP) * Number(count)) / most);
    const box = { x: index * pitch + gap / 2, y: FLOOR - height, width: pitch - gap, height };
    const title = `${counted(length, "move")}: ${counted(count, "solution")}`;
    const look = { class: length === chosenLength ? "chosen" : "", "shape-rendering": "crispEdges" };
    return svgElement("rect", { ...box, ...look }, svgElement("title", {}, title));
  });
  const x = (chosenLength - shortest + 0.5) * pitch;
  const axisLabel = (x, anchor, text) =>
    svgElement("text", { x, y: HEIGHT - 4, "text-anchor": anchor }, text);

  const description = `Solutions by length, from ${shortest} to ${longest} moves`;
  const plot = svgElement(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    ...bars,
    svgElement("line", { x1: x, x2: x, y1: 6, y2: FLOOR }),
    svgElement("path", { class: "pointer", d: `M${x} 8l-5 -8h10z` }),
    axisLabel(0, "start", shortest),
    axisLabel(WIDTH / 2, "middle", "moves"),
    axisLabel(WIDTH, "end", longest),
  );
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const item = items[Math.floor(((clientX - left) / width) * items.length)];
    if (item) onChoose(item.length);
  });
  return plot;
}
