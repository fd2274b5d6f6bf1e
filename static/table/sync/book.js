// The book's pages hand over any games that wait on this device, and keep its kit up to date.
import { make } from "../../shared/dom.js";
import { keptPage } from "../../shared/edition.js";
import { isUnkept } from "../../shared/storage.js";
import { count } from "../game/words.js";
import { isSafariTab } from "../device.js";
import { forgetHousehold, KIT, laptop, renewKit, theKit } from "./kit.js";
import { send, waitingGames } from "./queue.js";
import { upgradeStorage } from "./upgrade.js";

/** @param {(string | HTMLElement)[]} words */
function say(...words) {
  document.querySelector(".homecoming")?.remove();
  document.querySelector("main")?.prepend(
    make("p", { class: "notice homecoming", role: "status" }, ...words),
  );
}

export async function lookAfterWaitingGames() {
  upgradeStorage();
  const waiting = waitingGames().length;
  laptop.changed = () => {
    if (waiting > 1 && laptop.came) say(`Bringing games home: ${laptop.came} of ${waiting}`);
  };
  await send();
  laptop.changed = () => {};
  const left = waitingGames().length;
  const home = make("a", { href: "/" }, "Go to Home");
  if (left) say(`This device still has ${count(left, "game")} waiting. `, home);
  else if (waiting) say(`${count(waiting, "game")} came home. `, home);
  await renewKit();
  const readiness = document.getElementById("readiness");
  if (readiness) readiness.textContent = readinessInWords();
}

/** For the page that asks for the code. */
export function lookAfterSignedOutDevice() {
  forgetHousehold();
  const { length } = waitingGames();
  if (length) {
    say(
      `This device has ${count(length, "game")} waiting. Nothing is lost: give the code to bring them home.`,
    );
  }
}

function readinessInWords() {
  if (isSafariTab()) {
    return "Not from this tab: Safari clears it after seven days. Open Home, tap Share, then Add to Home Screen.";
  }
  if (!theKit() || isUnkept(KIT)) {
    return "This device is not ready. Its browser will not store anything, or is full.";
  }
  return keptPage()
    ? "This device is ready to keep score with no laptop."
    : "Open Home once, and this device is ready.";
}
