// What kind of device this is, and keeping its screen on. Where the browser cannot, the scorer is told how.
import { recall, remember } from "../shared/storage.js";

const TOLD = "told about auto-lock";

export function stayAwake() {
  const hold = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", hold);
  hold();
}

/** An iPad calls itself a Mac, but no Mac has a touch screen. */
const isAppleTouch = () => /iPad|iPhone|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

const isOnHomeScreen = () => Reflect.get(navigator, "standalone") === true;

/** Safari clears such a tab's storage after seven days, waiting games and all. It spares a Home Screen icon. */
export const isSafariTab = () => isAppleTouch() && !isOnHomeScreen();

function theSetting() {
  if (isAppleTouch()) return "Settings › Display & Brightness › Auto-Lock › Never";
  if (/Android/.test(navigator.userAgent)) return "Settings › Display › Screen timeout › the longest";
  return "turn off auto-lock in this device’s display settings";
}

/** Plain http has no Wake Lock, and in a Home Screen app on iOS 16.4 to 18.3 it does nothing. */
export function autoLockTip() {
  if ((navigator.wakeLock && !isOnHomeScreen()) || recall(TOLD, false)) return "";
  remember(TOLD, true);
  return `To keep the screen on: ${theSetting()}.`;
}
