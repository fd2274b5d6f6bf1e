// What the sheet shows of each player, as plain data. `web/table/rows.py` says the same for the plain sheet.
import { capital, gain, money, points, signed } from "./words.js";

/** @import { Game } from "./replay.js" */
/** @import { Cell, Rules, Seat } from "./types.js" */
/** @typedef {ReturnType<typeof playerRow>} Row */

const MOST_DOTS = 3;

/**
 * @param {Game} game
 * @param {Seat} seat
 */
export function playerRow(game, seat) {
  return {
    seat,
    person: game.people[seat],
    boxes: game.rules.rounds.map((_, index) => box(game, seat, index + 1)),
    extra: game.adjusted[seat] ? signed(game.adjusted[seat]) : "",
    total: points(game.totals[seat]),
    leads: game.rows.length > 0 && game.places[seat] === 1,
    place: place(game, seat),
    behind: behind(game, seat),
    buys: buys(game, seat),
    playing: Boolean(game.current?.playing.has(seat)),
    net: game.money && !game.current ? gain(game.money.net[seat]) : "",
  };
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {number} number
 */
function box(game, seat, number) {
  const [cell, now] = [game.rows[number - 1]?.[seat], game.current];
  if (cell) return { kind: cell.kind, text: written(cell) };
  if (number !== now?.number) return { kind: "later", text: "" };
  if (!now.playing.has(seat)) return { kind: "now", text: seat in game.left ? "left" : "sits out" };
  return { kind: "now", text: seat === now.dealer ? "deals" : seat === game.firstPlayer ? "starts" : "" };
}

/** @param {Cell} cell */
function written({ kind, points: number, marked }) {
  return {
    hand: points(number) + (marked ? "*" : ""),
    out: number || marked ? `out ${signed(number)}${marked ? "*" : ""}` : "out",
    missed: `(${number})`,
    start: `start ${points(number)}`,
    unknown: "?",
  }[kind] ?? "–";
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function place(game, seat) {
  if (seat in game.left) return "left";
  const rank = game.rows.length && game.places[seat];
  if (!rank) return "";
  return game.current && rank === 1 ? "leads" : rank + (["st", "nd", "rd"][rank - 1] ?? "th");
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function behind(game, seat) {
  if (!game.rows.length || (game.places[seat] ?? 1) === 1) return "";
  return `${game.totals[seat] - Math.min(...game.present.map((other) => game.totals[other]))} behind`;
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function buys(game, seat) {
  if (!game.current) return { tally: "", spoken: "", mayBuy: false, mayTakeBack: false };
  const [used, left] = [game.current.buys[seat] ?? 0, game.buysLeft(seat, game.current)];
  const may = { mayBuy: game.current.playing.has(seat) && left > 0, mayTakeBack: used > 0 };
  if (left === Infinity) return { tally: used ? `× ${used}` : "", spoken: `${used} so far`, ...may };
  const spoken = `${left} left`;
  const inDots = used + left > 0 && used + left <= MOST_DOTS && game.rules.buysInGame === null;
  return { tally: inDots ? "●".repeat(used) + "○".repeat(left) : spoken, spoken, ...may };
}

/** @param {Rules} rules */
export function buyTerms({ buy, penaltyCards, buyCost, pot }) {
  const more = penaltyCards ? ` and ${penaltyCards} more` : "";
  const price = pot ? `, ${money(buyCost)}` : ", free with no pot";
  return `${capital(buy)}: the discard${more}${buyCost ? price : ""}`;
}
