// SPDX-License-Identifier: GPL-2.0-or-later
// The reader's place in a view. The setting `at` names the block at the top of the window and how
// far that has scrolled off, so a link finds the place on a screen of another width too. The focus
// is kept with the entry in the browser's history.

import { keepSettings, setting } from "./url.js";

const PAUSE = 150; // milliseconds; browsers limit how often the URL may change
let pauseTimer = 0;

function blocksOfView() {
  return [
    ...document.querySelectorAll("main :is(h1, h2, p, li, tr, figure, .flame):not(.numbers *)"),
  ];
}

/** @returns {HTMLElement[]} */
function controlsOfPage() {
  return Array.from(document.querySelectorAll("a, button, input, select, summary, .chart"));
}

function placeNow() {
  if (scrollY < 1) return markedPart() ? "top" : ""; // or that would be scrolled to
  const blocks = blocksOfView();
  const found = blocks.findIndex((block) => block.getBoundingClientRect().bottom > 0);
  const index = found < 0 ? blocks.length - 1 : found;
  return `${index}_${Math.round(-blocks[index].getBoundingClientRect().top)}`;
}

export function keepPlace() {
  clearTimeout(pauseTimer);
  keepSettings({ at: placeNow() });
}

/** @param {Event} event */
function keepPlaceAndFocus({ target }) {
  keepPlace();
  const link = target instanceof Element && target.closest("a");
  if (link) history.replaceState({ focus: controlsOfPage().indexOf(link) }, "");
}

export function followPlace() {
  history.scrollRestoration = "manual";
  addEventListener("click", keepPlaceAndFocus, { capture: true });
  addEventListener("popstate", () => clearTimeout(pauseTimer));
  addEventListener("scroll", () => {
    clearTimeout(pauseTimer);
    pauseTimer = setTimeout(keepPlace, PAUSE);
  });
}

/** Goes to the place that the URL has, or else to the marked part or the top. */
export function restorePlace() {
  const [index, offset] = setting("at").split("_").map(parseFloat);
  const block = blocksOfView()[index];
  const marked = !setting("at") && markedPart();
  if (block) scrollBy(0, block.getBoundingClientRect().top + (offset || 0));
  else if (marked) marked.scrollIntoView({ block: "center" });
  else scrollTo(0, 0);
}

/** The line of source, or the frame of the flame graph, that the URL names. @returns {HTMLElement | null} */
function markedPart() {
  return setting("line") || setting("root") ? document.querySelector("main [aria-current]") : null;
}

/** @param {string} id of the control that changed a setting, or "" in another view */
export function restoreFocus(id) {
  const control = (id && document.getElementById(id)) || controlsOfPage()[history.state?.focus];
  const start = markedPart() ?? document.querySelector("h1");
  if (!control && start && start.tabIndex < 0) start.tabIndex = -1;
  (control ?? start)?.focus({ preventScroll: true });
}
