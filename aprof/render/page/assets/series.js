// SPDX-License-Identifier: GPL-2.0-or-later
// The series that a chart draws from a dataset. Its kind, which comes with the data, names them.

import { column, data, fitAt, termAt } from "./data.js";

/** @typedef {import("./data.js").Dataset} Dataset */
/** @typedef {import("./data.js").Values} Values */
/** @typedef {import("./data.js").Kind} Kind */
/** @typedef {import("./data.js").Bound} Bound */

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {Values} x
 * @property {Values} y
 * @property {Values} [from] makes it bars, which reach from here to x
 * @property {(x: number) => number | null} [curve] makes it a line
 * @property {boolean} [old] if it is the baseline's
 */

/** The kind's series that have a value, against the first column. @type {(kind: Kind, dataset: Dataset) => Series[]} */
function marks({ series, ifUnknown, ifEqual }, dataset) {
  const x = column(dataset, data.forms[dataset.form][0]);
  const known = (/** @type {[string, string][]} */ wanted) =>
    wanted
      .map(([name, label]) => ({ label, x, y: column(dataset, name) }))
      .filter(({ y }) => y.some((value) => value !== null));
  const all = known(series);
  if (ifUnknown && !all.length) return known([ifUnknown]);
  if (ifEqual && all.every(({ y }) => String(y) === String(all[0].y))) return known([ifEqual]);
  return all;
}

/** @type {(series: Series[], dataset: Dataset) => Series[]} */
function withFit(series, { fit }) {
  if (!fit) return series;
  const curve = (/** @type {number} */ n) => fitAt(fit, n);
  const { x } = series[0];
  return [...series, { label: "fit", x, y: x.map((n) => curve(Number(n))), curve }];
}

/** @type {(series: Series, bound: Bound) => Series} */
function dividedBy({ label, x, y }, bound) {
  const ratios = y.map((cost, i) => {
    const divisor = termAt(bound.term, Number(x[i]));
    return divisor > 0 && Number.isFinite(divisor) ? Number(cost) / divisor : null;
  });
  return { label: `${label} / ${bound.name}`, x, y: ratios };
}

/** @type {(kind: Kind, dataset: Dataset, bound: Bound) => Series[]} */
export function seriesOf(kind, dataset, bound) {
  const all = marks(kind, dataset);
  if (kind.style === "marks and fit") return withFit(all, dataset);
  if (kind.style === "ratios") return all.map((series) => dividedBy(series, bound));
  if (kind.style === "bars")
    return all.map((series) => ({ ...series, from: series.x, x: column(dataset, "to") }));
  return all;
}
