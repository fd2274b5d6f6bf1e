// Every form that posts keeps what is typed in it on this device, until it is saved or discarded.
// A draft belongs to its page's address, unless the form gives it another name in [data-draft].
// A form marked [data-secret] keeps nothing.
// A link marked [data-discards] throws the page's drafts away.
import { button, findAll, make } from "./dom.js";
import { withLaptop } from "./links.js";
import { fieldsOf, inTurn, post, redraw } from "./sending.js";
import { forget, recall, remember } from "./storage.js";

/** @typedef {import("./sending.js").Fields} Fields */

const FIELDS = "input:not([type=hidden]):not([type=file]), select, textarea";

/** Forms that are being left, whose late answers must not bring their drafts back. */
const discarded = new Set();
addEventListener("pageshow", () => discarded.clear());

/** @param {HTMLFormElement} form */
function keyOf(form) {
  return `form:${form.dataset.draft ?? `${location.pathname}${location.search} ${form.dataset.form}`}`;
}

/** @param {HTMLFormElement} form */
function keepsDraft(form) {
  const takesTyping = form.querySelector("[type=text], textarea") !== null;
  return form.matches("[data-draft]") || (form.matches("[method=post]:not([data-secret])") && takesTyping);
}

/** @param {HTMLFormElement} form */
export function keepDraft(form) {
  if (keepsDraft(form) && !discarded.has(form)) remember(keyOf(form), fieldsOf(form));
}

/** @param {HTMLFormElement} form */
export function discardDraft(form) {
  discarded.add(form);
  forget(keyOf(form));
}

/**
 * @param {HTMLFormElement} form
 * @param {Fields} draft
 */
function fillIn(form, draft) {
  const typed = new URLSearchParams(draft);
  for (const field of /** @type {HTMLInputElement[]} */ (findAll(FIELDS, form))) {
    if (field.matches("[type=radio], [type=checkbox]")) {
      field.checked = typed.getAll(field.name).includes(field.value);
    } else {
      field.value = typed.get(field.name) ?? field.value;
    }
  }
}

/** @param {string} key */
function sayBroughtBack(key) {
  const form = [...document.forms].find((each) => keyOf(each) === key);
  const afresh = button("Start afresh", () => {
    withLaptop(() => {
      if (form) discardDraft(form);
      // Not a reload, after which some browsers would fill the fields in again.
      location.replace(location.pathname + location.search);
    });
  });
  const said = make("p", {}, "We brought back what you had typed. It is not saved yet.");
  form?.before(make("div", { class: "notice row brought-back", role: "status" }, said, afresh));
  form?.closest("details")?.setAttribute("open", "");
}

/** @param {HTMLFormElement} form */
export async function bringBackDraft(form) {
  const key = keyOf(form);
  const draft = recall(key, /** @type {Fields | null} */ (null));
  if (!draft || !keepsDraft(form)) return;
  await inTurn(form, async () => {
    // A live form's rows may have been added to or moved, so the server draws it if it can.
    const answer = form.matches("[data-live]") ? await post(form, new URLSearchParams(draft)) : null;
    if (answer?.main) redraw(answer.main);
    else fillIn(form, draft);
    sayBroughtBack(key);
  });
}
