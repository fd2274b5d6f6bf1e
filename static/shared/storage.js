// What this device remembers, as JSON. If the browser will not keep it, it lasts until the page is closed.

/** @type {Map<string, string>} */
const unkept = new Map();
/** @type {Map<string, { text: string, value: unknown }>} So that the kit is not parsed again at every tap. */
const parsed = new Map();

/**
 * What is remembered under this key. Callers share it, so they must not change it.
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    const text = unkept.get(key) ?? localStorage.getItem(key) ?? "null";
    if (parsed.get(key)?.text !== text) parsed.set(key, { text, value: JSON.parse(text) });
    return /** @type {T} */ (parsed.get(key)?.value ?? otherwise);
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    if (value == null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    unkept.delete(key);
  } catch {
    unkept.set(key, JSON.stringify(value));
  }
}

/** @param {string} key */
export function forget(key) {
  remember(key, null);
}

/**
 * Whether what is remembered under this key would go with the page.
 * @param {string} key
 */
export const isUnkept = (key) => (unkept.get(key) ?? "null") !== "null";

/**
 * The rest of each key that begins this way.
 * @param {string} prefix
 */
export function namesAfter(prefix) {
  const keys = new Set([...unkept.keys()].filter(isUnkept));
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // The browser refuses all storage.
  }
  return [...keys].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}
