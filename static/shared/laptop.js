// Talking to the laptop. Nothing here throws: silence is an answer too, with a status of 0.

/**
 * The server's JSON or, where it answered a form with a page, that `page`.
 * @typedef {object} Answer
 * @property {number} status
 * @property {string} [reason] Why it was not done, in words fit to show.
 * @property {boolean} [signed_out]
 * @property {boolean} [stale_token]
 * @property {string} [token]
 * @property {string} [go] Where to go next, a form having been accepted.
 * @property {string} [page]
 * @property {string | null} [edition] The laptop's.
 * @property {string} [html] The part of a guest's page that follows the game.
 * @property {import("../table/types.js").Saved} [state]
 * @property {import("../table/types.js").Kit} [kit]
 * @property {number | null} [time] By the laptop's clock, in seconds, unless that is known to be behind.
 * @property {string[]} [messages]
 * @property {{ entry: string, reason: string } | null} [refusal] The first entry that was wrong in itself.
 * @property {boolean} [two_ways]
 * @property {boolean} [other_household]
 * @property {boolean} [damaged]
 */

export const SILENCE = 0;
const PATIENCE_MS = 4000;
/** For when someone is waiting to be shown something. A laptop that is awake answers in a blink. */
const SHORT_PATIENCE_MS = 1500;
const BETWEEN_CHECKS_MS = 1000;
const WANTS_JSON = { Accept: "application/json" };
const WANTS_PAGE = { "X-Requested-With": "fetch" };

let token = document.querySelector("[name=csrf_token]")?.getAttribute("value") ?? "";

/** Over plain http there is no `crypto.randomUUID`. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} address
 * @param {RequestInit} options
 * @returns {Promise<Answer>}
 */
async function request(address, options) {
  try {
    const reply = await fetch(address, options);
    const isJson = reply.headers.get("Content-Type") === "application/json";
    const body = isJson ? await reply.json() : { page: await reply.text() };
    return { status: reply.status, edition: reply.headers.get("Scorekeeper-Edition"), ...body };
  } catch {
    return { status: SILENCE, reason: "The laptop is not answering. Wake it, and try again." };
  }
}

/** @param {string} address */
export async function ask(address, patience = PATIENCE_MS) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  const answer = await request(address, { headers: WANTS_JSON, signal: stop.signal });
  clearTimeout(timer);
  return answer;
}

export const askIfThere = () => ask("/edition", SHORT_PATIENCE_MS);

/**
 * An upload or a restore may take minutes, so it is waited for as long as the laptop is there.
 * @param {string} address
 * @param {FormData | URLSearchParams | string} body A form, or JSON.
 * @param {Record<string, string>} headers
 */
async function post(address, body, headers) {
  const stop = new AbortController();
  const watch = setInterval(async () => {
    if ((await ask("/edition")).status === SILENCE) stop.abort();
  }, PATIENCE_MS);
  const own = { "X-CSRFToken": token, ...typeof body === "string" && { "Content-Type": "application/json" } };
  const answer = await request(address, {
    method: "POST",
    body,
    headers: { ...headers, ...own },
    signal: stop.signal,
  });
  clearInterval(watch);
  return answer;
}

/**
 * A page or a move may have waited so long that its form token is no good. Then it is sent with a new one.
 * @param {string} address
 * @param {FormData | URLSearchParams | string} body A form, or JSON.
 * @param {"json" | "page"} wanted
 */
export async function tell(address, body, wanted = "json") {
  const headers = wanted === "json" ? WANTS_JSON : WANTS_PAGE;
  if (token) {
    const answer = await post(address, body, headers);
    if (!answer.stale_token) return answer;
  }
  const fresh = await ask("/token");
  if (!fresh.token) return fresh;
  token = fresh.token;
  return post(address, body, headers);
}

/**
 * Runs a check every second while the page can be seen, and at once when the device wakes.
 * Returns a function that runs it now, unless it is running already.
 * @param {() => Promise<unknown>} check
 */
export function keepUp(check) {
  let busy = false;
  async function run() {
    if (busy || document.hidden) return;
    busy = true;
    await check().finally(() => (busy = false));
  }
  setInterval(run, BETWEEN_CHECKS_MS);
  document.addEventListener("visibilitychange", run);
  for (const name of ["online", "pageshow"]) addEventListener(name, run);
  return run;
}
