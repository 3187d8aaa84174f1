// When the control that has the focus goes away, the focus moves to the part of the page around it.

const FRAMES = ".rows, .job, .card, section, main";

const isShown = (node) => node.getClientRects().length > 0;

export function keepFocusInPlace() {
  // The control, and then what holds it, from the inside out. Once removed, it could not say.
  let path = [];
  addEventListener("focusin", (event) => (path = event.composedPath()));
  addEventListener("pointerdown", () => (path = []), { capture: true });
  const moveIfGone = () => {
    const [control, ...around] = path;
    if (!control || isShown(control) || ![control, document.body].includes(document.activeElement)) return;
    const frame = around.find((node) => node.matches?.(FRAMES) && isShown(node));
    frame?.setAttribute("tabindex", -1);
    frame?.focus({ preventScroll: true });
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden"] };
  new MutationObserver(moveIfGone).observe(document.querySelector("main"), changes);
}
