// SPDX-License-Identifier: GPL-2.0-or-later
// The runs of a sweep as wholes: their cost against the workload, along each parameter.

import { chartFigure } from "./chart.js";
import { data } from "./data.js";
import { element } from "./dom.js";

export function sweepView() {
  if (!data.runs.length) return [];
  const charts = /** @type {const} */ (["sweep", "otherSweep"]).map((name, axis) => {
    const dataset = data[name];
    const options = { prefix: `run${axis + 1}-`, old: data.baseline?.[name], axis };
    return dataset && chartFigure("workload", dataset, options);
  });
  const runs = data.runs.map(([workload, cost]) => element("li", {}, `At ${workload}: ${cost}`));
  return [
    element("h2", {}, "The whole run"),
    element(
      "section",
      { class: "card", id: "runs" },
      ...data.runRemarks.map((text) => element("p", { class: "story" }, text)),
      element("div", { class: "beside" }, ...charts),
      element("p", { class: "label" }, `Each run, in ${data.unit}:`),
      element("ul", {}, ...runs),
    ),
  ];
}
