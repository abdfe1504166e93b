// SPDX-License-Identifier: GPL-2.0-or-later
// The URL's fragment holds the whole view, as in #routine/7?chart=ratio&log=xy: a path, and settings.

/** @typedef {Record<string, string>} Settings an empty value stands for the default */

export function currentView() {
  const [path, ...query] = location.hash.slice(1).split("?");
  return { path: path || "findings", query: new URLSearchParams(query.join("?")) };
}

/** @type {(name: string) => string} */
export function setting(name) {
  return currentView().query.get(name) ?? "";
}

/** @type {(path: string, query: URLSearchParams, changes: Settings) => string} */
function fragmentOf(path, query, changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return `#${path}${String(query) && "?"}${query}`;
}

/** Another view, in the same measure. @type {(path: string, settings?: Settings) => string} */
export function hrefTo(path, settings = {}) {
  return fragmentOf(path, new URLSearchParams(), { measure: setting("measure"), ...settings });
}

/** The current view with some settings changed. @type {(changes: Settings) => string} */
export function viewWith(changes) {
  const { path, query } = currentView();
  return fragmentOf(path, query, changes);
}

/** Records what the view already shows. It makes no step for Back. @param {Settings} changes */
export function keepSettings(changes) {
  const changed = Object.entries(changes).some(([name, value]) => setting(name) !== value);
  if (changed) history.replaceState(history.state, "", viewWith(changes));
}
