// SPDX-License-Identifier: GPL-2.0-or-later
// One routine: its charts, callers, callees, contexts and source.

import { chartExplorer } from "./chart.js";
import { data, stored } from "./data.js";
import {
  budgetRemark,
  disclosure,
  element,
  linkTo,
  placeLink,
  remark,
  routineLink,
  usersText,
} from "./dom.js";
import { allTold } from "./findings.js";
import { growthWithWorkload } from "./routines.js";
import { sourceOfRoutine } from "./source.js";
import { sortableTable } from "./table.js";
import { costsAre, counted, figure, percent, placeText, signed } from "./text.js";
import { setting } from "./url.js";

const NEAREST_CALLERS = 12; // of a context; the far end of a deep path tells little
const RECURSION =
  "A recursive call has no cost of its own here, since the outermost call holds all of it.";

/** @type {(id: number, change?: import("./data.js").Change) => HTMLElement} */
function routineFacts(id, change) {
  const { cost, self, calls, size, sheets: datasets } = data.routines[id];
  /** @type {(pair?: [number, number]) => string} */
  const since = (pair) => (pair ? `${signed(pair[1] - pair[0])} since the baseline` : "");
  const facts = [
    ["Cost", `${figure(cost)} (${percent(cost, data.total)})`, since(change?.cost)],
    ["Self", `${figure(self)} (${percent(self, data.total)})`, since(change?.self)],
    ["Calls", data.hasCalls ? figure(calls) : "not known", since(change?.calls)],
    ["Largest input", data.hasSizes ? counted(size, "cell") : "not known"],
    ["Growth", datasets.tuples?.fit?.growth ?? "not known"],
    ...(datasets.workload ? [["With workload", growthWithWorkload(id) ?? "not known"]] : []),
  ];
  const items = facts.map(([name, value, aside]) =>
    element(
      "div",
      {},
      element("dt", {}, name),
      element("dd", {}, value, aside && element("small", {}, aside)),
    ),
  );
  return element("dl", { class: "facts" }, ...items);
}

/** @type {(id: number, name: "callers" | "callees") => HTMLElement} */
function edgesSection(id, name) {
  const [own, other] =
    name === "callers" ? /** @type {const} */ ([1, 0]) : /** @type {const} */ ([0, 1]);
  const rows = data.edges.rows.filter((edge) => edge[own] === id);
  const table = sortableTable({
    name: `${name}-`,
    noun: "call site",
    rows,
    sort: "cost",
    batch: 10,
    columns: [
      {
        key: "name",
        title: "Routine",
        style: "label",
        value: (edge) => data.routines[edge[other]].name,
        show: (edge) => routineLink(edge[other]),
      },
      {
        key: "cost",
        title: "Cost",
        style: "number",
        value: (edge) => edge[4],
        show: (edge) => (edge[6] ? "recursive" : figure(edge[4])),
      },
      { key: "calls", title: "Calls", style: "number", value: (edge) => edge[3] },
      { key: "size", title: "Max input", style: "number", value: (edge) => edge[5] },
      {
        key: "place",
        title: "Call at",
        value: ([, , place]) => (place ? placeText(place) : ""),
        show: ([caller, , place]) => place && placeLink(caller, place),
      },
    ],
  });
  return element(
    "section",
    {},
    element("h2", {}, name === "callers" ? "Callers" : "Callees"),
    rows.length
      ? table
      : remark(stored.edges.all ? "None." : "This profile does not record calls."),
    rows.some((edge) => edge[6] || data.routines[edge[1]].recursive) && remark(RECURSION),
    budgetRemark("call sites", data.edges, "aprof report --routine"),
  );
}

/** @param {import("./data.js").Context} context */
function contextPath([parent]) {
  const path = element("span", {}, parent < 0 && "(a root)");
  for (let shown = 0; parent >= 0; parent = data.contexts.rows[parent][0], shown++) {
    if (shown) path.append(" ← ");
    path.append(shown < NEAREST_CALLERS ? routineLink(data.contexts.rows[parent][1]) : "…");
    if (shown === NEAREST_CALLERS) break;
  }
  return path;
}

/** @param {number} id */
function contextsSection(id) {
  const table = sortableTable({
    name: "contexts-",
    noun: "context",
    rows: data.contexts.rows.filter((context) => context[1] === id),
    sort: "cost",
    batch: 10,
    columns: [
      {
        key: "path",
        title: "Called from",
        style: "label",
        value: ([parent]) => (parent < 0 ? "" : data.routines[data.contexts.rows[parent][1]].name),
        show: contextPath,
      },
      { key: "growth", title: "Growth", value: (context) => context[5] },
      { key: "cost", title: "Cost", style: "number", value: (context) => context[3] },
      { key: "calls", title: "Calls", style: "number", value: (context) => context[2] },
      { key: "size", title: "Max input", style: "number", value: (context) => context[4] },
    ],
  });
  return element(
    "section",
    {},
    element("h2", {}, "Contexts"),
    table,
    budgetRemark("contexts", data.contexts, "aprof report --routine"),
  );
}

/** @returns {import("./data.js").Place | undefined} */
function markedPlace() {
  const [file, line] = setting("line").split("-").map(Number);
  return data.files[file] && Number.isInteger(line) ? [file, line] : undefined;
}

/** @param {number} id */
function causesIn(id) {
  return allTold()
    .filter(({ sites, charted }) => charted === id || sites.some(({ routine }) => routine === id))
    .map(({ isLead, path, sentences }) =>
      element("p", { class: "flag" }, isLead ? "Lead: " : "Finding: ", linkTo(path, sentences[0])),
    );
}

/** @param {number} id */
export function routineView(id) {
  const { name, brief, object, place, idle, sheets: datasets } = data.routines[id];
  const change = data.baseline?.changes?.find(({ routine }) => routine === id);
  const heading = [
    element("h1", { class: "name" }, brief ?? name),
    object !== "?" && remark(`In ${object}`, place && " at ", place && placeLink(id, place)),
    brief && disclosure("name", "Its full name", () => remark(usersText(name))),
  ];
  if (idle)
    return [
      ...heading,
      element("p", { class: "card" }, `It has no ${data.unit}, nor have its callees.`),
    ];
  return [
    ...heading,
    routineFacts(id, change),
    remark(`Costs are ${costsAre()}.`),
    ...causesIn(id),
    chartExplorer(datasets, change?.sheets),
    edgesSection(id, "callers"),
    edgesSection(id, "callees"),
    data.contexts.all > 0 && contextsSection(id),
    element("section", {}, element("h2", {}, "Source"), ...sourceOfRoutine(id, markedPlace())),
  ];
}
