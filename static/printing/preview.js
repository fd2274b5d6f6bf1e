// Scales the document in the page's preview to the room there is.
import { find } from "../shared/dom.js";

export function fitPreview() {
  const preview = find(".preview");
  const paper = /** @type {HTMLElement} */ (preview.firstElementChild);
  preview.style.setProperty("--scale", String(preview.clientWidth / paper.offsetWidth));
  preview.style.setProperty("--height", `${paper.offsetHeight}px`);
}

addEventListener("resize", fitPreview);
document.fonts.ready.then(fitPreview);
fitPreview();
