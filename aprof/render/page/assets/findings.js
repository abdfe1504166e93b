// SPDX-License-Identifier: GPL-2.0-or-later
// The findings, each with its chart and its source.

import { chartFigure } from "./chart.js";
import { data } from "./data.js";
import { element, placeLink, remark, routineLink } from "./dom.js";
import { sourceAround } from "./source.js";
import { NO_SIZES } from "./text.js";

/** @type {(site: import("./data.js").Finding["sites"][0], i: number) => HTMLElement} */
function findingSite({ routine, place }, i) {
  const where = place ? [" at ", placeLink(routine, place)] : [", which has no source lines"];
  return element(
    "div",
    {},
    element("p", { class: "label" }, i ? "Reached from " : "In ", routineLink(routine), ...where),
    place && sourceAround(routine, place),
  );
}

/** @param {number} index */
export function findingCard(index) {
  const { sentences, sites, charted, kind, self, unit, sheet: dataset } = data.findings[index];
  const [headline, ...story] = sentences;
  return element(
    "article",
    { class: "card finding" },
    element("h2", {}, element("a", { href: `#finding/${index + 1}` }, headline)),
    element("p", { class: "story" }, story.join(" ")),
    element(
      "div",
      { class: "beside" },
      element(
        "div",
        {},
        element("p", { class: "label" }, "Measured on ", routineLink(charted)),
        chartFigure(kind, dataset, { self, unit }),
      ),
      sites.some(({ place }) => place) &&
        element(
          "div",
          {},
          ...sites.map(findingSite),
          unit !== data.unit && remark(`The figures beside the source are ${data.unit}.`),
        ),
    ),
  );
}

export function findingsView() {
  const cards = data.findings.map((_, index) => findingCard(index));
  return [
    element("h1", {}, "Findings"),
    !data.hasSizes && element("p", { class: "card story" }, NO_SIZES),
    ...data.warnings.map(({ text }) => element("p", { class: "card story" }, `Warning: ${text}`)),
    ...(cards.length ? cards : [element("p", { class: "card story" }, data.allClear)]),
  ];
}

/** The whole run against the workload, if the profiles are a sweep. */
export function sweepView() {
  if (!data.sweep) return [];
  const chart = chartFigure("workload", data.sweep, { old: data.baseline?.sweep });
  return [element("h2", {}, "The whole run"), element("section", { class: "card" }, chart)];
}
