// SPDX-License-Identifier: GPL-2.0-or-later
// A chart with its caption and its numbers, and the controls that choose among a routine's charts.

import { drawChart } from "./canvas.js";
import { data } from "./data.js";
import { chooser, chosenOf, disclosure, element, remark } from "./dom.js";
import { seriesOf } from "./series.js";
import { figure } from "./text.js";

/** @typedef {import("./data.js").Dataset} Dataset */
/** @typedef {import("./data.js").Datasets} Datasets */
/** @typedef {import("./data.js").Kind} Kind */
/** @typedef {import("./series.js").Series} Series */

const LINEAR = data.bounds[data.bounds.findIndex(({ name }) => name === "n")];

/** @type {(all: Series[], across: string, label: string) => HTMLElement} */
function numbersOf(all, across, label) {
  const rowOf = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ texts) =>
    element("tr", {}, ...texts.map((text) => element(tag, { class: "number" }, text)));
  const xs = [...new Set(all.flatMap(({ x }) => x))].sort((a, b) => Number(a) - Number(b));
  const rows = xs.map((at) => [at, ...all.map(({ x, y }) => y[x.indexOf(at)] ?? null)]);
  const table = element(
    "table",
    {},
    element("thead", {}, rowOf("th", [across, ...all.map((series) => series.label)])),
    element("tbody", {}, ...rows.map((row) => rowOf("td", row.map(figure)))),
  );
  const attributes = {
    class: "scrolls numbers",
    tabindex: "0",
    role: "group",
    "aria-label": label,
  };
  return element("div", attributes, table);
}

/** The title of the x axis, and what the fit's n is if that has another name. @type {(kind: Kind, axis: number) => [string, string]} */
function acrossOf(kind, axis) {
  const parameter = kind.dataset === "workload" && data.parameters[axis];
  if (!parameter) return [kind.across ?? `input size n (${data.cell}-byte cells read)`, ""];
  const { name, otherIs } = parameter;
  return [
    otherIs ? `${name}, at ${data.parameters[1 - axis].name} = ${figure(otherIs)}` : name,
    name === "n" ? "" : ` In the fit, n stands for ${name}.`,
  ];
}

/** What the reader must know about a dataset besides its values. @type {(dataset: Dataset, kind: Kind, prefix: string) => HTMLElement[]} */
function remarksOn(dataset, kind, prefix) {
  const all = figure(dataset.rows + (dataset.leftOut ?? 0));
  const texts = [
    kind.showsVerdict && dataset.verdict,
    dataset.leftOut &&
      `${figure(dataset.rows)} of ${all} sizes, peaks kept; aprof points prints all`,
  ];
  return texts.filter(Boolean).map((text) => element("span", { class: "verdict" }, prefix + text));
}

/**
 * @param {string} name of the kind
 * @param {Dataset} dataset
 * @param {object} options
 * @param {string} [options.prefix] parts the settings of the charts in one view
 * @param {Dataset} [options.old] the baseline's
 * @param {boolean} [options.self]
 * @param {string} [options.unit]
 * @param {string} [options.log]
 * @param {number} [options.axis] the parameter that the workload is
 * @param {import("./data.js").Bound} [options.bound]
 */
export function chartFigure(name, dataset, options) {
  const { prefix = "", old, self, unit = data.unit, log = "", axis = 0, bound = LINEAR } = options;
  const kind = data.kinds[name];
  const before = (old ? seriesOf(kind, old, bound) : []).map((series) => ({
    ...series,
    label: `baseline ${series.label}`,
    old: true,
  }));
  const all = [...before, ...seriesOf(kind, dataset, bound)];
  const [across, renaming] = acrossOf(kind, axis);
  const axes = {
    across,
    up: kind.up.replace("{cost}", self ? "self cost" : "cost").replace("{unit}", () => unit),
    logX: log.includes("x"),
    logY: log.includes("y"),
  };
  const chart = drawChart(all, axes, prefix);
  return element(
    "figure",
    { "data-kind": name },
    ...(chart ?? [remark(`Every value is unknown${log && ", or is 0 on a log axis"}.`)]),
    element(
      "figcaption",
      {},
      kind.caption + renaming,
      ...remarksOn(dataset, kind, ""),
      ...(old ? remarksOn(old, kind, "baseline: ") : []),
    ),
    chart && disclosure(`${prefix}numbers`, "The numbers", () => numbersOf(all, across, axes.up)),
  );
}

/** @type {(datasets: Datasets | undefined, kind: Kind, self: boolean, axis: number) => Dataset | undefined} */
function datasetFor(datasets = {}, kind, self, axis) {
  if (kind.dataset === "loops") return undefined; // only a finding has one
  if (kind.dataset === "timeline") return datasets.timeline;
  if (kind.dataset === "tuples") {
    return data.hasSizes ? (self && datasets.selfTuples) || datasets.tuples : undefined;
  }
  if (axis) return (self && datasets.selfOtherWorkload) || datasets.otherWorkload;
  return (self && datasets.selfWorkload) || datasets.workload;
}

/** A routine's charts, as the URL chooses them. @type {(datasets: Datasets, old?: Datasets) => HTMLElement} */
export function chartExplorer(datasets, old) {
  /** @type {import("./dom.js").Child[]} */
  const controls = [];
  /** @type {(label: string, name: string, options: [string, string][], others?: import("./url.js").Settings) => string} */
  const choose = (label, name, options, others) => {
    const chosen = chosenOf(name, options);
    controls.push(chooser(label, name, options, chosen, others));
    return chosen;
  };
  const kinds = Object.entries(data.kinds).filter(([, kind]) =>
    datasetFor(datasets, kind, false, 0),
  );
  if (!kinds.length)
    return remark("These figures have no input sizes, so only a sweep has charts.");
  const chosen = choose(
    "Chart",
    "chart",
    kinds.map(([name, { title }]) => [name, title]),
    { zoom: "", hide: "" },
  );
  const kind = data.kinds[chosen];
  /** @type {[string, string][]} */
  const parameters = data.parameters.map(({ name }, i) => [String(i), `Along ${name}`]);
  const hasTwo = kind.dataset === "workload" && parameters.length > 1;
  const axis = hasTwo ? Number(choose("Parameter", "along", parameters, { zoom: "" })) : 0;
  const self =
    kind.hasSelf &&
    choose("Cost", "cost", [
      ["all", "With callees"],
      ["self", "Self"],
    ]) === "self";
  const log = choose("Axes", "log", [
    ["no", "Linear"],
    ["x", "Log x"],
    ["y", "Log y"],
    ["xy", "Log both"],
  ]);
  const dataset = /** @type {Dataset} */ (datasetFor(datasets, kind, self, axis));
  const fitted = dataset.fit ? { name: dataset.fit.class, term: dataset.fit.term } : LINEAR;
  const others = data.bounds.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
  const first = dataset.fit ? `Fitted: ${fitted.name}` : `Guess: ${fitted.name}`;
  const guess = kind.style === "ratios" && choose("Bound", "bound", [["fitted", first], ...others]);
  const bound = data.bounds.find(({ name }) => name === guess) ?? fitted;
  const options = {
    old: datasetFor(old, kind, self, axis),
    self,
    axis,
    log: log === "no" ? "" : log,
    bound,
  };
  return element(
    "section",
    { class: "card" },
    element("div", { class: "controls" }, ...controls),
    chartFigure(chosen, dataset, options),
  );
}
