// Says why a form or a link did not get through. It lies over the page, so that it is in view and moves nothing.
import { button, make } from "./dom.js";
import { keptPage } from "./edition.js";
import { SILENCE } from "./laptop.js";

const place = make("div", { class: "unsent", role: "alert" });

export function clearTrouble() {
  place.replaceChildren();
}

/**
 * @param {import("./laptop.js").Answer} answer
 * @param {string} comfort
 */
export function showTrouble(answer, comfort = "What you typed is still here.") {
  const { status, reason = "The laptop could not take that. Try again.", signed_out } = answer;
  const here = new URLSearchParams({ next: location.pathname + location.search });
  const code = make("a", { class: "button primary", href: `/code?${here}` }, "Enter the code");
  const canPlayOn = status === SILENCE && keptPage() && !document.getElementById("screen");
  const playOn = make("a", { class: "button primary", href: "/" }, "Play without it");
  const ways = [signed_out && code, Boolean(canPlayOn) && playOn, button("Close", clearTrouble)];
  document.body.append(place);
  place.replaceChildren(
    make("div", { class: "notice error row" }, make("p", {}, make("b", {}, reason), " ", comfort), ...ways),
  );
}
