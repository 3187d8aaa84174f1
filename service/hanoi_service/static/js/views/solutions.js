// Browse the cycle-free solutions by number, by length or at random.

import { get, Problem, send } from "../api.js";
import { bindActions, setAvailable, showFacts } from "../dom.js";
import { fill, onSubmit } from "../forms.js";
import { lengthPlot } from "../length-plot.js";
import { Player } from "../player.js";
import { publish } from "../share.js";
import { Lane, showProblem } from "../tasks.js";
import { Timeline } from "../timeline.js";
import { counted, figure, wholeNumber } from "../words.js";

function timelineOf({ moves }, { disks, labels }) {
  const tower = Array.from({ length: disks }, (_, level) => disks - level);
  // With at most six disks and the default labels, a move is three characters.
  const parsed = moves.map(([disk, from, to]) => ({ disk, from, to }));
  return new Timeline({ disks, labels, start: [tower, [], []] }, moves.length, parsed);
}

export function solutionsView(section) {
  const find = (selector) => section.querySelector(selector);
  const form = find("form");
  const inputs = form.elements;
  const player = new Player(find(".player"), share);
  const lane = new Lane();
  const lengthsByDisks = {};
  let shown;

  const byNumber = (disks, number) => get("/v1/solutions", { disks, offset: number - 1n, limit: 1 });
  const lengthsRequest = (disks) => get("/v1/solutions/lengths", { disks });

  function share(step) {
    const { disks, number } = shown;
    publish("solutions", { disks, number, step }, byNumber(disks, number), lengthsRequest(disks));
  }

  /** `requestFor(disks, total)` gives the request whose first item is the solution to show. */
  function open(requestFor, step) {
    const disks = inputs.disks.value;
    lane.run(async (signal) => {
      const lengths = (lengthsByDisks[disks] ??= await send(lengthsRequest(disks), signal));
      const { puzzle, items } = await send(requestFor(disks, BigInt(lengths.total)), signal);
      if (!items.length) throw new Problem("no solution has that length; see the plot for the range");
      show(items[0], puzzle, lengths);
      player.load(timelineOf(items[0], puzzle), 1, step);
    });
  }

  function openTyped(step) {
    const number = wholeNumber(inputs.number.value);
    open((disks, total) => {
      if (number && number <= total) return byNumber(disks, number);
      throw new Problem(`the solutions for ${counted(disks, "disk")} are numbered 1 to ${figure(total)}`);
    }, step);
  }

  function openLength(length) {
    const filter = { min_length: length, max_length: length, limit: 1 };
    open((disks) => get("/v1/solutions", { disks, ...filter }));
  }

  const openRandom = () => open((disks) => get("/v1/solutions/sample", { disks }));

  function openNeighbour(by) {
    inputs.number.value = (wholeNumber(inputs.number.value) ?? 0n) + by;
    openTyped();
  }

  function show({ number, length, moves }, { disks }, { items, total }) {
    shown = { disks, number: BigInt(number) };
    inputs.number.value = number;
    Object.assign(inputs.moves, { value: length, min: items[0].length, max: items.at(-1).length });
    setAvailable(buttons.previous, number !== "1");
    setAvailable(buttons.next, number !== total);
    find(".graph").src = get("/v1/pictures/graph.svg", shown).url;
    find(".graph").alt = `The state graph of ${counted(disks, "disk")}, with this solution's path`;
    find(".listing").textContent = moves.join(" ");
    find(".plot").replaceChildren(lengthPlot(items, length, openLength));
    const { count } = items.find((item) => item.length === length);
    find(".plot-note").textContent =
      `Of this length: ${counted(count, "solution")}. Choose a bar to open the first of its length.`;
    showFacts(find(".facts"), {
      Solution: figure(number),
      "Out of": figure(total),
      Moves: figure(length),
      Shortest: figure(items[0].length),
    });
  }

  const buttons = bindActions(form, {
    previous: () => openNeighbour(-1n),
    next: () => openNeighbour(1n),
    random: openRandom,
  });
  inputs.disks.addEventListener("change", () => open((disks) => byNumber(disks, 1n)));
  inputs.number.addEventListener("change", () => openTyped());
  inputs.moves.addEventListener("change", () => openLength(inputs.moves.value));
  onSubmit(form, openTyped);
  find(".graph").addEventListener("error", () => showProblem("the graph could not be loaded"));

  return (state) => {
    player.unload();
    fill(form, state.disks ? { number: "1", ...state } : state);
    openTyped(state.step);
  };
}
