// Posts a form in the background, so that one which does not get through leaves the page as it was.
import { find, findAll, parse } from "./dom.js";
import { newId, SILENCE, tell } from "./laptop.js";
import { forget, recall, remember } from "./storage.js";
import { clearTrouble, showTrouble } from "./trouble.js";

/** @typedef {[name: string, value: string][]} Fields */

const UNANSWERED = "unanswered form";
let earlier = Promise.resolve();
/** @type {WeakMap<HTMLFormElement, Promise<void>>} */
const latestTurn = new WeakMap();

/**
 * What the form holds, apart from its token and its files.
 * @param {HTMLFormElement} form
 * @returns {Fields}
 */
export function fieldsOf(form) {
  const all = [...new FormData(form)].filter(([name]) => name !== "csrf_token");
  return all.flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : []));
}

/**
 * Forms are sent one at a time, in the order of the taps, each as the answers before it have left it.
 * @param {HTMLFormElement} form
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export function inTurn(form, work) {
  form.setAttribute("aria-busy", "true");
  const turn = earlier.then(work).finally(() => {
    if (latestTurn.get(form) === turn) form.removeAttribute("aria-busy");
  });
  latestTurn.set(form, turn);
  earlier = turn.catch(() => {});
  return turn;
}

/**
 * @param {HTMLFormElement} form
 * @param {FormData | URLSearchParams} body
 * @param {string | null} [address]
 */
export async function post(form, body, address) {
  const { page, ...answer } = await tell(
    address ?? form.getAttribute("action") ?? location.href,
    body,
    "page",
  );
  const main = page ? parse(page).querySelector("main") : null;
  if (main || answer.go) clearTrouble();
  else showTrouble(answer);
  return { ...answer, main };
}

/**
 * Puts the server's answer in place of the page's contents. Scripts that draw may listen for "redrawn".
 * @param {HTMLElement} main
 */
export function redraw(main) {
  for (const field of findAll("[autofocus]", main)) field.removeAttribute("autofocus");
  find("main").replaceChildren(...main.childNodes);
  document.dispatchEvent(new Event("redrawn"));
}

/**
 * The server takes a repeated id for the same thing sent twice. So every send has a new one, even from a page
 * that Back has restored whole, unless it repeats, word for word, one that was never answered.
 * @param {FormData} body
 * @param {string} field
 */
function giveId(body, field) {
  body.delete(field);
  const said = JSON.stringify([location.pathname, ...body]);
  const last = recall(UNANSWERED, { said: "", id: "" });
  const id = last.said === said ? last.id : newId();
  remember(UNANSWERED, { said, id });
  body.set(field, id);
}

/**
 * Sends the form as the browser would have, had this button been tapped.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} tapped
 */
export async function submit(form, tapped) {
  const body = new FormData(form);
  const idField = form.querySelector("[data-new-id]")?.getAttribute("name");
  body.delete("csrf_token");
  if (tapped?.name) body.append(tapped.name, tapped.value);
  if (idField) giveId(body, idField);

  const hasFiles = form.querySelector("[type=file]");
  const plain = hasFiles ? body : new URLSearchParams(/** @type {Fields} */ ([...body]));
  const answer = await post(form, plain, tapped?.getAttribute("formaction"));
  if (idField && answer.status !== SILENCE) forget(UNANSWERED);
  return answer;
}
