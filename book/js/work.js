// The learner's work, kept in the browser. docs/book.md has its form.

// One key an exercise, so two tabs can't undo each other. A later form gets keys of its own.
const PREFIX = "logistic-lessons/1/";

/**
 * What the browser refused to keep. It lasts until the page is closed.
 * @type {Map<string, Work>}
 */
const unsaved = new Map();

/**
 * @param {string} name
 * @returns {Work}
 */
export function recall(name) {
  try {
    return unsaved.get(name) ?? JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? {};
  } catch {
    return {};
  }
}

/**
 * Returns false if the browser refuses.
 * @param {string} name
 * @param {Work} change
 */
export function keep(name, change) {
  const work = { ...recall(name), ...change };
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(work));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, work);
  }
  if (change.result) dispatchEvent(new Event("checked"));
  return !unsaved.has(name);
}

/**
 * After a check, a change in another tab, or a return by the Back button.
 * @param {() => void} listener
 */
export function whenWorkChanges(listener) {
  for (const type of ["checked", "storage", "pageshow"]) addEventListener(type, listener);
}
