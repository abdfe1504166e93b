// SPDX-License-Identifier: GPL-2.0-or-later
// Making elements, and links between views. Text only ever enters the page as text nodes.

import { briefName } from "./data.js";
import { placeText } from "./text.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | false | undefined>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "string") made.setAttribute(name, value);
  }
  for (const child of children) if (child) made.append(child);
  return made;
}

/** The URL's fragment holds the whole view, as in #routine/7?chart=ratio&log=xy. */
export function currentView() {
  const [path, ...query] = location.hash.slice(1).split("?");
  return { path, query: new URLSearchParams(query.join("?")) };
}

/** The current view with some settings changed. @param {Record<string, string>} changes */
export function viewWith(changes) {
  const { path, query } = currentView();
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return `#${path || "findings"}${String(query) && "?"}${query}`;
}

/** @param {number} id */
export function routineLink(id) {
  return element("a", { href: `#routine/${id}`, class: "name" }, briefName(id));
}

/** @type {(routine: number, place: import("./data.js").Place) => HTMLElement} */
export function placeLink(routine, place) {
  const href = `#routine/${routine}?line=${place.join("-")}`;
  return element("a", { href, class: "place" }, placeText(place));
}

/** @param {Child[]} children */
export function remark(...children) {
  return element("p", { class: "remark" }, ...children);
}

/**
 * A row of buttons, one for each value of a setting of the view. The first is the default.
 * @param {string} label
 * @param {string} setting
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 */
export function chooser(label, setting, options, chosen) {
  const buttons = options.map(([value, text], i) => {
    const id = `${setting}-${value.replaceAll(" ", "-")}`;
    const pressed = String(value === chosen);
    const button = element("button", { type: "button", id, "aria-pressed": pressed }, text);
    button.onclick = () => (location.hash = viewWith({ [setting]: i ? value : "" }));
    return button;
  });
  return element("div", { class: "chooser", role: "group", "aria-label": label }, ...buttons);
}

/**
 * The value of a setting, or the default if it is not one of the options.
 * @type {(setting: string, options: [string, string][]) => string}
 */
export function chosenOf(setting, options) {
  const value = currentView().query.get(setting);
  return (options.find((option) => option[0] === value) ?? options[0])[0];
}
