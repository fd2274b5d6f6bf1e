// The rules, a topic at a time. Python words them (`rulebook/topics.py`), and this only shows them.
import { button, find, make } from "../shared/dom.js";
import { newId, tell } from "../shared/laptop.js";
import { forget } from "../shared/storage.js";
import { drawExample } from "./cards.js";
import { drawRuling, drawRulingForm } from "./rulings.js";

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
 * @property {string} goal
 * @property {Topic[]} topics The first is This round, which `goal`, `rounds` and `packs` complete.
 * @property {{contract: string, more: string[], examples: Example[]}[]} rounds
 * @property {Record<string, string>} packs By the number of players, or "any".
 * @property {number} longestRuling
 */

/**
 * @typedef {object} Options
 * @property {number} [round]
 * @property {number} [players]
 * @property {() => void} [onBack] With it, the screen has a heading and a Back button of its own.
 * @property {string | null} [rulingsAt] Where rulings are posted: `/rules/<id>/rulings`. Without it, they are only read.
 * @property {(topics: Topics) => void} [onRuled] Is given the topics as they stand after a ruling.
 */

/**
 * Draws the topics in the container. Returns a function that shows newer ones, in the same place.
 * @param {HTMLElement} container
 * @param {Topics} data
 * @param {Options} options
 * @returns {(newer: Topics) => void}
 */
export function showTopics(container, data, { round = 1, players, onBack, rulingsAt, onRuled } = {}) {
  let place = 0;
  let shownRound = Math.min(round, data.rounds.length);
  /** @type {Ruling | null} The one whose box is open. A new one has its key already, so sending twice makes one. */
  let writing = null;

  const panel = make("section", { class: "card topic", tabindex: -1 });
  const tabs = data.topics.map(({ name }, index) => button(name, () => open(index)));
  const back = onBack && button("Back to the game", onBack);
  back?.classList.add("gold");
  const top = back && make("div", { class: "topics-top" }, make("h2", {}, data.title), back);
  const list = make("nav", { "aria-label": "Topics" }, ...tabs);
  container.replaceChildren(make("div", { class: "topics" }, top, list, panel));
  draw();

  return (newer) => {
    data = newer;
    if (!writing) draw(); // Drawing would take the keyboard away.
  };

  /** @param {number} index */
  function open(index) {
    [place, writing] = [index, null];
    draw();
    panel.focus({ preventScroll: true });
    if (panel.getBoundingClientRect().top < 0) list.scrollIntoView();
  }

  /** @param {Ruling | null} ruling */
  function write(ruling) {
    writing = ruling;
    draw();
    (panel.querySelector("input") ?? panel).focus({ preventScroll: true });
    panel.querySelector("form")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Ruling} ruling */
  function rulingForm(ruling) {
    const [key, topic] = [ruling.key, data.topics[place].key];
    const draft = `ruling:${rulingsAt} ${ruling.text ? key : topic}`;

    /** @param {Record<string, string>} fields */
    async function send(fields) {
      const reply = await tell(rulingsAt ?? "", new URLSearchParams({ key, topic, ...fields }));
      if (!("ruling" in reply)) {
        find(".topic-trouble", panel).textContent = reply.reason ?? "That could not be saved. Try again.";
        return;
      }
      forget(draft);
      data = withRuling(data, topic, key, /** @type {Ruling | null} */ (reply.ruling));
      onRuled?.(data);
      write(null);
    }

    return drawRulingForm(ruling, { longest: data.longestRuling, draft, send, cancel: () => write(null) });
  }

  /** @param {Ruling[]} rulings */
  function drawRulings(rulings) {
    return (writing ? put(rulings, writing) : rulings).map((each) =>
      each === writing ? rulingForm(each) : drawRuling(each, rulingsAt ? () => write(each) : null)
    );
  }

  function draw() {
    const [topic, next] = [data.topics[place], data.topics[place + 1]];
    const shown = place ? topic : inRound(topic, data, shownRound, players);
    const isSame = panel.getAttribute("aria-label") === topic.name;
    const scrolled = isSame ? find(".topic-body", panel).scrollTop : 0;
    const body = make(
      "div",
      { class: "topic-body", tabindex: 0 },
      ...explain(shown),
      ...drawRulings(topic.rulings),
      !place && roundButtons(),
    );
    const add = rulingsAt && !writing && button("Add a ruling", () => write({ key: newId(), text: "" }));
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
 * Returns the rulings with this one in the place of its namesake, or else at the end.
 * @param {Ruling[]} rulings
 * @param {Ruling} ruling
 */
function put(rulings, ruling) {
  return [...new Map([...rulings, ruling].map((each) => [each.key, each])).values()];
}

/**
 * Returns the topics with one ruling added, changed or, if it is null, removed.
 * @param {Topics} data
 * @param {string} topicKey
 * @param {string} key
 * @param {Ruling | null} ruling
 * @returns {Topics}
 */
function withRuling(data, topicKey, key, ruling) {
  const topics = data.topics.map((topic) => {
    if (topic.key !== topicKey) return topic;
    const rulings = ruling ? put(topic.rulings, ruling) : topic.rulings.filter((each) => each.key !== key);
    return { ...topic, rulings };
  });
  return { ...data, topics };
}

/**
 * Returns This round's topic, filled in for one round and one table.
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
  const dealing = [...topic.lead, ...topic.more].join(" ");
  return { ...topic, lead, examples, more: [data.goal, [...more, pack].join(" "), dealing] };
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
