// The sheet: the round's contract and dealer, everyone's scores, and the buttons of ordinary play.
import { drawCard } from "../../rules/cards.js";
import { action, find, make } from "../../shared/dom.js";
import { SILENCE } from "../../shared/laptop.js";
import { autoLockTip } from "../device.js";
import { aloud, label, latest, outcome } from "../game/telling.js";
import { money } from "../game/words.js";
import { laptop } from "../sync/kit.js";
import { notFound } from "../sync/table.js";
import { endGame } from "./ending.js";
import { badge, classes, frame, go, link, top, unseen } from "./frame.js";
import { codeLink } from "./home.js";
import { correctRound, enterRound } from "./pad.js";
import { MOST_ROUNDS_SHOWN, scores } from "./scores.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Game } from "../game/replay.js" */
/** @import { Table } from "../sync/table.js" */
/** @import { Actions, Screen } from "./frame.js" */

/** Letters. A contract with more is set smaller. */
const [LONG, LONGEST] = [16, 30];

/**
 * @param {Table} table
 * @returns {Screen}
 */
export function sheet(table) {
  let everyRound = false;
  if (table.game.current) frame.said ||= autoLockTip();
  /** @type {(kind: string, seat: string) => unknown} */
  const countBuy = (
    kind,
    seat,
  ) => (frame.said = table.enter({ kind, round: table.game.rounds.length, seat: Number(seat) }));
  return {
    look: "table",
    draw() {
      const showsAll = everyRound || !table.game.current;
      return [heading(table), scores(table, showsAll), footer(table, everyRound)];
    },
    drawn() {
      const [status, words] = [find("#said"), aloud(table.game)];
      if (status.textContent !== words) status.textContent = words;
    },
    actions: {
      ...steps(table),
      "went-out": (seat) => go(enterRound(table, Number(seat))),
      "continue": () => go(table.overtaken ? `${table.address}/pad/${table.overtaken}` : enterRound(table)),
      "buy": (seat) => countBuy("buy", seat),
      "take-back": (seat) => countBuy("take_back", seat),
      "finish": () => endGame(table, { kind: "finish", round: table.game.rounds.length }),
      "rounds": () => (everyRound = !everyRound),
      "correct"(value) {
        const [number, seat] = value.split(" ").map(Number);
        go(correctRound(table, number, seat));
      },
    },
  };
}

/**
 * @param {Table} table
 * @returns {Actions}
 */
export function steps(table) {
  return {
    undo: () => (frame.said = table.enter({ kind: "undo", target: table.toUndo?.id })),
    redo: () => (frame.said = table.enter({ kind: "redo", target: table.game.undone.at(-1)?.id })),
  };
}

/**
 * Redo and Undo. Each keeps its place whether or not the other is offered.
 * @param {Table} table
 */
export function stepButtons({ game, toUndo }) {
  const toRedo = game.undone.at(-1);
  return [
    action(
      "redo",
      { class: "quiet redo", "data-repeats": "redo", disabled: !toRedo },
      "Redo ",
      unseen(label(game, toRedo)),
    ),
    action(
      "undo",
      { class: "quiet undo", "data-repeats": "undo", disabled: !toUndo },
      make("span", {}, `Undo ${label(game, toUndo)}`),
    ),
  ];
}

/** @param {string} words */
function title(words) {
  return make("h1", { class: words.length > LONGEST ? "longest" : words.length > LONG && "long" }, words);
}

/**
 * Where the game is, and the contracts to come.
 * @param {Game} game
 */
function progress({ rules, rounds }) {
  const toCome = rules.contracts.slice(rounds.length).map(({ words }) => words);
  const then = toCome.length ? `then ${toCome.join(" · ")}` : "the last one";
  return `Round ${rounds.length} of ${rules.rounds.length} · ${then}`;
}

/** @param {Table} table */
function heading({ saved, game }) {
  const { rules, current: now } = game;
  if (!now) {
    const above = make("p", { class: "progress" }, `${rules.title} · ${saved.when}`);
    return make(
      "header",
      { class: "heading" },
      above,
      make("div", { class: "contract" }, title(outcome(game))),
    );
  }
  const { words, note } = rules.contracts[now.number - 1];
  const [, , ...piles] = rules.topics.rounds[now.number - 1].examples[0] ?? [];
  const melds = piles.map(([, ...cards]) => make("span", {}, ...cards.map(drawCard)));
  const dealer = game.people[now.dealer ?? 0];
  const deals = make("span", {}, make("b", {}, dealer?.name), ` deals ${rules.rounds[now.number - 1].deal}`);
  return make(
    "header",
    { class: "heading" },
    make("p", { class: "progress" }, progress(game)),
    make(
      "div",
      { class: "contract" },
      title(words),
      make("span", { class: "example", "aria-hidden": "true" }, ...melds),
    ),
    dealer && make("p", { class: "dealer" }, badge(dealer), deals),
    game.money &&
      make("p", { class: "pot" }, make("b", {}, money(game.money.pot)), " ", make("span", {}, "in the pot")),
    note && make("p", { class: "aside" }, note),
  );
}

/**
 * The line in the footer, and any one way on from it. It is the game's latest news, unless something presses.
 * @param {Table} table
 * @returns {[words: string, way?: Child, isPressing?: boolean]}
 */
function news(table) {
  const { game, saved, overtaken, roundInPlay: round } = table;
  const { stalled } = laptop;
  const carryOn = action("continue", { class: "gold" }, "Continue");
  const isBegun = game.current && !round.isBlank;
  const holding = round.playing.filter((seat) => seat !== round.out);
  const handsIn = holding.filter((seat) => round.hasHand(seat)).length;
  const way = isBegun
    ? carryOn
    : game.mayStop && !handsIn && action("finish", { class: "gold" }, "Finish here");
  if (frame.said) return [frame.said, way, true];
  if (stalled?.signed_out) return ["This device is signed out. Nothing is lost.", codeLink(), true];
  if (stalled && stalled.status !== SILENCE) return [`${stalled.reason} The game is kept here.`, way, true];
  if (saved.binned) {
    return [
      "This game is deleted.",
      make("a", { class: "button gold", href: "/history/bin" }, "Deleted games"),
      true,
    ];
  }
  if (saved.twoWays) {
    return [
      "This game went two ways.",
      make("a", { class: "button gold", href: `/games/${table.id}/two-ways` }, "Choose"),
      true,
    ];
  }
  if (overtaken) {
    return [`Another screen saved round ${table.drafts[overtaken].round}, with other hands.`, carryOn, true];
  }
  if (saved.notice && !table.waiting.length) return [saved.notice, way, true];
  if (isBegun && !game.undone.length) {
    return [`Round ${round.draft.round} is waiting, with ${handsIn} of ${holding.length} hands in.`, way];
  }
  return [latest(game), way];
}

/**
 * @param {Table} table
 * @param {boolean} everyRound
 */
function footer(table, everyRound) {
  const { game, address, waiting } = table;
  const [words, way, isPressing] = news(table);
  const isAway = laptop.stalled?.status === SILENCE;
  const where = isAway &&
    make("span", { class: "where" }, waiting.length ? "Kept on this tablet" : "No laptop");
  const allFit = game.rules.rounds.length <= MOST_ROUNDS_SHOWN;
  const rounds = { class: classes("rounds", allFit && "if-narrow"), "aria-pressed": String(everyRound) };
  return make(
    "footer",
    { class: "foot" },
    make(
      "div",
      { class: "news" },
      make("p", { class: isPressing && "pressing", role: "status" }, where, where && " ", words),
      way,
    ),
    make(
      "nav",
      { "aria-label": "The game" },
      ...stepButtons(table),
      game.current
        ? action("rounds", rounds, "Rounds")
        : link(address, { class: "button gold", "data-does": "back" }, "Result"),
      link(`${address}/rules`, {}, "Rules"),
      link(`${address}/menu`, {}, "Menu"),
    ),
  );
}

/**
 * Stands in for a game that this device does not have, until the laptop gives it.
 * @param {Table} table
 * @returns {Screen}
 */
export function missingGame(table) {
  return {
    look: "page",
    draw() {
      const { stalled } = laptop;
      const away = stalled?.status === SILENCE
        ? "That game is not on this tablet, so it needs the laptop."
        : stalled?.reason;
      const words = make(
        "p",
        { class: "lead", role: "status" },
        notFound.get(table.id) ?? away ?? "Fetching the game…",
      );
      const card = make("section", { class: "card narrow" }, words, stalled?.signed_out && codeLink());
      return [top("Scorekeeper", link("#", {}, "Home")), make("main", {}, card)];
    },
    drawn() {
      if (table.isFromPaper && !table.waiting.length && !laptop.stalled) {
        location.replace(`/games/${table.id}`);
      }
    },
    actions: {},
  };
}
