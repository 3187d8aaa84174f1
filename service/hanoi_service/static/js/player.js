// A board with play, pause, speed, step and jump, over a timeline.

import { Board } from "./board.js";
import { bindActions, setAvailable } from "./dom.js";
import { Lane, showProblem, sleep } from "./tasks.js";
import { counted, figure, moveInWords, wholeNumber } from "./words.js";

const SLIDER_NOTCHES = 10000n;
const MOST_FRAMES_A_SECOND = 25;
const STEP_MS = 350;
const FLIGHT_SHARE = 0.85;

const smaller = (a, b) => (a < b ? a : b);

export class Player {
  #lane = new Lane();
  #root;
  #board;
  #parts;
  #buttons;
  #onStep;
  #timeline;
  #notches;
  #playing = false;
  // The step last asked for. It runs ahead of the board, so that quick clicks all count.
  #step = 0n;

  constructor(root, onStep) {
    const part = (name) => [name, root.querySelector(`.${name}`)];
    this.#parts = Object.fromEntries(["board", "caption", "slider", "step", "speed"].map(part));
    const { board, slider, step } = this.#parts;
    this.#root = root;
    this.#board = new Board(board);
    this.#onStep = onStep;
    this.#buttons = bindActions(root, {
      first: () => this.#jump(0n),
      back: () => this.#jump(this.#step - 1n),
      toggle: () => (this.#playing ? this.#jump(this.#step) : this.#play()),
      forward: () => this.#jump(this.#step + 1n),
      last: () => this.#jump(this.#timeline.total),
    });
    slider.addEventListener("input", () => this.#jump(this.#stepAtNotch(BigInt(slider.value))));
    step.addEventListener("focus", () => this.#playing && this.#jump(this.#step));
    step.addEventListener("change", () => this.#jumpToTyped(step.value));
    this.unload();
  }

  /** Stops, and takes no input until the next `load`. */
  unload() {
    this.#lane.abort();
    this.#setPlaying(false);
    this.#root.inert = true;
  }

  load(timeline, colors, typedStep) {
    this.#timeline = timeline;
    this.#notches = smaller(timeline.total, SLIDER_NOTCHES);
    this.#parts.slider.max = this.#notches;
    this.#board.setUp(timeline.puzzle, colors);
    this.#board.show(timeline.puzzle.start);
    this.#root.inert = false;
    this.#jump(wholeNumber(typedStep) ?? 0n, 0);
  }

  #stepAtNotch(notch) {
    // Rounded up, so that the step maps back to the same notch.
    return notch && (this.#timeline.total * notch + this.#notches - 1n) / this.#notches;
  }

  #jumpToTyped(text) {
    const step = wholeNumber(text);
    if (step !== null) this.#jump(step);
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
    const { position, move } = await this.#timeline.frame(step, signal);
    signal.throwIfAborted();
    this.#board.show(position, { milliseconds });
    const { caption, slider } = this.#parts;
    caption.textContent = move
      ? `Move ${figure(step)}: ${moveInWords(move)}`
      : `The start, with ${counted(total, "move")} to go`;
    slider.value = total && (step * this.#notches) / total;
    slider.setAttribute("aria-valuetext", caption.textContent);
    this.#parts.step.value = step;
    const { first, back, forward, last } = this.#buttons;
    for (const button of [first, back]) setAvailable(button, step > 0n);
    for (const button of [forward, last]) setAvailable(button, step < total);
    this.#onStep(step);
  }

  #setPlaying(playing) {
    this.#playing = playing;
    this.#buttons.toggle.textContent = playing ? "Pause" : "Play";
    // Announcing every move of a running solution would drown a screen reader.
    this.#parts.caption.setAttribute("aria-live", playing ? "off" : "polite");
  }
}
