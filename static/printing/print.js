// The Print page: shows each choice as soon as it is made.
// All the choices are in the address. Its fragment names the control that led there, or what to do on arrival.
import "./preview.js";
import { find, findAll } from "../shared/dom.js";
import { reveal } from "../shared/forms.js";
import { ask, tell } from "../shared/laptop.js";
import { showTrouble } from "../shared/trouble.js";

const form = /** @type {HTMLFormElement} */ (find("#choices"));
const names = /** @type {HTMLInputElement | null} */ (document.getElementById("names"));
const printButton = find("#print");
const download = document.getElementById("download");

function putChoicesInAddress(fragment = "") {
  const address = new URL(form.action);
  for (const [name, value] of new FormData(form)) address.searchParams.set(name, String(value));
  address.hash = fragment;
  try {
    // Replaced, so that the browser's own Back leaves in one step.
    history.replaceState(null, "", address);
  } catch {
    // Safari refuses more than a hundred of these in half a minute. The next one catches up.
  }
  return address.href;
}

/**
 * The laptop is asked first, or one that is asleep would leave the browser's own error page here.
 * @param {string} fragment
 */
async function showAgain(fragment) {
  const answer = await ask("/token");
  if (!answer.token) return showTrouble(answer);
  const address = putChoicesInAddress(fragment);
  // A reload keeps the page scrolled to where it was.
  if (location.href === address) location.reload();
  else location.replace(address);
}

const choices = () => JSON.stringify([...new FormData(form)]);
const previewed = choices();

/** @param {string} fragment */
function arrive(fragment) {
  history.replaceState(null, "", location.pathname + location.search);
  const [mistaken] = findAll("[aria-invalid]", form);
  if (mistaken) reveal(mistaken);
  else if (fragment === "to-print") document.fonts.ready.then(() => print());
  else if (fragment === "to-download") download?.click();
  else document.getElementById(fragment.replace("from-", ""))?.focus({ preventScroll: true });
}

// What has not been previewed has not been checked either, so the page is shown again first.
printButton.addEventListener("click", () => (choices() === previewed ? print() : showAgain("to-print")));
download?.addEventListener("click", (event) => {
  if (choices() === previewed) return;
  event.preventDefault();
  showAgain("to-download");
});
names?.addEventListener("input", () => putChoicesInAddress());
form.addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLElement) || target === names) return;
  const { keptAt } = target.dataset;
  if (keptAt) await tell(keptAt, new URLSearchParams({ paper: String(new FormData(form).get("paper")) }));
  showAgain(`from-${target.id}`);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  showAgain("from-show");
});
addEventListener("load", () => arrive(location.hash.slice(1)));
