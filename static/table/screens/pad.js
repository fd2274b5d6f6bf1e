// Entering or correcting a round. The draft is kept on the device at every tap, so nothing is lost by leaving.
import { action, around, find, make } from "../../shared/dom.js";
import { draftOf } from "../game/draft.js";
import { faultIn, press, totalOf } from "../game/hand.js";
import { held, listing } from "../game/words.js";
import { endGame } from "./ending.js";
import { act, frame, goBack, link, replaceWith } from "./frame.js";
import { drawHands, inBox } from "./hands.js";
import { drawKeypad, keyActions, typedKey } from "./keypad.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { RoundDraft } from "../game/draft.js" */
/** @import { Key } from "../game/hand.js" */
/** @import { Table } from "../sync/table.js" */
/** @import { Draft, Seat } from "../types.js" */
/** @import { Screen } from "./frame.js" */

/** More kinds of card than this take a third row of keys. */
const TWO_ROWS = 14;

/**
 * Keeps a draft with its first blank hand chosen, unless one is, and returns the address of the pad on it.
 * @param {Table} table
 * @param {string} name
 * @param {Draft} draft
 */
function open(table, name, draft) {
  const round = table.read(draft);
  const holding = round.playing.filter((seat) => seat !== round.out);
  const first = holding.find((seat) => round.needsTheKeys(seat)) ?? holding[0];
  const chosen = round.seats.includes(draft.chosen) ? draft.chosen : first;
  table.keepDraft(name, { ...draft, chosen, unseen: draft.unseen?.filter((seat) => seat !== chosen) });
  return `${table.address}/pad/${name}`;
}

/**
 * Takes up the round in play, and returns the address of the pad on it.
 * @param {Table} table
 * @param {Seat | null} [out] Without it, the round is as it was left.
 */
export function enterRound(table, out) {
  const { draft, isBlank } = table.roundInPlay;
  if (out === undefined || (out === draft.out && !isBlank)) {
    return open(table, table.game.deal, { fresh: true, ...draft });
  }
  // With someone else out, the hands of an undone round may well be of another deal.
  const unseen = draft.undone ? Object.keys(draft.hands).map(Number) : [];
  return open(table, table.game.deal, { ...draft, out, chosen: 0, fresh: true, unseen });
}

/**
 * Begins a correction from the saved numbers, and returns the address of the pad on it.
 * @param {Table} table
 * @param {number} number
 * @param {Seat} chosen
 * @param {Partial<Draft>} instead
 */
export function correctRound(table, number, chosen, instead = {}) {
  const { score = { id: "", kind: "" }, buys } = table.game.rounds[number - 1];
  const saved = draftOf(score);
  const hands = { ...saved.hands, ...instead.hands };
  return open(table, `round-${number}`, {
    ...saved,
    ...instead,
    hands,
    round: number,
    replaces: score.id,
    buys,
    chosen,
    fresh: true,
  });
}

/**
 * The one question that stands between this round and being saved, with its answers.
 * @param {RoundDraft} round
 * @returns {{ words: string, answers: Child[] } | null}
 */
function questionAbout(round) {
  const { game, draft, doubtful: seat, move } = round;
  if (round.isOvertaken) {
    const saved = round.round.score ?? {};
    const theirs = listing(round.differences.map((each) => `${game.name(each)} ${held(game, saved, each)}`));
    const later = game.current && action("mine-are-later", {}, `Mine are round ${game.current.number}`);
    const answers = [action("keep-saved", {}, "Keep those"), action("use-mine", {}, "Use mine"), later];
    return { words: `Another screen saved round ${draft.round}, with ${theirs}.`, answers };
  }
  if (!seat) return null;
  const [name, hand] = [game.name(seat), move.hands[seat]];
  const accept = action("accept", {}, `${name} has ${hand}`);
  return hand === 0
    ? {
      words: `${name} has 0. Did ${name} go out?`,
      answers: [accept, action("answer-out", {}, `${name} went out`)],
    }
    : {
      words: `${hand} is an unlikely hand. Is it right?`,
      answers: [accept, action("retype", {}, "Type it again")],
    };
}

/**
 * @param {Table} table
 * @param {string} name The draft's.
 * @returns {Screen}
 */
export function pad(table, name) {
  const state = { isAsking: false, showsMore: false, isMidHand: false };
  const read = () => table.read(table.drafts[name]);
  const sheetAddress = () => (table.game.current ? table.address : `${table.address}/sheet`);

  /** @param {Partial<Draft>} changes */
  function change(changes) {
    table.keepDraft(name, { ...table.drafts[name], ...changes });
    Object.assign(state, { isAsking: false, showsMore: false });
  }

  /** @param {Seat | undefined} chosen */
  function choose(chosen) {
    const { draft } = read();
    if (!chosen || chosen === draft.chosen) return;
    change({ chosen, fresh: true, unseen: draft.unseen?.filter((seat) => seat !== chosen) });
  }

  /** @param {Key} key */
  function pressKey(key) {
    const round = read();
    const { draft, chosen, keys } = round;
    if (chosen === round.out) {
      return (frame.said = `${round.game.name(chosen)} went out, and so has no hand to count.`);
    }
    change({
      hands: { ...draft.hands, [chosen]: press(keys, round.hand(chosen), key, round.isFresh) },
      fresh: false,
    });
  }

  /** Next, or Save. */
  function moveOn() {
    const round = read();
    const { chosen, next, doubtful } = round;
    if (faultIn(round.keys, round.hand(chosen))) return;
    if (next) return choose(next);
    if (round.needsTheKeys(chosen)) return (frame.said = `${round.game.name(chosen)}’s hand is still blank.`);
    if (round.isOvertaken && !round.differences.length) return close();
    if (!round.isOvertaken && !doubtful) return save(round);
    change({ chosen: round.isOvertaken ? chosen : doubtful, fresh: true });
    state.isAsking = true;
  }

  /** @param {RoundDraft} round */
  function save({ move, draft }) {
    const refusal = draft.replaces ? table.enter(move) : endGame(table, move);
    if (refusal) frame.said = refusal;
    else close();
  }

  function close() {
    const { round, replaces } = table.drafts[name];
    table.forgetDrafts(round);
    goBack(replaces ? sheetAddress() : table.address);
  }

  /** @param {string} bonusName */
  function giveOrTake(bonusName) {
    const round = read();
    const bonus = round.game.rules.bonuses.filter((each) => each.name === bonusName)[0];
    const [seat, before] = [round.candidateFor(bonus) ?? 0, round.holdersOf(bonus)];
    const others = before.filter((holder) => holder !== seat);
    const after = before.includes(seat) ? others : [...bonus.several ? others : [], seat];
    const from = others.find((holder) => !after.includes(holder));
    change({ bonuses: { ...round.draft.bonuses, [bonusName]: after } });
    if (from) {
      frame.said = `“${bonusName}” has moved from ${round.game.name(from)}: only one player can have it.`;
    }
  }

  return {
    look: "table entering",
    draw: () => drawPad(read(), state, { rules: `${table.address}/rules/${name}`, back: sheetAddress() }),
    drawn(isFirst) {
      const round = read();
      if (round.isOvertaken && round.isBlank) return act("keep-saved");
      // Enter then moves on, rather than press the last key again. Only the list scrolls, so no key moves.
      const isOnKeys = document.activeElement?.closest(".keypad") || document.activeElement === document.body;
      if (isFirst || (isOnKeys && !document.activeElement?.matches(":focus-visible"))) {
        find(".ways button").focus({ preventScroll: true });
      }
      find(".hand[aria-current]").scrollIntoView({ block: "nearest", inline: "nearest" });
    },
    keydown(event) {
      const { others, next } = read();
      const key = typedKey(event, state.isMidHand);
      const tab = state.isMidHand && !event.shiftKey ? next : undefined;
      const seat = { ArrowDown: others[0], ArrowUp: others.at(-1), Tab: tab }[event.key];
      if (event.key !== "Shift") state.isMidHand = Boolean(key);
      if (key) act("typed", JSON.stringify(key));
      else if (seat) act("choose", String(seat));
      else if (event.key === "Escape") act("back", sheetAddress());
      else if (event.key === "Enter" && !around(event, "button, a")) act("next");
      else return;
      event.preventDefault();
      document.querySelector(".ways") && find(".ways button").focus({ preventScroll: true });
    },
    actions: {
      ...keyActions(pressKey),
      "typed": (key) => pressKey(JSON.parse(key)),
      "next": moveOn,
      "choose": (seat) => choose(Number(seat)),
      "more": () => (state.showsMore = !state.showsMore),
      "bonus": giveOrTake,
      "buys": (buys) => change({ buys: { ...read().draft.buys, [read().chosen]: Number(buys) } }),
      "out"(seat) {
        change({ out: Number(seat) || null });
        if (seat) choose(read().next);
      },
      "accept"() {
        const round = read();
        change({
          accepted: {
            ...round.draft.accepted,
            [round.chosen]: totalOf(round.keys, round.hand(round.chosen)),
          },
        });
        moveOn();
      },
      "answer-out"() {
        const { draft, chosen } = read();
        change({ out: chosen, hands: { ...draft.hands, [chosen]: [] } });
        moveOn();
      },
      "retype": () => change({ hands: { ...read().draft.hands, [read().chosen]: [] } }),
      "keep-saved": close,
      "use-mine"() {
        const { draft: { round }, move: { out, hands, missed, bonuses } } = read();
        table.forgetDrafts(round);
        replaceWith(correctRound(table, round, 0, { out, hands: { ...hands, ...missed }, bonuses }));
        frame.said = "These are your hands. Save them to correct the round.";
      },
      "mine-are-later"() {
        const { draft } = read();
        table.forgetDrafts(draft.round);
        replaceWith(open(table, table.game.deal, { ...draft, round: table.game.rounds.length }));
      },
    },
  };
}

/**
 * @param {RoundDraft} round
 * @param {{ isAsking: boolean, showsMore: boolean }} state
 * @param {{ rules: string, back: string }} addresses
 */
function drawPad(round, state, addresses) {
  const { game, draft, chosen, next } = round;
  const question = state.isAsking ? questionAbout(round) : null;
  const overtaken = round.isOvertaken ? `Round ${draft.round} has been saved on another screen.` : "";
  const keypad = drawKeypad({
    keys: round.keys,
    name: game.name(chosen),
    parts: round.hand(chosen),
    isFresh: round.isFresh,
    otherwise: inBox(round, chosen, round.preview),
    remark: frame.said || question?.words || overtaken,
    ways: question?.answers ??
      [action("next", { class: "gold" }, next ? `Next: ${game.name(next)}` : "Save round")],
  });
  const { words } = game.rules.contracts[draft.round - 1];
  const [title, aside] = draft.replaces
    ? [`Correct round ${draft.round}`, words]
    : [words, `Round ${draft.round} of ${game.rules.rounds.length}`];
  const header = make(
    "header",
    { class: "top" },
    make("div", {}, make("h1", {}, title), make("span", {}, aside)),
    make(
      "nav",
      {},
      action("more", { class: "more", "aria-pressed": String(state.showsMore) }, "More"),
      link(addresses.rules, { class: "button rules" }, "Rules"),
      action(
        "back",
        { value: addresses.back, "aria-label": "Back to the sheet" },
        "Back",
        make("span", {}, "\u00a0to the sheet"),
      ),
    ),
  );
  const hands = drawHands(round, { ...state, isAsking: Boolean(question) });
  return [
    header,
    make("main", { class: round.keys.order.length > TWO_ROWS ? "pad many-keys" : "pad" }, hands, keypad),
  ];
}
