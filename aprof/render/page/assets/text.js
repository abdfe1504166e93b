// SPDX-License-Identifier: GPL-2.0-or-later
// Numbers and places in words.

import { data } from "./data.js";

const wholeFormat = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const smallFormat = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 4 });

/** 12,800 or 1.25; beyond a double's digits, 1.20e+21. @type {(value: number | null) => string} */
export function figure(value) {
  if (value === null) return "–";
  const size = Math.abs(value);
  if (size > Number.MAX_SAFE_INTEGER || (size > 0 && size < 1e-4)) return value.toExponential(2);
  return (size < 1000 ? smallFormat : wholeFormat).format(value);
}

/** @type {(value: number) => string} */
export function signed(value) {
  return (value > 0 ? "+" : "") + figure(value);
}

/** 1.5k, for an axis. @type {(value: number) => string} */
export function compact(value) {
  const thousands = Math.floor(Math.log10(value) / 3 + 1e-9);
  if (thousands < 1 || thousands > 6) return String(Number(value.toPrecision(6)));
  return Number((value / 1000 ** thousands).toPrecision(6)) + "kMGTPE"[thousands - 1];
}

/** @type {(part: number, whole: number) => string} */
export function percent(part, whole) {
  const share = whole ? (100 * part) / whole : 0;
  if (share > 0 && share < 0.05) return "<0.1%";
  return `${share.toFixed(share > 0 && share < 9.95 ? 1 : 0)}%`;
}

/** @type {(count: number, noun: string) => string} */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {(place: import("./data.js").Place) => string} */
export function placeText([file, line]) {
  return `${data.files[file].path.split("/").pop()}:${line}`;
}

export const NO_SIZES = "This profile has no input sizes, so growth shows only across workloads.";
