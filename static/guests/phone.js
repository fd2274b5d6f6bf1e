// A guest's phone: follows the game, and counts one hand for the scorer on the table's own keys.
import { action, around, find, findAll, make, parse } from "../shared/dom.js";
import { renewFor } from "../shared/edition.js";
import { ask, keepUp, SILENCE, tell } from "../shared/laptop.js";
import { morph } from "../shared/morph.js";
import { recall, remember } from "../shared/storage.js";
import { asHand, faultIn, partsOf, press, totalOf } from "../table/game/hand.js";
import { drawKeypad, keyActions, typedKey } from "../table/screens/keypad.js";

/** @import { Answer } from "../shared/laptop.js" */
/** @import { Key } from "../table/game/hand.js" */
/** @import { Hand, Keys, Parts, Seat } from "../table/types.js" */

/**
 * From `web/guests.py`.
 * @typedef {object} State
 * @property {string} game
 * @property {string} revision
 * @property {number | null} round
 * @property {string} deal
 * @property {{ seat: Seat, key: string, name: string }[]} seats
 * @property {Seat[]} playing
 * @property {Record<Seat, Hand>} sent
 * @property {Record<Seat, number | null>[]} saved The hands of each round that has been saved.
 * @property {Keys} keys
 */

/**
 * What the phone keeps. All but who holds it and the last hand sent is for one deal.
 * @typedef {object} Guest
 * @property {string} [key] Of the player who holds it. It outlasts a renaming.
 * @property {string} [name] Finds them after a merge has given them another key.
 * @property {string} [deal]
 * @property {Hand | Parts} [hand]
 * @property {boolean} [counting]
 * @property {boolean} [fresh] The next digit or card starts the hand again.
 * @property {boolean} [unsent]
 * @property {Seat} [sentFor] Whose hand this phone has sent, or tried to.
 * @property {Hand} [sentHand]
 * @property {{ game: string, round: number, hand: Hand }} [last] It is kept until its round is saved with it.
 */

class Phone {
  page = parse(find("#screen").innerHTML);
  /** @type {Guest} */
  kept = recall("guest", {});
  remark = "";
  silent = false;
  catchUpNow = keepUp(() => this.catchUp());

  /** @type {Record<string, (value: string) => void>} */
  actions = {
    ...keyActions((key) => this.press(key)),
    "count": () => this.change({ counting: true }),
    "close": () => this.change({ counting: false }),
    "send": () => this.sendSoon(),
    "send-again": () => {
      this.change({ hand: this.me.last?.hand });
      this.sendSoon();
    },
    "be": (seat) => {
      const { key, name } = this.state.seats.find((each) => each.seat === Number(seat)) ?? {};
      this.change({ key, name, hand: [], unsent: false, last: undefined });
      if (this.me.sentFor) this.catchUpNow();
    },
  };

  /** @returns {State} */
  get state() {
    return JSON.parse(find("[data-state]", this.page).dataset.state ?? "");
  }

  get deal() {
    return `${this.state.game} ${this.state.deal}`;
  }

  /** @returns {Guest} Cards that were counted for another deal are no longer in the hand. */
  get me() {
    const { key, name, last, deal } = this.kept;
    return deal === this.deal ? this.kept : { key, name, last };
  }

  get sitter() {
    const { state: { seats }, me } = this;
    return seats.find(({ key }) => key === me.key) ?? seats.find(({ name }) => name === me.name);
  }

  /** @param {Guest} changes */
  change(changes, remark = "") {
    this.kept = { ...this.me, deal: this.deal, ...changes };
    remember("guest", this.kept);
    this.remark = remark;
    this.draw();
  }

  /** @param {Key} key */
  press(key) {
    const hand = press(this.state.keys, partsOf(this.me.hand), key, Boolean(this.me.fresh));
    this.change({ hand, unsent: false, fresh: false });
  }

  sendSoon() {
    const [parts, { game, round, keys }] = [partsOf(this.me.hand), this.state];
    if (!parts.length) {
      return this.change({}, "Count your hand first. If you went out, there is nothing to send.");
    }
    if (faultIn(keys, parts)) return;
    const last = { game, round: round ?? 0, hand: asHand(keys, parts) };
    this.change({ unsent: true, counting: false, fresh: true, last });
    this.catchUpNow();
  }

  /**
   * The last hand sent, if its round has just been saved with another number. The scorer may have typed one; or
   * the laptop was behind the table, and the hand is really for this round.
   */
  get notUsed() {
    const { me: { last }, state: { game, saved, keys }, sitter } = this;
    if (last?.game !== game || last.round !== saved.length) return null;
    const [stored, sent] = [saved[last.round - 1][sitter?.seat ?? 0], totalOf(keys, partsOf(last.hand))];
    return stored === sent ? null : { round: last.round, sent, stored };
  }

  async catchUp() {
    const { me: { unsent, sentFor, sentHand, last }, sitter } = this;
    if (sentFor && sentFor !== sitter?.seat) return this.take(await this.withdraw(sentFor));
    if (unsent && sitter && last) return this.take(await this.send(sitter.seat, last.hand));
    // Another guest may have taken this name for theirs, and then taken their hand back.
    const wasWiped = sentFor && sentHand !== undefined && !(sentFor in this.state.sent);
    if (wasWiped) return this.take(await this.send(sentFor, sentHand));
    this.take(await ask(`${location.pathname}/live?seen=${this.state.revision}`));
  }

  /**
   * @param {string} what
   * @param {Seat} seat
   * @param {Hand} hand
   */
  post(what, seat, hand) {
    const { game, round, deal } = this.state;
    return tell(
      `${location.pathname}/${what}`,
      JSON.stringify({ game, round: round ?? 0, deal, seat, hand }),
    );
  }

  /**
   * @param {Seat} seat
   * @param {Hand} hand
   */
  async send(seat, hand) {
    const { last } = this.me;
    this.change({ sentFor: seat, sentHand: hand });
    const answer = await this.post("hand", seat, hand);
    if (answer.status === 422) this.change({ sentHand: undefined });
    if ([200, 422].includes(answer.status) && this.me.last === last) {
      this.change({ unsent: false }, answer.reason);
    }
    return answer;
  }

  /** @param {Seat} seat The one that this guest took for theirs. */
  async withdraw(seat) {
    const answer = await this.post("not-me", seat, this.me.sentHand ?? 0);
    if (answer.status === 200) this.change({ sentFor: undefined, sentHand: undefined });
    return answer;
  }

  /** @param {Answer} answer */
  take({ status, html, edition }) {
    if (status === 404) return location.reload();
    if (renewFor(edition)) return;
    this.silent = status === SILENCE;
    if (html) this.page = parse(html);
    this.draw();
  }

  get news() {
    const { me, notUsed, state: { sent, keys, round }, sitter } = this;
    if (me.unsent) {
      return this.silent ? "Not sent yet: the laptop is not answering. Trying again…" : "Sending…";
    }
    if (this.silent) return "The laptop is not answering, so these scores may be old.";
    if (notUsed) {
      const { round, stored, sent } = notUsed;
      return `Round ${round} was saved with ${stored ?? "no hand"} for you, not the ${sent} that you sent.`;
    }
    if (this.remark && !me.counting) return this.remark;
    const hand = sent[sitter?.seat ?? 0];
    return hand === undefined
      ? ""
      : `Sent: ${totalOf(keys, partsOf(hand))}. The scorer has the last word on round ${round}.`;
  }

  get plays() {
    return this.state.playing.includes(this.sitter?.seat ?? 0);
  }

  get isCounting() {
    return this.plays && Boolean(this.me.counting);
  }

  drawPad() {
    const { me, state, sitter, remark } = this;
    const title = make("h1", {}, find("h1", this.page).textContent);
    const ways = [action("send", { class: "gold" }, "Send to the scorer")];
    const keypad = drawKeypad({
      keys: state.keys,
      name: sitter?.name ?? "",
      parts: partsOf(me.hand),
      isFresh: Boolean(me.fresh),
      remark,
      ways,
    });
    const header = make(
      "header",
      { class: "top" },
      make("div", {}, title),
      action("close", {}, "Back to the scores"),
    );
    return make("div", {}, header, make("main", { class: "pad" }, keypad));
  }

  drawScores() {
    const { sitter, news, plays, notUsed, state } = this;
    const page = /** @type {DocumentFragment} */ (this.page.cloneNode(true));
    const shown = {
      [`[data-for="${sitter?.seat ?? "nobody"}"]`]: true,
      "[data-does=count]": plays,
      "[data-does=send-again]": plays && notUsed,
      "footer [data-does=be]": sitter,
    };
    for (const [part, isShown] of Object.entries(shown)) {
      page.querySelector(part)?.toggleAttribute("hidden", !isShown);
    }
    for (const button of findAll("main button", page)) button.toggleAttribute("disabled", Boolean(sitter));
    page.querySelector("[data-does=send-again]")?.append(`My ${notUsed?.sent} is for round ${state.round}`);
    page.querySelector(`[data-seat="${sitter?.seat}"]`)?.setAttribute("aria-current", "true");
    if (news) find(".news", page).textContent = news;
    return page;
  }

  draw() {
    find("#screen").className = this.isCounting ? "table guest entering" : "table guest";
    morph(find("#screen"), this.isCounting ? this.drawPad() : this.drawScores());
  }
}

const phone = new Phone();
document.addEventListener("click", (event) => {
  const button = around(event, "[data-does]");
  phone.actions[button?.dataset.does ?? ""]?.(button?.getAttribute("value") ?? "");
});
addEventListener("keydown", (event) => {
  const key = phone.isCounting && typedKey(event, false);
  if (key) phone.press(key);
});
phone.draw();
document.documentElement.dataset.started = "";
