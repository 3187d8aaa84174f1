// Play a puzzle. Moves are checked here, so they never wait; the API gives hints and distances.

import { get, getOrPost, queryString, send, sendIfInReach } from "../api.js";
import { addNotice } from "../banners.js";
import { Board } from "../board.js";
import { bindActions, say, setAvailable, showFacts } from "../dom.js";
import { hasEarlierGame, putAside, swapForEarlierGame } from "../earlier-games.js";
import { noteDifferences, onSubmit, PuzzleForm, valuesOf } from "../forms.js";
import { Game } from "../game.js";
import { listenToKeys, listenToPointer } from "../gestures.js";
import { pegsOfMove, positionText } from "../position.js";
import { publish } from "../share.js";
import { Lane } from "../tasks.js";
import { alternatives, counted, figure, moveInWords } from "../words.js";

const DEFAULT_DISKS = 4;
const FLIGHT_MS = 220;
const OPENING_WORDS = "Move the disks until they match the goal.";

const hintRequest = (fields, start) => getOrPost("/v1/hint", { ...fields, start });

async function randomStart(fields, signal) {
  return (await send(get("/v1/puzzles", fields), signal)).items[0].start;
}

async function linkedStart(text, fields, signal) {
  // The API refuses an illegal position, and says why.
  await sendIfInReach(hintRequest(fields, text), signal);
  return text.split("/").map((peg) => peg.match(/\d+/g)?.map(Number) ?? []);
}

/** `best` is the API's advice at the start, or null. */
function howItEnded(length, best) {
  const solved = `Solved in ${counted(length, "move")}!`;
  if (!best) return `${solved} The shortest solution is out of reach here.`;
  const shortest = best.optimality === "proven" ? "shortest" : "shortest known";
  if (BigInt(length) <= BigInt(best.distance)) return `${solved} That is the ${shortest} solution.`;
  return `${solved} The ${shortest} solution has ${figure(best.distance)}.`;
}

export function playView(section, variants) {
  const find = (selector) => section.querySelector(selector);
  const form = find("form");
  const puzzleForm = new PuzzleForm(form, variants, DEFAULT_DISKS);
  const board = new Board(find(".game"), { interactive: true });
  const goalBoard = new Board(find(".goal"));
  const [setUpLane, adviceLane] = [new Lane(), new Lane()];
  const tell = (text, tone) => say(find(".caption"), text, tone);
  let game = null;
  let held = null;
  // Keys and clicks that come while a puzzle loads are meant for that puzzle.
  let actionsWaiting = null;

  /** `findStart` may give a position to start from in place of the variant's own. */
  function setUp(findStart, record = "") {
    const fields = valuesOf(form);
    if (!findStart) publish("play", fields, get("/v1/hint", fields));
    const actions = (actionsWaiting = []);
    for (const button of [buttons.hint, buttons.undo]) setAvailable(button, true);
    section.setAttribute("aria-busy", true);
    setUpLane.run(async (signal) => {
      try {
        const { puzzle } = await send(get("/v1/position", fields), signal);
        const start = (await findStart?.(fields, signal)) ?? puzzle.start;
        const hasOwnStart = positionText(start) !== positionText(puzzle.start);
        const next = new Game(fields, { ...puzzle, start }, { hasOwnStart });
        if (!next.replay(record)) {
          addNotice(`The link's move ${next.moves.length + 1} is not legal. This stops before it.`);
        }
        replaceGame(next, OPENING_WORDS);
        stopWaiting(actions);
        for (const act of actions) act();
      } catch (problem) {
        if (game && !signal.aborted) keepGame();
        throw problem;
      } finally {
        stopWaiting(actions);
      }
    });
  }

  function stopWaiting(actions) {
    if (actionsWaiting !== actions) return;
    actionsWaiting = null;
    section.setAttribute("aria-busy", false);
  }

  function keepGame() {
    // A rule is long to type, and may only be waiting for another field to suit it.
    if (valuesOf(form).allowed) keys.giveBackToField();
    else puzzleForm.restore(game.fields);
    publish("play", game.state, currentHintRequest());
    tell("That could not be set up, so this is still the game from before.", "warn");
  }

  function replaceGame(next, message) {
    const isSame = game && queryString(game.state) === queryString(next.state);
    if (game?.isWorthKeeping && !isSame) putAside(game);
    begin(next, message);
  }

  function begin(next, message) {
    const { puzzle } = (game = next);
    for (const each of [board, goalBoard]) each.setUp(puzzle, puzzle.effective_rules.colors);
    goalBoard.show(puzzle.goal);
    find(".stage").inert = false;
    buttons.recover.hidden = !hasEarlierGame();
    update(message, 0);
  }

  function recover() {
    setUpLane.abort();
    const earlier = swapForEarlierGame(game);
    puzzleForm.restore(earlier.fields);
    begin(earlier, "The earlier game is back.");
  }

  function hold(peg, milliseconds = FLIGHT_MS) {
    held = peg;
    const targets = peg === null ? [] : game.targetsFrom(peg);
    board.mark(Object.fromEntries(targets.map((target) => [target, "here"])));
    board.show(game.position, { milliseconds, held });
  }

  function update(message, milliseconds) {
    hold(null, milliseconds);
    const { moves, solved } = game;
    for (const button of [buttons.undo, buttons.restart]) setAvailable(button, moves.length > 0);
    setAvailable(buttons.hint, !solved);
    find(".watch-best").hidden = true;
    publish("play", game.state, currentHintRequest());
    if (solved) return conclude();
    tell(message);
    showDistance("…");
    consult();
  }

  const currentHintRequest = () => hintRequest(game.fields, positionText(game.position));

  function conclude() {
    const { moves, ...puzzleFields } = game.state;
    const { length } = game.moves;
    tell(`Solved in ${counted(length, "move")}!`, "good");
    showDistance("0 moves");
    find(".out-of-reach").hidden = true;
    adviceLane.run(async (signal) => {
      const best = await sendIfInReach(hintRequest(game.fields, puzzleFields.start), signal);
      tell(howItEnded(length, best), "good");
      find(".watch-best").href = `#watch?${queryString(puzzleFields)}`;
      find(".watch-best").hidden = !best;
    });
  }

  function showDistance(distance) {
    showFacts(find(".facts"), { "Moves made": figure(game.moves.length), "To the goal": distance });
  }

  function consult(useAdvice) {
    adviceLane.run(async (signal) => {
      const answer = await sendIfInReach(currentHintRequest(), signal);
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
    if (game.solved || actionsWaiting) return false;
    const disk = game.position[peg].at(-1);
    if (!disk) {
      tell(`Peg ${game.puzzle.labels[peg]} is empty.`, "warn");
      return false;
    }
    hold(peg);
    const targets = game.targetsFrom(peg).map((target) => game.puzzle.labels[target]);
    const where = targets.length ? `It may go to ${alternatives(targets)}.` : "It cannot move.";
    tell(`Holding disk ${disk}. ${where}`);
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
    if (!game.position[peg]) return;
    if (held === null) grab(peg);
    else drop(peg);
  }

  function undo() {
    if (game.moves.pop()) update("Took back one move.");
  }

  /** The action, made to wait for a puzzle that is loading. */
  const onceSetUp = (act) => (peg) =>
    actionsWaiting ? actionsWaiting.push(() => act(peg)) : game && act(peg);

  const buttons = bindActions(section, {
    hint: onceSetUp(() => game.solved || consult(showHint)),
    undo: onceSetUp(undo),
    restart: onceSetUp(() => replaceGame(game.restarted(), "Back at the start.")),
    random: () => setUp(randomStart),
    recover,
  });
  const carry = (event) => held !== null && board.carry(game.position[held].at(-1), event);
  const isHolding = () => held !== null;
  listenToPointer(find(".game"), board, { isHolding, choose: onceSetUp(choose), grab, carry, drop });
  const keys = listenToKeys(section, onceSetUp(choose), {
    h: () => buttons.hint.click(),
    u: () => buttons.undo.click(),
    escape: () => drop(null),
  });
  form.addEventListener("change", () => setUp());
  // Enter in a field that has changed has set the puzzle up already.
  onSubmit(form, () => game || setUp());
  find(".stage").inert = true;

  return (state) => {
    puzzleForm.restore(state);
    noteDifferences(form, state, "start", "moves");
    setUp(state.start ? linkedStart.bind(null, state.start) : null, state.moves);
  };
}
