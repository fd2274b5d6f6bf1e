// The rules, a topic at a time. Python words them (`rulebook/as_data.py`), and this only shows them.
import { button, find, make } from "../shared/dom.js";
import { newId, tell } from "../shared/laptop.js";
import { today } from "../shared/sending.js";
import { forget } from "../shared/storage.js";
import { drawExample } from "./cards.js";
import { drawRuling, drawWriting } from "./rulings.js";

/** @typedef {import("./cards.js").Example} Example */
/** @typedef {import("./rulings.js").Ruling} Ruling */

/**
 * @typedef {object} Topic
 * @property {string} key
 * @property {string} name
 * @property {string[]} lead Sentences for large type.
 * @property {string[]} more
 * @property {Example[]} examples
 * @property {[cards: string, points: string][]} values
 * @property {Ruling[]} rulings
 */

/**
 * @typedef {object} Topics
 * @property {string} title
 * @property {string | null} editor Null for rules that belong to no rule set, and so can have no rulings.
 * @property {Topic[]} topics The first is This round, which `rounds` and `packs` complete.
 * @property {{contract: string, more: string[], examples: Example[]}[]} rounds
 * @property {Record<string, string>} packs By the number of players, or "any".
 */

/**
 * @typedef {object} Options
 * @property {number} [round]
 * @property {number} [players]
 * @property {() => void} [onBack] With it, the screen has a heading and a Back button of its own.
 * @property {string | null} [rulingsAt] Where rulings are posted. Without it, they are only read.
 * @property {(topics: Topics) => void} [onRuled] Is given the topics as they stand after a ruling.
 */

const NEW_RULING = "new";

/**
 * @param {HTMLElement} container
 * @param {Topics} data
 * @param {Options} options
 */
export function showTopics(container, data, { round = 1, players, onBack, rulingsAt, onRuled } = {}) {
  let place = 0;
  let shownRound = Math.min(round, data.rounds.length);
  /** @type {string | undefined} The key of the ruling whose box is open. */
  let writing;
  /** Kept until a new ruling is saved, so that sending one twice makes one. */
  let newKey = newId();

  /** @type {import("./rulings.js").Pen | null} */
  const pen = rulingsAt && data.editor ? { rule, write, editor: data.editor } : null;
  const panel = make("section", { class: "card topic", tabindex: -1 });
  const tabs = data.topics.map(({ name }, index) => button(name, () => open(index)));
  const back = onBack && button("Back to the game", onBack);
  back?.classList.add("gold");
  const top = back && make("div", { class: "topics-top" }, make("h2", {}, data.title), back);
  const list = make("nav", { "aria-label": "Topics" }, ...tabs);
  container.replaceChildren(make("div", { class: "topics" }, top, list, panel));
  draw();

  /** @param {number} index */
  function open(index) {
    [place, writing, newKey] = [index, undefined, newId()];
    draw();
    panel.focus({ preventScroll: true });
    if (panel.getBoundingClientRect().top < 0) list.scrollIntoView();
  }

  /**
   * Where this device keeps the words typed for a ruling until they are saved.
   * @param {Ruling} ruling
   */
  function draftOf(ruling) {
    return `ruling:${data.editor} ${ruling.key}`;
  }

  /** @param {Ruling | null} ruling */
  function write(ruling) {
    writing = ruling?.key;
    draw();
    (panel.querySelector("input") ?? panel).focus({ preventScroll: true });
    panel.querySelector("form")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Ruling} ruling
   * @param {string} answer
   */
  async function rule(ruling, answer) {
    const key = ruling.key === NEW_RULING ? newKey : ruling.key;
    const topic = ruling.question ? "" : data.topics[place].key;
    const reply = await tell(rulingsAt ?? "", new URLSearchParams({ key, topic, answer, today: today() }));
    if (!("topics" in reply)) {
      find(".topic-trouble", panel).textContent = reply.reason ?? "That could not be saved. Try again.";
      return;
    }
    forget(draftOf(ruling));
    [data, newKey] = [/** @type {Topics} */ (reply.topics), newId()];
    onRuled?.(data);
    write(null);
  }

  function draw() {
    const [topic, next] = [data.topics[place], data.topics[place + 1]];
    const shown = place ? topic : inRound(topic, data, shownRound, players);
    const rulings = writing === NEW_RULING ? [...topic.rulings, { key: NEW_RULING }] : topic.rulings;
    const scrolled = panel.getAttribute("aria-label") === topic.name
      ? find(".topic-body", panel).scrollTop
      : 0;
    const body = make(
      "div",
      { class: "topic-body", tabindex: 0 },
      ...explain(shown),
      !place && roundButtons(),
      ...rulings.map((each) =>
        pen && each.key === writing ? drawWriting(each, pen, draftOf(each)) : drawRuling(each, pen)
      ),
    );
    const add = pen && button("Add a ruling", () => write({ key: NEW_RULING }));
    const onward = next && button(`Next: ${next.name}`, () => open(place + 1));
    onward?.classList.add("next-topic");
    const foot = make("div", { class: "topic-foot" }, add, onward);
    panel.replaceChildren(body, make("p", { class: "topic-trouble", role: "alert" }), foot);
    panel.setAttribute("aria-label", topic.name);
    body.scrollTop = scrolled;
    tabs.forEach((tab, index) => tab.setAttribute("aria-current", String(index === place)));
  }

  function roundButtons() {
    const buttons = data.rounds.map((_, index) => {
      const each = button(String(index + 1), () => {
        shownRound = index + 1;
        open(0);
      });
      each.setAttribute("aria-label", `Round ${index + 1}`);
      each.setAttribute("aria-pressed", String(index + 1 === shownRound));
      return each;
    });
    return make("div", { class: "topic-rounds" }, "See round", ...buttons);
  }
}

/**
 * This round's topic, filled in for one round and one table.
 * @param {Topic} topic
 * @param {Topics} data
 * @param {number} number
 * @param {number} [players]
 * @returns {Topic}
 */
function inRound(topic, data, number, players) {
  const { contract, more, examples } = data.rounds[number - 1];
  const pack = data.packs[players ?? "any"] ?? data.packs.any;
  const lead = [`Round ${number}: ${contract}`];
  return { ...topic, lead, examples, more: [...topic.lead, [...more, pack].join(" "), topic.more.join(" ")] };
}

/** @param {Topic} topic */
function explain({ lead, more, examples, values }) {
  const worth = values.map(([cards, points]) =>
    make("div", {}, make("dt", {}, cards), make("dd", {}, points))
  );
  const kind = examples[0]?.[0] === "1" ? "steps" : examples.length <= 2 ? "few" : "";
  return [
    ...lead.map((sentence) => make("p", { class: "lead" }, sentence)),
    values.length > 0 && make("dl", { class: "worth" }, ...worth),
    examples.length > 0 && make("ul", { class: `examples ${kind}` }, ...examples.map(drawExample)),
    ...more.map((sentence) => make("p", { class: "more" }, sentence)),
  ];
}
