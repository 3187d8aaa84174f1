// Play a puzzle. Moves are checked here, so they never wait; the API gives hints and distances.

import { get, getOrPost, send } from "../api.js";
import { Board } from "../board.js";
import { bindActions, say, setAvailable, showFacts } from "../dom.js";
import { onSubmit, PuzzleForm, valuesOf } from "../forms.js";
import { Game } from "../game.js";
import { listenToKeys, listenToPointer } from "../gestures.js";
import { pegsOfMove, positionText } from "../position.js";
import { publish } from "../share.js";
import { Lane } from "../tasks.js";
import { counted, figure, moveInWords } from "../words.js";

const DEFAULT_DISKS = 4;
const FLIGHT_MS = 220;
const OUT_OF_REACH = ["needs-job", "too-large"];

/** The API's advice, or null where it would need too long a search. */
function advice(request, signal) {
  return send(request, signal).catch((problem) => {
    if (OUT_OF_REACH.includes(problem.kind)) return null;
    throw problem;
  });
}

export function playView(section, variants) {
  const find = (selector) => section.querySelector(selector);
  const form = find("form");
  const puzzleForm = new PuzzleForm(form, variants, DEFAULT_DISKS);
  const board = new Board(find(".game"), { interactive: true });
  const goalBoard = new Board(find(".goal"));
  const [setUpLane, adviceLane] = [new Lane(), new Lane()];
  const tell = (text, tone) => say(find(".caption"), text, tone);
  let fields, game;
  let held = null;

  const hintRequest = (puzzle, start) => getOrPost("/v1/hint", { ...puzzle, start });

  /** `findStart` may give a position to start from in place of the variant's own. */
  function setUp(findStart, record = "") {
    const chosen = valuesOf(form);
    setUpLane.run(async (signal) => {
      const { puzzle } = await send(get("/v1/position", chosen), signal);
      const start = (await findStart?.(chosen, signal)) ?? puzzle.start;
      fields = chosen;
      game = new Game({ ...puzzle, start });
      game.replay(record);
      for (const each of [board, goalBoard]) each.setUp(puzzle, puzzle.effective_rules.colors);
      goalBoard.show(puzzle.goal);
      find(".stage").inert = false;
      update("Move the disks until they match the goal.", 0);
    });
  }

  async function randomStart(chosen, signal) {
    return (await send(get("/v1/puzzles", chosen), signal)).items[0].start;
  }

  async function sharedStart(text, chosen, signal) {
    // The API refuses an illegal position, and says why.
    await advice(hintRequest(chosen, text), signal);
    return text.split("/").map((peg) => peg.match(/\d+/g)?.map(Number) ?? []);
  }

  function hold(peg, milliseconds = FLIGHT_MS) {
    held = peg;
    board.mark();
    board.show(game.position, { milliseconds, held });
  }

  function update(message, milliseconds) {
    hold(null, milliseconds);
    const { moves, record, solved, puzzle } = game;
    if (solved) tell(`Solved in ${counted(moves.length, "move")}!`, "good");
    else tell(message);
    for (const button of [buttons.undo, buttons.restart]) setAvailable(button, moves.length > 0);
    setAvailable(buttons.hint, !solved);
    const state = { ...fields, start: positionText(puzzle.start), moves: record };
    publish("play", state, currentHintRequest());
    showDistance("…");
    consult();
  }

  const currentHintRequest = () => hintRequest(fields, positionText(game.position));

  function showDistance(distance) {
    showFacts(find(".facts"), { "Moves made": figure(game.moves.length), "To the goal": distance });
  }

  function consult(useAdvice) {
    adviceLane.run(async (signal) => {
      const answer = await advice(currentHintRequest(), signal);
      find(".out-of-reach").hidden = Boolean(answer);
      showDistance(answer ? counted(answer.distance, "move") : "Unknown");
      useAdvice?.(answer);
    });
  }

  function showHint(answer) {
    if (!answer) return tell("A hint is out of reach from this position. Play on.", "warn");
    if (!answer.move) return;
    const [from, to] = pegsOfMove(answer.move, game.puzzle.labels);
    hold(null);
    board.mark({ [from]: "from", [to]: "to" });
    tell(`Hint: move ${moveInWords(answer.move)}.`);
  }

  function grab(peg) {
    const disk = game.position[peg].at(-1);
    if (!disk) {
      tell(`Peg ${game.puzzle.labels[peg]} is empty.`, "warn");
      return false;
    }
    hold(peg);
    tell(`Holding disk ${disk}. Choose a peg for it.`);
    return true;
  }

  function drop(to) {
    if (held === null) return;
    const [from, { labels }] = [held, game.puzzle];
    const disk = game.position[from].at(-1);
    const putBack = to === null || to === from;
    const refusal = putBack ? `Disk ${disk} is back on ${labels[from]}.` : game.attempt([from, to]);
    if (!refusal) return update(`Moved ${moveInWords({ disk, from: labels[from], to: labels[to] })}.`);
    hold(null);
    tell(refusal, putBack ? null : "bad");
  }

  function choose(peg) {
    if (!game?.position[peg]) return;
    if (held === null) grab(peg);
    else drop(peg);
  }

  function takeBack(count, message) {
    game.moves.splice(-count);
    update(message);
  }

  const buttons = bindActions(section, {
    hint: () => game && consult(showHint),
    undo: () => game && takeBack(1, "Took back one move."),
    restart: () => takeBack(game.moves.length, "Back at the start."),
    random: () => setUp(randomStart),
  });
  const carry = (event) => held !== null && board.carry(game.position[held].at(-1), event);
  listenToPointer(find(".game"), board, { choose, grab, carry, drop });
  listenToKeys(section, choose, {
    h: () => buttons.hint.click(),
    u: () => buttons.undo.click(),
    escape: () => drop(null),
  });
  form.addEventListener("change", () => setUp());
  onSubmit(form, setUp);
  find(".stage").inert = true;

  return (state) => {
    puzzleForm.restore(state);
    setUp(state.start ? sharedStart.bind(null, state.start) : null, state.moves);
  };
}
