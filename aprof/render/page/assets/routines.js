// SPDX-License-Identifier: GPL-2.0-or-later
// The table of all routines.

import { data } from "./data.js";
import { element, routineLink } from "./dom.js";
import { sortableTable } from "./table.js";
import { percent, placeText } from "./text.js";

/** @param {number} id */
function whereIs(id) {
  const { place, object } = data.routines[id];
  return place ? placeText(place) : object;
}

/** @param {number} cost */
function shareBar(cost) {
  const bar = element("span", { class: "bar" }, percent(cost, data.total));
  bar.style.setProperty("--share", `${(100 * cost) / (data.total || 1)}%`);
  return bar;
}

/** @type {(key: string, title: string, dataset: "tuples" | "workload") => import("./table.js").Column<number>} */
function growthColumn(key, title, dataset) {
  const fit = (/** @type {number} */ id) => data.routines[id].sheets[dataset]?.fit;
  // Within a class, the costliest comes first.
  const value = (/** @type {number} */ id) =>
    (fit(id)?.rank ?? 0) + data.routines[id].cost / (2 * data.total + 1);
  return { key, title, value, show: (id) => fit(id)?.growth };
}

export function routinesTable() {
  const all = data.routines;
  return sortableTable({
    noun: "routine",
    rows: [...all.keys()],
    sort: "cost",
    batch: 50,
    isMinor: (id) => all[id].startUp ?? false,
    searched: (id) => `${all[id].name} ${all[id].object} ${whereIs(id)}`,
    columns: [
      {
        key: "name",
        title: "Routine",
        style: "label",
        value: (id) => all[id].name.toLowerCase(),
        show: routineLink,
      },
      {
        key: "share",
        title: "Share",
        style: "number",
        value: (id) => all[id].cost,
        show: (id) => shareBar(all[id].cost),
      },
      growthColumn("growth", "Growth", "tuples"),
      ...(data.sweep ? [growthColumn("workload", "With workload", "workload")] : []),
      { key: "cost", title: "Cost", style: "number", value: (id) => all[id].cost },
      { key: "self", title: "Self", style: "number", value: (id) => all[id].self },
      { key: "calls", title: "Calls", style: "number", value: (id) => all[id].calls },
      { key: "size", title: "Max input", style: "number", value: (id) => all[id].size },
      { key: "where", title: "Where", style: "label", value: whereIs },
    ],
  });
}
