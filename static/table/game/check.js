// Whether an entry may be made: what `rummy/check.py` will say of those that the table's buttons can make, said
// at once and with no laptop. tests/browser/table/test_replay.py holds the two together.
import { LIMITS } from "../limits.js";
import { handValue, holders } from "./replay.js";
import { listing } from "./words.js";

/** @import { Game } from "./replay.js" */
/** @import { NewEntry, Round, Seat } from "../types.js" */

/**
 * Why the entry is refused, or nothing.
 * @param {Game} game
 * @param {NewEntry} entry
 * @returns {string}
 */
export function refusalOf(game, entry) {
  const { kind, seat, round = 0 } = entry;
  if (seat !== undefined && kind !== "join" && !game.order.includes(seat)) {
    return "That player is not in this game.";
  }
  if (kind === "counting" || kind === "unseat") return ofSetUp(game, entry);
  if (entry.round === undefined) return "";
  if (kind === "correct") return ofCorrection(game, entry);
  if (kind === "adjust") return entry.points ? "" : "Say how many points to add or take off.";
  const now = game.current;
  if (kind === "score" && round <= game.rows.length) {
    return `Round ${round} was already saved with other numbers.`;
  }
  if (!now) return "This game is over. Undo its end to play on.";
  if (round !== now.number) return `That was for round ${round}, but the game is in round ${now.number}.`;
  return kind in IN_PLAY ? IN_PLAY[kind](game, now, { seat: 0, ...entry }) || "" : "";
}

/** @type {(game: Game, now: Round, move: { seat: Seat }) => string | false} */
const notPlaying = (game, now, { seat }) =>
  !now.playing.has(seat) && `${game.name(seat)} is not playing this round.`;

/** @type {Record<string, (game: Game, now: Round, move: NewEntry & { seat: Seat }) => string | false>} */
const IN_PLAY = {
  deal: notPlaying,
  buy(game, now, { seat }) {
    const hasNone = game.buysLeft(seat, now) <= 0 || now.buys[seat] >= LIMITS.mostBuys;
    return notPlaying(game, now, { seat }) ||
      (hasNone && `${game.name(seat)} has no ${game.rules.buys} left.`);
  },
  take_back: (game, now, { seat }) =>
    !now.buys[seat] && `${game.name(seat)} has no ${game.rules.buy} to take back.`,
  score(game, now, move) {
    if (now.playing.size < LIMITS.fewestPlayers) {
      return "A round needs two players. Bring someone back, or end the game.";
    }
    return ofHands(game, now, move);
  },
  sit_out(game, now, move) {
    const isNeeded = now.playing.size <= LIMITS.fewestPlayers;
    return notPlaying(game, now, move) ||
      (isNeeded && "A round needs two players, so nobody else can sit this one out.");
  },
  leave(game, now, { seat }) {
    if (seat in game.left) return `${game.name(seat)} has already left.`;
    const isLast = now.playing.has(seat) && now.playing.size === 1;
    return isLast && `${game.name(seat)} is the only one playing. End the game instead.`;
  },
  come_back: (game, now, { seat }) => now.playing.has(seat) && `${game.name(seat)} is already playing.`,
  join(game, _, { seat, start = null }) {
    if (game.order.includes(seat)) return `${game.name(seat)} already has a column in this game.`;
    if (game.order.length >= LIMITS.mostPlayers) return `A game has room for ${LIMITS.mostPlayers} players.`;
    return start !== null && !game.rows.length &&
      "No round has been missed yet, so leave the starting total empty.";
  },
  finish: (game) =>
    !game.rows.length && "No round has been scored, so nobody has won. Give the game up instead.",
};

/**
 * @param {Game} game
 * @param {NewEntry} entry
 */
function ofSetUp(game, { kind, seat }) {
  if (game.rows.length || !game.current) return "That can only be changed until the first round is saved.";
  const others = [...game.current.playing].filter((other) => other !== seat);
  const isNeeded = kind === "unseat" && others.length < LIMITS.fewestPlayers;
  return isNeeded ? "A game needs two players. Bring the right one in first." : "";
}

/**
 * @param {Game} game
 * @param {NewEntry} correction
 */
function ofCorrection(game, correction) {
  const { round: number = 0, replaces, buys = {} } = correction;
  const round = game.rounds[number - 1];
  if (!round?.score) return `Round ${number} has not been scored, so there is nothing to correct.`;
  if (round.score.id !== replaces) return `Round ${number} was changed on another screen in the meantime.`;
  const seat = game.order.find((each) => buys[each] > game.buysAllowed(each, round));
  const most = seat && `${game.buysAllowed(seat, round)} ${game.rules.buys}`;
  return ofHands(game, round, correction) ||
    (most ? `${game.name(seat)} can have from 0 to ${most} in round ${number}.` : "");
}

/**
 * @param {Game} game
 * @param {Round} round
 * @param {NewEntry} score
 */
function ofHands(game, round, score) {
  const { out = null, hands = {} } = score;
  const { values, bonuses } = game.rules;
  const counted = Object.keys(hands).map(Number);
  const named = [...counted, ...bonuses.flatMap(({ name }) => holders(score, name)), out];
  const absent = named.find((seat) => seat && !round.playing.has(seat));
  if (absent) return `${game.name(absent)} is not playing in round ${round.number}.`;
  const blank = [...round.playing].filter((seat) => seat !== out && !(seat in hands)).sort((a, b) => a - b);
  const whose = listing(blank.map((seat) => game.name(seat)));
  if (whose) return `There is no hand yet for ${whose}. A blank is not a 0.`;
  const tooBig = counted.find((seat) => handValue(values, hands[seat]) > LIMITS.highestHand);
  const highest = LIMITS.highestHand.toLocaleString("en");
  return tooBig ? `${game.name(tooBig)}’s hand must be a whole number from 0 to ${highest}.` : "";
}
