// SPDX-License-Identifier: GPL-2.0-or-later
// How a series is drawn: as marks, bars or a curve, in its colour and shape.

import { themeColour } from "./axes.js";

/** @typedef {import("./series.js").Series} Series */

const MANY_MARKS = 150; // more than these are drawn smaller
const CURVE_STEPS = 120;

/**
 * Marks differ in shape as well as colour, and nest, so that equal values all show.
 * @type {(path: Path2D, shape: number, x: number, y: number, size: number) => void}
 */
function addMark(path, shape, x, y, size) {
  if (shape === 2) {
    path.rect(x - 1.8 * size, y - 1.8 * size, 3.6 * size, 3.6 * size);
  } else {
    const radius = shape ? 1.4 * size : 0.85 * size;
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }
}

/** @type {(plot: uPlot, series: Series, shape: number) => Path2D} */
function pathOf(plot, series, shape) {
  const path = new Path2D();
  const { left, top, width, height } = plot.bbox;
  const toX = (/** @type {number} */ x) =>
    plot.valToPos(Math.max(x, Number(plot.scales.x.min)), "x", true);
  const toY = (/** @type {number} */ y) => plot.valToPos(y, "y", true);
  const fits = (/** @type {string} */ axis, /** @type {number | null} */ value) =>
    value !== null && (value > 0 || plot.scales[axis].distr !== 3);
  for (let step = 0; series.curve && step <= CURVE_STEPS; step++) {
    const x = left + (width * step) / CURVE_STEPS;
    const y = series.curve(plot.posToVal(x, "x", true));
    if (fits("y", y)) path.lineTo(x, toY(Number(y)));
  }
  series.y.forEach((value, i) => {
    const [x, y] = [Number(series.x[i]), Number(value)];
    if (series.curve || !fits("y", value) || x < Number(plot.scales.x.min)) return;
    if (series.from) {
      const start = toX(Number(series.from[i]));
      path.rect(start, toY(y), toX(x) - start, top + height - toY(y));
    } else {
      addMark(
        path,
        shape,
        toX(x),
        toY(y),
        (series.x.length > MANY_MARKS ? 2 : 3.5) * uPlot.pxRatio,
      );
    }
  });
  return path;
}

/** @type {(series: Series, all: Series[]) => uPlot.Series} */
export function styleOf(series, all) {
  const own = all.filter((other) => other.old === series.old);
  const marked = own.filter((other) => !other.curve);
  const compared = own.length < all.length;
  const nesting = marked.length - 1 - marked.indexOf(series);
  const shape = series.old && marked.length === 1 ? 1 : nesting;
  const colour = themeColour(`series-${compared ? Number(!!series.old) : own.indexOf(series)}`);
  const solid = !series.curve && !series.from && shape === 0;
  const fill = series.from ? `${colour}55` : solid ? colour : undefined;
  return {
    label: series.label,
    stroke: colour,
    fill,
    width: series.curve ? 1.5 : 1,
    dash: series.curve && series.old ? [6, 4] : undefined,
    class: series.curve ? "is-line" : series.from || shape === 2 ? "is-square" : "is-round",
    points: { show: false },
    paths(plot) {
      const path = pathOf(plot, series, shape);
      return { stroke: path, fill: fill ? path : null };
    },
  };
}
