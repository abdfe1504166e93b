// SPDX-License-Identifier: GPL-2.0-or-later
// The differences from the baseline.

import { data } from "./data.js";
import { chooser, chosenOf, element, remark, routineLink } from "./dom.js";
import { sortableTable } from "./table.js";
import { figure, percent, signed } from "./text.js";

/** @typedef {import("./data.js").Change} Change */

/** @type {(old: number, now: number) => string} */
function relativeChange(old, now) {
  if (old === now) return "0%";
  return old ? `${now > old ? "+" : "−"}${percent(Math.abs(now - old), old)}` : "from 0";
}

/** @type {(difference: number, text: string) => HTMLElement} */
function judged(difference, text) {
  return element("span", { class: difference > 0 ? "worse" : difference < 0 && "better" }, text);
}

/** @param {Change} change */
function changeName({ routine, name, isNew }) {
  const tag = routine === null ? "gone" : isNew && "new";
  return element(
    "span",
    {},
    routine === null ? element("span", { class: "name" }, name) : routineLink(routine),
    tag && element("small", { class: "tag" }, tag),
  );
}

/** @param {Change} change */
function growthChange({ growth: [old, now], shift }) {
  return shift ? element("span", { class: shift }, `${old} → ${now}`) : now;
}

/** @param {Change[]} changes */
function changesTable(changes) {
  /** @type {["self" | "cost" | "calls", string][]} */
  const measures = [
    ["self", "Self cost"],
    ["cost", "With callees"],
  ];
  if (data.hasCalls) measures.push(["calls", "Calls"]);
  const measure = /** @type {"self" | "cost" | "calls"} */ (chosenOf("measure", measures));
  const rows = changes
    .map((change) => {
      const [old, now] = change[measure] ?? [0, 0];
      return { change, old, now, delta: now - old };
    })
    .filter(({ change, delta }) => delta || change.shift);
  const table = sortableTable({
    noun: "changed routine",
    rows,
    sort: "change",
    batch: 50,
    searched: ({ change }) => change.name,
    columns: [
      {
        key: "name",
        title: "Routine",
        style: "label",
        value: ({ change }) => change.name,
        show: ({ change }) => changeName(change),
      },
      {
        key: "change",
        title: "Change",
        style: "number",
        value: ({ delta }) => Math.abs(delta),
        show: ({ delta }) => judged(delta, signed(delta)),
      },
      {
        key: "ratio",
        title: "In percent",
        style: "number",
        value: ({ old, now }) => now / old || 0,
        show: ({ old, now }) => relativeChange(old, now),
      },
      { key: "old", title: "Baseline", style: "number", value: ({ old }) => old },
      { key: "new", title: "Now", style: "number", value: ({ now }) => now },
      {
        key: "growth",
        title: "Growth",
        value: ({ change }) => (change.shift === "worse" ? 2 : change.shift ? 1 : 0),
        show: ({ change }) => growthChange(change),
      },
    ],
  });
  return [
    element("div", { class: "controls" }, chooser("Measure", "measure", measures, measure)),
    table,
  ];
}

/** @param {NonNullable<import("./data.js").Data["baseline"]>} baseline */
export function changesSummary({ total }) {
  return element(
    "span",
    {},
    `The cost went from ${figure(total)} to ${figure(data.total)} ${data.unit}: `,
    judged(data.total - total, relativeChange(total, data.total)),
    ".",
  );
}

/** @type {(title: string, items: import("./dom.js").Child[]) => HTMLElement} */
function titledList(title, items) {
  const list = element("ul", {}, ...items.map((item) => element("li", {}, item)));
  return element("section", {}, element("h2", {}, title), items.length ? list : remark("None."));
}

/** @param {NonNullable<import("./data.js").Data["baseline"]>} baseline */
export function changesView(baseline) {
  const links = data.findings.map(({ sentences }, i) =>
    element("a", { href: `#finding/${i + 1}` }, sentences[0]),
  );
  const shifts = baseline.changes
    .filter(({ shift }) => shift)
    .map((change) => element("span", {}, changeName(change), ": ", growthChange(change)));
  return [
    element("h1", {}, "Changes"),
    element("p", { class: "card" }, changesSummary(baseline)),
    baseline.command !== data.command &&
      remark("The baseline ran ", element("span", { class: "name" }, baseline.command)),
    element(
      "div",
      { class: "beside" },
      titledList("Findings in the baseline", baseline.findings),
      titledList("Findings now", links),
    ),
    shifts.length > 0 && titledList("Changes of growth", shifts),
    element("h2", {}, "Routines"),
    !data.hasCalls && remark("Changes within any sampling error are left out."),
    ...changesTable(baseline.changes),
  ];
}
