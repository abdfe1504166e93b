// SPDX-License-Identifier: GPL-2.0-or-later
// A chart with its caption and its numbers, and the controls that choose among a routine's charts.

import { drawChart } from "./canvas.js";
import { data } from "./data.js";
import { chooser, chosenOf, element, remark } from "./dom.js";
import { seriesOf } from "./series.js";
import { figure, NO_SIZES } from "./text.js";

/** @typedef {import("./data.js").Dataset} Dataset */
/** @typedef {import("./data.js").Datasets} Datasets */
/** @typedef {import("./data.js").Kind} Kind */
/** @typedef {import("./series.js").Series} Series */

const LINEAR = data.bounds[data.bounds.findIndex(({ name }) => name === "n")];

/** Made only when opened. @type {(all: Series[], across: string) => HTMLElement} */
function numbersOf(all, across) {
  const details = element("details", {}, element("summary", {}, "The numbers"));
  const rowOf = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ texts) =>
    element("tr", {}, ...texts.map((text) => element(tag, { class: "number" }, text)));
  const fill = () => {
    const xs = [...new Set(all.flatMap(({ x }) => x))].sort((a, b) => Number(a) - Number(b));
    const rows = xs.map((at) => [at, ...all.map(({ x, y }) => y[x.indexOf(at)] ?? null)]);
    const table = element(
      "table",
      {},
      element("thead", {}, rowOf("th", [across, ...all.map(({ label }) => label)])),
      element("tbody", {}, ...rows.map((row) => rowOf("td", row.map(figure)))),
    );
    details.append(element("div", { class: "scrolls numbers", tabindex: "0" }, table));
  };
  details.addEventListener("toggle", fill, { once: true });
  return details;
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
 * @param {{old?: Dataset, self?: boolean, unit?: string, log?: string, bound?: import("./data.js").Bound}} options
 */
export function chartFigure(name, dataset, options = {}) {
  const { old, self, unit = data.unit, log = "", bound = LINEAR } = options;
  const kind = data.kinds[name];
  const before = (old ? seriesOf(kind, old, bound) : []).map((series) => ({
    ...series,
    label: `baseline ${series.label}`,
    old: true,
  }));
  const all = [...before, ...seriesOf(kind, dataset, bound)];
  const axes = {
    across: kind.across ?? `input size n (${data.cell}-byte cells read)`,
    up: kind.up.replace("{cost}", self ? "self cost" : "cost").replace("{unit}", () => unit),
    logX: log.includes("x"),
    logY: log.includes("y"),
  };
  const chart = drawChart(all, axes);
  return element(
    "figure",
    { "data-kind": name },
    chart ?? remark(`Every value is unknown${log && ", or is 0 on a log axis"}.`),
    element(
      "figcaption",
      {},
      kind.caption,
      ...remarksOn(dataset, kind, ""),
      ...(old ? remarksOn(old, kind, "baseline: ") : []),
    ),
    chart && numbersOf(all, axes.across),
  );
}

/** @type {(datasets: Datasets | undefined, kind: Kind, self: boolean) => Dataset | undefined} */
function datasetFor(datasets, kind, self) {
  if (kind.dataset === "loops") return undefined; // only a finding has one
  if (kind.dataset === "timeline") return datasets?.timeline;
  if (kind.dataset === "workload") return (self && datasets?.selfWorkload) || datasets?.workload;
  if (!data.hasSizes) return undefined;
  return (self && datasets?.selfTuples) || datasets?.tuples;
}

/** A routine's charts, as the URL chooses them. @type {(datasets: Datasets, old?: Datasets) => HTMLElement} */
export function chartExplorer(datasets, old) {
  /** @type {import("./dom.js").Child[]} */
  const controls = [];
  /** @type {(label: string, setting: string, options: [string, string][]) => string} */
  const choose = (label, setting, options) => {
    const chosen = chosenOf(setting, options);
    controls.push(chooser(label, setting, options, chosen));
    return chosen;
  };
  const kinds = Object.entries(data.kinds).filter(([, kind]) => datasetFor(datasets, kind, false));
  if (!kinds.length) return remark(NO_SIZES);
  const chosen = choose(
    "Chart",
    "chart",
    kinds.map(([name, { title }]) => [name, title]),
  );
  const kind = data.kinds[chosen];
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
  const dataset = datasetFor(datasets, kind, self) ?? datasets.tuples;
  const fitted = dataset.fit ? { name: dataset.fit.class, term: dataset.fit.term } : LINEAR;
  const others = data.bounds.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
  const first = dataset.fit ? `Fitted: ${fitted.name}` : `Guess: ${fitted.name}`;
  const guess = kind.style === "ratios" && choose("Bound", "bound", [["fitted", first], ...others]);
  const bound = data.bounds.find(({ name }) => name === guess) ?? fitted;
  const options = { old: datasetFor(old, kind, self), self, log: log === "no" ? "" : log, bound };
  return element(
    "section",
    { class: "card" },
    element("div", { class: "controls" }, ...controls),
    chartFigure(chosen, dataset, options),
  );
}
