// Draws the scores: a row for each player, with their rounds, their total and their buttons.
import { action, make } from "../../shared/dom.js";
import { notes, written } from "../game/telling.js";
import { capital, gain, held, points, signed } from "../game/words.js";
import { badge, classes, unseen } from "./frame.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Game } from "../game/replay.js" */
/** @import { Table } from "../sync/table.js" */
/** @import { Move, Round, Seat } from "../types.js" */

/** A longer game shows its latest rounds, and the rest under Rounds. */
export const MOST_ROUNDS_SHOWN = 10;
/** With more rounds, or more players, than these the figures are set smaller. */
const [USUAL_ROUNDS, FEW_PLAYERS, MANY_PLAYERS] = [7, 6, 8];

/**
 * @param {Table} table
 * @param {boolean} everyRound
 */
export function scores(table, everyRound) {
  const { game, waiting } = table;
  const { rules, current: now } = game;
  const upTo = Math.max(MOST_ROUNDS_SHOWN, game.rounds.length);
  const all = rules.rounds.map((_, index) => index + 1);
  const numbers = now
    ? (everyRound ? all : all.slice(upTo - MOST_ROUNDS_SHOWN, upTo))
    : all.slice(0, game.rows.length);
  const handsIn = now ? table.roundInPlay.move : {};
  const hasBuys = Boolean(now && rules.hasBuys && game.seating.counts_buys);
  /** @type {(look: string, words: Child) => HTMLElement} */
  const head = (look, words) => make("th", { scope: "col", class: look }, words);
  const heads = make(
    "tr",
    {},
    head("who", unseen("Player")),
    ...numbers.map((number) => head(classes("round", number === now?.number && "now"), number)),
    game.adjustments.length > 0 && head("round", "±"),
    head("total", "Total"),
    hasBuys && head("buys", unseen(capital(rules.buys))),
    now ? head("out", unseen("Going out")) : game.money && head("net", "Won or lost"),
  );
  const rows = game.order.map((seat) =>
    make(
      "tr",
      {},
      make(
        "th",
        { scope: "row", class: "who" },
        make("div", {}, badge(game.people[seat]), make("b", {}, game.name(seat))),
      ),
      ...numbers.map((number) => box(game, seat, number, handsIn)),
      game.adjustments.length > 0 &&
        make("td", { class: "round" }, game.adjusted(seat) !== 0 && signed(game.adjusted(seat))),
      total(game, seat),
      now && hasBuys && make("td", { class: "buys" }, buyButtons(game, now, seat)),
      now
        ? make("td", { class: "out" }, wentOut(game, now, seat))
        : game.money && make("td", { class: "net" }, gain(game.money.net[seat])),
    )
  );
  const look = classes(
    "card sheet",
    rows.length <= FEW_PLAYERS ? "few" : rows.length > MANY_PLAYERS && "many",
    numbers.length > USUAL_ROUNDS && "long-game",
    everyRound && "every-round",
    waiting.length > 0 && "unsaved",
  );
  const said = notes(game).map((note) => make("li", {}, note));
  const sheet = make(
    "table",
    { "aria-label": "Score sheet" },
    make("thead", {}, heads),
    make("tbody", {}, ...rows),
  );
  return make(
    "main",
    { class: look, tabindex: 0 },
    sheet,
    said.length > 0 && make("ul", { class: "notes" }, ...said),
  );
}

/**
 * One player's part in one round. A saved one is a button that corrects it.
 * @param {Game} game
 * @param {Seat} seat
 * @param {number} number
 * @param {Pick<Move, "out" | "hands">} handsIn Those of the round in play, which are pencilled in.
 */
function box(game, seat, number, handsIn) {
  const cell = game.rows[number - 1]?.[seat];
  if (!cell) {
    const isNow = number === game.current?.number;
    return make("td", { class: classes("round", isNow && "now") }, isNow && held(game, handsIn, seat));
  }
  const name = `${game.name(seat)}, round ${number}: ${written(cell)}`;
  const correct = action("correct", { value: `${number} ${seat}`, "aria-label": name }, written(cell));
  return make("td", { class: `round is-${cell.kind}` }, correct);
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function total(game, seat) {
  const place = game.rows.length ? game.places[seat] : undefined;
  const behind = game.totals[seat] - Math.min(...game.present.map((other) => game.totals[other]));
  const first = game.current ? "leads" : "wins";
  const standing = seat in game.left ? "left" : place && (place === 1 ? first : `${behind} behind`);
  const parts = [make("b", {}, points(game.totals[seat])), " ", make("span", {}, standing)];
  return make("td", { class: classes("total", place === 1 && "leads") }, make("div", {}, ...parts));
}

/**
 * @param {Game} game
 * @param {Round} now
 * @param {Seat} seat
 */
function buyButtons(game, now, seat) {
  const [{ buy, buys }, name] = [game.rules, game.name(seat)];
  const [used, left] = [now.buys[seat] ?? 0, game.buysLeft(seat, now)];
  const takeBack = {
    class: "take-back",
    value: seat,
    "aria-label": `Take back ${name}’s ${buy}`,
    disabled: !used,
  };
  const tally = make(
    "span",
    { id: `buys-${seat}` },
    left === Infinity ? used > 0 && `× ${used}` : `${left} left`,
  );
  const another = {
    class: "buy",
    value: seat,
    "aria-label": `${capital(buy)} for ${name}`,
    "aria-describedby": tally.id,
  };
  const offer = left > 0
    ? action("buy", another, capital(buy), " ", tally)
    : make("span", { class: "buy soft" }, `No ${buys} left`);
  return make(
    "div",
    {},
    action("take-back", takeBack, "−"),
    now.playing.has(seat) ? offer : make("span", { class: "buy" }),
  );
}

/**
 * @param {Game} game
 * @param {Round} now
 * @param {Seat} seat
 */
function wentOut(game, now, seat) {
  if (!now.playing.has(seat)) return make("span", { class: "soft" }, !(seat in game.left) && "Sits out");
  return action("went-out", { value: seat, "aria-label": `${game.name(seat)} went out` }, "Went out");
}
