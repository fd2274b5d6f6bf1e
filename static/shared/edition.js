// Keeping up with upgrades, and knowing where the browser has the table in its cache.
// Only a navigation or a reload puts that page there. Never fetch it: in WebKit that spoils the cached copy.
import { recall, remember } from "./storage.js";

export const EDITION = document.documentElement.dataset.edition ?? "";
const KEPT_AT = "table kept at";
const RENEWAL = "renewal";

/** The address at which this browser last had the table, if any. It may have emptied its cache since. */
export const keptPage = () => recall(KEPT_AT, "");

export const noteKeptPage = () => remember(KEPT_AT, location.pathname);

/**
 * Reloads a page that is older than the laptop's edition, and returns whether it did. It tries only once.
 * @param {string | null | undefined} edition
 */
export function renewFor(edition) {
  const renewal = `${location.pathname} from ${EDITION} to ${edition}`;
  if (!edition || edition === EDITION || history.state?.[RENEWAL] === renewal) return false;
  history.replaceState({ [RENEWAL]: renewal }, "");
  location.reload();
  return true;
}
