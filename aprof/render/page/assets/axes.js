// SPDX-License-Identifier: GPL-2.0-or-later
// The axes of a chart. Their ticks are chosen by the room that the labels take, so that none is
// clipped or overprinted at any width or zoom. Their titles are text beside the canvas, and can wrap.

import { compact } from "./text.js";

const TICK_FONT = "12px system-ui, sans-serif";
const GAP_ACROSS = 24; // pixels between labels
const GAP_UP = 36;
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {string} text */
function labelWidth(text) {
  ruler.font = TICK_FONT;
  return ruler.measureText(text).width;
}

/** @param {string} name */
export function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** @type {(min: number, max: number, step: number) => number[]} */
function multiples(min, max, step) {
  const first = Math.ceil(min / step);
  return Array.from({ length: Math.floor(max / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** Sets of ticks, from the densest on. @type {(min: number, max: number, log: boolean, least: number) => number[][]} */
function tickChoices(min, max, log, least) {
  if (log && max / min > 10) {
    const [low, high] = [Math.floor(Math.log10(min)), Math.log10(max)];
    const powers = (/** @type {number} */ stride) =>
      multiples(low, high, stride).map((k) => 10 ** k);
    const within = (/** @type {number[]} */ all) =>
      all.filter((tick) => tick >= min && tick <= max);
    const dense = powers(1).flatMap((power) => [power, 2 * power, 5 * power]);
    return [dense, ...[1, 2, 3, 6, 12, 30, 100].map(powers)].map(within);
  }
  const unit = Math.max(least, 10 ** Math.floor(Math.log10((max - min) / 12)));
  return [1, 2, 5, 10, 20, 50, 100, 200].map((times) => multiples(min, max, times * unit));
}

/** Sizes and calls are counts, so `across` has no steps under 1. @type {(across: boolean, log: boolean) => uPlot.Axis} */
export function axisOf(across, log) {
  const line = { stroke: themeColour("rule"), width: 1 };
  const scale = across ? "x" : "y";
  /** @type {(plot: uPlot, a: number, b: number) => boolean} */
  const areApart = (plot, a, b) =>
    Math.abs(plot.valToPos(a, scale) - plot.valToPos(b, scale)) >=
    (across ? (labelWidth(compact(a)) + labelWidth(compact(b))) / 2 + GAP_ACROSS : GAP_UP);
  /** @type {(plot: uPlot, tick: number) => boolean} */
  const isOnCanvas = (plot, tick) => {
    const middle = plot.valToPos(tick, "x", true) / uPlot.pxRatio;
    return Math.min(middle, plot.width - middle) >= labelWidth(compact(tick)) / 2;
  };
  return {
    stroke: themeColour("quiet"),
    font: TICK_FONT,
    grid: line,
    ticks: { ...line, size: 4 },
    space: 1,
    splits: (plot, _, min, max) =>
      tickChoices(min, max, log, across ? 1 : 0).find((ticks) =>
        ticks.slice(1).every((tick, i) => areApart(plot, ticks[i], tick)),
      ) ?? [],
    filter: (_, ticks) => ticks,
    values: (plot, ticks) =>
      ticks.map((tick) => (!across || isOnCanvas(plot, tick) ? compact(tick) : "")),
    size: (_, labels) =>
      across ? 26 : Math.ceil(Math.max(20, ...(labels ?? []).map(labelWidth))) + 12,
  };
}
