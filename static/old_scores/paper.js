// Copying a paper sheet: Enter moves on to the next box, and never saves.
import { around, findAll } from "../shared/dom.js";

/**
 * Once two players have names, the spare columns are passed over.
 * @param {HTMLElement} box
 */
function isWanted(box) {
  const cell = box.closest("td");
  if (!cell || cell.closest(".names")) return true;
  const names = findAll(".names td input").map((name) => /** @type {HTMLInputElement} */ (name).value.trim());
  return names.filter(Boolean).length < 2 || !!names[cell.cellIndex - 1];
}

/**
 * Leaving a name empty means that there are no more.
 * @param {HTMLInputElement} box
 */
function boxAfter(box) {
  const boxes = findAll(".paper [type=text]");
  const later = boxes.slice(boxes.indexOf(box) + 1).filter((each) => each.offsetParent && isWanted(each));
  const namesAreDone = box.closest(".names") && !box.value.trim();
  return later.find((each) => !(namesAreDone && each.closest(".names")));
}

addEventListener("keydown", (event) => {
  const box = around(event, ".paper input");
  if (event.key !== "Enter" || !(box instanceof HTMLInputElement)) return;
  event.preventDefault();
  const next = box.type === "text" ? boxAfter(box) : null;
  next?.focus();
  if (next instanceof HTMLInputElement) next.select();
});
