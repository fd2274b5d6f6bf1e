// Draws the table's menu: people coming and going, and other things that happen now and then.
import { action, make } from "../shared/dom.js";
import { Fields } from "./fields.js";
import { homeLink, showPage } from "./frame.js";
import { theKit } from "./kit.js";
import { badge } from "./sheet.js";
import { knownPeople } from "./starting.js";
import { buysAreFree, noteOf } from "./waiting.js";
import { money } from "./words.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { TableScreen } from "./table.js" */
/** @import { Rules, Seat } from "./types.js" */

const MISSED = "Each round that they missed counts as its highest hand.";
const A_NAME = { list: "known-names", autocapitalize: "words" };

/**
 * @param {Child} words
 * @param {string | number} [value]
 */
const send = (words, value = "", look = "primary") =>
  make("button", { type: "submit", class: look, value }, words);

/** @param {Child[]} buttons */
const row = (...buttons) => make("div", { class: "row whole-line" }, ...buttons);

/** @param {Rules} rules */
const withoutPot = ({ frozen }) => JSON.stringify({ ...JSON.parse(frozen), pot: null });

/** @param {TableScreen} table */
export const offerOf = ({ saved }) => theKit()?.games.find(({ id }) => id === saved.ruleSet);

/** @param {TableScreen} table */
export function showMenu(table) {
  const { saved, game } = table;
  const links = [homeLink(), action("back", { class: "gold", "data-gentle": "" }, "Back to the sheet")];
  const printing = `/print?game=${saved.game}${game.current ? "" : "&what=game"}`;
  const players = game.present.length;
  const top = make(
    "div",
    { class: "card row" },
    make("a", { class: "button", href: "/rules", "data-does": "rules" }, "Rules"),
    game.current && make("a", { class: "button", href: `/games/${saved.game}/phones` }, "Phones"),
    make("a", { class: "button", href: printing }, "Print"),
    game.current && players > 1 &&
      make("span", { class: "soft" }, `For ${players} players: ${game.rules.packs[players]}.`),
  );
  const menu = new Folds(table);
  /** @type {(title: string, folds: HTMLElement[]) => Child} */
  const card = (title, folds) =>
    folds.some(({ hidden }) => !hidden) &&
    make("section", { class: "card folds" }, make("h2", {}, title), ...folds);
  const right = make(
    "div",
    { class: "stack" },
    card("Stopping", menu.ofEnding()),
    card("The game", menu.ofPlay()),
  );
  const columns = make("div", { class: "columns" }, card("People", menu.ofPeople()), right);
  const names = make(
    "datalist",
    { id: A_NAME.list },
    ...knownPeople().map(({ name }) => make("option", { value: name })),
  );
  showPage("menu", "Menu", links, [top, columns, names]);
}

/**
 * @param {TableScreen} table
 * @param {string} kind
 * @param {string} look
 * @param {(fields: Fields) => Child[]} contents
 */
function formFor(table, kind, look, contents) {
  const fields = new Fields(kind, table.mistake?.kind === kind ? table.mistake.mistake : null);
  return fields.inForm(`${kind} ${table.saved.game}`, look, ...contents(fields));
}

/** @param {TableScreen} table */
export function noteForm(table) {
  const value = noteOf(table.saved, table.queue.entries);
  return formFor(table, "note", "fields", (fields) => [
    fields.text("note", "Note", { value, placeholder: "Christmas at the lake" }),
    send("Save"),
  ]);
}

class Folds {
  /** @param {TableScreen} table */
  constructor(table) {
    this.table = table;
    this.game = table.game;
    this.now = table.game.current;
    this.unscored = this.now !== null && !this.game.rows.length;
    /** @type {[Seat, string][]} */
    this.seated = this.game.order.map((seat) => [seat, this.game.name(seat)]);
  }

  /**
   * One thing to do, folded away. One that does not apply keeps its place, so that no other's typing moves.
   * @param {unknown} applies
   * @param {string} title
   * @param {string} hint
   * @param {() => Child} contents
   */
  fold(applies, title, hint, contents) {
    if (!applies) return make("div", { hidden: true });
    return make("details", {}, make("summary", {}, title), make("p", { class: "soft" }, hint), contents());
  }

  /**
   * @param {string} kind
   * @param {(fields: Fields) => Child[]} contents
   */
  form(kind, contents) {
    return () => formFor(this.table, kind, "fields", contents);
  }

  /**
   * A button for each of these players.
   * @param {string} kind
   * @param {(seat: Seat) => unknown} may
   * @param {string} verb
   */
  who(kind, may, verb) {
    const buttons = this.seated.filter(([seat]) => may(seat)).map(([seat, name]) =>
      make("button", { type: "submit", value: seat }, badge(this.game.people[seat]), ` ${name} ${verb}`)
    );
    return this.form(kind, () => buttons);
  }

  ofPeople() {
    const { game, now, seated } = this;
    const plays = (/** @type {Seat} */ seat) => now?.playing.has(seat);
    const ante = game.rules.pot ? ` They put ${money(game.rules.pot.ante)} in the pot.` : "";
    const join = this.form("join", (fields) => [
      fields.text("name", "Who joins", A_NAME),
      fields.choice("after", "Sits on the left of", seated, game.order.at(-1)),
      game.rows.length
        ? fields.number("start", "Starting total, if you like")
        : make("span", { hidden: true }),
      send("Deal them in"),
    ]);
    const reseat = this.form("reseat", (fields) => [
      fields.choice("seat", "Who moves", seated),
      fields.choice("after", "To the left of", seated, game.order.at(-1)),
      send("Move"),
    ]);
    const swap = this.form("swap", (fields) => [
      fields.choice("seat", "The scores marked", seated),
      fields.text("name", "Are really for", A_NAME),
      send("Put it right"),
    ]);
    const sitOut = this.who("sit_out", plays, "sits out");
    const leave = this.who("leave", (seat) => !(seat in game.left), "leaves");
    const comeBack = this.who("come_back", (seat) => !plays(seat), "comes back");
    const unseat = this.who("unseat", () => true, "is not playing");
    return [
      this.fold(now, "Someone joins", MISSED + ante, join),
      this.fold(
        this.unscored,
        "Remove a player",
        "For someone seated by mistake. It leaves no trace.",
        unseat,
      ),
      this.fold(now, "Someone sits this round out", "It counts as the round’s highest hand.", sitOut),
      this.fold(now, "Someone leaves", "Their scores stay, but they can’t win unless they come back.", leave),
      this.fold(now && now.playing.size < seated.length, "Someone comes back", MISSED, comeBack),
      this.fold(now, "Change seats", "The sheet goes clockwise round the table.", reseat),
      this.fold(true, "We picked the wrong person", "The scores stay, under the right name.", swap),
    ];
  }

  ofPlay() {
    const { game, now, seated, table } = this;
    const { rules } = game;
    const offer = offerOf(table);
    const stakes = rules.pot ?? offer?.ways[0].pot;
    const countings = [{ name: "", label: "The usual counting" }, ...offer?.countings ?? []];
    const hasBeenEdited = !offer?.ways.some((way) => withoutPot(way) === withoutPot(rules));
    const counting = this.form(
      "counting",
      () =>
        countings.map(({ name, label }) =>
          make(
            "button",
            { type: "submit", value: name, "aria-pressed": String(name === rules.counting) },
            label,
          )
        ),
    );
    const adjust = this.form("adjust", (fields) => [
      fields.choice("seat", "For", seated),
      fields.number("points", "Points"),
      fields.text("note", "Why"),
      row(send("Add them"), send("Take them off", "off")),
    ]);
    const pot = this.form("stakes", (fields) => [
      ...fields.stakes(stakes?.ante ?? "", stakes?.goOut ?? ""),
      rules.pot
        ? row(send("Change the stakes"), send("Play without the pot", "off", ""))
        : row(send("Play for the pot")),
    ]);
    const turn = game.seating.counts_buys ? "off" : "on";
    const buttons = this.form("buy_buttons", () => [send(`Turn them ${turn}`, turn)]);
    const deal = this.who("deal", (seat) => now?.playing.has(seat), "deals");
    const misdeal = this.form("misdeal", () => [send("Deal again")]);
    const again = `${game.name(now?.dealer)} deals again, and this round’s ${rules.buys} are cleared.`;
    const free = "They have no limit and no price, so nobody has to count them. Your next game is the same.";
    return [
      this.fold(now, "Change the dealer", "The deal passes on from there.", deal),
      this.fold(now, "Misdeal", again, misdeal),
      this.fold(
        this.unscored && countings.length > 1 && !hasBeenEdited,
        "Change the counting",
        "Until a round is saved.",
        counting,
      ),
      this.fold(
        true,
        "Add or take off points",
        "For a penalty, or anything else that the table agrees on.",
        adjust,
      ),
      this.fold(
        stakes,
        "The pot",
        "The money is worked out as though you had played this way from the start.",
        pot,
      ),
      this.fold(now && buysAreFree(rules), `The ${rules.buy} buttons`, free, buttons),
      this.fold(true, "Write a note", "It is kept with the result.", () => noteForm(table)),
    ];
  }

  ofEnding() {
    const { game, now, table } = this;
    const isWaiting = Object.keys(table.pad.handsIn.hands ?? {}).length > 0;
    const finish = this.form(
      "finish",
      () =>
        isWaiting
          ? [
            action("carry-on", { class: "primary" }, "Carry on"),
            send(`Finish without round ${now?.number}`, "", ""),
          ]
          : [send("Finish now")],
    );
    const winner = isWaiting
      ? `Round ${now?.number} has hands in, but is not saved. Carry on and save it, if it is to count.`
      : "The winner is named on the rounds played so far.";
    const toBin = { method: "post", action: `/games/${table.saved.game}/bin` };
    const giveUp = () =>
      row(
        this.form("abandon", () => [send("Abandon the game")])(),
        make("form", toBin, send("Move to the bin", "", "")),
      );
    const tonight = () => row(homeLink("Put the game away"));
    return [
      this.fold(
        now,
        "Stop for tonight",
        "Nothing is lost. Tap Carry on, on Home, whenever you like.",
        tonight,
      ),
      this.fold(now && game.rows.length, "Finish early", winner, finish),
      this.fold(now, "Give the game up", "It has no winner, and stays out of the records.", giveUp),
    ];
  }
}
