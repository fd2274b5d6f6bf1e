// One game on this device: the laptop's copy of it, the entries that wait, and the rounds that are half entered.
import { ask, newId } from "../../shared/laptop.js";
import { EDITION } from "../../shared/edition.js";
import { recall, remember } from "../../shared/storage.js";
import { refusalOf } from "../game/check.js";
import { RoundDraft, undoneRound } from "../game/draft.js";
import { gameWith } from "../game/waiting.js";
import { LIMITS } from "../limits.js";
import { now, timeStamp } from "./clock.js";
import { copyOf, DRAFTS, keepCopy, laptop, recordAnswer } from "./kit.js";
import { entriesOf, setEntries } from "./queue.js";

/** @import { Game } from "../game/replay.js" */
/** @import { Draft, Entry, NewEntry, Saved } from "../types.js" */

/** @type {WeakMap<Saved, { waiting: string, game: Game }>} So that a game is replayed once for each change. */
const replayed = new WeakMap();
/** @type {Map<string, string>} Why the laptop could not give a game, by its id. */
export const notFound = new Map();

/**
 * Takes the laptop's game if it has changed. A game with entries waiting keeps the copy that they were made on.
 * @param {string} id
 */
export async function askForNews(id) {
  const { revision = "", rulesStamp = "" } = copyOf(id) ?? {};
  const answer = await ask(`/games/${id}/live?seen=${revision}&rules=${rulesStamp}`);
  const hasStalledOrWoken = recordAnswer(answer);
  const isNews = answer.state && !entriesOf(id).length && (copyOf(id)?.revision ?? "") === revision;
  if (answer.state && isNews) keepCopy(answer.state);
  const isNewlyMissing = answer.status === 404 && !notFound.has(id);
  if (isNewlyMissing) notFound.set(id, answer.reason ?? "");
  const isUpgraded = answer.edition && answer.edition !== EDITION;
  if (isNews || hasStalledOrWoken || isNewlyMissing || isUpgraded) laptop.changed(answer);
}

/** It holds only the game's id, and reads the rest afresh, since another tab may share it. */
export class Table {
  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.address = `#game/${id}`;
  }

  /** Whether the table can show it. A game from paper is edited in the book. */
  get isHere() {
    return Boolean(copyOf(this.id)) && !this.isFromPaper;
  }

  get isFromPaper() {
    const saved = copyOf(this.id);
    return Boolean(saved && (saved.seating.on_paper || saved.moves.some(({ kind }) => kind === "totals")));
  }

  get saved() {
    return /** @type {Saved} */ (copyOf(this.id));
  }

  get waiting() {
    return entriesOf(this.id);
  }

  /** The game as it will be once the laptop has the entries that wait. */
  get game() {
    const { saved, waiting } = this;
    const ids = String(waiting.map(({ id }) => id));
    const known = replayed.get(saved);
    if (known?.waiting === ids) return known.game;
    const game = gameWith(saved, waiting);
    replayed.set(saved, { waiting: ids, game });
    return game;
  }

  get note() {
    return this.waiting.filter(({ kind }) => kind === "note").at(-1)?.note ?? this.saved.note;
  }

  /** When a game that is over came to its end. */
  get endedAt() {
    const endings = this.waiting.filter(({ kind }) => ["score", "finish", "abandon"].includes(kind));
    return Date.parse(endings.at(-1)?.at ?? this.saved.endedAt ?? "") || 0;
  }

  /** The move that Undo would take, if any. A finished game is reopened only that evening. */
  get toUndo() {
    const { done, status } = this.game;
    const reopens = status === "finished" && !["correct", "adjust"].includes(done.at(-1)?.kind ?? "");
    return reopens && Math.abs(now() - this.endedAt) >= LIMITS.eveningSeconds * 1000
      ? undefined
      : done.at(-1);
  }

  /**
   * Queues an entry, or returns why it can't be made.
   * @param {NewEntry} entry
   */
  enter(entry) {
    const refusal = this.saved.binned
      ? "This game is in Deleted games. Put it back to change it."
      : refusalOf(this.game, entry);
    if (!refusal) setEntries(this.id, [...this.waiting, { ...entry, id: newId(), at: timeStamp() }]);
    return refusal;
  }

  /** A new round's draft is named by its deal, so that a misdeal starts afresh; a correction's, by its score. */
  get drafts() {
    return recall(DRAFTS + this.id, { drafts: /** @type {Record<string, Draft>} */ ({}) }).drafts;
  }

  set drafts(drafts) {
    remember(DRAFTS + this.id, Object.keys(drafts).length ? { drafts } : null);
  }

  /**
   * @param {string} name
   * @param {Draft} draft
   */
  keepDraft(name, draft) {
    this.drafts = { ...this.drafts, [name]: draft };
  }

  /** @param {number} round */
  forgetDrafts(round) {
    this.drafts = Object.fromEntries(
      Object.entries(this.drafts).filter(([, draft]) => draft.round !== round),
    );
  }

  /** @param {Draft} draft */
  read(draft) {
    const { saved, game } = this;
    return new RoundDraft(draft, game, saved.deal === game.deal ? saved.sent : {});
  }

  /** The round in play, as far as it has been entered here, sent by guests, or undone. */
  get roundInPlay() {
    const { game } = this;
    const blank = { round: game.rounds.length, chosen: 0, out: null, hands: {}, bonuses: {} };
    return this.read(this.drafts[game.deal] ?? { ...blank, ...undoneRound(game) });
  }

  /** The name of a draft with hands that differ from those which another screen has since saved for its round. */
  get overtaken() {
    const { game, drafts } = this;
    const names = game.rows.map((_, index) => game.dealOf(index + 1));
    return names.find((name) => drafts[name] && this.read(drafts[name]).differences.length);
  }

  /**
   * Whether the pad can show this draft. After a misdeal or an undo, it waits in case its deal comes back.
   * @param {string} name
   */
  canEnter(name) {
    const [draft, game] = [this.drafts[name], this.game];
    if (!draft) return false;
    if (draft.replaces) return draft.round <= game.rows.length;
    return name === game.deal || (name === game.dealOf(draft.round) && this.read(draft).isOvertaken);
  }
}
