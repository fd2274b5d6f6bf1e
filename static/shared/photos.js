// "Add a photo" sends its form as soon as a photo is chosen.
import { around } from "./dom.js";
import { keepDraft } from "./drafts.js";
import { inTurn } from "./sending.js";

const FIELD = ".add-photo input";

/**
 * The form takes no typing meanwhile, since the answer draws it again.
 * @param {HTMLFormElement} form
 */
function send(form) {
  form.toggleAttribute("inert", true);
  // forms.js takes it from here. Safari 15 has no `requestSubmit`.
  form.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true }));
  inTurn(form, () => Promise.resolve(form.removeAttribute("inert")));
}

addEventListener("change", (event) => {
  const field = around(event, FIELD);
  if (!(field instanceof HTMLInputElement && field.form && field.value)) return;
  send(field.form);
});

// Otherwise choosing the same photo again, after it did not get through, would not count as a change.
addEventListener("click", (event) => {
  const field = around(event, FIELD);
  if (field instanceof HTMLInputElement) field.value = "";
});

// The photos that are now waiting belong in the form's draft.
document.addEventListener("redrawn", () => {
  const form = document.querySelector(FIELD)?.closest("form");
  if (form) keepDraft(form);
});
