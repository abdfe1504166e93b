// SPDX-License-Identifier: GPL-2.0-or-later
// The data that `aprof html` puts into the page, and its shape.

/** @typedef {[file: number, line: number]} Place */

/**
 * A fitted curve: factors[0] + factors[1] n + factors[2] term(n), for n within the range.
 * @typedef {object} Fit
 * @property {string} growth one class, or two that the data cannot tell apart
 * @property {string} class the likelier one
 * @property {number} rank from 1 for constant cost, upwards
 * @property {Term} term
 * @property {[number, number, number]} factors
 * @property {[number, number]} range
 */

/** @typedef {[power: number, logs: number, base: number]} Term n^power (log n)^logs base^n */

/**
 * The numbers behind a chart, as `aprof points` prints them. Read them with column().
 * The members that hold datasets are named `sheet` and `sheets`, as released pages have them.
 * @typedef {object} Dataset
 * @property {number} form which list of column names
 * @property {number} rows
 * @property {number} [leftOut] rows that were thinned out
 * @property {(Values | number | null | string)[]} columns values, one for all, or a twin's name
 * @property {string} verdict
 * @property {Fit} [fit]
 */

/** @typedef {(number | null)[]} Values */

/**
 * The datasets of self cost are missing where they would repeat the others.
 * @typedef {object} Datasets
 * @property {Dataset} tuples
 * @property {Dataset} [selfTuples]
 * @property {Dataset} [workload]
 * @property {Dataset} [selfWorkload]
 * @property {Dataset} [timeline]
 */

/**
 * A kind of chart. render/chart/kinds.h explains each member.
 * @typedef {object} Kind
 * @property {"tuples" | "workload" | "timeline" | "loops"} dataset
 * @property {string} title
 * @property {string} caption
 * @property {string} up
 * @property {string} [across]
 * @property {"marks" | "marks and fit" | "ratios" | "bars"} style
 * @property {boolean} hasSelf
 * @property {boolean} showsVerdict
 * @property {[column: string, label: string][]} series
 * @property {[column: string, label: string]} [ifUnknown]
 * @property {[column: string, label: string]} [ifEqual]
 */

/** @typedef {{name: string, term: Term}} Bound what a chart of ratios divides by */

/** @typedef {[file: number, line: number, own: number, below: number]} LineCost */

/**
 * @typedef {object} Routine
 * @property {string} name
 * @property {string} [brief] if the name is long
 * @property {boolean} [startUp] if it only leads to main, or is inside the loader
 * @property {string} object
 * @property {Place | null} place
 * @property {number} calls
 * @property {number} cost
 * @property {number} self
 * @property {number} size of its largest input
 * @property {LineCost[] | null} lines null if they were left out
 * @property {Datasets} sheets
 */

/**
 * @typedef {object} Finding
 * @property {string[]} sentences the first is the headline
 * @property {{routine: number, place: Place | null}[]} sites the loop, then the user's way to it
 * @property {number} charted the routine that the chart is about
 * @property {string} kind of the chart
 * @property {boolean} self
 * @property {string} unit of its measure
 * @property {Dataset} sheet
 */

/**
 * Pairs are [old, new].
 * @typedef {object} Change
 * @property {string} name
 * @property {number | null} routine null if it is gone
 * @property {boolean} isNew
 * @property {[string, string]} growth
 * @property {"better" | "worse"} [shift]
 * @property {[number, number]} [self]
 * @property {[number, number]} [cost]
 * @property {[number, number]} [calls]
 * @property {Datasets} [sheets] the old ones
 */

/**
 * @typedef {[caller: number, callee: number, place: Place | null, calls: number, cost: number,
 *     size: number]} Edge
 * @typedef {[parent: number, routine: number, calls: number, cost: number, size: number,
 *     growth: string]} Context
 */

/**
 * @typedef {object} Data
 * @property {string} command
 * @property {string} unit of cost
 * @property {boolean} hasSizes
 * @property {boolean} hasCalls false if it is sampled
 * @property {number} cell bytes in one
 * @property {number} total
 * @property {string} allClear what to say if there is no finding
 * @property {{text: string}[]} warnings what the profile lacks
 * @property {Finding[]} findings
 * @property {Dataset} [sweep] the whole run's cost against the workload
 * @property {string[][]} forms the lists of column names that datasets refer to
 * @property {Record<string, Kind>} kinds of chart, by name
 * @property {Bound[]} bounds
 * @property {Routine[]} routines
 * @property {{rows: Edge[], all: number}} edges the costliest
 * @property {{rows: Context[], all: number}} contexts the costliest
 * @property {{path: string, text?: Record<number, string>, remark?: string}[]} files
 * @property {{command: string, total: number, findings: string[], sweep?: Dataset,
 *     changes: Change[]}} [baseline]
 */

/** @type {Data} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {(dataset: Dataset, name: string) => Values} */
export function column(dataset, name) {
  const stored = dataset.columns[data.forms[dataset.form].indexOf(name)];
  if (typeof stored === "string") return column(dataset, stored);
  return Array.isArray(stored) ? stored : Array(dataset.rows).fill(stored);
}

/** @type {(term: Term, n: number) => number} */
export function termAt([power, logs, base], n) {
  return n ** power * Math.log2(n) ** logs * base ** n;
}

/** @type {(fit: Fit, n: number) => number | null} */
export function fitAt({ term, factors, range }, n) {
  if (n < range[0] || n > range[1]) return null;
  return factors[0] + factors[1] * n + factors[2] * termAt(term, n);
}

/** @type {(id: number) => string} */
export function briefName(id) {
  return data.routines[id].brief ?? data.routines[id].name;
}
