// Fields for the forms that scripts draw, with the markup of `templates/fields.html`, and reading them.
import { make } from "../../shared/dom.js";
import { wholeNumber } from "../game/words.js";
import { LIMITS } from "../limits.js";
import { frame, Mistake } from "./frame.js";

/** @import { Child } from "../../shared/dom.js" */

/**
 * Reads a field. If `read` throws a `RangeError`, its message is shown beside that field.
 * @template T
 * @param {string} field
 * @param {() => T} read
 */
export function reading(field, read) {
  try {
    return read();
  } catch (error) {
    throw error instanceof RangeError ? new Mistake(field, error.message) : error;
  }
}

/** @param {{ ante?: string, go_out?: string }} typed */
export function readStakes({ ante = "", go_out = "" }) {
  /** @type {(field: string, typed: string, what: string) => number} */
  const cents = (field, typed, what) =>
    reading(
      field,
      () => wholeNumber(typed.replace(/[¢c ]+$/, ""), `${what}, in cents,`, 0, LIMITS.highestStake),
    );
  return { ante: cents("ante", ante, "The ante"), goOut: cents("go_out", go_out, "Going out") };
}

/** The message about a field or, with no name, about the form as a whole. */
export function mistake(name = "") {
  const message = frame.mistake?.field === name && frame.mistake.message;
  return make("span", { class: "mistake", id: `${name}-mistake`, role: "alert" }, message);
}

/**
 * @param {string} name
 * @param {Child} label
 * @param {Record<string, string | number | undefined>} more
 */
export function textField(name, label, more = {}) {
  const box = make("input", {
    type: "text",
    id: name,
    name,
    autocomplete: "off",
    "aria-describedby": `${name}-mistake`,
    "aria-invalid": String(frame.mistake?.field === name),
    ...more,
  });
  const look = more.inputmode ? "field" : "field wide";
  return make("div", { class: look }, make("label", { for: name }, label), box, mistake(name));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string | number} [value]
 */
export const numberField = (name, label, value) =>
  textField(name, label, { inputmode: "numeric", class: "number", value });

/**
 * @param {string | number} ante
 * @param {string | number} goOut
 */
export function stakesFields(ante, goOut) {
  return [numberField("ante", "Ante, in cents", ante), numberField("go_out", "Going out, in cents", goOut)];
}

/**
 * A radio button or a checkbox, with its words.
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Child[]} words
 */
export const choice = (attributes, ...words) =>
  make("label", { class: "choice" }, make("input", attributes), ...words);

/**
 * @param {string} does
 * @param {string} look
 * @param {Child[]} contents
 */
export const form = (does, look, ...contents) =>
  make("form", { class: look, novalidate: true, "data-does": does }, ...contents);

/** @param {string} words */
export const submit = (words, look = "", value = "") =>
  make("button", { type: "submit", class: look, value }, words);
