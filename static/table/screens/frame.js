// One screen is on show at a time. This draws it, passes it the taps, and moves between screens.
import { action, find, make } from "../../shared/dom.js";
import { reveal } from "../../shared/forms.js";
import { morph } from "../../shared/morph.js";
import { count } from "../game/words.js";
import { faceAddress, onScreen } from "../sync/kit.js";
import {
  adoptOtherHouseholds,
  entriesOf,
  isAtRisk,
  refusals,
  removeRefused,
  saveAsFile,
  titleOf,
  undoRefused,
} from "../sync/queue.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Person } from "../types.js" */

/** @typedef {Record<string, (value: string, typed: Record<string, string>) => unknown>} Actions */

/**
 * @typedef {object} Screen
 * @property {string} look Its classes.
 * @property {() => Child[]} draw
 * @property {Actions} actions By the [data-does] of its buttons and forms, so that drawing needs no listeners.
 * @property {(isFirst: boolean) => void} [drawn]
 * @property {(field: HTMLInputElement) => void} [input]
 * @property {(event: KeyboardEvent) => void} [keydown]
 * @property {() => void} [leave]
 */

/** A field that was filled in wrongly. Its message is a sentence for the family. */
export class Mistake extends Error {
  /**
   * @param {string} field
   * @param {string} reason
   */
  constructor(field, reason) {
    super(reason);
    this.field = field;
  }
}

export const frame = {
  name: "",
  /** @type {Screen | null} */
  screen: null,
  /** A line for the screen to show until the next tap. */
  said: "",
  /** @type {Mistake | null} */
  mistake: null,
  /** Shows whichever screen is now wanted. */
  refresh() {},
  /** @param {string} kind */
  isShown(kind) {
    return this.name.startsWith(kind);
  },
};

const root = find("#screen");
let moved = () => {};

export const draw = () => frame.refresh();

/**
 * @param {string} name
 * @param {() => Screen} makeScreen
 */
export function show(name, makeScreen) {
  const isFirst = name !== frame.name;
  if (isFirst || !frame.screen) {
    frame.screen?.leave?.();
    Object.assign(frame, { name, mistake: null, screen: makeScreen() });
    root.replaceChildren();
  }
  const { look, draw, drawn } = /** @type {Screen} */ (frame.screen);
  root.className = look;
  morph(root, make("div", {}, make("div", { class: "alerts", role: "alert" }, ...alerts()), ...draw()));
  if (isFirst) {
    scrollTo(0, 0);
    root.querySelector("h1")?.setAttribute("tabindex", "-1");
    root.querySelector("h1")?.focus({ preventScroll: true });
  }
  drawn?.(isFirst);
}

/** @type {Actions} */
const EVERYWHERE = {
  "go": (address) => go(address),
  "back": (address) => goBack(address),
  "replace": (address) => replaceWith(address),
  "save-file": saveAsFile,
  "undo-refused": undoRefused,
  "remove-refused": removeRefused,
  "adopt": adoptOtherHouseholds,
};

/**
 * Does what a button or a form asks, and draws what comes of it.
 * @param {Record<string, string>} typed
 */
export function act(does = "", value = "", typed = {}) {
  Object.assign(frame, { said: "", mistake: null });
  try {
    (frame.screen?.actions[does] ?? EVERYWHERE[does])?.(value, typed);
  } catch (mistake) {
    if (!(mistake instanceof Mistake)) throw mistake;
    frame.mistake = mistake;
  }
  draw();
  if (frame.mistake) reveal(root.querySelector("[aria-invalid=true], .mistake:not(:empty)"));
}

/**
 * Goes on to a screen. The browser's Back then leads to the one before.
 * @param {string} address
 */
export function go(address) {
  if (history.state?.isSpare) return replaceWith(address);
  history.pushState(null, "", address);
  setTimeout(moved);
}

/** @param {string} address */
export function replaceWith(address, isSpare = false) {
  history.replaceState({ isSpare }, "", address);
  setTimeout(moved);
}

/**
 * Returns to the screen that this one was opened from. `history.back` takes a moment, in which a tap would go
 * astray, so this leaves a spare step in the history instead: `go` uses it again, and Back passes over it.
 * @param {string} address
 */
export const goBack = (address) => replaceWith(address, true);

/** @param {() => void} listener */
export function whenMoved(listener) {
  let wasSpare = false;
  moved = () => {
    wasSpare = Boolean(history.state?.isSpare);
    listener();
  };
  addEventListener("popstate", () => {
    const before = frame.name;
    draw();
    if (wasSpare && frame.name === before) history.back();
    else moved();
  });
}

/**
 * A link to another screen.
 * @param {string} address
 * @param {Record<string, string | boolean>} attributes
 * @param {Child[]} children
 */
export function link(address, attributes, ...children) {
  const own = { class: "button", href: address, "data-does": "go", "data-value": address };
  return make("a", { ...own, ...attributes }, ...children);
}

/**
 * @param {string} title
 * @param {Child[]} links
 */
export const top = (title, ...links) =>
  make("header", { class: "top" }, make("h1", {}, title), make("nav", {}, ...links));

/** @param {Person} person */
export function badge({ initials, colour, face }) {
  const look = { class: `badge colour-${colour}`, "data-initials": initials, "aria-hidden": "true" };
  return make("span", look, face ? make("img", { src: faceAddress(face), alt: "" }) : null);
}

/** @param {unknown[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {string} text */
export const unseen = (text) => make("span", { class: "unseen" }, text);

/**
 * @param {string} title
 * @param {string} words
 * @param {Child[]} ways
 */
function alert(title, words, ...ways) {
  const said = make("p", {}, make("b", {}, title), ` ${words}`);
  return make("div", { class: "notice error row" }, said, ...ways, action("save-file", {}, "Save as a file"));
}

/** What needs the scorer: a full tablet, and games that the laptop has refused. */
function alerts() {
  const shown = [...refusals].filter(([game]) => entriesOf(game).length && (!onScreen || game === onScreen));
  const whole = shown.filter(([, { entry }]) => !entry).map(([, refusal]) => refusal);
  const inPart = shown.filter(([, { entry }]) => entry).map(([game, { entry, reason }]) => {
    const left = entriesOf(game).length - entriesOf(game).findIndex(({ id }) => id === entry);
    const which = left === 1 ? "the last entry is" : `the last ${left} entries are`;
    const undo = action("undo-refused", { value: game }, left === 1 ? "Undo it" : "Undo them");
    return alert(`${titleOf(game)}: ${which} not saved.`, reason, undo);
  });
  const way = whole.some(({ otherHousehold }) => otherHousehold)
    ? action("adopt", {}, "Bring into this household")
    : action("remove-refused", {}, "Save as a file and remove");
  return [
    isAtRisk() &&
    alert("This tablet can’t store the scores.", "Keep this page open, and save a file before you stop."),
    whole.length > 0 && alert(`${count(whole.length, "game")} could not come in.`, whole[0].reason, way),
    ...inPart,
  ];
}
