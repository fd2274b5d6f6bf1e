// Draws the pad's list of everyone's hands, and the buttons for the chosen one.
import { action, make } from "../../shared/dom.js";
import { partsOf, totalOf } from "../game/hand.js";
import { buysInWords, money, points, signed } from "../game/words.js";
import { badge, classes } from "./frame.js";

/** @import { RoundDraft } from "../game/draft.js" */
/** @import { Game } from "../game/replay.js" */
/** @import { Seat } from "../types.js" */

/** With more players than these, the list has two columns: on a narrow screen, and on any. */
const [FEW_PLAYERS, MANY_PLAYERS] = [6, 8];

/**
 * @param {RoundDraft} round
 * @param {{ isAsking: boolean, showsMore: boolean }} state
 */
export function drawHands(round, { isAsking, showsMore }) {
  const { seats, preview } = round;
  const rows = seats.map((seat) => row(round, seat, preview));
  const extras = isAsking ? [] : [...outButtons(round), ...bonusButtons(round), buysStepper(round)];
  const size = seats.length <= FEW_PLAYERS ? "few" : seats.length > MANY_PLAYERS && "many";
  return make(
    "section",
    { class: classes("card hands", size), "aria-label": "Hands" },
    make("div", { class: "list" }, ...rows),
    make("div", { class: classes("extras", showsMore && "open") }, ...extras),
  );
}

/**
 * What stands in a player's box: their hand, "out", or in brackets the score that they get for sitting out.
 * @param {RoundDraft} round
 * @param {Seat} seat
 * @param {Game | null} preview
 */
export function inBox(round, seat, preview) {
  if (seat === round.out) return "out";
  if (round.hand(seat).length) {
    return round.hasHand(seat) ? String(totalOf(round.keys, round.hand(seat))) : "?";
  }
  const given = round.absent.includes(seat) && preview?.rows[round.draft.round - 1][seat];
  return given ? `(${given.points})` : "";
}

/**
 * @param {RoundDraft} round
 * @param {Seat} seat
 * @param {Game | null} preview
 */
function remarks(round, seat, preview) {
  const takes = seat === round.out && preview?.money?.goOuts[round.draft.round];
  const said = round.game.rules.bonuses.filter((bonus) => round.holdersOf(bonus).includes(seat)).map((
    { name },
  ) => name);
  if (takes) said.unshift(`takes ${money(takes)}`);
  if (round.absent.includes(seat)) said.unshift("sat out");
  if (round.sent[seat] !== undefined && seat !== round.out) {
    const sent = totalOf(round.keys, partsOf(round.sent[seat]));
    said.unshift(sent === totalOf(round.keys, round.hand(seat)) ? "sent" : `sent ${sent}`);
  }
  return said.join(" · ");
}

/**
 * @param {RoundDraft} round
 * @param {Seat} seat
 * @param {Game | null} preview
 */
function row(round, seat, preview) {
  const [person, hand, remark] = [
    round.game.people[seat],
    inBox(round, seat, preview),
    remarks(round, seat, preview),
  ];
  const attributes = {
    class: "hand",
    value: seat,
    "aria-label": `${person.name}’s hand: ${`${hand} ${remark}`.trim() || "blank"}`,
    "aria-current": seat === round.chosen && "true",
  };
  return action(
    "choose",
    attributes,
    badge(person),
    make("span", { class: "name" }, make("b", {}, person.name), remark && make("span", {}, remark)),
    make("span", { class: classes("box", seat === round.out && "out") }, hand),
    make("span", { class: "new-total" }, preview && hand && `→ ${points(preview.totals[seat])}`),
  );
}

/** @param {RoundDraft} round */
function outButtons({ chosen, out, playing, game }) {
  const mayGoOut = chosen !== out && playing.includes(chosen);
  return [
    mayGoOut && action("out", { value: chosen }, `${game.name(chosen)} went out${out ? " instead" : ""}`),
    out && action("out", { value: "" }, "Nobody went out"),
  ];
}

/** @param {RoundDraft} round */
function bonusButtons(round) {
  return round.game.rules.bonuses.map((bonus) => {
    const seat = round.candidateFor(bonus);
    const effect = bonus.times > 1 ? `× ${bonus.times}` : signed(bonus.points);
    const pressed = seat !== null && round.holdersOf(bonus).includes(seat);
    const whose = seat ? round.game.name(seat) : "whoever goes out";
    const attributes = { value: bonus.name, "aria-pressed": String(pressed), disabled: !seat };
    return action("bonus", attributes, `${bonus.name} ${effect} for ${whose}`);
  });
}

/** @param {RoundDraft} round */
function buysStepper(round) {
  const { chosen, game, draft } = round;
  const [bought, most] = [draft.buys?.[chosen] ?? 0, round.mostBuys(chosen)];
  /** @type {(buys: number, word: string, sign: string) => HTMLElement} */
  const step = (buys, word, sign) => {
    const name = `One ${game.rules.buy} ${word} for ${game.name(chosen)}`;
    return action("buys", { value: buys, "aria-label": name, disabled: buys < 0 || buys > most }, sign);
  };
  const parts = [step(bought - 1, "fewer", "−"), buysInWords(game, bought), step(bought + 1, "more", "+")];
  return most > 0 && make("span", { class: "stepper" }, ...parts);
}
