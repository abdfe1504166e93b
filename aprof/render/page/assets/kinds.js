// The kinds of chart: which columns of a dataset each one shows, and in what words.

import { column, data, fitAt, termAt } from "./data.js";

/** @typedef {import("./data.js").Dataset} Dataset */
/** @typedef {import("./data.js").Values} Values */
/** @typedef {{name: string, term: import("./data.js").Term}} Bound */

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {Values} x
 * @property {Values} y
 * @property {Values} [from] makes it bars, which reach from here to x
 * @property {(x: number) => number | null} [curve] makes it a line
 * @property {boolean} [old] if it is the baseline's
 */

/**
 * In `up`, COST stands for "cost" or "self cost".
 * @typedef {object} Kind
 * @property {string} title
 * @property {string} about
 * @property {string} up
 * @property {string} [across] unless it is the input size
 * @property {(dataset: Dataset, bound: Bound) => Series[]} series
 */

/** @type {Bound[]} */
export const BOUNDS = [
  { name: "1", term: [0, 0, 1] },
  { name: "log n", term: [0, 1, 1] },
  { name: "n", term: [1, 0, 1] },
  { name: "n log n", term: [1, 1, 1] },
  { name: "n^1.5", term: [1.5, 0, 1] },
  { name: "n^2", term: [2, 0, 1] },
  { name: "n^3", term: [3, 0, 1] },
];

/** One series for each named column that has a value. @type {(dataset: Dataset, labels: Record<string, string>) => Series[]} */
function marks(dataset, labels) {
  const x = column(dataset, data.forms[dataset.form][0]);
  return Object.entries(labels)
    .map(([name, label]) => ({ label, x, y: column(dataset, name) }))
    .filter(({ y }) => y.some((value) => value !== null));
}

/** @type {(dataset: Dataset, labels: Record<string, string>) => Series[]} */
function marksAndFit(dataset, labels) {
  const { fit } = dataset;
  const series = marks(dataset, labels);
  if (!fit) return series;
  const curve = (/** @type {number} */ n) => fitAt(fit, n);
  const { x } = series[0];
  return [...series, { label: "fit", x, y: x.map((n) => curve(Number(n))), curve }];
}

/** @type {(dataset: Dataset, name: string, label: string) => Series[]} */
function bars(dataset, name, label) {
  return [
    { label, from: column(dataset, "from"), x: column(dataset, "to"), y: column(dataset, name) },
  ];
}

/** @type {(dataset: Dataset, bound: Bound) => Series[]} */
function ratios(dataset, bound) {
  return marks(dataset, { max: `worst / ${bound.name}` }).map((series) => ({
    ...series,
    y: series.y.map((cost, i) => {
      const divisor = termAt(bound.term, Number(series.x[i]));
      return divisor > 0 && Number.isFinite(divisor) ? Number(cost) / divisor : null;
    }),
  }));
}

/** @type {Record<string, Kind>} */
export const KINDS = {
  cost: {
    title: "Worst cost",
    about: "The costliest call of each input size.",
    up: `COST of a call (${data.unit})`,
    series: (dataset) => marksAndFit(dataset, { max: "worst" }),
  },
  range: {
    title: "Range",
    about: "The costliest, mean and cheapest call of each input size.",
    up: `COST of a call (${data.unit})`,
    series: (dataset) => marks(dataset, { max: "worst", mean: "mean", min: "least" }),
  },
  total: {
    title: "Total",
    about: "The summed cost of the calls of each input size.",
    up: `COST of all calls (${data.unit})`,
    series: (dataset) =>
      String(column(dataset, "total")) === String(column(dataset, "total_once"))
        ? marks(dataset, { total: "total" })
        : marks(dataset, { total: "every call", total_once: "outermost calls only" }),
  },
  amortized: {
    title: "Amortized",
    about:
      "The mean cost of all calls up to each size: rare costly calls are spread over cheap ones.",
    up: `mean COST (${data.unit})`,
    series: (dataset) => marks(dataset, { amortized: "amortized" }),
  },
  ratio: {
    title: "Ratio",
    about: "The worst cost divided by a guessed bound: flat where the guess is right.",
    up: `COST (${data.unit}) / bound`,
    series: ratios,
  },
  variance: {
    title: "Variance",
    about: "The standard deviation of the cost among calls of one size.",
    up: `spread of COST (${data.unit})`,
    series: (dataset) => marks(dataset, { stddev: "standard deviation" }),
  },
  frequency: {
    title: "Frequency",
    about: "How many calls had each input size: the workload that the routine really sees.",
    up: "calls",
    series: (dataset) => marks(dataset, { calls: "calls" }),
  },
  origin: {
    title: "Origin",
    about: "Where a call's input came from.",
    up: "mean input of a call (cells)",
    series(dataset) {
      const known = marks(dataset, { memory: "memory", kernel: "kernel", thread: "other threads" });
      return known.length ? known : marks(dataset, { size: "all input (origins not recorded)" });
    },
  },
  workload: {
    title: "Workload",
    about: "The cost in each run of the sweep.",
    up: `COST in one run (${data.unit})`,
    across: "workload n",
    series: (dataset) => marksAndFit(dataset, { cost: "one run" }),
  },
  timeline: {
    title: "Timeline",
    about: "The cost of a call, in the order of the calls. The area is the cost of them all.",
    up: `mean cost of a call (${data.unit})`,
    across: "calls so far",
    series: (dataset) => bars(dataset, "cost", "cost of a call"),
  },
  loops: {
    title: "Loops",
    about: "The inner loop's rounds in each round of the outer one. The area is all of them.",
    up: "inner rounds in one outer round",
    across: "rounds of the outer loop so far",
    series: (dataset) => bars(dataset, "rounds", "inner rounds"),
  },
};
