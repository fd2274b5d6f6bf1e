// The limits, which Python defines and writes into the page.

/**
 * From `web/table/state.py`.
 * @typedef {"fewestPlayers" | "mostPlayers" | "mostBuys" | "highestHand" | "highestTotal" | "highestStake"
 *   | "longestName" | "longestNote" | "longestReason" | "colours" | "comeback" | "mostWinnersNamed"
 *   | "eveningSeconds" | "nightSeconds"} Limit
 */

/** @type {Record<Limit, number>} */
export const LIMITS = JSON.parse(document.getElementById("screen")?.dataset.limits ?? "{}");
