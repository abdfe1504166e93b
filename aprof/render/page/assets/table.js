// SPDX-License-Identifier: GPL-2.0-or-later
// Tables to sort and search. Their settings are kept in the URL, and only the rows that have been
// asked for are made, so a table of any length responds at once.

import { data } from "./data.js";
import { element, pushButton, remark } from "./dom.js";
import { counted, figure } from "./text.js";
import { currentView, keepSettings, setting, viewWith } from "./url.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} key
 * @property {string} title
 * @property {(row: Row) => number | string} value what it sorts by
 * @property {(row: Row) => import("./dom.js").Child} [show] if not the value itself
 * @property {string} [style] "number", or "label" for a long text that may wrap
 */

/**
 * @template Row
 * @typedef {object} Table
 * @property {string} [name] parts the settings of the tables in one view
 * @property {string} noun
 * @property {Row[]} rows
 * @property {Column<Row>[]} columns the first names the row
 * @property {string} sort the key that it starts sorted by
 * @property {number} batch how many rows show at first
 * @property {(row: Row) => string} [searched] the text that a search looks in
 * @property {(row: Row) => boolean} [isMinor] such rows come last, however the table is sorted
 */

/** An imported profile has no input sizes, and a sampled one no calls. @type {(column: {key: string}) => boolean} */
const isKnown = ({ key }) =>
  key === "calls" ? data.hasCalls : data.hasSizes || (key !== "size" && key !== "growth");

/** @type {(a: number | string, b: number | string) => number} */
const compareValues = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

/**
 * A narrow screen shows the name and the `chief` column side by side, and the others under them.
 * @template Row @param {Column<Row>[]} columns @param {Column<Row> | undefined} chief @param {Row} row
 */
function tableRow(columns, chief, row) {
  const cells = columns.map((column) => {
    const value = column.value(row);
    const plain = typeof value === "number" ? figure(value) : value;
    const style = `${column.style ?? ""} ${column === chief ? "chief" : ""}`;
    const content = column.show ? column.show(row) : plain;
    return element("td", { class: style, "data-label": column.title }, content);
  });
  return element("tr", {}, ...cells);
}

/** Numbers start with the greatest, and texts with A. @template Row @param {Table<Row>} table */
function sortingOf({ name = "", columns, rows, sort }) {
  const { query } = currentView();
  const withKey = (/** @type {string | null} */ key) => columns.find((each) => each.key === key);
  const by = withKey(query.get(`${name}sort`)) ?? withKey(sort) ?? columns[0];
  const reversed = query.has(`${name}reverse`);
  const isText = rows.length > 0 && typeof by.value(rows[0]) === "string";
  return {
    by,
    reversed,
    ascending: isText !== reversed,
    chief: by === columns[0] ? withKey(sort) : by,
  };
}

/** @template Row @param {Table<Row>} table */
function tableHead(table) {
  const { name = "" } = table;
  const { by, reversed, ascending } = sortingOf(table);
  const cells = table.columns.map((each) => {
    const reverse = each === by && !reversed ? "1" : "";
    const sort = () => {
      location.hash = viewWith({ [`${name}sort`]: each.key, [`${name}reverse`]: reverse });
    };
    const button = pushButton(each.title, sort, { id: `${name}sort-${each.key}` });
    const order = each === by && (ascending ? "ascending" : "descending");
    return element("th", { scope: "col", class: each.style, "aria-sort": order }, button);
  });
  return element("thead", {}, element("tr", {}, ...cells));
}

/** @template Row @param {Table<Row>} wanted */
export function sortableTable(wanted) {
  const table = { ...wanted, columns: wanted.columns.filter(isKnown) };
  const { by, ascending, chief } = sortingOf(table);
  const rowsSetting = `${table.name ?? ""}rows`;
  const tier = (/** @type {Row} */ row) => Number(table.isMinor?.(row) ?? false);
  const direction = ascending ? 1 : -1;
  const sorted = table.rows
    .map((row) => ({ row, value: by.value(row), text: table.searched?.(row).toLowerCase() ?? "" }))
    .sort((a, b) => tier(a.row) - tier(b.row) || compareValues(a.value, b.value) * direction);
  const body = element("tbody");
  const status = element("span", { role: "status" });
  const more = element("button", { type: "button", class: "more" }, "Show more");
  const search = element("input", {
    type: "search",
    id: "search",
    placeholder: "Search by name or place  ( / )",
    "aria-label": `Search the ${table.noun}s`,
    value: table.searched && setting("q"),
  });
  let matches = sorted;

  /** @param {number} count */
  function addRows(count) {
    const start = body.rows.length;
    for (const { row } of matches.slice(start, start + count)) {
      body.append(tableRow(table.columns, chief, row));
    }
    more.hidden = body.rows.length === matches.length;
    const all = counted(matches.length, (search.value ? "matching " : "") + table.noun);
    status.textContent = more.hidden ? all : `${figure(body.rows.length)} of ${all}`;
  }
  function filter() {
    const words = search.value.toLowerCase().split(/\s+/);
    matches = sorted.filter(({ text }) => words.every((word) => text.includes(word)));
    body.replaceChildren();
    addRows(Math.max(table.batch, Number(setting(rowsSetting)) || 0));
  }
  search.oninput = () => {
    keepSettings({ q: search.value, [rowsSetting]: "" });
    filter();
  };
  more.onclick = () => {
    const next = body.rows.length;
    addRows(Math.max(next, table.batch));
    keepSettings({ [rowsSetting]: String(body.rows.length) });
    body.rows[next].querySelector("a")?.focus();
  };
  filter();
  return element(
    "div",
    { class: "table", id: `${table.name ?? ""}table` },
    table.searched && search,
    element("div", { class: "scrolls" }, element("table", {}, tableHead(table), body)),
    (table.searched || !more.hidden) && remark(status, " ", more),
  );
}
