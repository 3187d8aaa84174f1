// Browse a puzzle's cycle-free solutions by number, by length or at random.

import { get, getOrPost, Problem, queryString, send, sendIfInReach } from "../api.js";
import { showProblem } from "../banners.js";
import { bindActions, setAvailable, showFacts } from "../dom.js";
import { labelOf } from "../explanations.js";
import { noteDifferences, offerField, onSubmit, PuzzleForm, valuesOf } from "../forms.js";
import { Player } from "../player.js";
import { lengthPlot } from "../plots.js";
import { publish } from "../share.js";
import { Lane } from "../tasks.js";
import { Timeline } from "../timeline.js";
import { showInField } from "../typing.js";
import { counted, figure, wholeNumber } from "../words.js";

const DEFAULT_DISKS = 3;
const DEFAULT_SLACK = 2;
const MOST_DISKS_IN_A_GRAPH = 6;

function timelineOf({ moves }, puzzle) {
  // With the default labels, a move ends in two letters.
  const parse = (move) => ({ disk: move.slice(0, -2), from: move.at(-2), to: move.at(-1) });
  return new Timeline(puzzle, moves.length, moves.map(parse));
}

const byNumber = (fields, number) =>
  getOrPost("/v1/solutions", { ...fields, offset: number - 1n, limit: 1 });

/** The solutions' `total` and their `lengths`; either is null if it is out of a request's reach. */
async function overviewOf(fields, signal) {
  const byLength = await sendIfInReach(get("/v1/solutions/lengths", fields), signal, "invalid-request");
  const { total } = byLength ?? (await send(get("/v1/solutions", { ...fields, limit: 0 }), signal));
  return { total, lengths: byLength?.items };
}

function slackAsCause({ slack }) {
  return slack ? `, because “${labelOf("slack")}” is ${slack}; raise or empty it` : "";
}

/** `lengths` are those that the solutions have, if they are known. */
function whyNoneOfLength(length, fields, lengths) {
  const shortest = lengths?.[0].length;
  if (Number(length) < shortest) return `the shortest solution has ${counted(shortest, "move")}`;
  const isWithinSlack = Number(length) <= shortest + Number(fields.slack);
  return `none of these solutions has that length${isWithinSlack ? "" : slackAsCause(fields)}`;
}

export function solutionsView(section, variants) {
  const find = (selector) => section.querySelector(selector);
  const form = find("form");
  const inputs = form.elements;
  const puzzleForm = new PuzzleForm(form, variants, DEFAULT_DISKS);
  const player = new Player(find(".player"), share);
  const lane = new Lane(find(".stage"), find("figure"));
  const overviews = new Map();
  let shown;
  // A solution that is opened by its length gets its number only with the answer.
  let numberIsKnown = null;

  function enumerationFields() {
    const { number, moves, ...fields } = valuesOf(form);
    return fields;
  }

  /** With colours or more pegs, solutions come shortest first, and are too many to count unbounded. */
  const isSearched = () => puzzleForm.variant.colors > 1 || inputs.pegs.value > 3;

  function share(step) {
    const { fields, number } = shown;
    const requests = [byNumber(fields, number), get("/v1/solutions/lengths", fields)];
    publish("solutions", { ...fields, number, step }, ...requests);
  }

  /** Shows the first item of `request`. `missing(overview)` says why there may be none. */
  function open(request, missing, step) {
    const fields = enumerationFields();
    const key = queryString(fields);
    player.unload();
    for (const button of [buttons.previous, buttons.next]) setAvailable(button, true);
    return lane.run(async (signal) => {
      if (!overviews.has(key)) overviews.set(key, await overviewOf(fields, signal));
      const overview = overviews.get(key);
      const answer = request && (await send(request, signal));
      const solution = answer?.items[0];
      if (!solution) throw new Problem(missing(overview));
      shown = { fields, number: BigInt(solution.number) };
      showSolution(solution, answer.puzzle, overview);
      showLengths(solution, overview);
      player.load(timelineOf(solution, answer.puzzle), step);
    });
  }

  function openTyped(step) {
    const [fields, number] = [enumerationFields(), wholeNumber(inputs.number.value)];
    const request = number ? byNumber(fields, number) : null;
    if (request) publish("solutions", { ...fields, number, step: step ?? 0 }, request);
    const range = (total) => (total ? `1 to ${figure(total)}` : "from 1");
    open(request, ({ total }) => `these solutions are numbered ${range(total)}${slackAsCause(fields)}`, step);
  }

  function openLength(length) {
    const fields = enumerationFields();
    const filter = { min_length: length, max_length: length, limit: 1 };
    const request = get("/v1/solutions", { ...fields, ...filter });
    publish("solutions", { ...fields, moves: length }, request);
    numberIsKnown = open(request, ({ lengths }) => whyNoneOfLength(length, fields, lengths));
  }

  function openNumber(number) {
    inputs.number.value = number;
    openTyped();
  }

  function showSolution({ number, length, moves }, puzzle, { total, lengths }) {
    const { slack, ...puzzleFields } = shown.fields;
    const hasGraph = !isSearched() && puzzle.disks <= MOST_DISKS_IN_A_GRAPH;
    showInField(inputs.number, number);
    showInField(inputs.moves, length);
    setAvailable(buttons.previous, number !== "1");
    setAvailable(buttons.next, number !== total);
    const graph = find(".graph");
    graph.hidden = !hasGraph;
    if (hasGraph) graph.src = get("/v1/pictures/graph.svg", { ...puzzleFields, number }).url;
    graph.alt = `The state graph of ${counted(puzzle.disks, "disk")}, with this solution's path`;
    find(".listing").textContent = moves.join(" ");
    showFacts(find(".facts"), {
      Solution: figure(number),
      [slack ? `Out of those within ${counted(slack, "extra move")}` : "Out of"]:
        total ? figure(total) : "Too many to count here",
      Moves: figure(length),
      Shortest: lengths && figure(lengths[0].length),
    });
  }

  function chooseBar(length) {
    openLength(length);
    find(".board").scrollIntoView({ block: "nearest" });
  }

  function showLengths({ length }, overview) {
    const { lengths } = overview;
    // The plot is kept, so that its table stays open and keeps the focus.
    const plot = (overview.plot ??= lengths && lengthPlot(lengths, chooseBar));
    if (!plot?.node.isConnected) find(".plot").replaceChildren(plot?.node ?? "");
    plot?.mark(length);
    const same = lengths?.find((item) => item.length === length);
    const advice = isSearched() ? " Allow fewer extra moves, or count them under Jobs." : "";
    find(".plot-note").textContent = same
      ? `Of this length: ${counted(same.count, "solution")}. Choose a bar to open the first of its length.`
      : `There are too many to count by length here.${advice}`;
  }

  function offerSlack() {
    const wasSearched = !inputs.slack.disabled;
    offerField(inputs.slack, isSearched());
    if (isSearched() && !wasSearched) inputs.slack.value = DEFAULT_SLACK;
  }

  function changePuzzle() {
    offerSlack();
    openNumber(1);
  }

  async function openNeighbour(step) {
    await numberIsKnown;
    const number = (wholeNumber(inputs.number.value) ?? 0n) + step;
    if (number > 0n) openNumber(number);
  }

  const buttons = bindActions(section, {
    previous: () => openNeighbour(-1n),
    next: () => openNeighbour(1n),
    random: () => open(get("/v1/solutions/sample", enumerationFields()), () => "there are none"),
  });
  form.addEventListener("change", ({ target }) => {
    if (target === inputs.number) openTyped();
    else if (target === inputs.moves) openLength(inputs.moves.value);
    else changePuzzle();
  });
  // While typing, since the buttons must not move as a click takes the focus from the field.
  form.addEventListener("input", offerSlack);
  onSubmit(form, openTyped);
  find(".graph").addEventListener("error", () => showProblem("the graph could not be loaded"));

  return (state) => {
    puzzleForm.restore(Object.keys(state).length ? { number: "1", ...state } : state);
    offerField(inputs.slack, isSearched());
    noteDifferences(form, state, "step");
    if (inputs.moves.value && !state.number) openLength(inputs.moves.value);
    else openTyped(state.step);
  };
}
