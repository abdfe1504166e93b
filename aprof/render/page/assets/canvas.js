// SPDX-License-Identifier: GPL-2.0-or-later
// Drawing series with uPlot. The legend gives the values at the pointer, or at the arrow keys' stop.

import { element } from "./dom.js";
import { compact, figure } from "./text.js";

/** @typedef {import("./series.js").Series} Series */
/** @typedef {{across: string, up: string, logX: boolean, logY: boolean}} Axes */

const MANY_MARKS = 150; // more than these are drawn smaller
const CURVE_STEPS = 120;
const HEADROOM = 1.04;
// Sizes and calls are counts, so their axis has no steps under 1.
const WHOLE_STEPS = [...Array(20).keys()].flatMap((k) => [1, 2, 5].map((m) => m * 10 ** k));

/** The charts of the current view. @type {{plot: uPlot, observer: ResizeObserver}[]} */
const mounted = [];

export function removeCharts() {
  for (const { plot, observer } of mounted.splice(0)) {
    observer.disconnect();
    plot.destroy();
  }
}

/** @param {string} name */
function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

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
function styleOf(series, all) {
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
    value: (_, value) => figure(value),
    paths(plot) {
      const path = pathOf(plot, series, shape);
      return { stroke: path, fill: fill ? path : null };
    },
  };
}

/**
 * From 0 or a power of ten, unless the reader has zoomed in.
 * @type {(log: boolean, whole?: number[]) => uPlot.Scale}
 */
function scaleOf(log, whole) {
  return {
    time: false,
    distr: log ? 3 : 1,
    range(_, min, max) {
      const zoomed = whole && whole.length > 1 && (min > whole[0] || max < whole[whole.length - 1]);
      // uPlot counts a log axis's ticks from its start, so that must be a round number.
      if (zoomed) return [log ? min - (min % 10 ** Math.floor(Math.log10(min))) : min, max];
      const [low, high] = whole ? [whole[0], whole[whole.length - 1]] : [min, max];
      if (log) return [10 ** Math.floor(Math.log10(low || 1)), (high || 1) * 1.3];
      return [0, high * HEADROOM || 1];
    },
  };
}

/** The more powers of ten a log axis spans, the fewer ticks it shows. @type {uPlot.Axis.Filter} */
function roundestTicks(_, splits) {
  const decades = Math.log10(splits[splits.length - 1] / splits[0]);
  const digits = decades < 0.7 ? "123456789" : decades < 2.7 ? "125" : "1";
  const stride = Math.max(1, Math.ceil(decades / 7));
  return splits.map((value) => {
    const [digit, power] = value.toExponential(0).split("e");
    return digits.includes(digit) && Number(power) % stride === 0 ? value : null;
  });
}

/** @type {(label: string, log: boolean) => uPlot.Axis} */
function axisOf(label, log) {
  const ticks = log && { filter: roundestTicks };
  const line = { stroke: themeColour("rule"), width: 1, ...ticks };
  const font = "12px system-ui, sans-serif";
  return {
    label: label + (log ? ", log scale" : ""),
    stroke: themeColour("quiet"),
    font,
    labelFont: font,
    labelSize: 18,
    grid: line,
    ticks: { ...line, size: 4 },
    values: (_, splits) => splits.map((value) => (value === null ? "" : compact(value))),
    ...ticks,
  };
}

/** The sizes in order, then each series' values at them. @type {(all: Series[], axes: Axes) => uPlot.AlignedData} */
function alignedData(all, { logX, logY }) {
  const xs = [...new Set(all.flatMap((series) => series.x.map(Number)))]
    .filter((x) => x > 0 || !logX)
    .sort((a, b) => a - b);
  const ys = all.map((series) => {
    const at = new Map(series.x.map((x, i) => [x, series.y[i]]));
    return xs.map((x) => at.get(x) ?? null).map((y) => (logY && Number(y) <= 0 ? null : y));
  });
  return [xs, ...ys];
}

/** @type {(frame: HTMLElement, plot: uPlot) => void} */
function followKeys(frame, plot) {
  frame.onkeydown = (event) => {
    const last = plot.data[0].length - 1;
    const at = plot.legend.idx ?? -1;
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, number>} */
    const stops = { ArrowLeft: at - stride, ArrowRight: at + stride, Home: 0, End: last };
    if (!(event.key in stops) || event.altKey) return;
    event.preventDefault();
    const idx = Math.max(0, Math.min(last, stops[event.key]));
    const top = plot.valToPos(plot.data[1][idx] ?? Number(plot.scales.y.min), "y");
    plot.setCursor({ left: plot.valToPos(plot.data[0][idx], "x"), top });
    plot.setLegend({ idx });
  };
}

/** The chart, or null if no value can be shown. @type {(all: Series[], axes: Axes) => HTMLElement | null} */
export function drawChart(all, axes) {
  const aligned = alignedData(all, axes);
  const [xs, ...ys] = aligned;
  if (!ys.some((values) => Array.from(values).some((y) => y !== null))) return null;
  const frame = element("div", {
    class: "chart",
    tabindex: "0",
    role: "group",
    "aria-label": `Chart of ${axes.up} against ${axes.across}. The arrow keys read its values.`,
  });
  const across = axisOf(axes.across, axes.logX);
  const isBar = (/** @type {number} */ i) => Boolean(all[i - 1]?.from);
  /** @type {uPlot.Options} */
  const options = {
    width: 300,
    height: 300,
    scales: { x: scaleOf(axes.logX, Array.from(xs)), y: scaleOf(axes.logY) },
    axes: [
      { ...across, size: 28, ...(axes.logX ? {} : { incrs: WHOLE_STEPS, space: 70 }) },
      { ...axisOf(axes.up, axes.logY), size: 54 },
    ],
    series: [
      { label: axes.across.replace(/ \(.*/, ""), value: (_, value) => figure(value) },
      ...all.map((series) => styleOf(series, all)),
    ],
    cursor: {
      y: false,
      points: { size: 9 },
      // A bar is read anywhere along its width, not only near its end.
      dataIdx: (plot, i, near, x) => (isBar(i || 1) ? barAt(plot, i, near, x) : near),
    },
  };
  const plot = new uPlot(options, aligned, frame);
  frame.querySelector(".u-legend")?.setAttribute("aria-live", "polite");
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      const width = frame.clientWidth;
      if (width) plot.setSize({ width, height: Math.max(260, Math.min(380, width * 0.55)) });
    }),
  );
  observer.observe(frame);
  mounted.push({ plot, observer });
  followKeys(frame, plot);
  return frame;
}

/** @type {(plot: uPlot, series: number, near: number, x: number) => number} */
function barAt(plot, series, near, x) {
  const found = plot.data[0].findIndex(
    (end, i) => end >= x - 1e-6 && plot.data[series][i] !== null,
  );
  return found < 0 ? near : found;
}
