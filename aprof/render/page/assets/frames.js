// SPDX-License-Identifier: GPL-2.0-or-later
// The tree behind the flame graph, and which of its paths grow.

import { data } from "./data.js";
import { allTold } from "./findings.js";

/**
 * A routine at the end of one path of calls.
 * @typedef {object} Frame
 * @property {number} number its row in the data; -1 for the whole run
 * @property {number} routine
 * @property {number} cost
 * @property {Frame} [parent]
 * @property {Frame[]} children the costliest first
 * @property {import("./findings.js").Told} [cause] of the growth in it or below it
 * @property {boolean} [grows] if it lies between that loop and its scan, and not only on the way
 */

/** The same loop may also be reached where it is cheap. Such a path is left unmarked. */
const LEAST_OF_WIDEST = 0.05;

/** Those that end a path from `frame` down to the routine. @type {(frame: Frame, routine: number) => Frame[]} */
function framesBelow(frame, routine) {
  const found = [];
  const waiting = [frame];
  for (const next of waiting) {
    if (next.routine === routine) found.push(next);
    else waiting.push(...next.children);
  }
  return found;
}

/**
 * Returns the widest frame that holds the loop.
 * @type {(whole: Frame, cause: import("./findings.js").Told, view: import("./data.js").Finding["views"][0]) => Frame | undefined}
 */
function markGrowth(whole, cause, { loop, callee, other, landing }) {
  const loops = framesBelow(whole, loop);
  const calls = loops.flatMap(({ children }) =>
    children.filter(({ routine }) => routine === callee || routine === other),
  );
  // A recursion has no frame below its own, nor has an allocator in the measures of memory.
  const repeated = (calls.length ? calls : loops).sort((a, b) => b.cost - a.cost);
  for (const start of repeated.filter(({ cost }) => cost >= LEAST_OF_WIDEST * repeated[0].cost)) {
    for (const end of [start, ...framesBelow(start, landing)]) {
      let grows = true;
      for (let frame = end; frame.parent; frame = frame.parent) {
        if (!frame.cause || (grows && !frame.grows && (frame.cause.isLead || !cause.isLead))) {
          Object.assign(frame, { cause, grows });
        }
        grows &&= frame.routine !== loop;
      }
    }
  }
  return repeated[0]?.routine === loop ? repeated[0] : repeated[0]?.parent;
}

/** The frames by number, the whole run's, and where each finding and lead of this measure is. */
export function flameTree() {
  /** @type {Frame} */
  const whole = { number: -1, routine: -1, cost: data.total, children: [] };
  /** @type {Frame[]} */
  const frames = [];
  data.flame.rows.forEach(([above, routine, cost], number) => {
    const parent = frames[above] ?? whole;
    frames.push({ number, routine, cost, parent, children: [] });
    parent.children.push(frames[number]);
  });
  const loops = allTold().flatMap((cause) => {
    const view = cause.views.find(({ measure }) => measure === data.measure);
    const frame = view && markGrowth(whole, cause, view);
    return frame ? [{ cause, frame }] : [];
  });
  return { whole, frames, loops };
}
