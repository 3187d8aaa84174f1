// Counts as bars: solutions by their length, and positions by their distance from the goal.

import { element, svgElement } from "./dom.js";
import { axisFigure, capitalised, counted, figure } from "./words.js";

// In percent of the plot. The rarest counts have a vanishing share, but they exist.
const LOWEST_BAR = 1.2;
const MOST_BARS_WITH_GAPS = 70;
const MOST_DISTANCE_BARS = 256;
const MOST_STEPS = 4n;

/** The least of 1, 2, 5, 10, 20 and so on that crosses `span` in a few steps. */
function tickStep(span) {
  const power = 10n ** BigInt(String(span / MOST_STEPS).length - 1);
  return [1n, 2n, 5n, 10n].map((factor) => factor * power).find((step) => step * MOST_STEPS >= span);
}

function multiplesBetween(least, most, step) {
  const first = (least + step - 1n) / step;
  return Array.from({ length: Number(most / step - first) + 1 }, (_, at) => (first + BigInt(at)) * step);
}

const percent = (number) => `${number}%`;

const line = (x1, y1, x2, y2, look = "") =>
  svgElement("line", { x1: percent(x1), y1: percent(y1), x2: percent(x2), y2: percent(y2), class: look });

const label = (x, y, dx, dy, anchor, text) =>
  svgElement("text", { x: percent(x), y: percent(y), dx, dy, "text-anchor": anchor }, text);

const movesOf = ({ first, last }) => (first === last ? figure(last) : `${figure(first)} to ${figure(last)}`);

/** Bars with axes, and the same values as a table. `node` holds both. */
class BarPlot {
  #bars;
  #rectangles;
  #pointer = line(0, 0, 0, 100, "pointer");
  #svg;

  /**
   * Each bar has `first` and `last` moves, and a `count` of `noun`s. They are ascending.
   * With `onChoose`, a click or a row of the table gives it a bar's `first`.
   */
  constructor(bars, noun, heading, onChoose) {
    this.#bars = bars;
    const counts = bars.map(({ count }) => BigInt(count));
    const most = counts.reduce((a, b) => (a > b ? a : b));
    const step = tickStep(most);
    const top = ((most + step - 1n) / step) * step;
    // A count can be too large for a Number.
    const heightOf = (count) => Number((count * 10000n) / top) / 100;
    const countAxis = multiplesBetween(0n, top, step).flatMap((tick) => {
      const y = 100 - heightOf(tick);
      return [line(0, y, 100, y), label(0, y, -6, 4, "end", axisFigure(tick))];
    });
    this.#rectangles = bars.map((bar, at) => this.#rectangle(bar, heightOf(counts[at]), noun));
    const description = `${heading}, from ${figure(bars[0].first)} to ${counted(bars.at(-1).last, "move")}`;
    this.#svg = svgElement(
      "svg",
      { role: "img", "aria-label": description },
      ...countAxis,
      label(0, 0, -6, -16, "middle", `${noun}s`),
      ...this.#rectangles,
      ...this.#movesAxis(),
      line(0, 0, 0, 100, "axis"),
    );
    this.node = element("div", {}, this.#svg, valuesTable(bars, noun, heading, onChoose));
    if (onChoose) this.#offerChoice(onChoose);
  }

  /** Points at the bar of this many moves. */
  mark(moves) {
    this.#rectangles.forEach((each, at) => each.classList.toggle("chosen", this.#bars[at].first === moves));
    for (const end of ["x1", "x2"]) this.#pointer.setAttribute(end, percent(this.#middleOf(moves)));
    this.#svg.append(this.#pointer);
  }

  get #pitch() {
    return 100 / (this.#bars.at(-1).last - this.#bars[0].first + 1);
  }

  #middleOf(moves) {
    return (moves - this.#bars[0].first + 0.5) * this.#pitch;
  }

  #rectangle(bar, exactHeight, noun) {
    const room = this.#pitch * (bar.last - bar.first + 1);
    const width = room * MOST_BARS_WITH_GAPS >= 100 ? room * 0.8 : room;
    const height = Math.max(LOWEST_BAR, exactHeight);
    const x = this.#middleOf((bar.first + bar.last) / 2) - width / 2;
    const box = { x: percent(x), y: percent(100 - height), width: percent(width), height: percent(height) };
    const title = `${movesOf(bar)} ${bar.last === 1 ? "move" : "moves"}: ${counted(bar.count, noun)}`;
    return svgElement("rect", box, svgElement("title", {}, title));
  }

  #movesAxis() {
    const [fewest, most] = [BigInt(this.#bars[0].first), BigInt(this.#bars.at(-1).last)];
    const ticks = multiplesBetween(fewest, most, tickStep(most - fewest)).flatMap((tick) => {
      const x = this.#middleOf(Number(tick));
      return [line(x, 100, x, 103, "axis"), label(x, 100, 0, 18, "middle", figure(tick))];
    });
    return [line(0, 100, 100, 100, "axis"), ...ticks, label(50, 100, 0, 34, "middle", "moves")];
  }

  #offerChoice(onChoose) {
    this.#svg.classList.add("clickable");
    this.#svg.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.#svg.getBoundingClientRect();
      const away = ({ first }) => Math.abs(this.#middleOf(first) - (100 * (clientX - left)) / width);
      onChoose(this.#bars.reduce((nearest, bar) => (away(bar) < away(nearest) ? bar : nearest)).first);
    });
  }
}

/** A table that is filled when it is first opened, since it may have thousands of rows. */
function valuesTable(bars, noun, heading, onChoose) {
  const row = (bar) => {
    const moves = onChoose ? element("button", { class: "quiet" }, movesOf(bar)) : movesOf(bar);
    if (onChoose) moves.addEventListener("click", () => onChoose(bar.first));
    const count = BigInt(bar.count).toLocaleString("en");
    return element("tr", {}, element("th", { scope: "row" }, moves), element("td", {}, count));
  };
  const columns = ["Moves", capitalised(`${noun}s`)].map((name) => element("th", { scope: "col" }, name));
  const table = element("table", { "aria-label": heading }, element("thead", {}, element("tr", {}, ...columns)));
  const frame = element("div", { class: "values", tabindex: 0, role: "group", "aria-label": "Values" }, table);
  const details = element("details", {}, element("summary", {}, "Show the values as a table"), frame);
  details.addEventListener("toggle", () => table.append(element("tbody", {}, ...bars.map(row))), { once: true });
  return details;
}

/** `counts` are those of the distances 0, 1, 2 and so on. Where they are many, a bar holds several. */
export function distancePlot(counts) {
  const each = Math.ceil(counts.length / MOST_DISTANCE_BARS);
  const bars = Array.from({ length: Math.ceil(counts.length / each) }, (_, index) => {
    const own = counts.slice(index * each, (index + 1) * each);
    const count = own.reduce((sum, more) => sum + more);
    return { first: index * each, last: index * each + own.length - 1, count };
  });
  return new BarPlot(bars, "position", "Positions by distance");
}

/** `items` are ascending. `onChoose`, if given, gets the length that the visitor chooses. */
export function lengthPlot(items, onChoose) {
  const bars = items.map(({ length, count }) => ({ first: length, last: length, count }));
  return new BarPlot(bars, "solution", "Solutions by length", onChoose);
}
