// Taps, drags and keys on a board, reported as what the player means.

const DRAG_THRESHOLD_PX = 8;
const PEG_KEYS = "1234567890";

/** `choose(peg)` is a tap. A drag is `grab(peg)`, then `carry(event)`s, then `drop(peg or null)`. */
export function listenToPointer(root, board, { choose, grab, carry, drop }) {
  let press = null;
  let dragged = false;

  root.addEventListener("pointerdown", (event) => {
    const peg = board.pegAt(event);
    if (!event.isPrimary || event.button !== 0 || peg === null) return;
    press = { peg, event };
    dragged = false;
    event.target.setPointerCapture(event.pointerId);
  });

  root.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    const { clientX, clientY } = press.event;
    const distance = Math.hypot(event.clientX - clientX, event.clientY - clientY);
    dragged ||= distance > DRAG_THRESHOLD_PX && grab(press.peg);
    if (dragged) carry(event);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    root.addEventListener(type, (event) => {
      if (!event.isPrimary) return;
      if (press && dragged) drop(type === "pointerup" ? board.pegAt(event) : null);
      press = null;
    });
  }

  root.addEventListener("click", (event) => {
    const peg = event.target.closest(".peg");
    // A drag ends in a click too. A click made by the keyboard has no `detail`.
    if (peg && !(dragged && event.detail)) choose(Number(peg.dataset.peg));
  });
}

/** While the section shows, digits choose pegs and the keys named in `commands` run them. */
export function listenToKeys(section, choose, commands) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, select, textarea, dialog");
    if (section.hidden || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const peg = [...PEG_KEYS].indexOf(event.key);
    if (peg >= 0) choose(peg);
    else commands[event.key.toLowerCase()]?.();
  });
}
