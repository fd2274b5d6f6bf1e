// What this device keeps of the household, so as to play with no laptop: the kit, and a copy of each game.
import { ask, SILENCE } from "../../shared/laptop.js";
import { forget, namesAfter, recall, remember } from "../../shared/storage.js";

/** @import { Answer } from "../../shared/laptop.js" */
/** @import { Kit, Saved } from "../types.js" */

export const KIT = "kit";
export const COPY = "game:";
export const QUEUE = "queue:";
export const DRAFTS = "drafts:";
export const CLOCK = "laptop’s clock";
export const CLOCK_READ_AT = "laptop’s clock read at";

export const laptop = {
  /** @type {Answer | null} Why it cannot be used just now, if it cannot. */
  stalled: null,
  /** How many games have come home since that was last said. The one on the screen is not counted. */
  came: 0,
  /** @type {(news: { edition?: string | null, twoWays?: string }) => void} Is told whenever anything here changes. */
  changed: () => {},
};

/** The id of the game on the screen, whose copy stays though the game is home. */
export let onScreen = "";
/** @type {Saved | undefined} That game plays on, even if another tab clears its copy away. */
let held;

/** @param {string} game */
export function holdOnScreen(game) {
  onScreen = game;
  held = game ? copyOf(game) : undefined;
}

export const theKit = () => recall(KIT, /** @type {Kit | null} */ (null));

/**
 * The game as the laptop last had it, or as it began here. Its waiting entries were all made on this copy.
 * @param {string} id
 * @returns {Saved | undefined}
 */
export function copyOf(id) {
  const own = recall(COPY + id, held?.game === id ? held : undefined);
  return own ?? theKit()?.open.find(({ game }) => game === id);
}

/** @param {Saved} state It has no rules if the laptop knew that we had them. */
export function keepCopy(state) {
  const rules = state.rules ?? copyOf(state.game)?.rules;
  if (rules) remember(COPY + state.game, { ...state, rules });
}

/** The id of every game that this device knows. */
export function gamesHere() {
  const open = theKit()?.open.map(({ game }) => game) ?? [];
  return [...new Set([...namesAfter(QUEUE), ...namesAfter(COPY), ...open])];
}

/** @param {string} [spared] */
function dropCopiesThatAreHome(spared) {
  const waiting = namesAfter(QUEUE);
  for (const id of namesAfter(COPY)) if (!waiting.includes(id) && id !== spared) forget(COPY + id);
}

/** Forgets all but the waiting games, on a device that has been signed out. */
export function forgetHousehold() {
  forget(KIT);
  dropCopiesThatAreHome();
}

/**
 * Notes whether the laptop can be used, and returns whether that has changed.
 * @param {Answer} answer
 */
export function recordAnswer(answer) {
  const { status, page, stale_token, signed_out } = answer;
  const before = laptop.stalled;
  laptop.stalled = [SILENCE, 403, 503].includes(status) || page !== undefined || stale_token ? answer : null;
  if (signed_out) forgetHousehold();
  return before?.reason !== laptop.stalled?.reason;
}

/** @param {string} face */
export const faceAddress = (face) => `/faces/${face}.jpg`;

const fetchedFaces = new Set();

/** Puts every face in the browser's cache, beside the page. In storage they would crowd out waiting games. */
function fetchFaces() {
  for (const { face } of theKit()?.people ?? []) {
    if (!face || fetchedFaces.has(face)) continue;
    const picture = new Image();
    picture.onload = () => fetchedFaces.add(face);
    picture.src = faceAddress(face);
  }
}

/** Fetches the kit if it has changed. It has the open games, so no other copy is needed unless something waits. */
export async function renewKit({ withMessages = false } = {}) {
  const revisions = () => String(namesAfter(COPY).map((id) => copyOf(id)?.revision));
  const before = revisions();
  const answer = await ask(`/kit?seen=${theKit()?.stamp ?? ""}${withMessages ? "&messages" : ""}`);
  recordAnswer(answer);
  if (answer.status === 200) {
    if (answer.kit) remember(KIT, answer.kit);
    fetchFaces();
    // Seconds are the network's doing, and must not put this device's own entries out of order.
    const ahead = answer.time ? answer.time * 1000 - Date.now() : 0;
    remember(CLOCK, Math.round(ahead / 60_000) * 60_000 || null);
    remember(CLOCK_READ_AT, Date.now());
    if (before === revisions()) dropCopiesThatAreHome(onScreen);
  }
  laptop.changed(answer);
  return answer;
}
