// One game on the screen: turns taps into entries, and draws the saved game and the waiting entries as one.
import { showTopics } from "../rules/topics.js";
import { around, find, make } from "../shared/dom.js";
import { ask } from "../shared/laptop.js";
import { withLaptop } from "../shared/links.js";
import { morph } from "../shared/morph.js";
import { autoLockTip } from "./awake.js";
import { refusalOf } from "./check.js";
import { clearFor, showTable, storageWarning } from "./frame.js";
import { copyOf, holdOnScreen, keepCopy } from "./kit.js";
import { submitMenu } from "./menu-entries.js";
import { showMenu } from "./menu.js";
import { newsOf } from "./news.js";
import { Pad } from "./pad.js";
import { laptop, Queue, takeState } from "./queue.js";
import { showRefusal } from "./refusal.js";
import { isWritingNote, rematch, showResult } from "./result.js";
import { drawSheet } from "./sheet.js";
import { aloud, inFull, label } from "./telling.js";
import { endOf, gameWith, toUndo } from "./waiting.js";

/** @import { Game } from "./replay.js" */
/** @import { Move, NewEntry, Saved, Seat } from "./types.js" */

export class TableScreen {
  saved = /** @type {Saved} */ ({});
  queue = new Queue("");
  /** With the entries that wait. */
  game = /** @type {Game} */ ({});
  /** "sheet", "rounds", "menu" or "rules". The result takes the place of the sheet of a game that is over. */
  shown = "sheet";
  /** The screen that the rules were opened from. */
  underRules = "sheet";
  /** Stands in the footer until the next tap on the sheet. */
  said = "";
  /** @type {{ kind: string, mistake: import("./fields.js").Mistake } | null} What is wrong in a form of the Menu. */
  mistake = null;
  /** How many rounds fit beside the names. Below 0, even the names have to give. */
  room = Infinity;
  isLeaving = false;
  pad = new Pad(find("#pad"), this);

  constructor() {
    addEventListener("resize", () => {
      this.room = Infinity;
      if (document.body.matches(".table")) this.draw();
    });
  }

  /**
   * @param {Saved} saved
   * @param {string} [shown]
   */
  open(saved, shown = "sheet") {
    holdOnScreen(saved);
    Object.assign(this, { saved, queue: new Queue(saved.game), room: Infinity, mistake: null });
    this.game = gameWith(saved, this.queue.entries);
    this.shown = shown;
    this.said = this.game.current ? autoLockTip() : "";
    this.pad.takeUp();
    return this;
  }

  /** @param {string} words */
  say(words) {
    this.said = words;
    this.draw();
  }

  /** @param {string} shown */
  show(shown) {
    // So that the browser's Back leads to the sheet, and not out of the game.
    if (shown !== "sheet" && !history.state?.overTheSheet) history.pushState({ overTheSheet: true }, "");
    Object.assign(this, { shown, mistake: null });
    this.draw();
  }

  /**
   * Queues an entry, or returns why the laptop would refuse it.
   * @param {Omit<NewEntry, "says"> & { says?: string }} facts
   */
  enter(facts) {
    const entry = { says: inFull(this.game, facts), ...facts };
    const refusal = refusalOf(this.game, entry);
    if (!refusal) this.queue.add(entry);
    return refusal;
  }

  /**
   * @param {Omit<NewEntry, "says">} round
   * @param {string} [mends] The refused move whose place it takes.
   */
  saveRound(round, mends) {
    const entry = { ...round, says: inFull(this.game, round) };
    const old = this.queue.entries.filter(({ id }) => id === mends);
    this.said = "";
    // Even one that will be refused, so that its hands are set beside the other screen's and not lost.
    if (old.length) this.queue.replace(old, [entry]);
    else this.queue.add(entry);
  }

  /** Asks what other screens have done. */
  async ask() {
    const { game, revision = "", ruleCopy = "" } = this.saved;
    const answer = await ask(`/games/${game}/live?seen=${revision}&rules=${ruleCopy}`);
    // A move's answer may have overtaken this one.
    if (laptop.sending || (copyOf(game)?.revision ?? "") !== revision) return undefined;
    if (answer.state) {
      takeState(answer.state);
      this.said = "";
    }
    return answer;
  }

  get toUndo() {
    return toUndo(this.game, endOf(this.saved, this.queue.entries));
  }

  /**
   * @param {MouseEvent} event
   * @param {string} does
   * @param {string} value
   */
  act(event, does, value) {
    const { game, pad } = this;
    const [seat, round, box] = [Number(value), game.rounds.length, around(event, "#live [data-round]")];
    /** @param {Omit<NewEntry, "says"> & { says?: string }} entry */
    const enter = (entry) => this.say(this.enter(entry));
    /** @param {number} step */
    const countBuy = (step) => {
      const buys = { [seat]: (game.current?.buys[seat] ?? 0) + step };
      enter({ kind: does, round, seat, buys, deal: game.deal });
    };
    /**
     * @param {string} word
     * @param {Move | undefined} move
     */
    const step = (word, move) =>
      enter({ kind: does, target: move?.id ?? "", says: `${word} ${label(game, move)}` });
    /** @type {Record<string, () => unknown>} */
    const actions = {
      "went-out": () => pad.score(seat || null),
      "buy": () => countBuy(1),
      "take_back": () => countBuy(-1),
      "undo": () => step("Undo", this.toUndo),
      "redo": () => step("Redo", game.undone.at(-1)),
      "finish": () => enter({ kind: "finish", round }),
      "close-pad": () => pad.leave(),
      "carry-on": () => {
        this.shown = "sheet";
        pad.carryOn();
      },
      "show-rounds": () => this.show("rounds"),
      "hide-rounds": () => this.show("sheet"),
      "result": () => this.show("sheet"),
      "back": () => this.show("sheet"),
      "rules": () => {
        this.underRules = this.shown;
        this.show("rules");
      },
      "rematch": () => rematch(this),
    };
    if (!game.seating.on_paper) actions.menu = () => this.show("menu");
    if (this.said && around(event, "#live")) this.say("");
    if (actions[does]) actions[does]();
    else if (box) this.openRound(Number(box.dataset.round), Number(box.closest("tr")?.dataset.seat));
    return Boolean(actions[does] ?? box);
  }

  /**
   * @param {number} number
   * @param {Seat} seat Not a number, for a tap on the round's heading.
   */
  openRound(number, seat) {
    const round = this.game.rounds[number - 1];
    if (!round?.score) {
      if (round && this.pad.putAside) this.pad.carryOn();
    } else if (seat && !round.playing.has(seat)) {
      this.say(`${this.game.name(seat)} did not play round ${number}, so there is no hand to change.`);
    } else {
      this.pad.correct(round, seat || undefined);
    }
  }

  /**
   * @param {HTMLFormElement} form
   * @param {HTMLButtonElement | null} tapped
   */
  submit(form, tapped) {
    submitMenu(this, form, tapped);
  }

  draw() {
    const [before, wasInPlay] = [this.saved, this.game.current];
    const waiting = this.queue.entries;
    this.saved = copyOf(before.game) ?? before;
    this.game = gameWith(this.saved, waiting);
    this.pad.follow();
    if (wasInPlay && !this.game.current && this.shown !== "rules") this.shown = "sheet";
    const isOver = !this.game.current && this.shown === "sheet";

    const isHeldUp = Boolean(waiting[0]?.refused || this.pad.entry);
    if (this.shown === "menu") showMenu(this);
    else if (this.shown === "rules") this.drawRules();
    else if (isOver && !isHeldUp && (laptop.stalled || isWritingNote())) showResult(this);
    else this.drawTable();
    morph(find("#storage"), make("div", {}, storageWarning()));
    showRefusal(this);
    this.mendAddress();
    if (!waiting.length && !isHeldUp && !laptop.stalled) this.moveOn(before, isOver);
  }

  /** A game's own page may go on to another game, whose address a reload must then have. */
  mendAddress() {
    const own = `/games/${this.saved.game}`;
    const isAnothers = location.pathname.startsWith("/games/") && !location.pathname.startsWith(own);
    if (isAnothers && this.saved.revision) history.replaceState(history.state, "", own + location.hash);
  }

  drawRules() {
    const { saved, game } = this;
    const page = clearFor("rules");
    const place = page?.appendChild(make("main", { class: "rules-screen" }));
    if (!place) return;
    showTopics(place, game.rules.topics, {
      round: this.pad.entry?.draft.round ?? game.rounds.length,
      players: game.present.length,
      onBack: () => this.show(this.underRules),
      rulingsAt: saved.ruleSet && !laptop.stalled ? `/rules/${saved.ruleSet}/rulings` : null,
      onRuled: (topics) => keepCopy({ ...this.saved, rules: { ...this.saved.rules, topics } }),
    });
    find("button", place).focus();
  }

  drawTable() {
    const { saved, game, pad } = this;
    const [waiting, entry, last] = [this.queue.entries, pad.entry, this.toUndo];
    // Beside a refused round, "Undo round 1" would seem to mean that one.
    const isOfSaved = waiting[0]?.refused && last?.kind === "score" &&
      saved.moves.some(({ id }) => id === last.id);
    const wasEntering = document.body.matches(".entering");
    const everyRound = this.shown === "rounds" || !game.current;
    const sheet = {
      saved,
      game,
      unsaved: waiting.some(({ refused }) => !refused),
      handsIn: pad.handsIn,
      correcting: entry?.draft.replaces ? entry.draft.round : undefined,
      news: newsOf(this),
      undo: (isOfSaved ? "the saved " : "") + label(game, last),
      redo: label(game, game.undone.at(-1)),
    };
    for (this.room = Math.min(this.room, game.rules.rounds.length);; this.room--) {
      const looks = [everyRound && "every-round", entry && "entering", this.room < 0 && "tight"];
      showTable(drawSheet({ ...sheet, room: Math.max(this.room, 0) }), looks.filter(Boolean).join(" "));
      const main = find("main");
      if (this.room < 0 || (everyRound && this.room > 0) || main.scrollWidth <= main.clientWidth) break;
    }
    pad.draw();
    if (entry && !wasEntering) pad.takeFocus();
    const status = find("#said");
    if (status.textContent !== aloud(game)) status.textContent = aloud(game);
  }

  /**
   * With all saved, a game that has ended gives way to the laptop's result, and any game to its rematch.
   * @param {Saved} before
   * @param {boolean} isOver
   */
  moveOn(before, isOver) {
    const { game, rematch } = this.saved;
    const next = rematch !== before.rematch && rematch ||
      (isOver && !isWritingNote() && game);
    if (!next || this.isLeaving) return;
    this.isLeaving = true;
    withLaptop(() => location.replace(`/games/${next}`), () => (this.isLeaving = false));
  }
}
