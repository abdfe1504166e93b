// SPDX-License-Identifier: GPL-2.0-or-later
// The flame graph: callers above their callees, each as wide as its cost along that path.

import { briefName, data, measureOf } from "./data.js";
import { budgetRemark, element, linkTo, pushButton, remark, routineLink } from "./dom.js";
import { allTold } from "./findings.js";
import { flameTree } from "./frames.js";
import { costsAre, figure, percent } from "./text.js";
import { hrefTo, setting, viewWith } from "./url.js";

/** @typedef {import("./frames.js").Frame} Frame */
/** @typedef {{frame: Frame, depth: number, left: number, width: number}} Box in fractions of the graph */

const THINNEST = 1 / 500; // of the graph; one that grows is drawn however thin

/** @type {(frame: Frame, top: Frame) => boolean} */
const isDrawn = ({ cost, cause }, top) => cost / top.cost >= THINNEST || cause !== undefined;

/** The callers of `top` at full width, and then all below it, level by level. @type {(top: Frame) => Box[]} */
function boxesUnder(top) {
  const callers = [];
  for (let frame = top.parent; frame; frame = frame.parent) callers.unshift(frame);
  const boxes = [{ frame: top, depth: callers.length, left: 0, width: 1 }];
  for (const box of boxes) {
    let { left } = box;
    for (const frame of box.frame.children) {
      const width = frame.cost / top.cost;
      if (isDrawn(frame, top)) boxes.push({ frame, depth: box.depth + 1, left, width });
      left += width;
    }
  }
  return [...callers.map((frame, depth) => ({ frame, depth, left: 0, width: 1 })), ...boxes];
}

/** @param {Frame} frame */
function frameName({ parent, routine }) {
  return parent ? briefName(routine) : "The whole run";
}

/** @param {Frame} frame */
function frameStyle({ cause, grows }) {
  return !cause ? "" : cause.isLead ? (grows ? "may-grow" : "") : grows ? "grows" : "on-the-way";
}

/** @type {(frame: Frame) => import("./dom.js").Child[]} */
function frameFacts(frame) {
  const { parent, routine, cost, cause, grows } = frame;
  const role = cause && (!grows ? "On the way to" : cause.isLead ? "It may grow:" : "It grows:");
  return [
    parent ? routineLink(routine) : frameName(frame),
    `: ${figure(cost)} (${percent(cost, data.total)}). `,
    cause && element("span", {}, `${role} `, linkTo(cause.path, cause.title.toLowerCase()), "."),
  ];
}

/** @param {Frame} frame */
function zoomToFrame({ parent, number }) {
  location.hash = viewWith({ root: parent ? String(number) : "" });
}

/** @type {(boxes: Box[], from: number, key: string) => Box | undefined} */
function boxBeside(boxes, from, key) {
  const { frame, depth } = boxes[from];
  if (key === "ArrowUp") return boxes.find((box) => box.frame === frame.parent);
  if (key === "ArrowDown") return boxes.find((box) => box.frame.parent === frame);
  const next = boxes[from + (key === "ArrowLeft" ? -1 : 1)];
  return next?.depth === depth ? next : undefined;
}

/** One of its buttons at a time is a stop for Tab. @type {(top: Frame, whole: Frame) => HTMLElement[]} */
function flameGraph(top, whole) {
  const boxes = boxesUnder(top);
  const facts = element("div", { class: "flame-facts", role: "status" }, ...frameFacts(top));
  const tell = (/** @type {Frame} */ frame) =>
    facts.replaceChildren(element("span", {}, ...frameFacts(frame)));
  const buttons = boxes.map(({ frame, depth, left, width }, i) => {
    const style = frameStyle(frame);
    const button = pushButton(frameName(frame), () => zoomToFrame(frame), {
      id: `frame${frame.number}`,
      class: `name ${style}`,
      tabindex: frame === top ? "0" : "-1",
      "aria-current": frame === top && "location",
      title: element("p", {}, ...frameFacts(frame)).textContent ?? "",
    });
    button.style.cssText = `--depth: ${depth}; --left: ${100 * left}%; width: ${100 * width}%`;
    button.onpointerenter = () => tell(frame);
    button.onfocus = () => {
      for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
      tell(frame);
    };
    button.onkeydown = (event) => {
      if (event.key === "Escape") {
        let stays = frame;
        while (stays.parent && !isDrawn(stays, whole)) stays = stays.parent;
        buttons[boxes.findIndex((box) => box.frame === stays)].focus();
        zoomToFrame(whole);
      }
      if (!event.key.startsWith("Arrow") || event.altKey) return;
      event.preventDefault();
      const next = boxBeside(boxes, i, event.key);
      if (next) buttons[boxes.indexOf(next)].focus();
    };
    return button;
  });
  const graph = element(
    "div",
    { class: "flame", role: "group", "aria-label": "Flame graph" },
    ...buttons,
  );
  graph.style.setProperty("--depth", String(boxes[boxes.length - 1].depth + 1));
  graph.onpointerleave = () => tell(top);
  return [facts, graph];
}

export function flameView() {
  const { whole, frames, loops } = flameTree();
  const links = allTold().flatMap((told) => {
    const here = loops.find(({ cause }) => cause.path === told.path);
    const settings = here ? { root: String(here.frame.number) } : measureOf(told);
    const isShown = here || told.views.every(({ measure }) => measure !== data.measure);
    const link = element("a", { href: hrefTo("flame", settings) }, told.sentences[0]);
    return isShown ? [element("li", {}, link, !here && ` (in the graph of ${told.unit})`)] : [];
  });
  const keys = [
    ["grows", "A finding's loop, down to its scan"],
    ["on-the-way", "On the way there"],
    ["may-grow", "A lead"],
  ].map(([style, text]) => element("span", { class: style }, text));
  const origin = data.edges.all
    ? "Paths are estimated from each routine's callers; --collect-cct=yes records them."
    : "This profile does not record calls, so each routine has its self cost.";
  return [
    element("h1", {}, "Flame graph"),
    remark(
      `Widths are ${costsAre()}, and a recursion is folded into its first level. `,
      !data.flame.isExact && `${origin} `,
      "Choose a routine to zoom in. The arrow keys move, and Escape zooms out.",
    ),
    loops.length
      ? element("div", { class: "flame-key" }, ...keys)
      : remark(
          "No finding or lead lies on these paths.",
          links.length > 0 && " Those in other measures are listed under the graph.",
        ),
    element("section", {}, ...flameGraph(frames[parseInt(setting("root"))] ?? whole, whole)),
    budgetRemark("paths", data.flame, "aprof export --format=folded"),
    links.length > 0 &&
      element(
        "section",
        {},
        element("h2", {}, "Zoom in on what grows"),
        element("ul", {}, ...links),
      ),
  ];
}
