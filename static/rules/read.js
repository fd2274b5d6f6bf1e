// The pages that show only rules.
import { find } from "../shared/dom.js";
import { showTopics } from "./topics.js";

const place = find("#by-topic");
showTopics(place, JSON.parse(place.dataset.topics ?? ""), JSON.parse(place.dataset.options ?? ""));
