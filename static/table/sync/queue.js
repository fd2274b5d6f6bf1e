// Each game's entries wait here, in order, until the laptop has them. They go with the copy that they were made
// on, a game at a time, and the laptop works out the rest (`store/hand_over.py`). A file is the same JSON.
import { saveFile } from "../../shared/downloads.js";
import { tell } from "../../shared/laptop.js";
import { forget, isUnkept, namesAfter, recall, remember } from "../../shared/storage.js";
import { COPY, copyOf, keepCopy, laptop, onScreen, QUEUE, recordAnswer } from "./kit.js";

/** @import { Entry, Saved } from "../types.js" */

/**
 * Why a game is not coming home. It holds up no other, and is tried again when the page next opens.
 * @typedef {object} Refusal
 * @property {string} reason
 * @property {string} [entry] The first that is wrong. Without it, the whole game was refused.
 * @property {boolean} [otherHousehold]
 */

/** @type {Map<string, Refusal>} */
export const refusals = new Map();
/** @type {Set<string>} Another household's games, which the family has said to bring in here. */
const adopted = new Set();
/** @type {Promise<void> | null} */
let sending = null;

/** @param {string} game */
export const entriesOf = (game) => recall(QUEUE + game, /** @type {Entry[]} */ ([]));

/** The games that have entries waiting, the longest wait first. */
export function waitingGames() {
  const since = (/** @type {string} */ game) => Date.parse(entriesOf(game)[0].at ?? "") || 0;
  return namesAfter(QUEUE).filter((game) => entriesOf(game).length).sort((one, other) =>
    since(one) - since(other)
  );
}

/** Whether the browser would not store something that waits, so that it lasts only as long as this page. */
export const isAtRisk = () => waitingGames().some((game) => isUnkept(QUEUE + game) || isUnkept(COPY + game));

/** Games that could not be sent at once. Only these are said to have come home. */
const waited = new Set(waitingGames());

const nextToSend = () => waitingGames().find((game) => !refusals.has(game));

export const hasSomethingToSend = () => nextToSend() !== undefined;

/**
 * @param {string} game
 * @param {Entry[]} entries
 */
export function setEntries(game, entries) {
  // The kit may be renewed while they wait, so they need a copy of their own.
  const copy = !namesAfter(COPY).includes(game) && copyOf(game);
  if (copy) keepCopy(copy);
  remember(QUEUE + game, entries.length ? entries : null);
  refusals.delete(game);
  // After this tap has been drawn.
  setTimeout(send);
}

/** @param {string} game */
export function undoRefused(game) {
  const entries = entriesOf(game);
  setEntries(game, entries.slice(0, entries.findIndex(({ id }) => id === refusals.get(game)?.entry)));
}

export function adoptOtherHouseholds() {
  for (const [game, { otherHousehold }] of refusals) {
    if (!otherHousehold) continue;
    adopted.add(game);
    refusals.delete(game);
  }
  send();
}

/** Takes the games that the laptop refuses whole off this device, in a file. */
export function removeRefused() {
  saveAsFile();
  for (const [game, { entry }] of refusals) {
    if (entry) continue;
    for (const part of [QUEUE, COPY]) forget(part + game);
    refusals.delete(game);
  }
}

/** Resolves when nothing more can be sent. */
export function send() {
  sending ??= sendAll().finally(() => (sending = null));
  return sending;
}

async function sendAll() {
  for (let game = nextToSend(); game; game = nextToSend()) {
    await handOver(game);
    if (laptop.stalled) return waitingGames().forEach((each) => waited.add(each));
  }
}

/** @param {string} game */
async function handOver(game) {
  const lastEntry = () => entriesOf(game).at(-1)?.id;
  const [sent, rules] = [lastEntry(), copyOf(game)?.rulesStamp ?? ""];
  const answer = await tell(`/hand-over?rules=${rules}${adopted.has(game) ? "&ours" : ""}`, asJson([game]));
  const { state, refusal, reason = "", other_household, two_ways, edition } = answer;
  recordAnswer(answer);
  // An entry made meanwhile follows on from the old copy, so all of them go again with that.
  if (laptop.stalled || lastEntry() !== sent) return laptop.changed({ edition });
  if (!state || refusal) {
    refusals.set(game, refusal ?? { reason, otherHousehold: other_household });
    return laptop.changed({ edition });
  }
  forget(QUEUE + game);
  keepCopy(state);
  if (waited.delete(game) && game !== onScreen) laptop.came++;
  laptop.changed({ edition, twoWays: two_ways ? game : undefined });
}

/** @param {string} game */
export function titleOf(game) {
  const saved = copyOf(game);
  return saved ? `${saved.rules.name}, ${saved.when}` : "A game";
}

/**
 * A copy in the shape that `store/entries.py` reads.
 * @param {Saved} saved
 * @param {Entry} first The first entry that waits. If it starts the game, it says when, and after which.
 */
function asSeen(
  { ruleSet, rules, seating, people, day, precision, begunOn, endedAt, note, moves, edits },
  first,
) {
  return {
    ...first.kind === "start" &&
      { at: first.at, rematch_of: first.rematch_of, stakes_as_of: first.stakes_as_of },
    day,
    precision,
    begun_on: begunOn,
    ended_at: endedAt,
    rule_set: ruleSet,
    rules: rules.frozen,
    pot: rules.pot && { ante: rules.pot.ante, go_out: rules.pot.goOut },
    seating,
    people,
    note,
    moves,
    edits,
  };
}

/** @param {string[]} ids */
function asJson(ids) {
  const games = ids.map((id) => {
    const [saved, waiting] = [copyOf(id), entriesOf(id)];
    const entries = waiting.map((entry) => ({ ...entry, shown: undefined }));
    return {
      id,
      title: titleOf(id),
      household: saved?.household,
      seen: saved && asSeen(saved, waiting[0]),
      entries,
    };
  });
  return JSON.stringify({ scorekeeper: "games kept on a tablet", games });
}

/** Saves every waiting game as a file. Nothing leaves the queues. */
export function saveAsFile() {
  const name = `scorekeeper-games-${new Date().toISOString().slice(0, 10)}.json`;
  saveFile(new File([asJson(waitingGames())], name, { type: "application/json" }));
}
