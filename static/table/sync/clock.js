// The time by the laptop's clock, using the difference that was last measured, in this device's own time zone.
import { recall } from "../../shared/storage.js";
import { LIMITS } from "../limits.js";
import { CLOCK, CLOCK_READ_AT } from "./kit.js";

const MINUTE_MS = 60_000;

/** If this device's clock has been put back since that was measured, it is taken to be right now. */
export function now() {
  const isPutBack = Date.now() < recall(CLOCK_READ_AT, 0) - MINUTE_MS;
  return Date.now() + (isPutBack ? 0 : recall(CLOCK, 0));
}

/** @param {number} time */
const aheadOfUtc = (time) => -new Date(time).getTimezoneOffset() * MINUTE_MS;

/** Now, with the zone, so that the laptop can tell which evening it was. */
export function timeStamp() {
  const time = now();
  const ahead = aheadOfUtc(time);
  const zone = new Date(Math.abs(ahead)).toISOString().slice(11, 16);
  return new Date(time + ahead).toISOString().replace("Z", (ahead < 0 ? "-" : "+") + zone);
}

/** The day to which a moment belongs at the card table, where an evening runs on past midnight. */
export function eveningOf(time = now()) {
  return new Date(time + aheadOfUtc(time) - LIMITS.nightSeconds * 1000).toISOString().slice(0, 10);
}
