// A double tap, or a key that is held down, is one press of a button that has `data-once`.

const MILLISECONDS_OF_ONE_TAP = 500;
const PIXELS_OF_ONE_TAP = 30;

/** @param {Event} event */
const isOnce = ({ target }) => target instanceof Element && Boolean(target.closest("[data-once]"));

/** It goes by where the finger is, as the first tap may have put another button there. */
export function ignoreSecondPresses() {
  /** @type {MouseEvent | null} */
  let first = null;
  let isHeld = false;
  const ignore = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onClick = (/** @type {MouseEvent} */ event) => {
    // A key also makes a click, which has no `detail`.
    if (!event.detail) return void (isHeld = isOnce(event));
    const isSecond =
      first &&
      event.timeStamp - first.timeStamp < MILLISECONDS_OF_ONE_TAP &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < PIXELS_OF_ONE_TAP;
    if (isSecond) ignore(event);
    else first = isOnce(event) ? event : null;
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    isHeld &&= event.repeat;
    if (isHeld && event.key === "Enter") ignore(event);
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}
