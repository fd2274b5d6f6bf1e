// No tap may end on the browser's error page, from which a Home Screen icon has no way back. So before a page
// is left, the laptop is asked whether it is there.
import { around } from "./dom.js";
import { keptPage } from "./edition.js";
import { askIfThere, SILENCE } from "./laptop.js";
import { showTrouble } from "./trouble.js";

const sayItIsNeeded = () =>
  showTrouble({ status: SILENCE, reason: "That needs the laptop, which is not answering." }, "");

/**
 * @param {() => void} leave
 * @param {() => void} otherwise
 */
export async function withLaptop(leave, otherwise = sayItIsNeeded) {
  if ((await askIfThere()).status === SILENCE) otherwise();
  else leave();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const link = around(event, "a[href]:not([download]):not([target])");
  const isPlainTap = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
  if (!(link instanceof HTMLAnchorElement) || !isPlainTap || link.origin !== location.origin) return;
  if (link.getAttribute("href")?.startsWith("#")) return;
  event.preventDefault();
  const { href, pathname, hash } = link;
  const isKept = pathname === "/" && keptPage();
  withLaptop(() => location.assign(href), isKept ? () => location.assign(keptPage() + hash) : undefined);
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const form = around(event, "form");
  if (!(form instanceof HTMLFormElement) || form.method !== "get" || event.defaultPrevented) return;
  event.preventDefault();
  const tapped = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const address = new URL(
    tapped?.getAttribute("formaction") ?? form.getAttribute("action") ?? "",
    location.href,
  );
  const fields = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  if (tapped?.name) fields.append(tapped.name, tapped.value);
  address.search = String(fields);
  withLaptop(() => location.assign(address));
}

export function lookAfterLinks() {
  // On the window, so that a page's own listeners come first.
  addEventListener("click", onClick);
  addEventListener("submit", onSubmit);
}
