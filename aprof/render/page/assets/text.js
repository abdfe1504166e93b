// SPDX-License-Identifier: GPL-2.0-or-later
// Numbers and places in words. They are rounded as the command rounds them.

import { data } from "./data.js";

const smallFormat = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 4 });

/** As C's printf, which takes a tie to the even digit. @type {(value: number, decimals: number) => string} */
function fixed(value, decimals) {
  const tie = /^(.*[02468])\.?50{24}$/.exec(value.toFixed(decimals + 25));
  return tie ? tie[1] : value.toFixed(decimals);
}

/** 12,800 or 1.25; beyond a double's digits, 1.20e+21. @type {(value: number | null) => string} */
export function figure(value) {
  if (value === null) return "–";
  const size = Math.abs(value);
  if (size > Number.MAX_SAFE_INTEGER || (size > 0 && size < 1e-4)) return value.toExponential(2);
  return size < 1000 ? smallFormat.format(value) : fixed(value, 0).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** @type {(value: number) => string} */
export function signed(value) {
  return (value > 0 ? "+" : value < 0 ? "−" : "") + figure(Math.abs(value));
}

/** 1.5k, for an axis. @type {(value: number) => string} */
export function compact(value) {
  const thousands = Math.floor(Math.log10(value) / 3 + 1e-9);
  if (thousands < 1 || thousands > 6) return String(Number(value.toPrecision(12)));
  return Number((value / 1000 ** thousands).toPrecision(12)) + "kMGTPE"[thousands - 1];
}

/** As text_share(). @type {(part: number, whole: number) => string} */
export function percent(part, whole) {
  const share = whole ? 100 * (part / whole) : 0;
  if (share > 0 && share < 0.05) return "<0.1%";
  return `${fixed(share, share > 0 && share < 9.95 ? 1 : 0)}%`;
}

/** As excess_text(): a change never seems to be none, or all. @type {(old: number, now: number) => string} */
export function relativeChange(old, now) {
  if (old === now) return "0%";
  if (!old) return "from 0";
  const size = Math.abs(100 * ((now - old) / old));
  let decimals = size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2;
  if (size < 0.01) decimals = Math.ceil(-Math.log10(size));
  else if (now < old && size >= 99.95 && size < 100) decimals = Math.ceil(-Math.log10(100 - size));
  return `${now > old ? "+" : "−"}${fixed(size, decimals)}%`;
}

/** @type {(count: number, noun: string) => string} */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
}

/** As text_place(). @type {(place: import("./data.js").Place) => string} */
export function placeText([file, line]) {
  const steps = data.files[file].path.split("/");
  const name = steps.slice(steps.at(-1) === "__init__.py" ? -2 : -1).join("/");
  return line ? `${name}:${line}` : name;
}

/** What the costs of routines, lines and calls are: "instructions, summed over 4 runs". */
export function costsAre() {
  return data.scope ? `${data.unit}, ${data.scope}` : data.unit;
}
