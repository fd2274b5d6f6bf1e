// The keys for one hand: digits and cards, both always there. The table and a guest's phone share them.
import { action, around, make } from "../../shared/dom.js";
import { cardName, faultIn, keyFor, totalOf } from "../game/hand.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Key } from "../game/hand.js" */
/** @import { Keys, Parts } from "../types.js" */

/**
 * @typedef {object} Shown
 * @property {Keys} keys
 * @property {string} name
 * @property {Parts} parts
 * @property {boolean} isFresh The next digit or card starts the hand again.
 * @property {string} [otherwise] Stands for the total while there are no parts.
 * @property {string} remark
 * @property {Child[]} ways The big button, or the answers to a question.
 */

const SUITS = ["♠", "♥", "♣", "♦"];

/**
 * The actions behind the keys.
 * @param {(key: Key) => void} press
 * @returns {Record<string, (value: string) => void>}
 */
export function keyActions(press) {
  return {
    digit: (digit) => press({ digit }),
    card: (card) => press({ card }),
    remove: (remove) => press({ remove }),
    delete: () => press({ delete: "" }),
  };
}

/**
 * The key that was pressed on a keyboard, if it is one of a hand's. A space between two numbers adds them.
 * @param {KeyboardEvent} event
 * @param {boolean} isMidHand Otherwise a space presses the button that has the focus, as usual.
 */
export function typedKey(event, isMidHand) {
  const isCommand = event.ctrlKey || event.metaKey || event.altKey || around(event, "dialog");
  return isCommand || (event.key === " " && !isMidHand) ? null : keyFor(event.key);
}

/**
 * A card as it is printed. Its suit is only for looks.
 * @param {Keys} keys
 * @param {string} card
 */
function face(keys, card) {
  const isRank = card.length <= 2 && keys.order.includes(card);
  const suit = SUITS[keys.order.indexOf(card) % SUITS.length];
  const look = `playing-card ${isRank ? ("♥♦".includes(suit) ? "red" : "") : "word"}`;
  return { look, parts: [make("b", {}, card), isRank && make("span", {}, `${suit}\uFE0E`)] };
}

/**
 * What the hand is made of. A kind of card is one button, so that a big hand still fits.
 * @param {Keys} keys
 * @param {Parts} parts
 */
function counted(keys, parts) {
  const numbers = parts.filter((part) => typeof part === "number");
  const cards = [...new Set(parts.filter((part) => typeof part === "string"))].map((card) => {
    const [times, { look, parts: drawn }] = [parts.filter((part) => part === card).length, face(keys, card)];
    const attributes = { class: look, value: card, "aria-label": `Remove ${cardName(keys, card)}` };
    return action("remove", attributes, drawn[0], times > 1 ? make("span", {}, `×${times}`) : drawn[1]);
  });
  const typed = parts.length > 1 && numbers.length > 0 && numbers.join(" + ") + (cards.length ? " +" : "");
  return [typed && make("span", {}, typed), ...cards];
}

/** @param {Shown} shown */
export function drawKeypad({ keys, name, parts, isFresh, otherwise, remark, ways }) {
  const [fault, startsAgain] = [faultIn(keys, parts), isFresh && parts.length > 0];
  const digits = [..."1234567890"].map((digit) => action("digit", { value: digit, "data-key": "" }, digit));
  const cards = keys.order.map((card) => {
    const { look, parts: drawn } = face(keys, card);
    return action(
      "card",
      { class: look, value: card, "aria-label": cardName(keys, card), "data-key": "" },
      ...drawn,
    );
  });
  const whose = make(
    "div",
    { class: "whose" },
    make("b", { class: "name" }, name),
    make("div", { class: "counted" }, make("div", {}, ...counted(keys, parts))),
    make(
      "output",
      { class: startsAgain && "starts-again" },
      fault ? "?" : parts.length ? totalOf(keys, parts) : otherwise,
    ),
    action("delete", { "data-key": "" }, "Delete"),
  );
  const said = fault || remark;
  const hint = startsAgain ? "The next key starts this hand again" : "Type the total, or tap the cards";
  return make(
    "section",
    { class: "card keypad", "aria-label": "Keys" },
    whose,
    make(
      "p",
      { class: said ? "remark aloud" : "remark", role: "status" },
      said || hint,
    ),
    make("div", { class: "digits" }, ...digits),
    make("div", { class: "cards" }, ...cards),
    make("div", { class: "ways" }, ...ways),
  );
}
