// Home: games to continue or to start, those that wait on this device, and what the laptop last said of the book.
import { action, find, make, parse } from "../../shared/dom.js";
import { SILENCE } from "../../shared/laptop.js";
import { withLaptop } from "../../shared/links.js";
import { isSamePerson } from "../game/waiting.js";
import { count, dayInWords, listing, points } from "../game/words.js";
import { LIMITS } from "../limits.js";
import { eveningOf, now } from "../sync/clock.js";
import { laptop, theKit } from "../sync/kit.js";
import { titleOf, waitingGames } from "../sync/queue.js";
import { knownPeople, lastTime, tablesHere } from "../sync/starting.js";
import { Table } from "../sync/table.js";
import { badge, classes, draw, frame, go, link } from "./frame.js";
import { play } from "./new-game.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Person, SetUp } from "../types.js" */
/** @import { Screen } from "./frame.js" */

/** @returns {Screen} */
export function home() {
  return {
    look: "page home",
    draw: drawHome,
    actions: {
      again() {
        const last = lastTime();
        if (last) go(play(last));
      },
      rules() {
        const readHere = () => (go("#rules"), draw());
        if (laptop.stalled) readHere();
        else withLaptop(() => location.assign("/rules"), readHere);
      },
    },
    drawn() {
      if (laptop.stalled?.signed_out && !waitingGames().length) location.replace("/code");
    },
  };
}

export const codeLink = () => make("a", { class: "button primary", href: "/code" }, "Enter the code");

function drawHome() {
  const [kit, tables, waiting] = [theKit(), tablesHere(), waitingGames()];
  const open = tables.filter(({ game }) => game.current).sort((one, other) =>
    lastPlayed(other) - lastPlayed(one)
  );
  const top = parse(find("#top").innerHTML);
  find("[href='/']", top).setAttribute("href", "#");
  find("[href='/rules']", top).dataset.does = "rules";
  const main = make(
    "main",
    {},
    make("div", { class: "stack", role: "status" }, ...notices(waiting.length), parse(kit?.notices ?? "")),
    make("div", { class: "stack" }, ...open.map(toContinue), kit && toStart(open)),
    make("div", { class: "stack" }, waiting.length > 0 && keptHere(waiting.map((id) => new Table(id)))),
    make("div", { class: "stack" }, !tables.length && parse(kit?.welcome ?? "")),
    make("div", { class: "stack" }, parse(kit?.memories ?? "")),
  );
  return [top, main];
}

/** @param {Table} table */
const lastPlayed = ({ waiting, saved }) =>
  Date.parse((waiting.at(-1) ?? saved.moves.at(-1))?.at ?? "") || now();

/** @param {number} waiting */
function notices(waiting) {
  const { stalled, came } = laptop;
  /** @type {(words: Child, way?: Child) => Child} */
  const notice = (words, way) => make("div", { class: "notice row" }, make("p", {}, words), way);
  const restore = stalled?.damaged &&
    make("a", { class: "button primary", href: "/restore" }, "Restore a backup");
  const away = theKit()
    ? "Away from the laptop. Play on: the games are kept here."
    : "The laptop is not answering. To start games here, open this page once with it awake.";
  return [
    frame.said && notice(frame.said),
    came > 0 && waiting > 0 && notice(`Bringing games home: ${came} of ${came + waiting}`),
    stalled?.signed_out
      ? notice(stalled.reason, codeLink())
      : stalled && notice(stalled.status === SILENCE ? away : stalled.reason, restore),
  ];
}

/**
 * @param {string} title
 * @param {Child[][]} people
 * @param {Child[]} ways
 */
function playCard(title, people, ways, id = "") {
  const list = make("ul", { class: "seated" }, ...people.map((parts) => make("li", {}, ...parts)));
  const told = make("div", {}, make("h2", { id: id || null }, title), list);
  return make("section", { class: "card play" }, told, make("div", { class: "row" }, ...ways));
}

/** @param {Person} person */
const named = (person) => [badge(person), ` ${person.name} `];

/** @param {string} words */
const aside = (words) => [make("span", { class: "soft" }, words)];

/**
 * @param {Table} table
 * @param {number} index
 */
function toContinue({ game, saved, address }, index) {
  const { name, rounds } = game.rules;
  const people = game.order.map((
    seat,
  ) => [...named(game.people[seat]), make("b", {}, points(game.totals[seat]))]);
  if (saved.day !== eveningOf()) people.push(aside(`Begun ${saved.when}`));
  const id = `continue-${index}`;
  const way = link(
    address,
    { class: classes("button big", !index && "gold"), "aria-describedby": id },
    "Continue",
  );
  return playCard(`${name}, round ${game.rounds.length} of ${rounds.length}`, people, [way], id);
}

/** @param {Table[]} open While one of them is being played tonight, last time is not on offer. */
function toStart(open) {
  const [last, known] = [lastTime(), knownPeople()];
  const allPlay = last?.people.every((person) => known.some((other) => isSamePerson(person, other)));
  const newGame = (look = "") => link("#new", { class: `button big ${look}` }, "New game");
  const gold = open.length ? "" : "gold";
  if (!last || !allPlay || open.some((table) => lastPlayed(table) > now() - LIMITS.eveningSeconds * 1000)) {
    const welcome = [["You deal the cards. Scorekeeper does the sums."]];
    return playCard(open.length ? "Another game" : "Welcome to the table", open.length ? [] : welcome, [
      newGame(gold),
    ]);
  }
  const { rules, people, dealer } = last;
  const title = rules.title + (rules.pot ? ", for the pot" : "");
  const again = action("again", { class: `big ${gold}` }, "Same as last time");
  return playCard(title, [...people.map(named), aside(`${people[dealer].name} deals`)], [again, newGame()]);
}

/** @param {Table[]} tables */
function keptHere(tables) {
  const title = `${count(tables.length, "game")} ${tables.length === 1 ? "is" : "are"} kept on this tablet`;
  const promise = "They go into the family’s book by themselves when you are home again.";
  const told = make("div", { class: "told" }, make("h2", {}, title), make("p", { class: "soft" }, promise));
  const top = make("div", { class: "row" }, told, action("save-file", {}, "Save as a file"));
  return make("section", { class: "card lately" }, top, ...tables.reverse().map(keptLine));
}

/** @param {Table} table */
function keptLine(table) {
  if (!table.isHere) return make("p", {}, `${titleOf(table.id)}: some entries are waiting.`);
  const { game, saved, endedAt } = table;
  const winners = game.winners.map((seat) => game.people[seat]);
  const won = winners.length > 0 && `${listing(winners.map(({ name }) => name))} won`;
  const lead = make("b", {}, won || (game.current ? "Still playing" : "Gave up"));
  return link(
    table.address,
    { class: "memory" },
    make("span", { class: "winners" }, ...winners.map(badge)),
    make(
      "span",
      { class: "told" },
      lead,
      ` ${game.rules.name}`,
      game.margin > 0 && ` by\u00a0${game.margin}`,
    ),
    make("span", { class: "soft" }, dayInWords(game.current || !endedAt ? saved.day : eveningOf(endedAt))),
  );
}
