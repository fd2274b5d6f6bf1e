// People round a table, and the others who could take a seat. New game and the Menu both use these.
import { action, make } from "../../shared/dom.js";
import { isSamePerson } from "../game/waiting.js";
import { knownPeople } from "../sync/starting.js";
import { form, submit, textField } from "./fields.js";
import { badge, classes, unseen } from "./frame.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Person } from "../types.js" */

/** @typedef {{ person: Person, tag?: string | false, isChosen: boolean }} Sitter */

/** With more players than this, two sit at each end of the table. */
const ONE_AT_EACH_END = 8;

/**
 * Draws the sitters clockwise from the top. A tap on one does "choose", with their key.
 * @param {Sitter[]} sitters
 * @param {Child} middle
 */
export function roundTable(sitters, middle) {
  const seats = sitters.map(({ person, tag, isChosen }) =>
    action(
      "choose",
      { class: "seat", value: person.key, "aria-pressed": String(isChosen) },
      badge(person),
      make("b", {}, person.name),
      " ",
      tag && make("span", { class: classes("tag", tag === "deals" && "deals") }, tag),
    )
  );
  const atEachEnd = seats.length > ONE_AT_EACH_END ? 2 : Number(seats.length >= 4);
  const alongTheTop = Math.ceil(seats.length / 2) - atEachEnd;
  const sides = {
    far: alongTheTop,
    right: atEachEnd,
    near: seats.length - alongTheTop - 2 * atEachEnd,
    left: atEachEnd,
  };
  const drawn = Object.entries(sides).map(([side, number]) =>
    make("div", { class: side }, ...seats.splice(0, number))
  );
  const look = classes("round-table", sitters.length > ONE_AT_EACH_END && "crowded");
  return make("div", { class: look }, ...drawn, make("p", { class: "cloth", role: "status" }, middle));
}

/**
 * The known people who are not among these, and a box for someone new. Either does `does`: a face with its key,
 * and the box with none.
 * @param {string} does
 * @param {Person[]} seated
 * @param {{ invite: string, add: string, typed?: string, more?: Child }} words
 */
export function bench(does, seated, { invite, add, typed, more }) {
  const others = knownPeople().filter((person) => !seated.some((other) => isSamePerson(person, other)));
  const faces = others.map((person) =>
    make("button", { type: "submit", class: "face", value: person.key }, badge(person), person.name)
  );
  const box = textField("name", unseen("Player name"), {
    placeholder: "Someone new",
    autocapitalize: "words",
    value: typed,
  });
  // The box's button comes first, since that is the one that Enter presses.
  const someoneNew = make("div", { class: "someone-new" }, box, submit(add));
  return form(
    does,
    "bench",
    make("p", { class: "soft" }, invite),
    make("div", { class: "stack" }, more),
    someoneNew,
    make("div", { class: "row faces" }, ...faces),
  );
}

/**
 * The order with one sitter moved a seat clockwise, or back.
 * @template T
 * @param {T[]} order
 * @param {T} sitter
 * @param {number} step
 */
export function movedAlong(order, sitter, step) {
  const other = order.at((order.indexOf(sitter) + step) % order.length) ?? sitter;
  return order.map((each) => (each === sitter ? other : each === other ? sitter : each));
}

/**
 * What can be done with the sitter who was tapped. It stands in place of the bench.
 * @param {string} name
 * @param {Child[]} ways
 */
export function aboutSitter(name, ...ways) {
  const moves = [action("move", { value: -1 }, "↺ Move back"), action("move", { value: 1 }, "Move on ↻")];
  const row = make("div", { class: "row" }, ...ways, ...moves, action("choose", { value: "" }, "Done"));
  return make(
    "div",
    { class: "bench", role: "group", "aria-label": name },
    make("p", {}, make("b", {}, name)),
    row,
  );
}
