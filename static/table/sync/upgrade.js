// Brings what an earlier release left on this device up to date. Its games and entries are read as they are.
import { forget, namesAfter, recall, remember } from "../../shared/storage.js";
import { COPY, DRAFTS, QUEUE } from "./kit.js";

/** @import { Draft, Entry, Saved } from "../types.js" */

/** @typedef {Entry & { refused?: { gone?: boolean } }} OldEntry */

const OBSOLETE = ["mode", "keys guarded", "sent through the kept page", "came home"];

export function upgradeStorage() {
  OBSOLETE.forEach(forget);
  for (const game of namesAfter(QUEUE)) unmarkRefused(game);
  for (const game of namesAfter(DRAFTS)) renameFirstDeals(DRAFTS + game);
}

/**
 * Format 0003 marked an entry as refused, and took the laptop's copy all the same. Winding that copy back to
 * before the clash lets the laptop see that the game went two ways.
 * @param {string} game
 */
function unmarkRefused(game) {
  const entries = recall(QUEUE + game, /** @type {OldEntry[]} */ ([]));
  const clash = entries.find(({ refused }) => refused);
  if (!clash) return;
  const copy = recall(COPY + game, /** @type {Saved | null} */ (null));
  const replaced = copy?.moves.findIndex(({ id }) => id === clash.replaces) ?? -1;
  const end =
    copy?.moves.findIndex(({ kind, round = 0 }, index) =>
      clash.replaces
        ? index > replaced && kind === "correct" && round === clash.round
        : ["score", "finish", "abandon"].includes(kind) && round >= (clash.round ?? Infinity)
    ) ?? -1;
  if (copy && end >= 0) remember(COPY + game, { ...copy, moves: copy.moves.slice(0, end), endedAt: null });
  remember(QUEUE + game, entries.map((entry) => ({ ...entry, refused: undefined })));
}

/**
 * Before format 0003, the first deal of round 2 was called "2.0".
 * @param {string} key
 */
function renameFirstDeals(key) {
  const { drafts } = recall(key, { drafts: /** @type {Record<string, Draft>} */ ({}) });
  const renamed = Object.entries(drafts).map(([name, draft]) => [name.replace(/\.0$/, ""), draft]);
  if (Object.keys(drafts).some((name) => name.endsWith(".0"))) {
    remember(key, { drafts: Object.fromEntries(renamed) });
  }
}
