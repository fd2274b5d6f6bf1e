// Keeps your place in the rules editor, whose lists and rule card `live-forms.js` replaces as you go.
import { fitPreview } from "../printing/preview.js";
import { around, find, findAll } from "../shared/dom.js";
import { reveal } from "../shared/forms.js";

/** @param {HTMLButtonElement} tapped It has been replaced by another of the same value, unless its row has gone. */
function keepPlace(tapped) {
  const twin = findAll(".editor [name=do]").find((each) => each.getAttribute("value") === tapped.value);
  const [verb, list] = tapped.value.split(" ");
  if (verb === "add") {
    const row = findAll(`#${list} .entry`).pop();
    if (row) find("input:not([type=hidden]), select", row).focus();
  } else if (twin?.matches(":disabled") && twin.parentElement) {
    // The round has reached the top of the list, and the keyboard's focus needs somewhere to be.
    find("button:enabled", twin.parentElement).focus({ preventScroll: true });
  }
}

document.addEventListener("refreshed", (event) => {
  const tapped = /** @type {CustomEvent} */ (event).detail;
  fitPreview();
  if (tapped) keepPlace(tapped);
});

document.addEventListener("redrawn", fitPreview);

document.addEventListener("click", (event) => {
  const link = around(event, "#verdict a");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  reveal(document.getElementById(link.hash.slice(1)));
});
