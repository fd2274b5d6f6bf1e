// Setting a game up: seating people, and choosing what to play. It opens with the last table seated.
import { action, findAll, make } from "../../shared/dom.js";
import { forget, recall, remember } from "../../shared/storage.js";
import { isSamePerson, withPot } from "../game/waiting.js";
import { capital, count, money } from "../game/words.js";
import { LIMITS } from "../limits.js";
import { laptop, theKit } from "../sync/kit.js";
import { knownPeople, lastTime, offerCalled, personCalled, startGame } from "../sync/starting.js";
import { choice, mistake, reading, readStakes, stakesFields } from "./fields.js";
import { classes, draw, frame, link, Mistake, replaceWith, top } from "./frame.js";
import { aboutSitter, bench, movedAlong, roundTable } from "./seats.js";

/** @import { Offer, Person, Rules, SetUp } from "../types.js" */
/** @import { Screen } from "./frame.js" */

/**
 * What has been chosen so far. Each text is named as its field is.
 * @typedef {object} Choices
 * @property {Person[]} people
 * @property {string} dealer A key. If it is nobody's, the first to sit down deals.
 * @property {string} name
 * @property {string} rules
 * @property {string} counting
 * @property {string} pot Empty for none.
 * @property {string} ante
 * @property {string} go_out
 */

const CHOICES = "new game";

/**
 * Starts a game, and returns the address of its sheet.
 * @param {SetUp} setUp
 */
export function play(setUp) {
  forget(CHOICES);
  return startGame(setUp).address;
}

/**
 * @param {Offer | undefined} offer
 * @param {Rules} [like] The rules of a game to take the counting and the stakes from.
 */
function gameChoices(offer, like) {
  const { ante = "", goOut = "" } = like?.pot ?? offer?.ways[0].pot ?? {};
  const pot = (like ? like.pot : offer?.forPot) ? "on" : "";
  return {
    rules: offer?.id ?? "",
    counting: (like ?? offer)?.counting ?? "",
    pot,
    ante: `${ante}`,
    go_out: `${goOut}`,
  };
}

/** @returns {Choices} */
function asLastTime() {
  const [last, known] = [lastTime(), knownPeople()];
  const people = last?.people.flatMap((person) => known.find((other) => isSamePerson(person, other)) ?? []) ??
    [];
  const offer = offerCalled(last?.ruleSet);
  const game = offer ? gameChoices(offer, last?.rules) : gameChoices(offerCalled(theKit()?.chosen));
  return { people, dealer: last?.people[last.dealer].key ?? "", name: "", ...game };
}

/** @returns {Choices} The game that was chosen may have been deleted since. */
function choices() {
  const kept = recall(CHOICES, /** @type {Choices | null} */ (null));
  if (kept && offerCalled(kept.rules)) return kept;
  return { ...asLastTime(), ...kept && { people: kept.people, dealer: kept.dealer, name: kept.name } };
}

/** @param {Partial<Choices>} changes */
const change = (changes) => remember(CHOICES, { ...choices(), ...changes });

/**
 * @param {string} ruleSet The id of one to choose, if any.
 * @returns {Screen}
 */
export function newGame(ruleSet) {
  const shown = { chosen: "", moreGames: false, stakes: false };
  if (offerCalled(ruleSet)) change(gameChoices(offerCalled(ruleSet)));

  /** @param {string} key Of a known player. With none, it is whoever's name has been typed. */
  function seat(key) {
    const { people, name } = choices();
    const person = knownPeople().find((each) => each.key === key) ??
      reading("name", () => personCalled(name, people));
    if (people.some((other) => isSamePerson(person, other))) {
      throw new Mistake(
        "name",
        `${person.name} already has a seat. For someone else of that name, add an initial.`,
      );
    }
    if (people.length === LIMITS.mostPlayers) {
      throw new Mistake("name", `The table is full: a game has room for ${LIMITS.mostPlayers} players.`);
    }
    change({ people: [...people, person], name: key ? name : "" });
  }

  function start() {
    shown.chosen = "";
    if (choices().name.trim()) seat("");
    const chosen = choices();
    const [offer, rules] = [offerCalled(chosen.rules), rulesOf(chosen)];
    if (!offer || !rules) throw new Mistake("", "Choose a game.");
    if (chosen.people.length < LIMITS.fewestPlayers) {
      throw new Mistake("name", "A game needs two players or more.");
    }
    const stakes = chosen.pot && rules.pot ? readStakes(chosen) : null;
    const setUp = {
      ruleSet: offer.id,
      people: chosen.people,
      dealer: dealerAmong(chosen),
      countsBuys: offer.countsBuys,
    };
    replaceWith(play({ ...setUp, rules: withPot(rules, stakes) }));
  }

  /** @param {Partial<Choices>} changes */
  function changeSitter(changes) {
    change(changes);
    shown.chosen = "";
  }

  return {
    look: "page new-game",
    draw: () => [
      top("Who’s playing?", link("#", {}, "Home")),
      make("main", {}, drawPeople(choices(), shown.chosen), drawGames(choices(), shown)),
    ],
    drawn() {
      const chosen = /** @type {Record<string, unknown>} */ (choices());
      for (const field of /** @type {HTMLInputElement[]} */ (findAll("main input"))) {
        if (field.type !== "text") field.checked = field.value === chosen[field.name];
        else if (field.value !== chosen[field.name]) field.value = String(chosen[field.name]);
      }
      if (laptop.stalled?.signed_out) location.replace("/code");
    },
    input({ name, type, checked, value }) {
      change(
        name === "rules"
          ? gameChoices(offerCalled(value))
          : { [name]: type === "checkbox" && !checked ? "" : value },
      );
      frame.mistake = null;
      draw();
    },
    actions: {
      seat,
      start,
      choose: (key) => (shown.chosen = key === shown.chosen ? "" : key),
      deal: () => changeSitter({ dealer: shown.chosen }),
      leave: () => changeSitter({ people: choices().people.filter(({ key }) => key !== shown.chosen) }),
      clear: () => changeSitter({ people: [] }),
      draw() {
        const { people } = choices();
        changeSitter({ dealer: people[Math.floor(Math.random() * people.length)].key });
      },
      move(step) {
        const chosen = choices();
        const { people } = chosen;
        const sitter = people.find(({ key }) => key === shown.chosen) ?? people[0];
        change({ people: movedAlong(people, sitter, Number(step)), dealer: people[dealerAmong(chosen)].key });
      },
      "more-games": () => (shown.moreGames = true),
      "stakes": () => (shown.stakes = true),
    },
  };
}

/** @param {Choices} choices */
const dealerAmong = ({ people, dealer }) => Math.max(0, people.findIndex(({ key }) => key === dealer));

/** @param {Choices} choices */
function rulesOf({ rules, counting }) {
  const { ways = [] } = offerCalled(rules) ?? {};
  return ways.find((way) => way.counting === counting) ?? ways.at(0);
}

/**
 * @param {Choices} choices
 * @param {string} chosenKey
 */
function drawPeople(choices, chosenKey) {
  const { people, name } = choices;
  const chosen = people.find(({ key }) => key === chosenKey);
  const sitters = people.map((person, index) => {
    return { person, tag: index === dealerAmong(choices) && "deals", isChosen: person === chosen };
  });
  const middle = rulesOf(choices)?.packs[people.length] ?? "Sit down in order, clockwise";
  const invite = knownPeople().length ? "Tap to take the next seat" : "Type each player’s name";
  const below = chosen
    ? aboutSitter(
      chosen.name,
      action("deal", {}, `${chosen.name} deals`),
      action("leave", {}, `${chosen.name} is not playing`),
      action("draw", {}, "Draw for the deal"),
      action("clear", {}, "Clear the table"),
    )
    : bench("seat", people, { invite, add: "Add player", typed: name });
  return make(
    "section",
    { class: "card people", "aria-label": "Players" },
    roundTable(sitters, middle),
    below,
  );
}

/**
 * @param {Choices} choices
 * @param {{ moreGames: boolean, stakes: boolean }} shown
 */
function drawGames(choices, shown) {
  const offers = theKit()?.games.filter(({ ours, id }) => ours || shown.moreGames || id === choices.rules) ??
    [];
  const drawn = offers.map((offer) => {
    const [rules, isChosen] = [offer.ways[0], offer.id === choices.rules];
    const radio = choice({ type: "radio", name: "rules", value: offer.id }, make("b", {}, rules.name));
    const options = isChosen ? optionsOf(offer, choices, shown.stakes) : [];
    return make(
      "div",
      { class: classes("offer", isChosen && "chosen") },
      radio,
      make("p", { class: "soft" }, summary(rules)),
      ...options,
    );
  });
  const more = !shown.moreGames && action("more-games", { class: "quiet" }, "More games");
  const list = make(
    "div",
    { class: "offers", role: "radiogroup", "aria-label": "Which game?" },
    ...drawn,
    more,
  );
  const start = action("start", { class: "gold big" }, "Start game");
  return make("section", { class: "card games", "aria-label": "The game" }, list, mistake(), start);
}

/** @param {Rules} rules */
function summary({ rounds, hasBuys, buysInGame, buy, buys }) {
  const [limit, ...others] = new Set(rounds.map((round) => round.buys));
  const each = (/** @type {number} */ number) => `${number} ${number === 1 ? buy : buys}`;
  const limited = buysInGame
    ? `${each(buysInGame)} a game`
    : limit && !others.length && `${each(limit)} a round`;
  return [count(rounds.length, "round"), hasBuys ? limited : `no ${buys}`].filter(Boolean).join(", ");
}

/**
 * @param {Offer} offer
 * @param {Choices} choices
 * @param {boolean} showsStakes
 */
function optionsOf({ ways: [rules], countings }, choices, showsStakes) {
  const type = countings.length > 1 ? "radio" : "checkbox";
  const forPot = Boolean(rules.pot && choices.pot);
  const free = !forPot && rules.buyCost > 0 &&
    `${capital(rules.buys)} are free tonight, with no pot to pay into.`;
  return [
    type === "radio" && choice({ type, name: "counting", value: "" }, "The usual counting"),
    ...countings.flatMap(({ name, label, explained }) => [
      choice({ type, name: "counting", value: name }, label),
      make("p", { class: "soft" }, explained),
    ]),
    rules.pot && choice({ type: "checkbox", name: "pot", value: "on" }, "Play for the pot"),
    ...forPot ? stakesOf(rules, choices, showsStakes) : [],
    free && make("p", { class: "notice" }, free),
  ];
}

/**
 * The stakes, in words or in their boxes, and a warning if the antes cannot pay for every go-out.
 * @param {Rules} rules
 * @param {Choices} choices
 * @param {boolean} inBoxes
 */
function stakesOf({ rounds }, choices, inBoxes) {
  const boxes = make("div", { class: "fields" }, ...stakesFields(choices.ante, choices.go_out));
  try {
    const [{ ante, goOut }, players] = [readStakes(choices), choices.people.length];
    const words = make("p", { class: "soft" }, `${money(ante)} each, ${money(goOut)} for going out. `);
    words.append(action("stakes", { class: "quiet", "aria-label": "Change the stakes" }, "Change"));
    const runsDry = players >= LIMITS.fewestPlayers && ante * players < goOut * rounds.length;
    const warning =
      `${players} players put in ${money(ante * players)}, and ${
        count(rounds.length, "go-out")
      } would take ` +
      `${money(goOut * rounds.length)}. If the pot runs dry, going out pays nothing.`;
    return [inBoxes ? boxes : words, runsDry && make("p", { class: "notice" }, warning)];
  } catch (error) {
    if (error instanceof Mistake) return [boxes];
    throw error;
  }
}
