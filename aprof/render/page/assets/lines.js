// SPDX-License-Identifier: GPL-2.0-or-later
// The costliest source lines, as in aprof report --by=line.

import { briefName, data } from "./data.js";
import { budgetRemark, element, placeLink, remark, routineLink, usersText } from "./dom.js";
import { shareBar } from "./routines.js";
import { sortableTable } from "./table.js";
import { costsAre, placeText } from "./text.js";

/** @param {import("./data.js").LineRow} row */
function codeOf([place]) {
  return (place && data.files[place[0]].text?.[place[1]]?.trim()) ?? "";
}

/** @param {import("./data.js").LineRow} row */
function lineName([place, routine]) {
  return place ? placeText(place) : briefName(routine);
}

export function linesView() {
  const table = sortableTable({
    noun: "line",
    rows: data.lines.rows,
    sort: "self",
    batch: 50,
    searched: (row) => `${lineName(row)} ${data.routines[row[1]].name} ${codeOf(row)}`,
    columns: [
      {
        key: "name",
        title: "Line",
        style: "label",
        value: lineName,
        show: ([place, routine]) => (place ? placeLink(routine, place) : "(no lines)"),
      },
      {
        key: "share",
        title: "Share",
        style: "number",
        value: (row) => row[2],
        show: (row) => shareBar(row[2]),
      },
      { key: "self", title: "Self", style: "number", value: (row) => row[2] },
      {
        key: "routine",
        title: "Mostly in",
        style: "label",
        value: (row) => briefName(row[1]),
        show: (row) => routineLink(row[1]),
      },
      {
        key: "code",
        title: "Code",
        style: "label",
        value: codeOf,
        show: (row) => codeOf(row) && usersText(codeOf(row)),
      },
    ],
  });
  return [
    element("h1", {}, "Lines"),
    remark(
      `Each line's own ${costsAre()}.`,
      data.hasScript && " The native work that a script's line sets off counts as its own.",
    ),
    table,
    budgetRemark("lines", data.lines, "aprof report --by=line --top=0"),
  ];
}
