// Moves in, the state of the game out: all the arithmetic that the browser has, for games played at a table.
// Nothing worked out here is ever stored. tests/browser/table/test_replay.py holds it to `rummy.replay`.

/** @import { Cell, Correction, Hand, Move, Person, Round, Rules, Seat, Seating } from "../types.js" */

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * @template T
 * @param {Seat[]} seats
 * @param {(seat: Seat) => T} valueOf
 * @returns {Record<Seat, T>}
 */
export const bySeat = (seats, valueOf) => Object.fromEntries(seats.map((seat) => [seat, valueOf(seat)]));

/**
 * @param {Record<string, number>} values
 * @param {Hand} hand
 */
export function handValue(values, hand) {
  return Array.isArray(hand) ? sum(hand.map((card) => values[card] ?? 0)) : Number(hand);
}

/**
 * The seats that have a bonus in a round.
 * @param {Pick<Move, "bonuses">} score
 * @param {string} bonus
 */
export function holders({ bonuses = {} }, bonus) {
  const held = Object.entries(bonuses).find(([name]) => name === bonus)?.[1] ?? [];
  return [held].flat().sort((one, other) => one - other);
}

/**
 * The moves that stand, and those that Redo would bring back.
 * @template {Move} T
 * @param {T[]} moves
 */
function doneAndUndone(moves) {
  const [done, undone] = /** @type {T[][]} */ ([[], []]);
  for (const move of moves) {
    if (move.target) {
      const [from, to] = move.kind === "undo" ? [done, undone] : [undone, done];
      const at = from.findIndex(({ id }) => id === move.target);
      if (at >= 0) to.push(...from.splice(at, 1));
    } else {
      done.push(move);
      undone.length = 0;
    }
  }
  return { done, undone };
}

export class Game {
  /** @type {Record<Seat, Move>} */
  joined = {};
  /** @type {Record<Seat, number>} The round in which they left. */
  left = {};
  /** @type {Move[]} */
  adjustments = [];
  /** @type {Correction[]} */
  corrections = [];
  status = "open";

  /**
   * @param {Rules} rules
   * @param {Seating} seating
   * @param {Move[]} moves
   * @param {Record<Seat, Person>} people
   */
  constructor(rules, seating, moves, people) {
    const { done, undone } = doneAndUndone(moves);
    this.rules = rules;
    this.seating = seating;
    this.moves = moves;
    this.people = people;
    this.done = done;
    this.undone = undone;
    this.order = [...seating.seats];
    /** @type {Round[]} */
    this.rounds = [{ number: 1, dealer: seating.dealer, playing: new Set(seating.seats), buys: {} }];
    for (const move of done) this.apply(move);

    this.rows = this.rounds.flatMap((round) => (round.score ? [this.scoreRound(round, round.score)] : []));
    this.totals = bySeat(this.order, (seat) => this.totalAfter(this.rows.length, seat));
    const ranked = this.status === "abandoned" ? [] : this.present;
    this.places = bySeat(
      ranked,
      (seat) => 1 + ranked.filter((s) => this.totals[s] < this.totals[seat]).length,
    );
    this.winners = this.status === "finished" ? ranked.filter((seat) => this.places[seat] === 1) : [];
    this.money = this.settle();
  }

  /** @param {Partial<Pick<Game, "rules" | "seating" | "moves" | "people">>} changes */
  with({ rules = this.rules, seating = this.seating, moves = this.moves, people = this.people }) {
    return new Game(rules, seating, moves, people);
  }

  /** @param {Move} move */
  after(move) {
    return this.with({ moves: [...this.moves, move] });
  }

  /** @param {Seat | null | undefined} seat */
  name(seat) {
    return this.people[seat ?? 0]?.name ?? "That player";
  }

  get present() {
    return this.order.filter((seat) => !(seat in this.left));
  }

  get current() {
    return this.status === "open" ? this.rounds[this.rounds.length - 1] : null;
  }

  /** Names the cards in play: it changes with each round and each misdeal. Empty after the end. */
  get deal() {
    return this.current ? this.dealOf(this.current.number) : "";
  }

  /** @param {number} number */
  dealOf(number) {
    return [number, ...this.misdealsIn(number).slice(-1).map(({ id }) => id)].join(".");
  }

  /** @param {number | undefined} number */
  misdealsIn(number) {
    return this.done.filter(({ kind, round }) => kind === "misdeal" && round === number);
  }

  /** By how much the game was won. */
  get margin() {
    const [best, next = best] = this.present.map((seat) => this.totals[seat]).sort((one, other) =>
      one - other
    );
    return this.status === "finished" ? next - best : 0;
  }

  /** Who would play a rematch. */
  get staying() {
    return this.present.length > 1 ? this.present : this.order;
  }

  get dealerOfRematch() {
    const { dealer } = this.rounds[Math.max(this.rows.length, 1) - 1];
    return this.nextAfter(dealer, new Set(this.staying)) ?? this.staying[0];
  }

  get mayStop() {
    if (!this.current || !this.rows.length) return false;
    return this.rules.rounds[this.rows.length - 1].mayStop || this.present.length < 2;
  }

  /**
   * Infinity where there is no limit.
   * @param {Seat} seat
   * @param {Round} round
   */
  buysLeft(seat, round) {
    const inRound = (this.rules.rounds[round.number - 1].buys ?? Infinity) - (round.buys[seat] ?? 0);
    const inGame = (this.rules.buysInGame ?? Infinity) - sum(this.rounds.map(({ buys }) => buys[seat] ?? 0));
    return Math.min(inRound, inGame);
  }

  /**
   * The most that a correction may give this player in the round.
   * @param {Seat} seat
   * @param {Round} round
   */
  buysAllowed(seat, round) {
    return (round.buys[seat] ?? 0) + this.buysLeft(seat, round);
  }

  /**
   * @param {Seat | null} seat
   * @param {Set<Seat>} among
   */
  nextAfter(seat, among) {
    const order = this.rules.clockwise ? this.order : [...this.order].reverse();
    const at = order.indexOf(seat ?? -1) + 1;
    return at ? [...order.slice(at), ...order.slice(0, at)].find((other) => among.has(other)) ?? null : null;
  }

  /** @param {Move} move */
  apply(move) {
    const { round: number = 1, seat = 0 } = move;
    const round = this.rounds[Math.min(number, this.rounds.length) - 1];
    const stepAway = () => {
      round.playing.delete(seat);
      if (round.dealer === seat) round.dealer = this.nextAfter(seat, round.playing);
    };
    switch (move.kind) {
      case "buy":
      case "take_back":
        round.buys[seat] = Math.max(0, (round.buys[seat] ?? 0) + (move.kind === "buy" ? 1 : -1));
        break;
      case "score":
        this.finishRound(round, move);
        break;
      case "correct":
        if (!round.score) break;
        this.corrections.push({ round, before: round.score, after: move, buysBefore: round.buys });
        Object.assign(round, { score: move, buys: { ...round.buys, ...move.buys } });
        break;
      case "join":
        this.order.splice(this.order.indexOf(move.after ?? -1) + 1, 0, seat);
        this.joined[seat] = move;
        round.playing.add(seat);
        break;
      case "leave":
        this.left[seat] = number;
        stepAway();
        break;
      case "sit_out":
        stepAway();
        break;
      case "come_back":
        delete this.left[seat];
        round.playing.add(seat);
        break;
      case "deal":
        round.dealer = seat;
        break;
      case "reseat":
        this.order = [...move.order ?? []];
        break;
      case "misdeal":
        round.buys = {};
        break;
      case "adjust":
        this.adjustments.push(move);
        break;
      case "finish":
        round.buys = {};
        this.status = "finished";
        break;
      case "abandon":
        this.status = "abandoned";
    }
  }

  /**
   * @param {Round} round
   * @param {Move} score
   */
  finishRound(round, score) {
    round.score = score;
    if (round.number === this.rules.rounds.length) {
      this.status = "finished";
    } else {
      const playing = new Set(this.present);
      this.rounds.push({
        number: round.number + 1,
        dealer: this.nextAfter(round.dealer, playing),
        playing,
        buys: {},
      });
    }
  }

  /**
   * @param {Round} round
   * @param {Move} score
   * @returns {Record<Seat, Cell>}
   */
  scoreRound(round, score) {
    const { out, hands = {} } = score;
    const held = this.rules.bonuses.filter(({ name }) => holders(score, name).length);
    const times = held.reduce((product, bonus) => product * bonus.times, 1);
    const highest = Math.max(0, ...Object.values(hands).map((hand) => handValue(this.rules.values, hand)));
    // A game that was kept on this device before rules had these points has none.
    const { outPoints = 0 } = this.rules.rounds[round.number - 1];
    return bySeat(this.order, (seat) => {
      const extra = sum(
        held.filter(({ name }) => holders(score, name).includes(seat)).map(({ points }) => points),
      );
      if (seat === out) return { kind: "out", points: outPoints + extra, marked: extra !== 0 };
      if (seat in hands) {
        const points = handValue(this.rules.values, hands[seat]) * times + extra;
        return { kind: "hand", points, marked: extra !== 0 || times !== 1 };
      }
      return this.absent(round.number, seat, score.missed?.[seat] ?? highest);
    });
  }

  /**
   * @param {number} number
   * @param {Seat} seat
   * @param {number} ifMissed
   * @returns {Cell}
   */
  absent(number, seat, ifMissed) {
    const { round: joinedIn = 1, start = null } = this.joined[seat] ?? {};
    const away = { kind: "away", points: 0 };
    if (number >= this.left[seat]) return away;
    if (start === null || number >= joinedIn) return { kind: "missed", points: ifMissed };
    return number === joinedIn - 1 ? { kind: "start", points: start } : away;
  }

  /**
   * Whether a player is given a score for a round that they are not playing in.
   * @param {Seat} seat
   * @param {Round} round
   */
  misses(seat, round) {
    return !round.playing.has(seat) && this.absent(round.number, seat, 0).kind === "missed";
  }

  /**
   * The points added or taken off by hand, in all or up to a round.
   * @param {Seat} seat
   */
  adjusted(seat, upTo = Infinity) {
    const theirs = this.adjustments.filter((move) => move.seat === seat && (move.round ?? 0) <= upTo);
    return sum(theirs.map(({ points = 0 }) => points));
  }

  /**
   * A player's total after so many rounds. Adjustments made since the last round are counted with it.
   * @param {number} rounds
   * @param {Seat} seat
   */
  totalAfter(rounds, seat) {
    const scores = this.rows.slice(0, rounds).map((row) => row[seat].points);
    return sum(scores) + this.adjusted(seat, rounds === this.rows.length ? Infinity : rounds);
  }

  /** Null without a pot. */
  settle() {
    const { pot: stakes, buyCost } = this.rules;
    if (!stakes) return null;
    const net = bySeat(this.order, () => 0);
    const inPot = () => 0 - sum(Object.values(net));
    /** @type {Record<number, number>} What going out paid, by round. */
    const goOuts = {};
    for (const { number, buys, score } of this.rounds) {
      for (const seat of this.order) {
        const ante = number === (this.joined[seat]?.round ?? 1) ? stakes.ante : 0;
        net[seat] -= ante + (buys[seat] ?? 0) * buyCost;
      }
      if (!score?.out) continue;
      goOuts[number] = Math.min(stakes.goOut, inPot());
      net[score.out] += goOuts[number];
    }
    const [pot, takers] = [inPot(), this.takers()];
    const [each, spare] = [Math.floor(pot / takers.length), pot % takers.length];
    const shares = takers.map((seat, index) => ({ seat, cents: index < spare ? each + 1 : each }));
    for (const { seat, cents } of shares) net[seat] += cents;
    return { pot, goOuts, shares, net };
  }

  /** Who shares what is left, in the order in which spare cents are handed out. */
  takers() {
    if (this.status === "abandoned") return this.present;
    const goOuts = bySeat(
      this.winners,
      (seat) => this.rounds.filter(({ score }) => score?.out === seat).length,
    );
    return [...this.winners].sort((one, other) => goOuts[other] - goOuts[one]);
  }
}
