// Starting a game on this device, and the people whom it knows.
import { newId } from "../../shared/laptop.js";
import { buysAreFree, isSamePerson, withPot } from "../game/waiting.js";
import { dayInWords, shortText } from "../game/words.js";
import { LIMITS } from "../limits.js";
import { eveningOf, timeStamp } from "./clock.js";
import { gamesHere, keepCopy, theKit } from "./kit.js";
import { setEntries } from "./queue.js";
import { Table } from "./table.js";

/** @import { Person, SetUp } from "../types.js" */

/** Every game that the table can show, the latest to have ended first. */
export function tablesHere() {
  const tables = gamesHere().map((id) => new Table(id)).filter((table) =>
    table.isHere && !table.saved.binned
  );
  return tables.sort((one, other) => other.endedAt - one.endedAt);
}

/** @param {string | null | undefined} id */
export const offerCalled = (id) => theKit()?.games.find((offer) => offer.id === id);

/** The household's players, and then any who have been added here since the laptop was last seen. */
export function knownPeople() {
  const known = [...theKit()?.people ?? []];
  for (const { game } of tablesHere().filter(({ waiting }) => waiting.length)) {
    const seated = game.order.map((seat) => game.people[seat]);
    known.push(...seated.filter((person) => !known.some((other) => isSamePerson(person, other))));
  }
  return known;
}

/**
 * A newcomer's first letter, and any other that sets them apart, until the laptop gives everyone theirs.
 * @param {string} name
 * @param {Person[]} others
 */
function initialsAmong(name, others) {
  const [first, ...rest] = [...name.replaceAll(" ", "")];
  const tries = ["", ...rest, others.length].map((second) => first.toUpperCase() + second);
  const taken = others.map(({ initials }) => initials.toUpperCase());
  return tries.find((initials) => !taken.includes(initials.toUpperCase())) ?? first;
}

/**
 * The known player of that name, or a new one. Throws a sentence for the family if it is no name.
 * @param {string} typed
 * @param {Person[]} table Those whom they will sit with.
 * @returns {Person}
 */
export function personCalled(typed, table) {
  const name = shortText(typed, "A name", LIMITS.longestName);
  if (!/[\p{L}\p{N}\p{P}\p{S}]/u.test(name)) throw new RangeError("Type the player’s name.");
  const [key, everyone] = [newId(), [...table, ...knownPeople()]];
  const known = everyone.find((person) => isSamePerson(person, { name, key }));
  const colours = [...Array(LIMITS.colours).keys()];
  const unusedBy = (/** @type {Person[]} */ people) =>
    colours.find((colour) => !people.some((person) => person.colour === colour));
  const initials = initialsAmong(name, everyone);
  return known ?? { key, name, initials, colour: unusedBy(everyone) ?? unusedBy(table) ?? 0 };
}

/**
 * The same people and choices with the deal moved on, by the rule set as it stands today.
 * @param {SetUp} setUp
 * @returns {SetUp}
 */
function byTodaysRules(setUp) {
  const offer = offerCalled(setUp.ruleSet);
  if (!offer) return setUp;
  const { counting, pot } = setUp.rules;
  const rules = offer.ways.find((way) => way.counting === counting) ?? offer.ways[0];
  const stakesAreNew = Date.parse(offer.stakesEditedAt ?? "") >= Date.parse(setUp.began ?? "");
  return { ...setUp, rules: withPot(rules, pot && rules.pot && (stakesAreNew ? rules.pot : pot)) };
}

/** @param {Table} table */
export function rematchOf({ id, saved, game }) {
  return byTodaysRules({
    ruleSet: saved.ruleSet,
    rules: game.rules,
    people: game.staying.map((seat) => game.people[seat]),
    dealer: game.staying.indexOf(game.dealerOfRematch),
    countsBuys: game.seating.counts_buys,
    rematchOf: id,
    began: game.moves[0]?.at,
  });
}

/** The rematch of the latest game to have ended, here or on the laptop. */
export function lastTime() {
  const [here, atHome] = [tablesHere().find(({ game }) => !game.current), theKit()?.last];
  const isLaterHere = here &&
    (here.id === atHome?.rematchOf || here.endedAt > (Date.parse(atHome?.endedAt ?? "") || 0));
  return isLaterHere ? rematchOf(here) : atHome && byTodaysRules(atHome);
}

/**
 * Starts a game, and returns it.
 * @param {SetUp} setUp
 */
export function startGame({ ruleSet, rules, people, dealer, countsBuys, rematchOf }) {
  const [id, seats] = [newId(), people.map((_, index) => index + 1)];
  keepCopy({
    game: id,
    household: theKit()?.household,
    ruleSet,
    rules,
    seating: { seats, dealer: dealer + 1, on_paper: false, counts_buys: countsBuys || !buysAreFree(rules) },
    people: Object.fromEntries(seats.map((seat) => [seat, people[seat - 1]])),
    moves: [],
    edits: [],
    sent: {},
    day: eveningOf(),
    when: dayInWords(eveningOf(), "numeric"),
    note: "",
  });
  const stakes_as_of = offerCalled(ruleSet)?.stakesEditedAt ?? new Date(0).toISOString();
  setEntries(id, [{ kind: "start", id: newId(), at: timeStamp(), rematch_of: rematchOf, stakes_as_of }]);
  return new Table(id);
}
