// A hand as it is entered: a list of cards and typed numbers, which add up. And what each key does to one.

/** @import { Hand, Keys, Parts } from "../types.js" */

/** @typedef {{ digit?: string, card?: string, remove?: string, plus?: string, delete?: string }} Key */

const IN_WORDS = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"];
/** @type {Record<string, string>} */
const LETTERS = { t: "10", a: "A", j: "J", q: "Q", k: "K", w: "Joker" };

/**
 * The parts of a hand that was saved or sent, or that format 0003 kept as text such as "5+8".
 * @param {Hand | Parts | null | undefined} hand
 * @returns {Parts}
 */
export function partsOf(hand) {
  if (Array.isArray(hand)) return hand;
  const typed = String(hand ?? "").split("+").map((part) => part.trim()).filter(Boolean);
  return typed.map((part) => (/^\d+$/.test(part) ? Number(part) : `${part} `));
}

/**
 * @param {Keys} keys
 * @param {string} card
 */
export function cardName(keys, card) {
  return new Map(Object.entries(keys.names)).get(card) ?? IN_WORDS[Number(card) - 2] ?? card;
}

/**
 * @param {Keys} keys
 * @param {Parts} parts
 */
export function totalOf({ values }, parts) {
  const worth = parts.map((part) => (typeof part === "number" ? part : values[part] ?? 0));
  return worth.reduce((total, number) => total + number, 0);
}

/**
 * A hand as the laptop stores it: its cards if it has nothing else, and otherwise its total.
 * @param {Keys} keys
 * @param {Parts} parts
 * @returns {Hand}
 */
export function asHand(keys, parts) {
  const cards = parts.filter((part) => typeof part === "string");
  return cards.length === parts.length && cards.length <= keys.mostCards ? cards : totalOf(keys, parts);
}

/**
 * What is wrong with a hand, or nothing. A stray key stays in it, so that -15 or 2.5 never passes for a number.
 * @param {Keys} keys
 * @param {Parts} parts
 */
export function faultIn(keys, parts) {
  const stray = parts.find((part) => typeof part === "string" && !keys.order.includes(part));
  if (stray) return `“${String(stray).trim()}” is not a digit or a card. Delete it to go on.`;
  return totalOf(keys, parts) > keys.highest
    ? `A hand can be up to ${keys.highest.toLocaleString("en")}.`
    : "";
}

/**
 * The key that a keyboard's key stands for, if any.
 * @param {string} typed
 * @returns {Key | null}
 */
export function keyFor(typed) {
  if (typed === "Backspace" || typed === "Delete") return { delete: "" };
  if (typed.length > 1) return null;
  if (typed === "+" || typed === " ") return { plus: "" };
  return /\d/.test(typed) ? { digit: typed } : { card: LETTERS[typed.toLowerCase()] ?? typed };
}

/**
 * The hand after a key.
 * @param {Keys} keys
 * @param {Parts} parts
 * @param {Key} key
 * @param {boolean} fresh A digit or a card starts the hand again.
 * @returns {Parts}
 */
export function press(keys, parts, key, fresh) {
  const before = fresh && (key.card || key.digit) ? [] : parts;
  const [rest, last] = [before.slice(0, -1), before.at(-1)];
  if (key.card) return [...before, key.card];
  if (key.remove) return before.filter((_, index) => index !== before.lastIndexOf(key.remove ?? ""));
  if (key.plus !== undefined) return typeof last === "number" && last ? [...before, 0] : before;
  if (!key.digit) return typeof last === "number" && last >= 10 ? [...rest, Math.floor(last / 10)] : rest;
  if (typeof last !== "number") return [...before, Number(key.digit)];
  return last > keys.highest ? before : [...rest, last * 10 + Number(key.digit)];
}
