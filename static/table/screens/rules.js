// The rules by topic: those of the game in play or, with the laptop away, of any rule set in the kit.
import { showTopics } from "../../rules/topics.js";
import { find, make } from "../../shared/dom.js";
import { laptop, theKit } from "../sync/kit.js";
import { offerCalled } from "../sync/starting.js";
import { act, link, top } from "./frame.js";

/** @import { Options, Topics } from "../../rules/topics.js" */
/** @import { Table } from "../sync/table.js" */
/** @import { Screen } from "./frame.js" */

/**
 * `topics.js` draws itself, so the frame is told to leave its place alone.
 * @param {() => Topics} topics They are shown afresh whenever they change, as after a ruling on another screen.
 * @param {Options} options
 * @returns {Screen}
 */
function topicsScreen(topics, options) {
  let [shown, update] = [topics(), (/** @type {Topics} */ _newer) => {}];
  return {
    look: "table",
    draw: () => [make("main", { class: "rules-screen", "data-own": "" })],
    drawn(isFirst) {
      if (topics() !== shown) update(shown = topics());
      if (!isFirst) return;
      update = showTopics(find(".rules-screen"), shown, options);
      find(".rules-screen button").focus();
    },
    actions: {},
  };
}

/**
 * @param {Table} table
 * @param {string} draft The name of the one on the pad, if the rules were opened from there.
 */
export function rulesOfGame(table, draft) {
  const { game, saved, address } = table;
  const mayRule = !laptop.stalled && offerCalled(saved.ruleSet);
  return topicsScreen(() => table.game.rules.topics, {
    round: table.drafts[draft]?.round ?? game.rounds.length,
    players: game.present.length,
    onBack: () =>
      act("back", draft ? `${address}/pad/${draft}` : `${address}${game.current ? "" : "/sheet"}`),
    rulingsAt: mayRule ? `/rules/${saved.ruleSet}/rulings` : null,
  });
}

/**
 * @param {string} id A rule set's. With none, the screen lists them.
 * @returns {Screen}
 */
export function rulesToRead(id) {
  const topics = offerCalled(id)?.ways[0].topics;
  if (topics) {
    return topicsScreen(() => topics, { onBack: () => act("back", "#rules") });
  }
  return {
    look: "page",
    draw() {
      const offers = theKit()?.games ?? [];
      const items = offers.map(({ id, ways }) =>
        make("li", {}, link(`#rules/${id}`, {}, make("b", {}, ways[0].name)))
      );
      const card = make("section", { class: "card" }, make("ul", { class: "shelf" }, ...items));
      return [top("Rules", link("#", {}, "Home")), make("main", {}, card)];
    },
    actions: {},
  };
}
