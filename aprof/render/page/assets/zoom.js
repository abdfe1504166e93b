// SPDX-License-Identifier: GPL-2.0-or-later
// Which part of a chart's x axis is in view, and the keys, buttons, drags and pinches that change it.

import { element, pushButton } from "./dom.js";
import { keepSettings, setting } from "./url.js";

/** @typedef {[min: number, max: number]} Span */

const NARROWEST = 2; // sizes and calls are counts

export class Zoom {
  /**
   * @param {string} name of its setting
   * @param {Span} whole
   * @param {boolean} log
   */
  constructor(name, whole, log) {
    this.name = name;
    this.whole = whole;
    this.log = log;
    this.onChange = () => {};
    const [min, max] = setting(name).split("_").map(parseFloat);
    /** @type {Span} */
    this.span = [Math.max(min, whole[0]), Math.min(max, whole[1])];
    if (!(this.span[0] < this.span[1])) this.span = whole;
  }

  /** Where a value lies along the axis, from 0 to 1 over the whole. @param {number} x */
  along(x) {
    const [min, max] = this.whole;
    return this.log ? Math.log(x / min) / Math.log(max / min) : (x - min) / (max - min);
  }

  /** The value at a fraction of the whole. @param {number} fraction */
  valueAt(fraction) {
    const [min, max] = this.whole;
    return this.log ? min * (max / min) ** fraction : min + (max - min) * fraction;
  }

  /** Shows this part of the whole. @param {number} start @param {number} width */
  showPart(start, width) {
    const from = Math.max(0, Math.min(start, 1 - width));
    const min = Math.max(this.whole[0], Math.round(this.valueAt(from)));
    const max = Math.min(this.whole[1], Math.round(this.valueAt(from + width)));
    if (width < 0.99 && !(max - min >= NARROWEST)) return;
    this.span = width < 0.99 ? [min, max] : this.whole;
    this.onChange();
  }

  /** The part in view, as its start and its width. */
  get part() {
    const [start, end] = this.span.map((x) => this.along(x));
    return [start, end - start];
  }

  keep() {
    keepSettings({ [this.name]: this.span === this.whole ? "" : this.span.join("_") });
  }

  /** @param {number} factor of the width @param {number} [around] a value that stays where it is */
  scale(factor, around) {
    const [start, width] = this.part;
    const middle = around === undefined ? start + width / 2 : this.along(around);
    this.showPart(middle - (middle - start) * factor, width * factor);
    this.keep();
  }

  /** @param {number} widths */
  slide(widths) {
    const [start, width] = this.part;
    this.showPart(start + widths * width, width);
    this.keep();
  }

  reset() {
    this.showPart(0, 1);
    this.keep();
  }
}

/** Each action has its label, its sign and its keys. @type {(zoom: Zoom, around: () => number | undefined) => [string, string, string[], () => void][]} */
export function zoomActions(zoom, around) {
  return [
    ["Zoom in", "+", ["+", "="], () => zoom.scale(1 / 2, around())],
    ["Zoom out", "−", ["-"], () => zoom.scale(2, around())],
    ["Move left", "‹", ["<", ","], () => zoom.slide(-1 / 2)],
    ["Move right", "›", [">", "."], () => zoom.slide(1 / 2)],
    ["All sizes", "All", ["0", "Escape"], () => zoom.reset()],
  ];
}

/** @param {ReturnType<typeof zoomActions>} actions */
export function zoomButtons(actions) {
  const buttons = actions.map(([label, sign, [key], act]) =>
    pushButton(sign, act, { "aria-label": label, title: `${label} (${key})` }),
  );
  return element("div", { class: "chooser zoom", role: "group", "aria-label": "Zoom" }, ...buttons);
}

/** One finger reads values. Two keep hold of what is under them. @type {(plot: uPlot, zoom: Zoom) => void} */
export function followFingers(plot, zoom) {
  /** Where each is across the plot, and what it holds, both as fractions. @type {Map<number, {at: number, holds: number}>} */
  const fingers = new Map();
  const { over } = plot;
  const across = (/** @type {PointerEvent} */ event) =>
    (event.clientX - over.getBoundingClientRect().left) / over.clientWidth;
  over.onpointerdown = (event) => {
    if (event.pointerType !== "touch") return;
    const [start, width] = zoom.part;
    fingers.set(event.pointerId, { at: across(event), holds: 0 });
    for (const finger of fingers.values()) finger.holds = start + finger.at * width;
    over.onpointermove?.(event);
  };
  over.onpointermove = (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    finger.at = across(event);
    const [a, b] = fingers.values();
    if (!b) return plot.setCursor({ left: a.at * over.clientWidth, top: event.offsetY });
    const width = (b.holds - a.holds) / (b.at - a.at);
    if (width > 0 && width < Infinity) zoom.showPart(a.holds - a.at * width, width);
  };
  over.onpointerup = over.onpointercancel = (event) => {
    if (fingers.delete(event.pointerId)) zoom.keep();
  };
}

/** A drag of the mouse has marked a stretch. @type {(plot: uPlot, zoom: Zoom) => void} */
export function zoomToSelection(plot, zoom) {
  const { left, width } = plot.select;
  const [start, end] = [left, left + width].map((at) => zoom.along(plot.posToVal(at, "x")));
  plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  if (width) zoom.showPart(start, end - start);
  zoom.keep();
}
