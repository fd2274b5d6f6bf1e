// Shows which part of a portrait the sliders have chosen, and moves them to wherever the photo is touched.
import { find } from "../shared/dom.js";

const photo = /** @type {SVGSVGElement} */ (document.querySelector(".framing svg"));
const { width, height } = photo.viewBox.baseVal;
const [across, down, size] = ["across", "down", "size"].map((
  name,
) => /** @type {HTMLInputElement} */ (find(`[name=${name}]`)));

const sideOfSquare = () => Math.min(width, height) * size.valueAsNumber / 100;

/** The square is where `cut_square` in `store/jpegs.py` will cut it. */
function draw() {
  const side = sideOfSquare();
  const radius = side / 2;
  const x = (width - side) * across.valueAsNumber / 100 + radius;
  const y = (height - side) * down.valueAsNumber / 100 + radius;
  const half = `a${radius} ${radius} 0 0 0`;
  const ring = `M${x - radius} ${y}${half} ${side} 0${half} ${-side} 0`;
  photo.querySelector(".ring")?.setAttribute("d", ring);
  photo.querySelector(".outside")?.setAttribute("d", `M0 0H${width}V${height}H0Z${ring}`);
}

/** @param {PointerEvent} event */
function follow({ buttons, clientX, clientY }) {
  if (!buttons) return;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(photo.getScreenCTM()?.inverse());
  const side = sideOfSquare();
  // A slider keeps its value within its range.
  if (width > side) across.valueAsNumber = 100 * (x - side / 2) / (width - side);
  if (height > side) down.valueAsNumber = 100 * (y - side / 2) / (height - side);
  draw();
}

photo.addEventListener("pointerdown", follow);
photo.addEventListener("pointermove", follow);
addEventListener("input", draw);
draw();
