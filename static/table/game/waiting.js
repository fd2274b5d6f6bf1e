// The game as it will be, once the laptop has the entries that wait on this device.
import { refusalOf } from "./check.js";
import { Game } from "./replay.js";

/** @import { Entry, Person, Rules, Saved, Seat } from "../types.js" */

/**
 * An entry may be saved and still waiting, if the laptop's answer was lost.
 * @param {Saved} saved
 * @param {Entry[]} waiting
 */
export function gameWith(saved, waiting) {
  const taken = new Set([...saved.edits, ...saved.moves.map(({ id }) => id)]);
  let game = new Game(saved.rules, saved.seating, saved.moves, saved.people);
  for (const entry of waiting) {
    if (!taken.has(entry.id) && !refusalOf(game, entry)) game = withEntry(game, entry);
  }
  return game;
}

/**
 * @param {Game} game
 * @param {Entry} entry
 */
function withEntry(game, entry) {
  const { kind, seat = 0, shown } = entry;
  const { rules, seating } = game;
  switch (kind) {
    case "start":
    case "note":
      return game;
    case "stakes": {
      const changed = withPot(rules, entry.pot ? { ante: entry.pot.ante, goOut: entry.pot.go_out } : null);
      const counts_buys = seating.counts_buys || !buysAreFree(changed);
      return game.with({ rules: changed, seating: { ...seating, counts_buys } });
    }
    case "buy_buttons":
      return game.with({ seating: { ...seating, counts_buys: Boolean(entry.counted) } });
    case "counting":
      return game.with({ rules: withPot(shown?.rules ?? rules, rules.pot) });
    case "swap":
      return game.with({ people: swapped(game.people, seat, shown?.person ?? game.people[seat]) });
    case "unseat":
      return without(game, seat);
    case "join":
      return game.with({ people: { ...game.people, ...shown?.person && { [seat]: shown.person } } }).after(
        entry,
      );
    default:
      return game.after(entry);
  }
}

/** @param {Rules} rules */
export function buysAreFree({ rounds, buysInGame, pot, buyCost }) {
  return rounds.every(({ buys }) => buys === null) && buysInGame === null && !(pot && buyCost);
}

/**
 * Only the laptop can word the topic about the pot, so it is left out if it would give the wrong stakes.
 * @param {Rules} rules
 * @param {Rules["pot"]} pot
 * @returns {Rules}
 */
export function withPot(rules, pot) {
  if (pot?.ante === rules.pot?.ante && pot?.goOut === rules.pot?.goOut) return rules;
  const topics = rules.topics.topics.filter(({ key }) => key !== "pot");
  return { ...rules, pot, topics: { ...rules.topics, topics } };
}

/**
 * @param {Pick<Person, "name" | "key">} one
 * @param {Pick<Person, "name" | "key">} other
 */
export function isSamePerson(one, other) {
  const fold = (/** @type {string} */ name) => name.toLowerCase().replaceAll("’", "'");
  return one.key === other.key || fold(one.name) === fold(other.name);
}

/**
 * If the right person has another seat, the two change places.
 * @param {Record<Seat, Person>} people
 * @param {Seat} seat
 * @param {Person} right
 */
function swapped(people, seat, right) {
  const others = Object.entries(people).map((
    [at, who],
  ) => [at, isSamePerson(who, right) ? people[seat] : who]);
  return { ...Object.fromEntries(others), [seat]: right };
}

/**
 * The game as though this player had never sat down, as `unseat` in `store/games.py` makes it.
 * @param {Game} game
 * @param {Seat} seat
 */
function without(game, seat) {
  const [{ dealer, playing }] = game.rounds;
  const seats = game.order.filter((other) => other !== seat);
  const next = game.nextAfter(seat, new Set([...playing].filter((other) => other !== seat)));
  return game.with({
    seating: { ...game.seating, seats, dealer: dealer === seat ? next : dealer },
    moves: game.done.filter((move) => move.seat !== seat && !["join", "reseat", "deal"].includes(move.kind)),
    people: Object.fromEntries(seats.map((each) => [each, game.people[each]])),
  });
}
