// Small conveniences kept in localStorage. The page works the same without them.

const FORMAT = 1;
const PREFIX = "critcore:";

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function recall(name, fallback) {
  try {
    const { format, value } = JSON.parse(localStorage.getItem(PREFIX + name) ?? "{}");
    const fits = value !== null && typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback);
    return format === FORMAT && fits ? value : fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} false if storage is full or blocked
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify({ format: FORMAT, value }));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
export function forget(name) {
  try {
    localStorage.removeItem(PREFIX + name);
  } catch {
    // Storage is blocked, so nothing was remembered.
  }
}

/** @returns {Record<string, unknown>} everything that is remembered, by name */
export function recallAll() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return Object.fromEntries(keys.map((key) => [key.slice(PREFIX.length), JSON.parse(localStorage[key]).value]));
  } catch {
    return {};
  }
}
