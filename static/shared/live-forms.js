// A form[data-live] is worked out on the server. It is posted as it is filled in, and these parts of it, found
// by id, are taken from the answer:
//   [data-follows]  after any change; they must hold no fields
//   [data-rebuilt]  after a tap on one of its buttons, or a change to a [data-rebuilds] field
// Only a button marked [data-leaves] sends the form for good, so posting it without one must store nothing.
// Whatever grows or shrinks, the control that was used stays under the finger, and folds with ids stay open.
// The form then gets a "refreshed" event, whose detail is the button that rebuilt it, if any.
import { around, findAll } from "./dom.js";
import { fieldsOf, inTurn, post } from "./sending.js";

/** @typedef {HTMLInputElement | HTMLButtonElement} Control */

const TYPING_PAUSE_MS = 300;
let typing = 0;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} answer
 * @param {boolean} rebuilt
 */
function takeParts(form, answer, rebuilt) {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const unfolded = findAll("details[id][open]", form);
  for (const part of findAll(rebuilt ? "[data-follows], [data-rebuilt]" : "[data-follows]", form)) {
    const fresh = answer.querySelector(`#${CSS.escape(part.id)}`);
    if (!fresh || !part.isConnected || fresh.isEqualNode(part) && !rebuilt) continue;
    for (const field of findAll("[autofocus]", fresh)) field.removeAttribute("autofocus");
    part.replaceChildren(...fresh.childNodes);
  }
  for (const { id } of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (!focused.isConnected) twinOf(form, focused)?.focus({ preventScroll: true });
}

/** @param {HTMLFormElement} form */
function textBoxes(form) {
  return /** @type {HTMLInputElement[]} */ (findAll("[type=text], textarea", form));
}

/**
 * The control that has taken the place of one that was rebuilt.
 * @param {HTMLFormElement} form
 * @param {Control} old
 */
function twinOf(form, old) {
  const namesakes = /** @type {HTMLInputElement[]} */ (findAll(`[name="${CSS.escape(old.name)}"]`, form));
  return namesakes.find((each) => each.type === "text" || each.value === old.value);
}

/**
 * The page moves instead of the control.
 * @param {HTMLFormElement} form
 * @param {Control} control
 * @param {() => void} change
 */
function holdingStill(form, control, change) {
  const height = () => (control.isConnected ? control : twinOf(form, control))?.getBoundingClientRect().top;
  const before = height();
  change();
  const after = height();
  if (before !== undefined && after !== undefined) scrollBy(0, after - before);
}

/**
 * For what was typed while the answer was on its way.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} old
 */
function typeAgain(form, old) {
  const twin = textBoxes(form).find((box) => box.name === old.name);
  if (twin && twin !== old) twin.value = old.value;
}

/**
 * A message follows the typing, but its field is not drawn again.
 * @param {HTMLFormElement} form
 */
function markMistakes(form) {
  for (const field of findAll("[aria-describedby]", form)) {
    const message = document.getElementById(`${field.id}-mistake`)?.textContent;
    field.setAttribute("aria-invalid", String(Boolean(message)));
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Control} control The button that was tapped, or the field that was changed.
 */
async function refresh(form, control) {
  const tapped = control.type === "submit" ? control : null;
  const rebuilt = Boolean(tapped) || control.matches("[data-rebuilds]");
  const body = new URLSearchParams(fieldsOf(form));
  if (tapped?.name) body.set(tapped.name, tapped.value);
  const asSent = new Map(textBoxes(form).map((box) => [box, box.value]));
  const { main } = await post(form, body);
  if (main) {
    const typedSince = textBoxes(form).filter((box) => box.value !== (asSent.get(box) ?? box.value));
    holdingStill(form, control, () => takeParts(form, main, rebuilt));
    typedSince.forEach((box) => typeAgain(form, box));
    markMistakes(form);
  }
  form.dispatchEvent(new CustomEvent("refreshed", { bubbles: true, detail: main && tapped }));
}

export function stopFollowing() {
  clearTimeout(typing);
}

/**
 * @param {HTMLFormElement} form
 * @param {Control} control
 */
export const refreshInTurn = (form, control) => inTurn(form, () => refresh(form, control));

/** @param {Event} event */
export function follow(event) {
  const form = around(event, "form[data-live]");
  if (!(form instanceof HTMLFormElement)) return;
  stopFollowing();
  const send = () => refreshInTurn(form, /** @type {Control} */ (event.target));
  if (around(event, "[type=radio], [type=checkbox], select")) send();
  else typing = setTimeout(send, TYPING_PAUSE_MS);
}
