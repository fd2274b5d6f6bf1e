// What every form that posts gets: it is sent in the background, and what is typed in it is kept.
// A script that deals with a form itself prevents the default of its "submit" event.
import { around, find } from "./dom.js";
import { bringBackDraft, discardDraft, keepDraft } from "./drafts.js";
import { follow, refreshInTurn, stopFollowing } from "./live-forms.js";
import { inTurn, redraw, submit } from "./sending.js";

/** Forms on their way, or accepted with the next page still to come. Another tap on one does nothing. */
const sent = new Set();

/** @param {HTMLElement | null} field */
export function reveal(field) {
  let fold = field?.closest("details");
  while (fold) {
    fold.open = true;
    fold = fold.parentElement?.closest("details");
  }
  field?.focus({ preventScroll: true });
  field?.scrollIntoView({ block: "center" });
}

function revealFirstMistake() {
  const main = find("main");
  const marked = main.querySelector(".mistakes [role=alert], [aria-invalid=true], .mistake:not(:empty)");
  reveal(/** @type {HTMLElement | null} */ (marked ?? main.querySelector("[role=alert]")));
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} tapped
 */
async function send(form, tapped) {
  const { go, main } = await submit(form, tapped);
  if (go) {
    discardDraft(form);
    location.assign(go);
    return;
  }
  sent.delete(form);
  if (main) {
    redraw(main);
    revealFirstMistake();
  }
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const form = around(event, "form[method=post]");
  if (!(form instanceof HTMLFormElement) || event.defaultPrevented) return;
  event.preventDefault();
  if (sent.has(form)) return;
  stopFollowing();
  const tapped = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (form.matches("[data-live]") && tapped && !tapped.matches("[data-leaves]")) {
    refreshInTurn(form, tapped);
  } else {
    sent.add(form);
    inTurn(form, () => send(form, tapped));
  }
}

/** @param {Event} event */
function onChange(event) {
  const form = around(event, "form");
  if (form instanceof HTMLFormElement) keepDraft(form);
}

/** @param {Event} event */
function showFileName({ target }) {
  if (!(target instanceof HTMLInputElement && target.files)) return;
  target.parentElement?.querySelector("[data-file-name]")?.replaceChildren(
    target.files[0]?.name ?? "Pick a file…",
  );
}

export function lookAfterForms() {
  // On the window, so that a page's own listeners come first.
  addEventListener("submit", onSubmit);
  addEventListener("input", follow);
  addEventListener("input", onChange);
  addEventListener("change", showFileName);
  addEventListener("refreshed", onChange);
  addEventListener("pageshow", () => sent.clear());
  addEventListener("click", (event) => {
    if (around(event, "[data-discards]")) [...document.forms].forEach(discardDraft);
  });
  [...document.forms].forEach(bringBackDraft);
}
