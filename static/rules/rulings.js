// A ruling under a topic, and the box in which one is written.
import { button, make } from "../shared/dom.js";
import { recall, remember } from "../shared/storage.js";

/**
 * @typedef {object} Ruling
 * @property {string} key
 * @property {string} text Empty in one that is still to be written.
 * @property {string} [agreed] The date, in words.
 */

/**
 * @param {Ruling} ruling
 * @param {(() => void) | null} change Without it, the ruling is only read.
 */
export function drawRuling({ text, agreed }, change) {
  const said = make("p", {}, make("b", {}, text), " ", make("small", {}, `Agreed ${agreed}`));
  return make(
    "div",
    { class: "ruling", role: "group", "aria-label": text },
    said,
    change && button("Change", change),
  );
}

/**
 * @param {Ruling} ruling
 * @param {object} options
 * @param {number} options.longest
 * @param {string} options.draft The key under which unsaved words are kept.
 * @param {(fields: Record<string, string>) => void} options.send
 * @param {() => void} options.cancel
 */
export function drawRulingForm({ text }, { longest, draft, send, cancel }) {
  const box = /** @type {HTMLInputElement} */ (make("input", { type: "text", maxlength: longest }));
  box.value = recall(draft, text);
  box.addEventListener("input", () => remember(draft, box.value));
  const buttons = make(
    "div",
    { class: "row" },
    make("button", { class: "primary" }, "Save"),
    text ? button("Remove", () => send({ remove: "yes" })) : null,
    button("Cancel", cancel),
  );
  const form = make(
    "form",
    { class: "ruling" },
    make("label", {}, make("b", {}, "Our ruling"), box),
    buttons,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ text: box.value });
  });
  return form;
}
