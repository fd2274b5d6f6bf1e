// The Menu: what happens now and then in a game. Each choice that needs more is a page of its own.
import { action, make } from "../../shared/dom.js";
import { buysAreFree } from "../game/waiting.js";
import { shortText, wholeNumber } from "../game/words.js";
import { LIMITS } from "../limits.js";
import { laptop } from "../sync/kit.js";
import { offerCalled } from "../sync/starting.js";
import { endGame, noteBox } from "./ending.js";
import {
  choice,
  form,
  mistake,
  numberField,
  reading,
  readStakes,
  stakesFields,
  submit,
  textField,
} from "./fields.js";
import { badge, frame, goBack, link, Mistake, replaceWith, top } from "./frame.js";
import { enterRound } from "./pad.js";
import { playersPage } from "./players.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Table } from "../sync/table.js" */
/** @import { NewEntry, Rules } from "../types.js" */
/** @import { Actions, Screen } from "./frame.js" */

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {() => Child[]} draw
 * @property {Actions} actions
 * @property {(field: HTMLInputElement) => void} [input]
 * @property {() => void} [leave]
 */

/** @typedef {(entry: NewEntry) => void} Enter Makes the entry and goes back to the sheet, or shows why not. */

/** @type {Record<string, (table: Table, enter: Enter) => Page>} */
const PAGES = { players: playersPage, points: pointsPage, phones: phonesPage, end: endPage, more: morePage };

/**
 * @param {Table} table
 * @param {string} name The page's. The first has none.
 * @returns {Screen}
 */
export function menu(table, name) {
  const sheetAddress = () => (table.game.current ? table.address : `${table.address}/sheet`);
  /** @type {Enter} */
  function enter(entry) {
    const ends = ["finish", "abandon"].includes(entry.kind);
    const refusal = ends ? endGame(table, entry) : table.enter(entry);
    if (refusal) throw new Mistake("", refusal);
    goBack(ends ? table.address : sheetAddress());
  }
  const page = (PAGES[name] ?? firstPage)(table, enter);
  return {
    ...page,
    look: "page menu",
    draw() {
      const other = name
        ? link(`${table.address}/menu`, { "data-does": "replace" }, "Menu")
        : link("#", {}, "Home");
      const back = action("back", { class: "gold", value: sheetAddress() }, "Back to the sheet");
      return [top(page.title, other, back), make("main", {}, ...page.draw())];
    },
  };
}

/**
 * A large button with a line about it.
 * @param {string} does
 * @param {string} title
 * @param {string} about
 */
function option(does, title, about, value = "") {
  const id = `about-${title.replace(/\W/g, "")}`;
  const attributes = { class: "button", value, "aria-label": title, "aria-describedby": id };
  return make("li", {}, action(does, attributes, make("b", {}, title), make("span", { id }, about)));
}

/** @param {Child[]} options */
const shelf = (...options) =>
  make("section", { class: "card" }, make("ul", { class: "shelf" }, ...options), mistake());

/**
 * @param {Table} table
 * @param {Enter} enter
 * @returns {Page}
 */
function firstPage(table, enter) {
  /** @type {(name: string, title: string, about: string) => Child} */
  const page = (name, title, about) => option("replace", title, about, `${table.address}/menu/${name}`);
  return {
    title: "Menu",
    draw() {
      const { game } = table;
      const now = game.current;
      const again = `${game.name(now?.dealer)} deals again, and this round’s ${game.rules.buys} are cleared.`;
      return [shelf(
        page(
          "players",
          "Players",
          now ? "Someone joins, sits out, leaves, deals or moves." : "We picked the wrong person.",
        ),
        now && option("nobody-out", "Nobody went out", "Everyone counts their hand."),
        now && option("misdeal", "Misdeal", again),
        page("points", "Add or take off points", "For a penalty, or anything else that the table agrees on."),
        now && page("phones", "Guests’ phones", "They follow the game, and count their own hands."),
        now && page("end", "End the game", "Stop for tonight, finish here or give up."),
        page("more", "More", "The pot, a note, printing, deleting and the like."),
      )];
    },
    actions: {
      "nobody-out": () => replaceWith(enterRound(table, null)),
      "misdeal": () => enter({ kind: "misdeal", round: table.game.rounds.length }),
    },
  };
}

/**
 * @param {Table} table
 * @param {Enter} enter
 * @returns {Page}
 */
function pointsPage(table, enter) {
  return {
    title: "Add or take off points",
    draw() {
      const { game } = table;
      const people = game.order.map((seat) =>
        choice({ type: "radio", name: "seat", value: seat }, badge(game.people[seat]), game.name(seat))
      );
      const who = make(
        "fieldset",
        {},
        make("legend", {}, "For whom?"),
        make("div", { class: "who" }, ...people),
        mistake("seat"),
      );
      const what = make("div", { class: "fields" }, numberField("points", "Points"), textField("why", "Why"));
      const ways = make(
        "div",
        { class: "row" },
        submit("Add them", "primary"),
        submit("Take them off", "primary", "off"),
      );
      return [form("adjust", "card stack", who, what, ways, mistake())];
    },
    actions: {
      adjust(tapped, { seat, points, why }) {
        const { game } = table;
        if (!seat) throw new Mistake("seat", "Choose a player.");
        const number = reading(
          "points",
          () => wholeNumber(points, "The points", -LIMITS.highestHand, LIMITS.highestHand),
        );
        enter({
          kind: "adjust",
          round: game.current?.number ?? Math.max(game.rows.length, 1),
          seat: Number(seat),
          points: tapped === "off" ? -Math.abs(number) : number,
          note: reading("why", () => shortText(why, "The reason", LIMITS.longestReason)),
        });
      },
    },
  };
}

/**
 * @param {Table} table
 * @returns {Page}
 */
function phonesPage(table) {
  return {
    title: "Guests’ phones",
    draw() {
      const { guests } = table.saved;
      const code = make("img", {
        class: "qr",
        src: `/games/${table.id}/guests.svg`,
        alt: "QR code for this game",
      });
      const invitation = [
        make("h2", {}, "Count on your own phone"),
        code,
        make("p", {}, "Scan this to follow the game and send in your hand. It opens this game only."),
        make("p", { class: "soft", id: "guest-address" }, guests),
      ];
      const away = make("p", { class: "lead" }, "Guests’ phones need the laptop, which is not answering.");
      return [
        make("section", { class: "card narrow phones" }, ...guests && !laptop.stalled ? invitation : [away]),
      ];
    },
    actions: {},
  };
}

/**
 * @param {Table} table
 * @param {Enter} enter
 * @returns {Page}
 */
function endPage(table, enter) {
  return {
    title: "End the game",
    draw() {
      const { game, roundInPlay } = table;
      const number = game.rounds.length;
      const hasHands = Object.keys(roundInPlay.move.hands).length > 0;
      const finish = hasHands
        ? option("end", `Finish without round ${number}`, "It has hands in, but is not saved.", "finish")
        : option("end", "Finish here", "The winner is named on the rounds played so far.", "finish");
      return [shelf(
        option(
          "replace",
          "Stop for tonight",
          "Nothing is lost. Tap Continue, on Home, whenever you like.",
          "#",
        ),
        game.rows.length > 0 && finish,
        option("end", "Give up", "The game has no winner, and stays out of the records.", "abandon"),
      )];
    },
    actions: { end: (kind) => enter({ kind, round: table.game.rounds.length }) },
  };
}

/**
 * @param {string} title
 * @param {string} about
 * @param {Child[]} contents
 */
function card(title, about, ...contents) {
  return make(
    "section",
    { class: "card stack" },
    make("h2", {}, title),
    make("p", { class: "soft" }, about),
    ...contents,
  );
}

/** @param {Rules} rules */
const withoutPot = ({ frozen }) => JSON.stringify({ ...JSON.parse(frozen), pot: null });

/**
 * @param {Table} table
 * @param {Enter} enter
 * @returns {Page}
 */
function morePage(table, enter) {
  const [note, offer] = [noteBox(table), offerCalled(table.saved.ruleSet)];
  function potCard() {
    const { pot } = table.game.rules;
    const stakes = pot ?? offer?.ways[0].pot;
    const ways = pot
      ? [submit("Change the stakes"), submit("Play without the pot", "", "off")]
      : [submit("Play for the pot")];
    return stakes && card(
      "The pot",
      "The money is worked out as though you had played this way from the start.",
      form(
        "stakes",
        "stack",
        make("div", { class: "fields" }, ...stakesFields(stakes.ante, stakes.goOut)),
        make("div", { class: "row" }, ...ways),
      ),
    );
  }
  function countingCard() {
    const { rules, rows, current } = table.game;
    // If the rule set has been edited since the game began, its other countings are not this game's.
    const isOnOffer = offer?.countings.length &&
      offer.ways.some((way) => withoutPot(way) === withoutPot(rules));
    const ways = [{ name: "", label: "The usual counting" }, ...offer?.countings ?? []].map((
      { name, label },
    ) => action("counting", { value: name, "aria-pressed": String(name === rules.counting) }, label));
    const row = make("div", { class: "row" }, ...ways);
    return Boolean(isOnOffer && current && !rows.length) &&
      card("The counting", "It can be changed until a round is saved.", row);
  }
  function buysCard() {
    const { rules, seating, current } = table.game;
    const turn = seating.counts_buys ? "off" : "on";
    const about = "They have no limit and no price, so nobody has to count them. Your next game is the same.";
    return current && buysAreFree(rules) &&
      card(
        `The ${rules.buy} buttons`,
        about,
        make("div", {}, action("buy-buttons", { value: turn }, `Turn them ${turn}`)),
      );
  }
  function laptopCard() {
    const print = make("a", {
      class: "button",
      href: `/print?game=${table.id}${table.game.current ? "" : "&what=game"}`,
    }, "Print");
    const bin = make(
      "form",
      { method: "post", action: `/games/${table.id}/bin` },
      submit("Delete this game"),
    );
    return card(
      "Print or delete",
      "These need the laptop. A deleted game can be put back.",
      make("div", { class: "row" }, print, bin),
    );
  }
  return {
    title: "More",
    draw: () => [
      mistake(),
      make(
        "div",
        { class: "columns" },
        card("A note", "It is kept with the result.", note.draw()),
        potCard(),
        countingCard(),
        buysCard(),
        laptopCard(),
      ),
    ],
    input: (field) => field.name === "note" && note.typing(field.value),
    leave: note.leave,
    actions: {
      "note": note.save,
      "buy-buttons": (turn) => enter({ kind: "buy_buttons", counted: turn === "on" }),
      "stakes"(tapped, typed) {
        const stakes = tapped === "off" ? null : readStakes(typed);
        enter({ kind: "stakes", pot: stakes && { ante: stakes.ante, go_out: stakes.goOut } });
        frame.said = "The money is worked out from the first round on.";
      },
      "counting"(name) {
        const rules = offer?.ways.find(({ counting }) => counting === name) ?? table.game.rules;
        enter({ kind: "counting", rules: rules.frozen, shown: { rules } });
      },
    },
  };
}
