// What the page says when moves are not getting through.
import { make } from "./morph.js";
import { newId } from "./queue.js";

function button(label, act) {
  return Object.assign(make("button", {}, label), { onclick: act });
}

const line = (label, text) => make("p", {}, make("b", {}, label), " ", text);

function refusal(queue, change) {
  const [{ refused, ...move }, ...behind] = queue.moves;
  const drop = () => queue.replace(move.id);
  const useMine = () => queue.replace(move.id, { ...move, id: newId(), kind: "correct", replaces: refused.theirs.id });
  const choices = refused.theirs
    ? [button("Keep the saved numbers", drop), button("Use mine", useMine)]
    : [
      !!(move.hands && change) && button("Change it", () => change(move)),
      button("Try again", () => queue.replace(move.id, move)),
      button("Throw it away", drop),
    ];
  return make("div", { class: "notice error" },
    line("Not saved.", refused.reason),
    refused.theirs && line("Saved:", refused.theirs.says),
    line("Yours:", move.says),
    behind.length > 0 && line("Waiting behind it:", behind.map((each) => each.says).join("; ")),
    make("div", { class: "row" }, ...choices));
}

function stall({ stalled, moves }) {
  const waiting = moves.length ? `${moves.length} ${moves.length > 1 ? "entries are" : "entry is"} not yet saved.` : "";
  const advice = stalled.reason ?? "The laptop is not answering. Wake it, and don’t reload this page.";
  const code = make("a", { class: "button", href: `/code?next=${location.pathname}` }, "Enter the code");
  return make("div", { class: "notice" }, make("b", {}, waiting), ` ${advice} `,
    stalled.signed_out ? code : stalled.status !== 404 && "You can play on: it is all kept here.");
}

// Redrawn only when it has something new to say, so that a screen reader hears it once.
export function showTrouble(place, queue, change) {
  const news = queue.moves[0]?.refused ? refusal(queue, change) : queue.stalled && stall(queue);
  const says = news ? queue.moves[0]?.id + news.textContent : "";
  if (place.says !== says) place.replaceChildren(...(news ? [news] : []));
  place.says = says;
}
