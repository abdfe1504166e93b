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

/**
 * n^power (log n)^logs base^n. `rate` is log base, which keeps its digits where the base is near 1.
 * @typedef {[power: number, logs: number, base: number, rate: number]} Term
 */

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
 * @property {Dataset} [tuples]
 * @property {Dataset} [selfTuples]
 * @property {Dataset} [workload]
 * @property {Dataset} [selfWorkload]
 * @property {Dataset} [otherWorkload] along the second parameter
 * @property {Dataset} [selfOtherWorkload]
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
 * @typedef {object} Description what holds of a routine in every measure
 * @property {string} name
 * @property {string} [brief] if the name is long
 * @property {boolean} [startUp] if it only leads to main, or is inside the loader
 * @property {boolean} [recursive]
 * @property {string} object
 * @property {Place | null} place
 * @property {number} [advice] which sentence says why it has no place
 */

/**
 * @typedef {object} Amounts a routine's, in one measure
 * @property {number} calls
 * @property {number} cost
 * @property {number} self
 * @property {number} size of its largest input
 * @property {LineCost[] | null} lines null if they were left out
 * @property {Datasets} sheets
 * @property {string | null} [surface] how it grows with two parameters
 * @property {boolean} [idle] if it has none of this measure
 */

/** @typedef {Description & Amounts} Routine */

/**
 * @typedef {object} Site
 * @property {"loop" | "entry" | "blamed" | "scan"} role "blamed" is an entry that the headline names
 * @property {number} routine
 * @property {Place | null} place
 * @property {LineCost[]} lines near it, in the finding's own scope and measure
 */

/** @typedef {{title: string, steps: [name: string, routine: number, place: Place | null][]}} Way */

/**
 * A lead is the same.
 * @typedef {object} Finding
 * @property {string[]} sentences the first is the headline
 * @property {string} scope what its share is of, such as "the largest run"
 * @property {Site[]} sites the loop comes first
 * @property {Way[]} ways each repeats a sentence that opens with its title
 * @property {{measure: string, loop: number, callee: number | null, other: number | null,
 *     landing: number}[]} views
 * @property {number[]} parts in which it shows; it is told in the first
 * @property {number} onShape how many of the sentences, the last ones, are on the shape of its input
 * @property {string} [command] that repeats the sweep of its shape
 * @property {number} charted the routine that the chart is about
 * @property {string} kind of the chart
 * @property {number} axis the parameter that a chart of workloads goes along
 * @property {boolean} self
 * @property {string} unit of its measure
 * @property {Dataset} sheet
 */

/**
 * What has become of a finding. `was` and `now` are its headlines, and `finding` its number.
 * @typedef {{fate: "new" | "unchanged" | "fixed", was?: string, now?: string, finding?: number}} Fate
 */

/**
 * Pairs are [old, new].
 * @typedef {object} Change
 * @property {string} name
 * @property {number | null} routine null if it is gone
 * @property {boolean} isNew
 * @property {[string, string]} growth
 * @property {boolean} [withWorkload] if that is the growth with the workload, and not with its input
 * @property {"better" | "worse"} [shift]
 * @property {[number, number]} [self]
 * @property {[number, number]} [cost]
 * @property {[number, number]} [calls]
 * @property {Datasets} [sheets] the old ones
 */

/**
 * @typedef {[caller: number, callee: number, place: Place | null, calls: number, cost: number,
 *     size: number, onlyRecurses?: true]} Edge
 * @typedef {[parent: number, routine: number, calls: number, cost: number, size: number,
 *     growth: string]} Context
 * @typedef {[parent: number, routine: number, cost: number]} FrameRow a root's parent is -1
 * @typedef {[place: Place | null, routine: number, self: number]} LineRow
 */

/** @template Row @typedef {{rows: Row[], all: number}} Costliest */

/** @typedef {{total: number, scope: string | null, sweep?: Dataset, otherSweep?: Dataset, changes: Change[]}} OldFigures */

/**
 * All that depends on the measure, but for the routines.
 * @typedef {object} Figures
 * @property {string} measure as in --measure
 * @property {string} unit of cost
 * @property {string} legend on Cost and Self
 * @property {boolean} hasSizes
 * @property {number} total
 * @property {string | null} scope such as "summed over 4 runs"; null for one run
 * @property {[workload: string, cost: string][]} runs of a sweep
 * @property {string[]} runRemarks on how the run grows with two parameters
 * @property {Dataset} [sweep] the whole run's cost against the workload
 * @property {Dataset} [otherSweep] the same along the second parameter
 * @property {Costliest<LineRow>} lines
 * @property {Costliest<Edge>} edges
 * @property {Costliest<Context>} contexts
 * @property {Costliest<FrameRow> & {isExact: boolean}} flame
 */

/**
 * It lacks the old figures in a measure that it did not record. `findings` has the old headlines,
 * for those who read this data as released pages have it.
 * @typedef {{name: string, command: string, findings: string[], fates: Fate[]}
 *     & Partial<OldFigures>} Baseline
 */

/**
 * @typedef {object} Profile
 * @property {string} name of its file or folder
 * @property {string} command of a sweep, that of the largest run
 * @property {boolean} hasCalls false if it is sampled
 * @property {boolean} hasScript
 * @property {number} cell bytes in one
 * @property {{name: string, otherIs?: number}[]} parameters of --param
 * @property {{text: string}[]} warnings what the profile lacks
 * @property {Record<"sizes" | "interpreter" | "tracing", string | null>} caveats
 * @property {string[]} advice on how to get source lines
 * @property {string} allClear what to say if there is no finding
 * @property {Finding[]} findings
 * @property {Finding[]} leads
 * @property {string} [toSettle] the leads
 * @property {{name: string, call: number, command: string, cost: number}[]} parts a process has call 0
 * @property {string[][]} forms the lists of column names that datasets refer to
 * @property {Record<string, Kind>} kinds of chart, by name
 * @property {Bound[]} bounds
 * @property {Routine[]} routines
 * @property {(Figures & {routines: (Amounts | null)[], baseline?: OldFigures})[]} measures the others
 * @property {{path: string, text?: Record<number, string>, remark?: string}[]} files
 * @property {Baseline} [baseline]
 */

/** In the profile's own measure. @type {Profile & Figures} */
export const stored = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** In the measure that the reader has chosen. */
export let data = stored;

/** Any other name gives the profile's own. @param {string} name */
export function selectMeasure(name) {
  const figures = stored.measures.find(({ measure }) => measure === name);
  data = stored;
  if (!figures) return;
  const idle = { cost: 0, self: 0, lines: [], sheets: {}, surface: null, idle: true };
  const routines = stored.routines.map((each, i) => ({
    ...each,
    ...(figures.routines[i] ?? idle),
  }));
  const unknown = { total: undefined, sweep: undefined, otherSweep: undefined, changes: undefined };
  const baseline = stored.baseline && { ...stored.baseline, ...unknown, ...figures.baseline };
  data = { ...stored, ...unknown, ...figures, routines, baseline };
}

/** The profile's own is the default. @param {string} measure */
export function measureSetting(measure) {
  return measure === stored.measure ? "" : measure;
}

/** The setting that leads to the measure in which a finding is told. @param {Finding} finding */
export function measureOf({ views: [{ measure }] }) {
  return { measure: measureSetting(measure) };
}

/** @type {(dataset: Dataset, name: string) => Values} */
export function column(dataset, name) {
  const stored = dataset.columns[data.forms[dataset.form].indexOf(name)];
  if (typeof stored === "string") return column(dataset, stored);
  return Array.isArray(stored) ? stored : Array(dataset.rows).fill(stored);
}

/** @type {(term: Term, n: number) => number} */
export function termAt([power, logs, , rate], n) {
  return n ** power * Math.log2(Math.max(n, 1)) ** logs * Math.exp(rate * n);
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
