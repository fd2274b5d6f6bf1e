// A link marked [data-download]. From a Home Screen icon there is no Back button, so a file that took the page's
// place would strand the user. There the file is fetched, and offered in a box with a Done button. A picture is
// shown in that box in every browser. Anything else is left to the browser.
import { around, button, make } from "./dom.js";

const ABOUT_A_PICTURE = "To save or send it, hold a finger on the picture. With a mouse, right-click it.";
const ABOUT_CHROME = "Chrome may hold this file back as “insecure”. It is your own, so tap Keep.";

/** Over plain http, Chrome and the browsers built on it block most downloads until they are told otherwise. */
const MAY_BE_BLOCKED = !isSecureContext && navigator.userAgent.includes("Chrome/");

function isFromIcon() {
  return Reflect.get(navigator, "standalone") === true || matchMedia("(display-mode: standalone)").matches;
}

/**
 * The file, or why there is none, or the page that the laptop has in its place.
 * @param {URL} address
 * @param {AbortSignal} signal
 * @returns {Promise<{ file?: File, reason?: string, go?: string }>}
 */
async function fetchFile(address, signal) {
  try {
    const reply = await fetch(address, { headers: { "X-Requested-With": "fetch" }, signal });
    const [type] = (reply.headers.get("Content-Type") ?? "").split(";");
    if (type === "application/json") return await reply.json();
    if (type === "text/html") return { go: reply.url };
    if (!reply.ok) return { reason: "The laptop could not make that. Try again." };
    const named = reply.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/);
    const name = named?.[1] ?? address.pathname.replace(/.*\//, "");
    return { file: new File([await reply.blob()], name, { type }) };
  } catch {
    return { reason: "The laptop is not answering. Wake it, and try again." };
  }
}

/**
 * @param {File} file
 * @param {string} address
 */
function saveButton(file, address) {
  // Only over https. Closing the list of places to send it counts as a failure, and needs no word.
  if (navigator.canShare?.({ files: [file] })) {
    const send = button("Save or send", () => navigator.share({ files: [file] }).catch(() => {}));
    send.classList.add("primary");
    return send;
  }
  // Where `download` is ignored, a window of its own can at least be closed.
  return make("a", { class: "button primary", href: address, download: file.name, target: "_blank" }, "Save");
}

/**
 * @param {File} file
 * @param {string} address
 */
function preview(file, address) {
  if (file.type.startsWith("image/")) {
    return [make("img", { src: address, alt: "The picture to share" }), make("p", {}, ABOUT_A_PICTURE)];
  }
  return [
    make("p", { class: "file" }, make("b", {}, file.name), " is ready."),
    MAY_BE_BLOCKED ? make("p", {}, ABOUT_CHROME) : "",
    make(
      "p",
      { class: "soft" },
      `If it won’t save from here, open ${location.host} in your browser instead.`,
    ),
  ];
}

/** @param {(signal: AbortSignal) => ReturnType<typeof fetchFile>} getFile */
async function offer(getFile) {
  const stop = new AbortController();
  const contents = make("div", { role: "status" }, make("p", { class: "file" }, "Getting it ready…"));
  const done = button("Done", () => box.close());
  const buttons = make("div", { class: "row" }, done);
  const box = /** @type {HTMLDialogElement} */ (
    make("dialog", { class: "card download", "aria-label": "Save or send" }, buttons, contents)
  );
  box.addEventListener("close", () => {
    stop.abort();
    box.remove();
  });
  document.body.append(box);
  box.showModal();

  const { file, reason, go } = await getFile(stop.signal);
  if (go) {
    box.close();
    location.assign(go);
  } else if (file) {
    // Kept until the page is left, since a save may still be reading it after Done.
    const kept = URL.createObjectURL(file);
    contents.replaceChildren(...preview(file, kept));
    buttons.append(saveButton(file, kept));
  } else {
    contents.replaceChildren(make("p", { class: "notice error" }, reason));
  }
}

function sayWhatToTap() {
  const close = button("Close", () => notice.remove());
  const notice = make(
    "div",
    { class: "notice row held-back", role: "status" },
    make("p", {}, ABOUT_CHROME),
    close,
  );
  document.querySelector(".held-back")?.remove();
  document.body.append(notice);
}

/** @param {Event} event */
function onClick(event) {
  const link = around(event, "a[data-download]");
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
  const address = new URL(link.href);
  if (isFromIcon() || address.pathname.endsWith(".png")) {
    event.preventDefault();
    offer((signal) => fetchFile(address, signal));
  } else if (MAY_BE_BLOCKED) {
    sayWhatToTap();
  }
}

/**
 * Saves a file that was made in the browser. It needs nothing from the laptop.
 * @param {File} file
 */
export function saveFile(file) {
  if (isFromIcon()) {
    offer(() => Promise.resolve({ file }));
    return;
  }
  make("a", { href: URL.createObjectURL(file), download: file.name }).click();
  if (MAY_BE_BLOCKED) sayWhatToTap();
}

export function lookAfterDownloads() {
  addEventListener("click", onClick);
}
