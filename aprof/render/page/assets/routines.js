// SPDX-License-Identifier: GPL-2.0-or-later
// The table of all routines.

import { data } from "./data.js";
import { element, remark, routineLink, tagged } from "./dom.js";
import { sortableTable } from "./table.js";
import { costsAre, percent, placeText } from "./text.js";

/** @param {number} id */
function whereIs(id) {
  const { place, object } = data.routines[id];
  return place ? placeText(place) : object;
}

/** @param {number} id */
export function searchedText(id) {
  return `${data.routines[id].name} ${data.routines[id].object} ${whereIs(id)}`;
}

/** @param {number} cost */
export function shareBar(cost) {
  const bar = element("span", { class: "bar" }, percent(cost, data.total));
  bar.style.setProperty("--share", `${(100 * cost) / (data.total || 1)}%`);
  return bar;
}

/** @param {number} id */
export function growthWithWorkload(id) {
  const { surface, sheets } = data.routines[id];
  return data.otherSweep ? surface : sheets.workload?.fit?.growth;
}

/**
 * @param {string} key
 * @param {string} title
 * @param {(keyof import("./data.js").Datasets)[]} datasets whose classes it sorts by
 * @param {(id: number) => string | null | undefined} show
 * @returns {import("./table.js").Column<number>}
 */
function growthColumn(key, title, datasets, show) {
  // Within a class, the costliest comes first.
  const value = (/** @type {number} */ id) => {
    const { sheets, cost } = data.routines[id];
    const rank = datasets.reduce((sum, name) => sum + (sheets[name]?.fit?.rank ?? 0), 0);
    return (show(id) ? rank : 0) + cost / (2 * data.total + 1);
  };
  return { key, title, value, show };
}

/** @param {number} id */
function routineName(id) {
  const tag = data.routines[id].startUp && tagged(data.hasScript ? "inner" : "start-up");
  return element("span", {}, routineLink(id), tag);
}

export function routinesTable() {
  const all = data.routines;
  const rows = [...all.keys()].filter((id) => !all[id].idle);
  const table = sortableTable({
    noun: "routine",
    rows,
    sort: "cost",
    batch: 50,
    isMinor: (id) => all[id].startUp ?? false,
    searched: searchedText,
    columns: [
      {
        key: "name",
        title: "Routine",
        style: "label",
        value: (id) => all[id].name.toLowerCase(),
        show: routineName,
      },
      {
        key: "share",
        title: "Share",
        style: "number",
        value: (id) => all[id].cost,
        show: (id) => shareBar(all[id].cost),
      },
      growthColumn("growth", "Growth", ["tuples"], (id) => all[id].sheets.tuples?.fit?.growth),
      ...(data.sweep
        ? [
            growthColumn(
              "workload",
              "With workload",
              ["workload", "otherWorkload"],
              growthWithWorkload,
            ),
          ]
        : []),
      { key: "cost", title: "Cost", style: "number", value: (id) => all[id].cost },
      { key: "self", title: "Self", style: "number", value: (id) => all[id].self },
      { key: "calls", title: "Calls", style: "number", value: (id) => all[id].calls },
      { key: "size", title: "Max input", style: "number", value: (id) => all[id].size },
      { key: "where", title: "Where", style: "label", value: whereIs },
    ],
  });
  const minor = data.hasScript
    ? " Start-up and the inner functions of libraries come last, however the table is sorted."
    : " Those marked start-up come last, however the table is sorted: they only lead to main, or lie deep in the loader.";
  return [remark(`Costs are ${costsAre()}.`, rows.some((id) => all[id].startUp) && minor), table];
}
