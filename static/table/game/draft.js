// A round that is being entered, read beside the game as it now stands.
import { LIMITS } from "../limits.js";
import { asHand, faultIn, partsOf, totalOf } from "./hand.js";
import { bySeat } from "./replay.js";
import { held } from "./words.js";

/** @import { Game } from "./replay.js" */
/** @import { Draft, Hand, Move, Seat } from "../types.js" */

/**
 * What a saved score says, as a draft has it.
 * @param {Move} score
 */
export const draftOf = ({ out = null, hands, missed, bonuses = {} }) => ({
  out,
  hands: { ...hands, ...missed },
  bonuses,
});

/**
 * The hands of the round in play, if it was saved and undone, and has not been dealt again since.
 * @param {Game} game
 */
export function undoneRound(game) {
  const ofThisRound = game.moves.filter(({ round }) => round === game.current?.number);
  const last = ofThisRound.filter((move) =>
    move.kind === "score" || game.misdealsIn(move.round).includes(move)
  ).at(-1);
  return last?.kind === "score" ? { ...draftOf(last), undone: true } : {};
}

export class RoundDraft {
  /**
   * @param {Draft} draft
   * @param {Game} game
   * @param {Record<Seat, Hand>} sent What guests' phones have sent for the deal in play.
   */
  constructor(draft, game, sent) {
    this.draft = draft;
    this.game = game;
    this.keys = game.rules.keys;
    /** @type {Record<Seat, Hand | undefined>} */
    this.sent = draft.replaces || this.isOvertaken ? {} : sent;
    this.round = game.rounds[draft.round - 1];
    // Someone may have joined, left or sat out since the draft was begun.
    this.playing = game.order.filter((seat) => this.round.playing.has(seat));
    this.absent = game.order.filter((seat) => game.misses(seat, this.round));
    this.seats = game.order.filter((seat) => this.playing.includes(seat) || this.absent.includes(seat));
    this.out = this.playing.find((seat) => seat === draft.out) ?? null;
    this.chosen = this.seats.includes(draft.chosen) ? draft.chosen : this.playing[0];
  }

  /** Another screen has saved the round that is being entered here. */
  get isOvertaken() {
    return !this.draft.replaces && this.draft.round <= this.game.rows.length;
  }

  /** The seats for which this has something other than the round that another screen saved. */
  get differences() {
    const { game, move, round: { score } } = this;
    const differs = (/** @type {Seat} */ seat) => score && held(game, move, seat) !== held(game, score, seat);
    return this.isBlank ? [] : this.playing.filter((seat) => held(game, move, seat) && differs(seat));
  }

  /** Whether the next digit or card starts the chosen hand again: it has just been chosen, or came from a phone. */
  get isFresh() {
    return Boolean(this.draft.fresh) || !(this.chosen in this.draft.hands);
  }

  get isBlank() {
    return Object.values(this.draft.hands).every((hand) => !partsOf(hand).length);
  }

  /**
   * What the scorer has typed always wins over what a phone has sent.
   * @param {Seat} seat
   */
  hand(seat) {
    const typed = partsOf(this.draft.hands[seat]);
    return seat === this.out ? [] : typed.length ? typed : partsOf(this.sent[seat]);
  }

  /** @param {Seat} seat */
  hasHand(seat) {
    return this.hand(seat).length > 0 && !faultIn(this.keys, this.hand(seat));
  }

  /**
   * Whether Next must stop here. It passes someone who sat out, whose score is given unless one is typed.
   * @param {Seat} seat
   */
  needsTheKeys(seat) {
    if (seat === this.out || (this.absent.includes(seat) && !this.hand(seat).length)) return false;
    return !this.hasHand(seat) || Boolean(this.draft.unseen?.includes(seat));
  }

  /** The other seats, in order from the chosen one. */
  get others() {
    const at = this.seats.indexOf(this.chosen);
    return [...this.seats.slice(at + 1), ...this.seats.slice(0, at)];
  }

  get next() {
    return this.others.find((seat) => this.needsTheKeys(seat));
  }

  /**
   * Whose a bonus would be: one that multiplies the others' hands belongs to whoever went out.
   * @param {{ times: number }} bonus
   */
  candidateFor({ times }) {
    return times > 1 ? this.out : this.playing.find((seat) => seat === this.chosen) ?? null;
  }

  /** @param {{ name: string, times: number }} bonus */
  holdersOf({ name, times }) {
    const given = [new Map(Object.entries(this.draft.bonuses)).get(name)].flat();
    return this.playing.filter((seat) => given.includes(seat) && (times === 1 || seat === this.out));
  }

  /** @param {Seat} seat */
  mostBuys(seat) {
    const mayChange = this.draft.replaces && this.game.seating.counts_buys && this.playing.includes(seat);
    return mayChange ? Math.min(LIMITS.mostBuys, this.game.buysAllowed(seat, this.round)) : 0;
  }

  /** The round as it stands. */
  get move() {
    const { keys, draft: { round, replaces, buys } } = this;
    const bonuses = this.game.rules.bonuses.flatMap((bonus) => {
      const holders = this.holdersOf(bonus);
      return holders.length ? [[bonus.name, holders.length > 1 ? holders : holders[0]]] : [];
    });
    return {
      kind: replaces ? "correct" : "score",
      round,
      ...replaces && { replaces: this.round.score?.id, buys },
      out: this.out,
      hands: bySeat(
        this.playing.filter((seat) => this.hasHand(seat)),
        (seat) => asHand(keys, this.hand(seat)),
      ),
      missed: bySeat(
        this.absent.filter((seat) => this.hasHand(seat)),
        (seat) => totalOf(keys, this.hand(seat)),
      ),
      bonuses: /** @type {Record<string, Seat | Seat[]>} */ (Object.fromEntries(bonuses)),
    };
  }

  /** The game as it would be with this round saved, if it could be. */
  get preview() {
    return this.isOvertaken ? null : this.game.after({ ...this.move, id: "" });
  }

  /** The first hand to ask about: a typed total that the cards can hardly make, and that has not been accepted. */
  get doubtful() {
    const { game, draft, move: { hands } } = this;
    const likely = BigInt(game.rules.contracts[draft.round - 1].likely);
    return this.playing.find((seat) => {
      const hand = hands[seat];
      const isAccepted = draft.accepted?.[seat] === hand || this.round.score?.hands?.[seat] === hand;
      return typeof hand === "number" && !isAccepted && !((likely >> BigInt(hand)) & 1n);
    });
  }
}
