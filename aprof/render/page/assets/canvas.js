// SPDX-License-Identifier: GPL-2.0-or-later
// A chart's canvas, drawn by uPlot, with its legend. That gives the values at the pointer, or at the
// arrow keys' stop, and its buttons hide series.

import { axisOf } from "./axes.js";
import { element, pushButton } from "./dom.js";
import { styleOf } from "./marks.js";
import { figure } from "./text.js";
import { keepSettings, setting } from "./url.js";
import { followFingers, Zoom, zoomActions, zoomButtons, zoomToSelection } from "./zoom.js";

/** @typedef {import("./series.js").Series} Series */
/** @typedef {import("./data.js").Values} Values */
/** @typedef {{across: string, up: string, logX: boolean, logY: boolean}} Axes */

/** The series as uPlot takes them: all the sizes in order, and each one's values at those. @typedef {{xs: number[], ys: Values[]}} Aligned */

const HEADROOM = 1.04;

/** The charts of the current view. @type {{plot: uPlot, frame: HTMLElement}[]} */
const mounted = [];

export function removeCharts() {
  for (const { plot } of mounted.splice(0)) plot.destroy();
}

/** Call it once the charts are in the page, and when that changes its width. */
export function fitCharts() {
  for (const { plot, frame } of mounted) {
    plot.setSize({ width: frame.clientWidth, height: frame.clientHeight });
  }
}

/** From 0 or a power of ten. @type {(values: number[], log: boolean) => import("./zoom.js").Span} */
function spanOver(values, log) {
  const high = Math.max(0, ...values);
  if (!log) return [0, high * HEADROOM || 1];
  return [10 ** Math.floor(Math.log10(Math.min(high || 1, ...values))), (high || 1) * 1.3];
}

/** @type {(all: Series[], axes: Axes) => Aligned} */
function alignedData(all, { logX, logY }) {
  const xs = [...new Set(all.flatMap((series) => series.x.map(Number)))]
    .filter((x) => x > 0 || !logX)
    .sort((a, b) => a - b);
  const ys = all.map((series) => {
    const at = new Map(series.x.map((x, i) => [x, series.y[i]]));
    return xs.map((x) => at.get(x) ?? null).map((y) => (logY && Number(y) <= 0 ? null : y));
  });
  return { xs, ys };
}

/** A curve has values between its points too. @type {(series: Series, span: import("./zoom.js").Span, log: boolean) => number[]} */
function valuesInView({ x, y, from = x, curve }, [min, max], log) {
  const inView = y.filter((_, i) => Number(x[i]) >= min && Number(from[i]) <= max);
  if (curve) inView.push(curve(min), curve(max));
  return inView.flatMap((value) => (value === null || (log && value <= 0) ? [] : [value]));
}

/** A bar is read anywhere along its width. @type {(aligned: Aligned, series: number, x: number) => number} */
function barAt({ xs, ys }, series, x) {
  return xs.findIndex((end, i) => end >= x - 1e-6 && ys[series][i] !== null);
}

/**
 * @param {string} name of the setting that lists the hidden series
 * @param {string} across
 * @param {Aligned} aligned
 * @param {uPlot.Series[]} styles
 * @param {(series: number, show: boolean) => void} toggle
 */
function legendOf(name, across, { xs, ys }, styles, toggle) {
  const values = [xs, ...ys].map((all) => {
    const cell = element("span", { class: "u-value" }, figure(null));
    cell.style.setProperty(
      "--digits",
      String(Math.max(5, figure(Math.max(...all.map(Number))).length)),
    );
    return cell;
  });
  const entries = styles.map((style, i) => {
    const marker = element("span", { class: `marker ${style.class}` });
    marker.style.borderColor = String(style.stroke);
    marker.style.background = String(style.fill ?? "");
    const button = pushButton(marker, () => {
      style.show = !style.show;
      button.ariaPressed = String(style.show);
      toggle(i, style.show);
      keepSettings({ [name]: styles.flatMap(({ show }, k) => (show ? [] : [k])).join("_") });
    });
    button.ariaPressed = String(style.show);
    button.append(`${style.label}:`);
    return element("span", {}, button, " ", values[i + 1]);
  });
  const first = element("span", {}, `${across}: `, values[0]);
  return {
    values,
    legend: element("div", { class: "legend", "aria-live": "polite" }, first, ...entries),
  };
}

/** Where an arrow key goes among the points in view; or undefined. @type {(event: KeyboardEvent, inView: number[], at: number | null) => number | undefined} */
function stopAfter({ key, shiftKey }, inView, at) {
  const from = at === null ? -1 : inView.indexOf(at);
  const stride = shiftKey ? 10 : 1;
  /** @type {Record<string, number>} */
  const stops = { ArrowLeft: from - stride, ArrowRight: from + stride, Home: 0, End: Infinity };
  return inView[Math.max(0, Math.min(inView.length - 1, stops[key]))];
}

/**
 * The chart's parts, or null if no value can be shown.
 * @param {Series[]} all
 * @param {Axes} axes
 * @param {string} prefix of its settings
 */
export function drawChart(all, axes, prefix) {
  const aligned = alignedData(all, axes);
  const { xs, ys } = aligned;
  if (!ys.some((values) => values.some((y) => y !== null))) return null;
  const hidden = setting(`${prefix}hide`).split("_");
  const styles = all.map((series, i) => ({
    ...styleOf(series, all),
    show: !hidden.includes(String(i)),
  }));
  const zoom = new Zoom(`${prefix}zoom`, spanOver(xs, axes.logX), axes.logX);
  const frame = element("div", {
    class: "chart",
    tabindex: "0",
    role: "group",
    "aria-label": `Chart of ${axes.up} against ${axes.across}. The arrow keys read its values, and + and - zoom.`,
  });
  const { legend, values } = legendOf(
    `${prefix}hide`,
    axes.across.replace(/ \(.*|, .*/, ""),
    aligned,
    styles,
    (i, show) => plot.setSeries(i + 1, { show }),
  );

  /** @type {number | null} */
  let reading = null;
  const barStarts = new Map(
    all.flatMap(({ x, from }) => from?.map((start, i) => [x[i], start]) ?? []),
  );
  const isInView = (/** @type {number} */ i) =>
    xs[i] >= zoom.span[0] && (barStarts.get(xs[i]) ?? xs[i]) <= zoom.span[1];
  /** A bar that runs off the chart is read at the edge. @param {number} index */
  const readAt = (index) => Math.min(xs[index], zoom.span[1]);
  /** @param {number | null} nearest */
  function read(nearest) {
    const index = (reading = nearest !== null && isInView(nearest) ? nearest : null);
    const at = (/** @type {number} */ i) =>
      all[i].from ? barAt(aligned, i, readAt(Number(index))) : Number(index);
    const row = index === null ? [] : [readAt(index), ...ys.map((each, i) => each[at(i)])];
    values.forEach((cell, i) => (cell.textContent = figure(row[i] ?? null)));
  }
  /** @param {number | null} index */
  function pointAt(index) {
    read(index);
    const left = reading === null ? -10 : plot.valToPos(readAt(reading), "x");
    plot.setCursor({ left, top: reading === null ? -10 : 1 }, false);
  }

  const emptyNote = element("p", { class: "remark", role: "status" });
  function spanUp() {
    const hasPoints = xs.some((_, i) => isInView(i));
    emptyNote.textContent = hasPoints ? "" : "Nothing was measured in this range.";
    const inView = shownValues(zoom.span);
    return spanOver(inView.length ? inView : shownValues(zoom.whole), axes.logY);
  }
  const shownValues = (/** @type {import("./zoom.js").Span} */ span) =>
    all.flatMap((series, i) => (styles[i].show ? valuesInView(series, span, axes.logY) : []));
  /** @type {uPlot.Options} */
  const options = {
    width: 300,
    height: 300,
    padding: [10, 14, 0, 0],
    legend: { show: false },
    scales: {
      x: { time: false, distr: axes.logX ? 3 : 1, range: () => zoom.span },
      y: { distr: axes.logY ? 3 : 1, range: spanUp },
    },
    axes: [axisOf(true, axes.logX), axisOf(false, axes.logY)],
    series: [{}, ...styles.map((style) => ({ ...style }))],
    cursor: {
      y: false,
      points: { size: 9 },
      drag: { setScale: false },
      bind: { dblclick: () => () => (zoom.reset(), null) },
      dataIdx: (_, i, near, x) => {
        const series = Math.max(0, i - 1);
        const bar = all[series].from ? barAt(aligned, series, x) : -1;
        return bar < 0 ? near : bar;
      },
    },
    hooks: {
      setCursor: [({ cursor }) => read(cursor.idxs?.[0] ?? null)],
      setSelect: [(self) => zoomToSelection(self, zoom)],
    },
  };
  const plot = new uPlot(options, [xs, ...ys], frame);
  mounted.push({ plot, frame });
  zoom.onChange = () => {
    const kept = reading;
    plot.batch(() => plot.setScale("x", { min: zoom.span[0], max: zoom.span[1] }));
    pointAt(kept);
  };
  const actions = zoomActions(zoom, () => (reading === null ? undefined : readAt(reading)));
  frame.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const action = actions.find(([, , keys]) => keys.includes(event.key));
    const stop = stopAfter(event, [...xs.keys()].filter(isInView), reading);
    if (action) action[3]();
    else if (stop !== undefined) pointAt(stop);
    else return;
    event.preventDefault();
  };
  followFingers(plot, zoom);
  const title = (
    /** @type {string} */ style,
    /** @type {string} */ text,
    /** @type {boolean} */ log,
  ) => element("div", { class: `axis-title ${style}` }, text, log && ", log scale");
  return [
    title("up", axes.up, axes.logY),
    frame,
    title("across", axes.across, axes.logX),
    element("div", { class: "under-chart" }, legend, zoomButtons(actions)),
    emptyNote,
  ];
}
