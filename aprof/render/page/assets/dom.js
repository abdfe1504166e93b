// SPDX-License-Identifier: GPL-2.0-or-later
// Making elements, links and controls. Text only ever enters the page as text nodes.

import { briefName } from "./data.js";
import { figure, placeText } from "./text.js";
import { currentView, hrefTo, keepSettings, setting, viewWith } from "./url.js";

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

/** @type {(path: string, ...children: Child[]) => HTMLElement} */
export function linkTo(path, ...children) {
  return element("a", { href: hrefTo(path) }, ...children);
}

/** @type {(id: number, name?: string, settings?: import("./url.js").Settings) => HTMLElement} */
export function routineLink(id, name = briefName(id), settings = {}) {
  return element("a", { href: hrefTo(`routine/${id}`, settings), class: "name" }, name);
}

/** Within the routine's own view, it keeps that view's settings. @type {(routine: number, place: import("./data.js").Place, settings?: import("./url.js").Settings) => HTMLElement} */
export function placeLink(routine, place, settings = {}) {
  const path = `routine/${routine}`;
  const line = place.join("-");
  const [file, number] = placeText(place).split(/(?=:\d+$)/);
  const link = element(
    "a",
    { href: hrefTo(path, { ...settings, line }), class: "place" },
    file,
    number && element("span", { class: "unbroken" }, number),
  );
  if (path === currentView().path)
    link.onclick = () => void (link.href = viewWith({ line, at: "" }));
  return link;
}

/** A symbol, a path or a command line. @param {string} text */
export function usersText(text) {
  return element("span", { class: "name" }, text);
}

/** @param {Child[]} children */
export function remark(...children) {
  return element("p", { class: "remark" }, ...children);
}

/** @type {(text: string, style?: string) => HTMLElement} */
export function tagged(text, style = "") {
  return element("small", { class: `tag ${style}` }, text);
}

/** @type {(what: string, list: import("./data.js").Costliest<unknown>, command: string) => Child} */
export function budgetRemark(what, { rows, all }, command) {
  const kept = `${figure(rows.length)} of the run's ${figure(all)} ${what}`;
  return rows.length < all && remark(`The page holds the costliest ${kept}; ${command} lists all.`);
}

/** @type {(text: Child, act: () => void, attributes?: Record<string, string | false>) => HTMLButtonElement} */
export function pushButton(text, act, attributes = {}) {
  const button = element("button", { type: "button", ...attributes }, text);
  button.onclick = act;
  return button;
}

/**
 * A row of buttons, one for each value of a setting of the view. The first is the default.
 * @param {string} label
 * @param {string} name of the setting
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 * @param {import("./url.js").Settings} others that change with it
 */
export function chooser(label, name, options, chosen, others = {}) {
  const buttons = options.map(([value, text], i) =>
    pushButton(text, () => (location.hash = viewWith({ ...others, [name]: i ? value : "" })), {
      id: `${name}-${value.replaceAll(" ", "-")}`,
      "aria-pressed": String(value === chosen),
    }),
  );
  return element("div", { class: "chooser", role: "group", "aria-label": label }, ...buttons);
}

/**
 * The value of a setting, or the default if it is not one of the options.
 * @type {(name: string, options: [string, string][]) => string}
 */
export function chosenOf(name, options) {
  return (options.find((option) => option[0] === setting(name)) ?? options[0])[0];
}

/**
 * A part that the reader opens and closes, which a setting keeps. It is made when first open.
 * @type {(name: string, title: Child, content: () => Node, startsOpen?: boolean) => HTMLElement}
 */
export function disclosure(name, title, content, startsOpen = false) {
  const summary = element("summary", {}, title);
  const details = element("details", {}, summary);
  const setOpen = (/** @type {boolean} */ open) => {
    if (open && details.childNodes.length === 1) details.append(content());
    details.open = open;
  };
  summary.onclick = (event) => {
    event.preventDefault();
    setOpen(!details.open);
    keepSettings({ [name]: details.open === startsOpen ? "" : String(Number(details.open)) });
  };
  setOpen(setting(name) ? setting(name) === "1" : startsOpen);
  return details;
}
