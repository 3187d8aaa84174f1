// Taps, drags and keys on a board, reported as what the player means.

// A finger slides a little as it taps.
const TAP_SLIDE_PX = 20;
const TAP_SLIDE_OF_A_PEG = 0.75;
const PEG_KEYS = "1234567890";
const EDITING_KEYS = ["Backspace", "Delete", "ArrowLeft", "ArrowRight", "Home", "End"];

/** `choose(peg)` is a tap. A drag is `grab(peg)`, then `carry(event)`s, then `drop(peg or null)`. */
export function listenToPointer(root, board, { isHolding, choose, grab, carry, drop }) {
  let press = null;

  root.addEventListener("pointerdown", (event) => {
    const peg = board.pegAt(event);
    if (!event.isPrimary || event.button !== 0 || peg === null) return;
    const pegWidth = event.target.closest(".peg").offsetWidth;
    const tapSlide = Math.min(TAP_SLIDE_PX, pegWidth * TAP_SLIDE_OF_A_PEG);
    press = { peg, x: event.clientX, y: event.clientY, tapSlide, isDrag: false };
    event.target.setPointerCapture(event.pointerId);
  });

  root.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    const hasSlid = Math.hypot(event.clientX - press.x, event.clientY - press.y) > press.tapSlide;
    const isPuttingDown = isHolding() && board.pegAt(event) === press.peg;
    press.isDrag ||= hasSlid && !isPuttingDown && grab(press.peg);
    if (press.isDrag) carry(event);
  });

  root.addEventListener("pointerup", (event) => {
    if (!press || !event.isPrimary) return;
    const peg = board.pegAt(event);
    if (!press.isDrag) choose(press.peg);
    else if (peg === press.peg) grab(peg);
    else drop(peg);
    press = null;
  });

  root.addEventListener("pointercancel", (event) => {
    if (!event.isPrimary) return;
    if (press?.isDrag) drop(null);
    press = null;
  });

  root.addEventListener("click", (event) => {
    const peg = event.target.closest(".peg");
    // Only a click made by the keyboard or a screen reader has no `detail`.
    if (peg && !event.detail) choose(Number(peg.dataset.peg));
  });
}

/**
 * While the section shows, digits choose pegs and the keys named in `commands` run them.
 *
 * A field keeps the keys until its value is confirmed. It gets them back only by a click, a key
 * that edits or selects, or the `giveBackToField` that this returns.
 */
export function listenToKeys(section, choose, commands) {
  let confirmedField = null;
  const giveBackToField = () => (confirmedField = null);
  for (const type of ["change", "submit"]) {
    section.addEventListener(type, () => (confirmedField = document.activeElement));
  }
  for (const type of ["pointerdown", "focusin"]) section.addEventListener(type, giveBackToField);

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (EDITING_KEYS.includes(key) || (isShortcut && key.toLowerCase() === "a")) giveBackToField();
    const isInAField = target.closest("input, dialog");
    if (section.hidden || isShortcut || (isInAField && target !== confirmedField)) return;
    const peg = [...PEG_KEYS].indexOf(key);
    const command = peg >= 0 ? () => choose(peg) : commands[key.toLowerCase()];
    if (command || (isInAField && key.length === 1)) event.preventDefault();
    command?.();
  });
  return { giveBackToField };
}
