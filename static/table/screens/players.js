// The Menu's page for the people at the table: who joins, sits out, leaves, deals or moves.
import { action, make } from "../../shared/dom.js";
import { isSamePerson } from "../game/waiting.js";
import { money, wholeNumber } from "../game/words.js";
import { LIMITS } from "../limits.js";
import { knownPeople, personCalled } from "../sync/starting.js";
import { mistake, numberField, reading } from "./fields.js";
import { Mistake } from "./frame.js";
import { aboutSitter, bench, movedAlong, roundTable } from "./seats.js";

/** @import { Game } from "../game/replay.js" */
/** @import { Table } from "../sync/table.js" */
/** @import { Seat } from "../types.js" */
/** @import { Enter, Page } from "./menu.js" */

/**
 * @param {Table} table
 * @param {Enter} enter
 * @returns {Page}
 */
export function playersPage(table, enter) {
  const shown = { seat: 0, isWrongPerson: false };

  /**
   * The fields of an entry that names someone, by a face that was tapped or a name that was typed.
   * @param {string} key
   * @param {string} typed
   */
  function someone(key, typed) {
    const seated = Object.values(table.game.people);
    const person = knownPeople().find((each) => each.key === key) ??
      reading("name", () => personCalled(typed, seated));
    return { name: person.name, key: person.key, shown: { person } };
  }

  function below() {
    const { game } = table;
    const name = game.name(shown.seat);
    if (!game.order.includes(shown.seat)) {
      return game.current ? joining(game) : make("p", {}, "Tap the wrong person.");
    }
    if (!shown.isWrongPerson && game.current) return aboutSitter(name, ...waysFor(game, shown.seat));
    return bench("swap", [game.people[shown.seat]], {
      invite: `Whose scores are marked ${name}?`,
      add: "Put it right",
    });
  }

  return {
    title: "Players",
    draw() {
      const { game } = table;
      const sitters = game.order.map((seat) => ({
        person: game.people[seat],
        tag: tagOf(game, seat),
        isChosen: seat === shown.seat,
      }));
      const cloth = roundTable(sitters, game.rules.packs[game.present.length]);
      return [make("section", { class: "card people" }, cloth, below(), mistake())];
    },
    actions: {
      "choose"(key) {
        const seat = table.game.order.find((each) =>
          table.game.people[each].key === key && each !== shown.seat
        );
        Object.assign(shown, { seat: seat ?? 0, isWrongPerson: false });
      },
      "happens": (kind) => enter({ kind, round: table.game.rounds.length, seat: shown.seat }),
      "wrong-person": () => (shown.isWrongPerson = true),
      "swap": (key, { name }) => enter({ kind: "swap", seat: shown.seat, ...someone(key, name) }),
      "unseat"() {
        enter({ kind: "unseat", seat: shown.seat });
        // The seat may be given to another, who must not get this player's hand.
        const { draft } = table.roundInPlay;
        const hands = { ...draft.hands, [shown.seat]: [] };
        table.keepDraft(table.game.deal, {
          ...draft,
          hands,
          out: draft.out === shown.seat ? null : draft.out,
          bonuses: {},
        });
      },
      "move"(step) {
        const { order, rounds } = table.game;
        const refusal = table.enter({
          kind: "reseat",
          round: rounds.length,
          order: movedAlong(order, shown.seat, Number(step)),
        });
        if (refusal) throw new Mistake("", refusal);
      },
      "join"(key, { name, start = "" }) {
        const { people, order, rounds } = table.game;
        const [who, seats] = [someone(key, name), Object.keys(people).map(Number)];
        const total = () => wholeNumber(start, "A starting total", -LIMITS.highestHand, LIMITS.highestTotal);
        enter({
          ...who,
          kind: "join",
          round: rounds.length,
          seat: seats.find((seat) => isSamePerson(people[seat], who)) ?? Math.max(...seats) + 1,
          after: order.at(-1),
          start: start.trim() ? reading("start", total) : null,
        });
      },
    },
  };
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function tagOf({ current: now, left }, seat) {
  if (seat in left) return "left";
  return now !== null && (now.dealer === seat ? "deals" : !now.playing.has(seat) && "sits out");
}

/** @param {Game} game */
function joining(game) {
  const { pot } = game.rules;
  const missed = game.rows.length ? " For each round missed, they score that round’s highest hand." : "";
  return bench("join", game.order.map((seat) => game.people[seat]), {
    invite: `Tap a player at the table, or add one${pot ? `, who puts in ${money(pot.ante)}` : ""}.${missed}`,
    add: "Add player",
    more: game.rows.length > 0 && numberField("start", "Or a starting total"),
  });
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function waysFor(game, seat) {
  const [name, plays] = [game.name(seat), game.current?.playing.has(seat)];
  /** @type {(kind: string, words: string) => HTMLElement} */
  const happens = (kind, words) => action("happens", { value: kind }, `${name} ${words}`);
  return [
    plays && game.current?.dealer !== seat && happens("deal", "deals"),
    plays ? happens("sit_out", "sits this round out") : happens("come_back", "comes back"),
    game.rows.length
      ? !(seat in game.left) && happens("leave", "leaves")
      : action("unseat", {}, `${name} is not playing`),
    action("wrong-person", {}, "We picked the wrong person"),
  ];
}
