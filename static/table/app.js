// The table: one page, the same at home and away. This shows the screen that the fragment names, passes taps to
// it, and keeps up with the laptop.
import { around } from "../shared/dom.js";
import { noteKeptPage, renewFor } from "../shared/edition.js";
import { keepUp } from "../shared/laptop.js";
import { count } from "./game/words.js";
import { stayAwake } from "./device.js";
import { ending } from "./screens/ending.js";
import { act, draw, frame, show, whenMoved } from "./screens/frame.js";
import { home } from "./screens/home.js";
import { menu } from "./screens/menu.js";
import { newGame } from "./screens/new-game.js";
import { pad } from "./screens/pad.js";
import { rulesOfGame, rulesToRead } from "./screens/rules.js";
import { missingGame, sheet } from "./screens/sheet.js";
import { holdOnScreen, laptop, renewKit } from "./sync/kit.js";
import { hasSomethingToSend, isAtRisk, send } from "./sync/queue.js";
import { offerCalled } from "./sync/starting.js";
import { askForNews, Table } from "./sync/table.js";
import { upgradeStorage } from "./sync/upgrade.js";

/** @import { Screen } from "./screens/frame.js" */

/** Between fetches of the kit: on a screen that shows it, and during a game. */
const [KIT_MS, KIT_IN_A_GAME_MS] = [5000, 60_000];
let kitRenewedAt = -Infinity;

/** The parts of the fragment: `#game/ID/pad/3` is the pad of that game, on its draft called 3. */
function route() {
  const [name, id = "", part = "", detail = ""] = location.hash.slice(1).split("/");
  return { name, id, part, detail, game: name === "game" ? id : "" };
}

/**
 * The screen to show now: its name, and how to make it.
 * @returns {[name: string, make: () => Screen]}
 */
function wanted() {
  const { name, id, part, detail, game } = route();
  holdOnScreen(game);
  // Rules that were made a moment ago come with the next kit, and New game then starts again with them.
  if (name === "new") return [`new ${offerCalled(id)?.id}`, () => newGame(id)];
  if (name === "rules") return [`rules ${id}`, () => rulesToRead(id)];
  if (!game) return ["home", home];
  const table = new Table(game);
  if (!table.isHere) return [`missing ${id}`, () => missingGame(table)];
  if (part === "pad" && table.canEnter(detail)) return [`pad ${id} ${detail}`, () => pad(table, detail)];
  if (part === "menu") return [`menu ${id} ${detail}`, () => menu(table, detail)];
  if (part === "rules") return [`rules of ${id}`, () => rulesOfGame(table, detail)];
  if (table.game.current || part === "sheet") return [`sheet ${id}`, () => sheet(table)];
  return [`ending ${id}`, () => ending(table)];
}

/** Sends what is waiting, or else asks what other screens have done. */
async function catchUp() {
  const { game } = route();
  if (hasSomethingToSend()) await send();
  else if (game) await askForNews(game);
  const isDue = performance.now() - kitRenewedAt > (game ? KIT_IN_A_GAME_MS : KIT_MS);
  if (hasSomethingToSend() || !(isDue || laptop.came || (laptop.stalled && !game))) return;
  kitRenewedAt = performance.now();
  const { messages = [] } = await renewKit({ withMessages: true });
  if (laptop.came) messages.push(`${count(laptop.came, "game")} came home.`);
  laptop.came = 0;
  if (messages.length) frame.said = messages.join(" ");
  draw();
}

function start() {
  noteKeptPage();
  upgradeStorage();
  frame.refresh = () => show(...wanted());
  const catchUpNow = keepUp(catchUp);
  whenMoved(() => {
    if (!route().game) kitRenewedAt = -Infinity;
    if (!frame.isShown("sheet")) catchUpNow();
  });
  laptop.changed = ({ edition, twoWays }) => {
    if (twoWays && twoWays === route().game) location.assign(`/games/${twoWays}/two-ways`);
    else if (isAtRisk() || !renewFor(edition)) draw();
  };
  document.addEventListener("click", (event) => {
    const control = around(event, "[data-does]:not(form)");
    if (!control) return;
    event.preventDefault();
    act(control.dataset.does, control.getAttribute("value") ?? control.dataset.value);
  });
  document.addEventListener("submit", (event) => {
    const form = around(event, "form[data-does]");
    if (!(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    const typed = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    act(form.dataset.does, event.submitter?.getAttribute("value") ?? "", typed);
  });
  document.addEventListener(
    "input",
    ({ target }) => frame.screen?.input?.(/** @type {HTMLInputElement} */ (target)),
  );
  addEventListener("keydown", (event) => frame.screen?.keydown?.(event));
  addEventListener("pagehide", () => frame.screen?.leave?.());
  addEventListener("storage", draw);
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
  // A photo on Home is not always in the cache.
  addEventListener("error", ({ target }) => target instanceof HTMLImageElement && target.remove(), true);
  draw();
  catchUpNow();
  stayAwake();
  document.documentElement.dataset.started = "";
}

start();
