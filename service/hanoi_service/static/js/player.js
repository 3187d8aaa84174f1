// A board with play, pause, speed, step and jump, over a timeline.

import { addNotice, showProblem } from "./banners.js";
import { Board } from "./board.js";
import { bindActions, setAvailable } from "./dom.js";
import { Lane, sleep } from "./tasks.js";
import { showInField } from "./typing.js";
import { counted, figure, moveInWords, smaller, wholeNumber } from "./words.js";

const SLIDER_NOTCHES = 10000n;
const MOST_FRAMES_A_SECOND = 25;
const STEP_MS = 350;
const FLIGHT_SHARE = 0.85;

export class Player {
  #lane = new Lane();
  #board;
  #parts;
  #buttons;
  #onStep;
  #timeline;
  #notches;
  #playing = false;
  // The step last asked for. It runs ahead of the board, so that quick clicks all count.
  #step = 0n;
  #shownStep = 0n;
  #askedWhileLoading = [];

  constructor(root, onStep) {
    const part = (name) => [name, root.querySelector(`.${name}`)];
    this.#parts = Object.fromEntries(["board", "caption", "slider", "step", "speed"].map(part));
    const { board, slider, step } = this.#parts;
    this.#board = new Board(board);
    this.#onStep = onStep;
    const jumpTo = (target) => this.#whenLoaded(() => this.#jump(target()));
    this.#buttons = bindActions(root, {
      first: () => jumpTo(() => 0n),
      back: () => jumpTo(() => this.#step - 1n),
      toggle: () => this.#toggle(),
      forward: () => jumpTo(() => this.#step + 1n),
      last: () => jumpTo(() => this.#timeline.total),
    });
    slider.addEventListener("input", () => jumpTo(() => this.#stepAtNotch(BigInt(slider.value))));
    step.addEventListener("focus", () => this.#playing && this.#toggle());
    step.addEventListener("change", ({ target: { value } }) => {
      this.#whenLoaded(() => this.#jumpToTyped(value));
    });
    this.unload();
  }

  /** Stops. What the user asks for from now on is done after the next `load`. */
  unload() {
    this.#lane.abort();
    this.#setPlaying(false);
    this.#timeline = null;
    this.#askedWhileLoading = [];
    for (const button of Object.values(this.#buttons)) setAvailable(button, true);
  }

  /** `linkedStep` is the text of a link's move number, if there is one. */
  load(timeline, linkedStep = "0") {
    const { puzzle, total } = (this.#timeline = timeline);
    const shouldPlay = this.#playing;
    this.#notches = smaller(total, SLIDER_NOTCHES);
    this.#parts.slider.max = this.#notches;
    this.#board.setUp(puzzle, puzzle.effective_rules.colors);
    this.#board.show(puzzle.start);
    this.#shownStep = 0n;
    const step = wholeNumber(linkedStep);
    if (step === null) addNotice("The link's move is not a number. This shows the start.");
    else if (step > total) addNotice(`The link's move is past the last, ${figure(total)}. This shows the end.`);
    this.#jump(step ?? 0n, 0);
    for (const action of this.#askedWhileLoading.splice(0)) action();
    if (shouldPlay) this.#play();
  }

  #whenLoaded(action) {
    if (this.#timeline) return action();
    this.#setPlaying(false);
    this.#askedWhileLoading.push(action);
  }

  #toggle() {
    if (!this.#timeline) this.#setPlaying(!this.#playing);
    else if (this.#playing) this.#jump(this.#step);
    else this.#play();
  }

  #stepAtNotch(notch) {
    // Rounded up, so that the step maps back to the same notch.
    return notch && (this.#timeline.total * notch + this.#notches - 1n) / this.#notches;
  }

  #jumpToTyped(text) {
    const step = wholeNumber(text);
    if (step !== null && step <= this.#timeline.total) this.#jump(step);
    else showProblem(`give a move number from 0 to ${figure(this.#timeline.total)}`);
  }

  #jump(step, milliseconds = STEP_MS) {
    this.#setPlaying(false);
    this.#lane.run((signal) => this.#goTo(step, milliseconds, signal));
  }

  #play() {
    this.#setPlaying(true);
    this.#lane.run(async (signal) => {
      try {
        if (this.#step === this.#timeline.total) await this.#goTo(0n, 0, signal);
        while (this.#step < this.#timeline.total) await this.#playFrame(signal);
      } finally {
        if (!signal.aborted) this.#setPlaying(false);
      }
    });
  }

  async #playFrame(signal) {
    const speed = Number(this.#parts.speed.value);
    const stride = Math.ceil(speed / MOST_FRAMES_A_SECOND);
    const milliseconds = (1000 * stride) / speed;
    await this.#goTo(this.#step + BigInt(stride), milliseconds * FLIGHT_SHARE, signal);
    await sleep(milliseconds, signal);
  }

  async #goTo(wanted, milliseconds, signal) {
    const { total } = this.#timeline;
    const step = (this.#step = wanted < 0n ? 0n : smaller(wanted, total));
    // Before the wait, so that a link that is copied at once is already this step's.
    this.#onStep(step);
    this.#offerDirectionsFrom(step);
    const { position, move } = await this.#timeline.frame(step, signal).catch((problem) => {
      if (!signal.aborted) this.#stayAtShownStep();
      throw problem;
    });
    signal.throwIfAborted();
    this.#board.show(position, { milliseconds });
    const { caption, slider } = this.#parts;
    caption.textContent = move
      ? `Move ${figure(step)}: ${moveInWords(move)}`
      : `The start, with ${counted(total, "move")} to go`;
    slider.value = total && (step * this.#notches) / total;
    slider.setAttribute("aria-valuetext", caption.textContent);
    showInField(this.#parts.step, (this.#shownStep = step));
  }

  #stayAtShownStep() {
    this.#onStep((this.#step = this.#shownStep));
    this.#offerDirectionsFrom(this.#step);
  }

  #offerDirectionsFrom(step) {
    const { total } = this.#timeline;
    const { first, back, forward, last } = this.#buttons;
    for (const button of [first, back]) setAvailable(button, step > 0n);
    for (const button of [forward, last]) setAvailable(button, step < total);
  }

  #setPlaying(playing) {
    this.#playing = playing;
    this.#buttons.toggle.textContent = playing ? "Pause" : "Play";
    // Announcing every move of a running solution would drown a screen reader.
    this.#parts.caption.setAttribute("aria-live", playing ? "off" : "polite");
  }
}
