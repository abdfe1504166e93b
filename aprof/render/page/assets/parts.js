// SPDX-License-Identifier: GPL-2.0-or-later
// The tests and processes that were judged by themselves, and the findings of each.

import { stored } from "./data.js";
import { element, linkTo, remark, usersText } from "./dom.js";
import { allTold, findingCard } from "./findings.js";
import { sortableTable } from "./table.js";
import { figure, percent } from "./text.js";

/** @param {number} number */
function partName(number) {
  const { name, call } = stored.parts[number];
  return call > 1 ? `${name}, call ${figure(call)}` : name;
}

/** @param {number} number */
function toldIn(number) {
  return allTold().filter(({ parts }) => parts.includes(number));
}

/** Those that a finding or a lead names. */
export function tellingParts() {
  return [...new Set(allTold().flatMap(({ parts }) => parts))];
}

export function partsView() {
  const costOf = (/** @type {number} */ number) => stored.parts[number].cost;
  const table = sortableTable({
    noun: "row",
    rows: tellingParts(),
    sort: "cost",
    batch: 50,
    searched: (number) =>
      stored.parts[number].call ? partName(number) : stored.parts[number].command,
    columns: [
      {
        key: "name",
        title: "Test or process",
        style: "label",
        value: partName,
        show: (number) => linkTo(`part/${number}`, usersText(partName(number))),
      },
      { key: "cost", title: "Cost", style: "number", value: costOf },
      {
        key: "share",
        title: "Share",
        style: "number",
        value: costOf,
        show: (number) => percent(costOf(number), stored.total),
      },
      {
        key: "findings",
        title: "Shows",
        style: "label",
        value: (number) => toldIn(number).length,
        show: (number) =>
          element(
            "span",
            {},
            ...toldIn(number).flatMap(({ path, title }, i) => [i > 0 && ", ", linkTo(path, title)]),
          ),
      },
    ],
  });
  return [
    element("h1", {}, "Tests and processes"),
    remark(
      "Each process, and each call that --per names, was judged by itself. These are the ones that show a ",
      `finding or a lead; the four costliest are kept for each cause. Costs are ${stored.unit}.`,
    ),
    table,
  ];
}

/** @param {number} number */
export function partView(number) {
  const { call, command, cost } = stored.parts[number];
  const cards = toldIn(number).flatMap((told) => [
    told.parts[0] !== number &&
      element(
        "p",
        { class: "flag" },
        "This cause shows here too. Its figures are those of ",
        usersText(partName(told.parts[0])),
        ".",
      ),
    findingCard(told),
  ]);
  return [
    element("h1", { class: "name" }, partName(number)),
    remark(
      `${figure(cost)} ${stored.unit}, ${percent(cost, stored.total)} of the whole. `,
      call ? "It is a call in the process " : "The command line was ",
      usersText(command),
    ),
    ...cards,
  ];
}
