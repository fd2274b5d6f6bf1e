// Numbers and lists as a card player would say them, as in `rummy/words.py`.
import { handValue, holders } from "./replay.js";

/** @import { Game } from "./replay.js" */
/** @import { Move, Seat } from "../types.js" */

/** @param {number} number */
export const points = (number) => String(number).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : points(number));

/**
 * @param {number} number
 * @param {string} word
 */
export const count = (number, word) => `${number} ${word}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.slice(0, 1).toUpperCase() + text.slice(1);

/** @param {number} cents */
export function money(cents) {
  return cents < 100 ? `${cents}¢` : `$${(cents / 100).toLocaleString("en", { minimumFractionDigits: 2 })}`;
}

/** @param {number} cents */
export const gain = (cents) => (cents ? (cents > 0 ? "+" : "−") + money(Math.abs(cents)) : "even");

/** @param {string[]} items */
export function listing(items) {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

/**
 * @param {string} day As in 2019-12-25.
 * @param {"numeric"} [year]
 */
export function dayInWords(day, year) {
  return new Date(`${day}T12:00`).toLocaleDateString("en-US", { month: "long", day: "numeric", year });
}

/**
 * @param {Game} game
 * @param {number} number
 */
export const buysInWords = ({ rules }, number) => `${number} ${number === 1 ? rules.buy : rules.buys}`;

/**
 * What one player had in a round: "out", a number, or nothing.
 * @param {Game} game
 * @param {Pick<Move, "out" | "hands">} score
 * @param {Seat} seat
 */
export function held(game, { out, hands = {} }, seat) {
  if (seat === out) return "out";
  return seat in hands ? String(handValue(game.rules.values, hands[seat])) : "";
}

/**
 * @param {Game} game
 * @param {Pick<Move, "bonuses">} score
 * @param {string} bonus
 */
export function whoHas(game, score, bonus) {
  return listing(holders(score, bonus).map((seat) => game.name(seat))) || "nobody";
}

/**
 * What is typed in a box, as a number. Throws a sentence for the family if it is not one in this range.
 * @param {string} typed
 * @param {string} what
 * @param {number} lowest
 * @param {number} highest
 */
export function wholeNumber(typed, what, lowest, highest) {
  const text = typed.trim().replace("−", "-");
  const number = /^[-+]?(\d{1,9}|\d{1,3}(,\d{3}){1,2})$/.test(text) ? Number(text.replaceAll(",", "")) : NaN;
  if (number >= lowest && number <= highest) return number;
  throw new RangeError(
    `${what} must be a whole number from ${points(lowest)} to ${highest.toLocaleString("en")}.`,
  );
}

/**
 * One tidy line. Throws a sentence for the family if it is too long.
 * @param {string} typed
 * @param {string} what
 * @param {number} longest
 */
export function shortText(typed, what, longest) {
  const text = typed.replace(/[\s\p{Cc}\u200b]+/gu, " ").trim().normalize();
  const { length } = [...text];
  if (length <= longest) return text;
  throw new RangeError(
    `${what} can have up to ${longest} letters; this one has ${length.toLocaleString("en")}.`,
  );
}
