// Draws a position, and flies a disk that has moved.

import { element, setOptional, setVariables } from "./dom.js";
import { sizeOf } from "./position.js";

const SMALLEST_NUMBERED_PX = 9;
const MOST_DISKS_SPOKEN = 12;
const FLIGHT_MARGIN_PX = 6;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
// Asking a disk for its animations would restyle the whole board, once for every disk.
const flights = new WeakMap();

export class Board {
  #root;
  #interactive;
  #shape;
  #labels = [];
  #pegs = [];
  #disks = [];
  #places = [];

  constructor(root, { interactive = false } = {}) {
    this.#root = root;
    this.#interactive = interactive;
    root.setAttribute("role", interactive ? "group" : "img");
    new ResizeObserver(() => this.#fitNumbers()).observe(root);
  }

  /** Makes the pegs and disks. It keeps them if they are the same, and so keeps the focus. */
  setUp({ labels, disks }, colors = 1) {
    const shape = JSON.stringify([labels, disks, colors]);
    if (shape === this.#shape) return;
    this.#shape = shape;
    this.#labels = labels;
    this.#places = [];
    this.#pegs = labels.map((label, index) =>
      element(
        this.#interactive ? "button" : "div",
        { class: "peg", "data-peg": index },
        element("span", { dir: "auto" }, label),
      ),
    );
    this.#disks = Array.from({ length: disks }, (_, index) => newDisk(index + 1, disks, colors));
    setVariables(this.#root, { pegs: labels.length, disks: Math.max(disks, 1) });
    this.#root.replaceChildren(...this.#pegs, ...this.#disks);
    this.#fitNumbers();
  }

  /** `held` is the peg whose top disk is lifted. Only a change of one disk is animated. */
  show(position, { milliseconds = 0, held = null } = {}) {
    const changes = position.flatMap((disks, peg) =>
      disks
        .map((disk, level) => ({ disk, peg, level, up: peg === held && level === disks.length - 1 }))
        .filter((place) => JSON.stringify(place) !== this.#places[place.disk]),
    );
    const animated = changes.length === 1 && milliseconds > 0 && !reducedMotion.matches;
    for (const place of changes) this.#put(place, animated ? milliseconds : 0);
    this.#describe(position, held);
  }

  /** Writes a word over some pegs, given by index, and clears the others. */
  mark(words = {}) {
    this.#pegs.forEach((peg, index) => setOptional(peg, "data-mark", words[index]));
  }

  /** Keeps a disk under the pointer until it is next put down. */
  carry(disk, { clientX, clientY }) {
    const node = this.#disks[disk - 1];
    settle(node);
    const [box, limits] = [node.getBoundingClientRect(), this.#root.getBoundingClientRect()];
    const x = clamp(clientX - box.width / 2, limits.left, limits.right - box.width);
    const y = clamp(clientY - box.height / 2, limits.top, limits.bottom - box.height);
    node.style.translate = `${x - box.x}px ${y - box.y}px`;
  }

  /** The peg under the pointer, or null outside the board. */
  pegAt({ clientX, clientY }) {
    const peg = document.elementFromPoint(clientX, clientY)?.closest(".peg");
    return this.#pegs.includes(peg) ? Number(peg.dataset.peg) : null;
  }

  #put(place, milliseconds) {
    const node = this.#disks[place.disk - 1];
    const before = milliseconds && node.getBoundingClientRect();
    settle(node);
    setVariables(node, { peg: place.peg, level: place.level });
    node.classList.toggle("held", place.up);
    this.#places[place.disk] = JSON.stringify(place);
    if (before) fly(node, before, this.#root.getBoundingClientRect().top, milliseconds);
  }

  #describe(position, held) {
    const pegs = position.map((disks, peg) => `${this.#labels[peg]}: ${disksInWords(disks)}`);
    this.#root.setAttribute("aria-label", this.#interactive ? "Board" : pegs.join("; "));
    if (!this.#interactive) return;
    this.#pegs.forEach((button, peg) => {
      button.setAttribute("aria-label", `Peg ${pegs[peg]}`);
      button.setAttribute("aria-pressed", peg === held);
    });
  }

  #fitNumbers() {
    const thickness = this.#disks[0]?.offsetHeight ?? 0;
    this.#root.classList.toggle("crowded", thickness < SMALLEST_NUMBERED_PX);
  }
}

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function newDisk(disk, disks, colors) {
  const node = element("div", { class: "disk", "aria-hidden": true }, element("span", {}, disk));
  setVariables(node, { size: sizeOf(disk, colors) / sizeOf(disks, colors) });
  if (colors > 1) node.dataset.color = ((disk - 1) % colors) + 1;
  return node;
}

function disksInWords(disks) {
  if (disks.length > MOST_DISKS_SPOKEN) return `${disks.length} disks, ${disks.at(-1)} on top`;
  return disks.join(", ") || "empty";
}

function settle(node) {
  flights.get(node)?.cancel();
  node.style.translate = "";
}

/** Up, across and down, from where the disk was to where it now is, at an even pace. */
function fly(node, before, boardTop, milliseconds) {
  const after = node.getBoundingClientRect();
  const [x, y] = [before.x - after.x, before.y - after.y];
  const sky = Math.min(boardTop + FLIGHT_MARGIN_PX - after.y, y);
  const overItsPeg = Math.abs(x) < after.width / 2;
  const corners = overItsPeg ? [[x, y], [0, 0]] : [[x, y], [x, sky], [0, sky], [0, 0]];
  let travelled = 0;
  const distances = corners.map(([cornerX, cornerY], index) => {
    const [lastX, lastY] = corners[Math.max(index - 1, 0)];
    return (travelled += Math.hypot(cornerX - lastX, cornerY - lastY));
  });
  if (!travelled) return;
  const frames = corners.map(([cornerX, cornerY], index) => ({
    translate: `${cornerX}px ${cornerY}px`,
    offset: distances[index] / travelled,
    zIndex: 2,
  }));
  flights.set(node, node.animate(frames, { duration: milliseconds, easing: "ease-in-out" }));
}
