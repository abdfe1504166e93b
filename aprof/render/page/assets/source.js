// SPDX-License-Identifier: GPL-2.0-or-later
// Source text, with a routine's cost by line.

import { data } from "./data.js";
import { chooser, chosenOf, disclosure, element, remark, usersText } from "./dom.js";
import { costsAre, figure } from "./text.js";

/** @typedef {import("./data.js").Place} Place */
/** @typedef {import("./data.js").LineCost} LineCost */

const AROUND_FINDING = 6; // as many lines as the page holds on each side of a place
const AROUND_COST = 3;
const BARE_LINES = 15; // of a file whose text is missing; a long column of bare numbers tells little

/** @type {(label: string, cost: number | undefined, most: number) => HTMLElement} */
function costCell(label, cost, most) {
  const cell = element(
    "td",
    { class: "number bar", "data-label": label },
    cost ? figure(cost) : "",
  );
  cell.style.setProperty("--share", `${cost ? (100 * cost) / most : 0}%`);
  return cell;
}

/** @type {(file: number, numbers: number[], costs: LineCost[], marked?: number) => HTMLElement} */
function listing(file, numbers, costs, marked) {
  const { text, remark: caveat } = data.files[file];
  const byLine = new Map(costs.filter((cost) => cost[0] === file).map((cost) => [cost[1], cost]));
  const most = costs.reduce((so, cost) => Math.max(so, cost[2], cost[3]), 1);
  const shown = numbers.filter((n) => n === marked || byLine.has(n) || text?.[n] !== undefined);
  const hasCalls = shown.some((number) => byLine.get(number)?.[3]);
  const rows = shown.map((number, i) => {
    const gap = text && i > 0 && shown[i - 1] < number - 1;
    return element(
      "tr",
      { class: gap ? "after-gap" : undefined, "aria-current": number === marked && "location" },
      costCell("self", byLine.get(number)?.[2], most),
      hasCalls && costCell("callees", byLine.get(number)?.[3], most),
      element("th", { scope: "row", class: "number" }, String(number)),
      element("td", { class: "code" }, text?.[number]),
    );
  });
  const head = element(
    "tr",
    {},
    element("th", { class: "number", title: "The line's own cost" }, "Self"),
    hasCalls &&
      element("th", { class: "number", title: "In what is called or inlined here" }, "Callees"),
    element("th", { class: "number" }, "Line"),
    element("th", {}, "Code"),
  );
  const table = element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows));
  return element(
    "div",
    { class: "source" },
    caveat && remark(caveat),
    element("div", { class: "scrolls" }, table),
  );
}

/** @type {(line: number, reach: number) => number[]} */
function linesAround(line, reach) {
  return Array.from({ length: 2 * reach + 1 }, (_, i) => line - reach + i);
}

/** @type {(place: Place, costs: LineCost[]) => HTMLElement} */
export function sourceAround([file, line], costs) {
  return listing(file, linesAround(line, AROUND_FINDING), costs, line);
}

/** `places` are of one file, the most important first. @type {(places: (Place | LineCost)[], costs: LineCost[], marked?: number) => HTMLElement} */
function listingOfFile(places, costs, marked) {
  const [[file]] = places;
  const { text } = data.files[file];
  const bare = [...new Set(places.map(([, line]) => line))].filter(
    (line) => text?.[line] === undefined,
  );
  /** @type {[string, string][]} */
  const options = [
    ["costliest", "The costliest lines"],
    ["all", `All ${figure(bare.length)} lines`],
  ];
  const chosen = chosenOf(`lines${file}`, options);
  const leftOut = new Set(chosen === "all" ? [] : bare.slice(BARE_LINES));
  const near = new Set(places.flatMap(([, line]) => linesAround(line, AROUND_COST)));
  const numbers = [...near].filter((line) => !leftOut.has(line)).sort((a, b) => a - b);
  return element(
    "div",
    {},
    bare.length > BARE_LINES && chooser("Lines", `lines${file}`, options, chosen),
    listing(file, numbers, costs, marked),
  );
}

/** The routine's own file, then those of the code inlined into it. @type {(id: number, marked?: Place) => HTMLElement[]} */
export function sourceOfRoutine(id, marked) {
  const { lines, place, advice, recursive } = data.routines[id];
  const costs = lines ?? [];
  const costliestFirst = [...costs].sort((a, b) => b[2] + b[3] - a[2] - a[3]);
  const places = [place, marked, ...costliestFirst].flatMap((each) => (each ? [each] : []));
  const parts = [...new Set(places.map(([file]) => file))].map((file, i) => {
    const line = marked?.[0] === file ? marked[1] : undefined;
    const content = () =>
      listingOfFile(
        places.filter((at) => at[0] === file),
        costs,
        line,
      );
    return disclosure(
      `file${file}`,
      usersText(data.files[file].path),
      content,
      i === 0 || line !== undefined,
    );
  });
  if (!lines) return [remark("Its cost by line was left out to keep the page small."), ...parts];
  if (!parts.length) {
    return [
      remark(
        advice === undefined
          ? "Its cost is shown at the lines of the script that call it."
          : data.advice[advice],
      ),
    ];
  }
  const recursion = recursive && " A line that calls it again has none of that call's cost.";
  return [remark(`The figures are ${costsAre()}.`, recursion), ...parts];
}
