// A game told in words. Where `rummy/telling.py` says the same, tests/browser/table/test_replay.py holds the
// two together.
import { LIMITS } from "../limits.js";
import { holders } from "./replay.js";
import { buysInWords, capital, count, held, listing, money, points, signed, whoHas } from "./words.js";

/** @import { Game } from "./replay.js" */
/** @import { Cell, Correction, Move, Seat } from "../types.js" */

/**
 * What follows "Undo" or "Redo".
 * @param {Game} game
 * @param {Omit<Move, "id"> | undefined} move
 */
export function label(game, move) {
  const [name, { buy }] = [game.name(move?.seat), game.rules];
  return {
    buy: `${name}’s ${buy}`,
    take_back: `taking back ${name}’s ${buy}`,
    score: `round ${move?.round}`,
    correct: `the change to round ${move?.round}`,
    join: `${name} joining`,
    leave: `${name} leaving`,
    sit_out: `${name} sitting out`,
    come_back: `${name} coming back`,
    deal: `${name} dealing`,
    reseat: "the change of seats",
    misdeal: "the misdeal",
    adjust: `${name}’s points`,
    finish: "finishing early",
    abandon: "giving up",
  }[move?.kind ?? ""] ?? "";
}

/**
 * The latest round, and who takes what for going out.
 * @param {Game} game
 */
function news(game) {
  const score = game.rounds[game.rows.length - 1]?.score;
  if (!score) return "";
  if (!score.out) return `Nobody went out in round ${score.round}.`;
  const said = `${game.name(score.out)} went out in round ${score.round}`;
  if (!game.money || !game.rules.pot?.goOut) return `${said}.`;
  const paid = game.money.goOuts[game.rows.length];
  return paid ? `${said} and takes ${money(paid)}.` : `${said}, but the pot was empty.`;
}

/**
 * The line under the sheet.
 * @param {Game} game
 */
export function latest(game) {
  const [last, correction] = [game.done.at(-1), game.corrections.at(-1)];
  if (game.undone.length) return `Undone: ${label(game, game.undone.at(-1))}.`;
  if (!game.current) return "Tap a score to correct it.";
  if (correction && correction.after === last) return `Round ${last.round}: ${changes(game, correction)}.`;
  const happened = last && event(game, last);
  return happened ? `${capital(happened)}.` : news(game) || game.rules.title;
}

/**
 * For a screen reader.
 * @param {Game} game
 */
export function aloud(game) {
  if (!game.rows.length) return "";
  const totals = listing(game.order.map((seat) => `${game.name(seat)} ${points(game.totals[seat])}`));
  return `Round ${game.rows.length} is saved. ${news(game)} Totals: ${totals}.`;
}

/**
 * @param {Game} game
 * @param {Move} move
 */
function event(game, { kind, seat, start = null, points: extra = 0, note }) {
  const name = game.name(seat);
  return {
    join: `${name} joined${start === null ? "" : `, starting on ${points(start)}`}`,
    leave: `${name} left`,
    sit_out: `${name} sat out`,
    come_back: `${name} came back`,
    deal: `the deal went to ${name}`,
    reseat: "seats changed",
    misdeal: "misdeal",
    adjust: `${signed(extra)} for ${name}${note ? ` (${note})` : ""}`,
  }[kind] ?? "";
}

/**
 * @param {Game} game
 * @param {Correction} correction
 */
function changes(game, { before, after, buysBefore }) {
  const said = [];
  for (const seat of Object.keys(game.people).map(Number)) {
    const [was, is] = [before, after].map((score) => held(game, score, seat) || "blank");
    if (was !== is) said.push(`${game.name(seat)} from ${was} to ${is}`);
    const [bought, buys = bought] = [buysBefore[seat] ?? 0, after.buys?.[seat]];
    if (buys !== bought) said.push(`${game.name(seat)} from ${bought} to ${buysInWords(game, buys)}`);
    const missed = after.missed?.[seat];
    if (missed !== before.missed?.[seat]) {
      said.push(`${game.name(seat)}’s missed round counts ${missed ?? "the highest hand"}`);
    }
  }
  for (const { name } of game.rules.bonuses) {
    const hasMoved = String(holders(before, name)) !== String(holders(after, name));
    if (hasMoved) said.push(`${name} for ${whoHas(game, after, name)}`);
  }
  return said.join("; ");
}

/**
 * Everything out of the ordinary, in the order of the rounds.
 * @param {Game} game
 */
export function notes(game) {
  const found = game.done.map((move) => ({ round: move.round ?? 0, note: event(game, move) }));
  for (const { number, score } of game.rounds) {
    for (const { name, points: worth, times } of game.rules.bonuses) {
      if (!score || !holders(score, name).length) continue;
      const effect = worth ? signed(worth) : `others × ${times}`;
      found.push({ round: number, note: `${name} for ${whoHas(game, score, name)} (${effect})*` });
    }
  }
  const inOrder = found.filter(({ note }) => note).sort((one, other) => one.round - other.round);
  const said = inOrder.map(({ round, note }) => `Round ${round}: ${note}`);
  if (game.rows.some((row) => Object.values(row).some(({ kind }) => kind === "missed"))) {
    said.push("A score in (brackets) is for a missed round.");
  }
  return said;
}

/**
 * A round's score, as a pencil would put it.
 * @param {Cell} cell
 */
export function written({ kind, points: number, marked }) {
  const mark = marked ? "*" : "";
  return {
    hand: points(number) + mark,
    out: number || marked ? `out ${signed(number)}${mark}` : "out",
    missed: `(${number})`,
    start: `start ${points(number)}`,
  }[kind] ?? "–";
}

/** @param {Game} game */
export function outcome(game) {
  if (game.status === "abandoned") return "Game abandoned";
  const winners = game.winners.map((seat) => game.name(seat));
  if (winners.length > LIMITS.mostWinnersNamed) return `${winners.length} players share the win`;
  return winners.length === 1 ? `${winners[0]} wins` : `${listing(winners)} share the win`;
}

/**
 * How far behind the leader a player was after each round, among these rivals. Null while they were away.
 * @param {Game} game
 * @param {Seat} seat
 * @param {(round: number) => Seat[]} rivals
 */
function gaps(game, seat, rivals) {
  return game.rows.map((row, index) => {
    const racing = rivals(index + 1).filter((other) => row[other].kind !== "away");
    const lead = Math.min(...racing.map((other) => game.totalAfter(index + 1, other)));
    return racing.includes(seat) ? game.totalAfter(index + 1, seat) - lead : null;
  });
}

/**
 * How the game was won, in a line.
 * @param {Game} game
 */
export function story(game) {
  const [[winner], played] = [game.winners, game.rows.length];
  if (!winner) {
    return `Nobody wins, with ${
      played ? count(played, "round") : "no round"
    } of ${game.rules.rounds.length} played.`;
  }
  if (game.winners.length > 1) return `Tied on ${points(game.totals[winner])} at the end.`;
  if (game.present.length === 1) return "Everyone else left the table.";

  const behind = gaps(game, winner, () => game.present);
  const furthest = Math.max(...behind.map(Number));
  const hadHelp = game.rows.some((row) => !["hand", "out"].includes(row[winner].kind)) ||
    game.adjustments.some(({ seat, points = 0 }) => seat === winner && points < 0);
  if (furthest >= LIMITS.comeback && !hadHelp) {
    const toGo = played - 1 - behind.lastIndexOf(furthest);
    return `From ${furthest} behind, with ${toGo === 1 ? "one round" : count(toGo, "round")} to go.`;
  }
  const led = gaps(game, winner, (round) => (round === played ? game.present : game.order)).map((gap) =>
    gap === 0
  );
  const lastWithoutLead = led.lastIndexOf(false) + 1;
  if (played < 2) return "";
  if (!lastWithoutLead) return "In the lead from start to finish.";
  if (lastWithoutLead >= played - 1) return "Took the lead in the very last round.";
  return `In the lead from round ${lastWithoutLead + 1} on.`;
}

/** @param {Game} game */
export function payout(game) {
  if (!game.money) return "";
  const { pot, shares } = game.money;
  if (!pot) return "Nothing is left in the pot.";
  if (shares.length === 1) return `${game.name(shares[0].seat)} takes the ${money(pot)} left in the pot.`;
  const each = listing(shares.map(({ seat, cents }) => `${game.name(seat)} ${money(cents)}`));
  const lucky = shares.slice(0, pot % shares.length).map(({ seat }) => game.name(seat));
  const spare = ` The spare ${lucky.length === 1 ? "cent goes" : "cents go"} to ${listing(lucky)}.`;
  return `The ${money(pot)} left in the pot is shared: ${each}.${lucky.length ? spare : ""}`;
}
