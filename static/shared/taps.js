// The one rule for taps: a second tap in the same place, within half a second and with no other tap between, is
// ignored. But a key of the pad counts however soon it is tapped, once the pad has slid in, and so do Undo and Redo
// when they are tapped again.
//
// The last tap is kept for the tab, since the second may land on the next page.
(() => {
  const SOON_MS = 500;
  const SLIDE_MS = 333;
  const SAME_PLACE_PX = 30;
  const LAST = "last tap";
  const TEXT = "textarea, [type=text], [type=search]";

  /**
   * @typedef {object} Tap
   * @property {number} at
   * @property {number} x
   * @property {number} y
   * @property {boolean} onPad
   * @property {boolean} onKey
   * @property {string | undefined} repeats The name of the control, if tapping it again counts.
   */

  /** @type {Tap | null} The finger that is down. Clicks made by a keyboard, a label or a script have none. */
  let pressed = null;
  /** @type {Tap | null} Stands in for storage in a browser that refuses it. */
  let unkept = null;

  /** @returns {Tap | null} */
  function lastTap() {
    try {
      return unkept || JSON.parse(sessionStorage.getItem(LAST) || "null");
    } catch (_) {
      return null;
    }
  }

  /** @param {Tap | null} tap */
  function keep(tap) {
    try {
      sessionStorage.setItem(LAST, JSON.stringify(tap));
    } catch (_) {
      unkept = tap;
    }
  }

  /**
   * @param {Tap} tap
   * @param {Tap} last
   */
  function counts(tap, last) {
    const after = Math.abs(tap.at - last.at);
    if (tap.onKey) return last.onPad || after >= SLIDE_MS;
    if (tap.repeats && tap.repeats === last.repeats) return true;
    return after > SOON_MS || Math.hypot(tap.x - last.x, tap.y - last.y) > SAME_PLACE_PX;
  }

  /** @param {PointerEvent} event */
  function onPress(event) {
    const target = /** @type {Element} */ (event.target);
    const repeating = target.closest("[data-repeats]");
    pressed = {
      // By when the finger came down, not by when a busy tablet got round to it.
      at: Date.now() - (performance.now() - event.timeStamp),
      x: event.clientX,
      y: event.clientY,
      onPad: Boolean(target.closest(".pad")),
      onKey: Boolean(target.closest("[data-key]")),
      repeats: (repeating && repeating.getAttribute("data-repeats")) || undefined,
    };
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const [tap, last] = [pressed, lastTap()];
    pressed = null;
    // Two taps on typed text select a word.
    if (!tap || /** @type {Element} */ (event.target).matches(TEXT)) return;
    if (!last || counts(tap, last)) return keep(tap);
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onClick, true);
  addEventListener("pointercancel", () => (pressed = null), true);
  addEventListener("keydown", () => {
    pressed = null;
    keep(null);
  }, true);
})();
