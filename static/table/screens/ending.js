// The end of a game, which belongs to the winner. It is the same away, less what needs the laptop.
import { action, make } from "../../shared/dom.js";
import { tell } from "../../shared/laptop.js";
import { isSafariTab } from "../device.js";
import { outcome, payout, story } from "../game/telling.js";
import { gain, points, shortText } from "../game/words.js";
import { LIMITS } from "../limits.js";
import { laptop } from "../sync/kit.js";
import { saveAsFile } from "../sync/queue.js";
import { rematchOf, tablesHere } from "../sync/starting.js";
import { form, reading, textField } from "./fields.js";
import { act, badge, classes, draw, frame, link, replaceWith, unseen } from "./frame.js";
import { play } from "./new-game.js";
import { stepButtons, steps } from "./sheet.js";

/** @import { Game } from "../game/replay.js" */
/** @import { Table } from "../sync/table.js" */
/** @import { NewEntry } from "../types.js" */
/** @import { Screen } from "./frame.js" */

const PAUSE_IN_TYPING_MS = 1000;
const FALLING = [..."♠♥♣♦♥♠♦♣♠♦♥♣"];
/** With more players than this, the places are set smaller. */
const FEW_PLAYERS = 8;

/**
 * Makes an entry that may end the game, or returns why it can't be made. Safari will not keep a tab's games for
 * long, so if one ends there with the laptop away, the same tap saves those that wait as a file.
 * @param {Table} table
 * @param {NewEntry} entry
 */
export function endGame(table, entry) {
  const refusal = table.enter(entry);
  if (!refusal && !table.game.current && laptop.stalled && isSafariTab()) saveAsFile();
  return refusal;
}

/**
 * The note's box, which saves itself at a pause in the typing and on leaving.
 * @param {Table} table
 */
export function noteBox(table) {
  let pause = 0;
  /** @type {string | null} */
  let typed = null;
  function save() {
    clearTimeout(pause);
    const text = typed;
    if (text === null) return;
    const note = reading("note", () => shortText(text, "A note", LIMITS.longestNote));
    typed = null;
    if (note !== table.note) table.enter({ kind: "note", note });
  }
  return {
    save,
    draw: () =>
      form(
        "note",
        "note",
        textField("note", unseen("Note"), { placeholder: "Anything to remember?", value: table.note }),
      ),
    /** @param {string} text */
    typing(text) {
      typed = text;
      clearTimeout(pause);
      pause = setTimeout(() => act("note"), PAUSE_IN_TYPING_MS);
    },
    /** There is no screen left to show a mistake on, so as much of the note is kept as fits. */
    leave() {
      typed &&= [...typed].slice(0, LIMITS.longestNote).join("");
      save();
    },
  };
}

/**
 * @param {Table} table
 * @returns {Screen}
 */
export function ending(table) {
  const [note, rematchBefore] = [noteBox(table), table.saved.rematch];
  return {
    look: "table ending",
    draw: () => [make("main", {}, winnersMoment(table), places(table.game, note.draw())), footer(table)],
    drawn() {
      const { rematch } = table.saved;
      if (rematch && rematch !== rematchBefore) act("replace", `#game/${rematch}`);
    },
    input: (field) => (field.files ? addPhotos(table, field) : note.typing(field.value)),
    leave: note.leave,
    actions: {
      ...steps(table),
      note: note.save,
      rematch() {
        note.save();
        const begun = tablesHere().find(({ id, game, waiting }) =>
          game.current && (id === table.saved.rematch || waiting[0]?.rematch_of === table.id)
        );
        replaceWith(begun?.address ?? play(rematchOf(table)));
      },
    },
  };
}

/**
 * @param {Table} table
 * @param {HTMLInputElement} field
 */
async function addPhotos(table, field) {
  const body = new FormData();
  for (const file of field.files ?? []) body.append("photo", file);
  field.value = "";
  frame.said = "Sending the photo…";
  draw();
  const answer = await tell(`/games/${table.id}/photos`, body, "page");
  frame.said = answer.go ? "The photo is in the book." : answer.reason ?? "";
  draw();
}

/** @param {Table} table */
function winnersMoment({ game, saved, waiting }) {
  const faces = game.winners.map((seat) => make("span", { class: "crowned" }, badge(game.people[seat])));
  const suits = faces.length ? FALLING.map((suit) => make("span", {}, `${suit}\uFE0E`)) : [];
  const isAsSaved = waiting.every(({ kind }) => kind === "note");
  const words = outcome(game);
  return make(
    "section",
    { class: "moment" },
    make("div", { class: "falling", "aria-hidden": "true" }, ...suits),
    make("div", { class: classes("faces", faces.length > 1 && "shared") }, ...faces),
    make("h1", { class: words.length > 16 && "long" }, words),
    make("p", { class: "margin" }, game.margin > 0 && `by ${game.margin}`),
    make("p", { class: "best" }, (isAsSaved && saved.honour) || story(game)),
    make("p", {}, payout(game)),
    make("p", { class: "best", role: "status" }, frame.said),
  );
}

/**
 * @param {Game} game
 * @param {HTMLElement} note
 */
function places(game, note) {
  const ranked = [...game.order].sort((one, other) =>
    Number(one in game.left) - Number(other in game.left) || game.totals[one] - game.totals[other]
  );
  const rows = ranked.map((seat) =>
    make(
      "tr",
      { class: game.winners.includes(seat) && "won" },
      make("td", { class: "soft" }, game.places[seat] ?? (seat in game.left && "left")),
      make("th", { scope: "row" }, make("div", {}, badge(game.people[seat]), make("b", {}, game.name(seat)))),
      make("td", { class: "total" }, points(game.totals[seat])),
      game.money && make("td", { class: "soft" }, gain(game.money.net[seat])),
    )
  );
  const heads = ["Place", "Player", "Total", ...game.money ? ["Won or lost"] : []];
  const head = make("tr", {}, ...heads.map((words) => make("th", { scope: "col" }, unseen(words))));
  const table = make(
    "table",
    { "aria-label": "Places" },
    make("thead", {}, head),
    make("tbody", {}, ...rows),
  );
  const look = classes("card places", rows.length > FEW_PLAYERS && "many");
  return make("section", { class: look }, make("div", { tabindex: 0 }, table), note);
}

/** @param {Table} table */
function footer(table) {
  const { id, address, saved, waiting } = table;
  const chooser = make("input", {
    type: "file",
    class: "unseen",
    accept: "image/jpeg,image/png,image/webp,android/allowCamera",
    multiple: true,
  });
  const withLaptop = [
    make("label", { class: "button" }, "Add a photo", chooser),
    make("a", { class: "button", href: `/games/${id}${saved.twoWays ? "/two-ways" : ""}` }, "Share or print"),
  ];
  const without = [waiting.length > 0 && action("save-file", {}, "Save as a file")];
  return make(
    "footer",
    { class: "foot" },
    make("div", { class: "steps" }, ...stepButtons(table).reverse()),
    make(
      "nav",
      { "aria-label": "The game" },
      ...laptop.stalled ? without : withLaptop,
      link(`${address}/sheet`, {}, "See the sheet"),
      link("#", {}, "Home"),
      action("rematch", { class: "gold" }, "Rematch"),
    ),
  );
}
