// SPDX-License-Identifier: GPL-2.0-or-later
// Shows the view that the URL's fragment names.

import { removeCharts } from "./canvas.js";
import { changesSummary, changesView } from "./changes.js";
import { data } from "./data.js";
import { currentView, element, remark } from "./dom.js";
import { findingCard, findingsView, sweepView } from "./findings.js";
import { routineView } from "./routine.js";
import { routinesTable } from "./routines.js";
import { counted, figure } from "./text.js";

/** @type {(path: string) => import("./dom.js").Child[]} */
function viewAt(path) {
  const { baseline } = data;
  const [name, number] = path.split("/");
  const id = /^\d+$/.test(number) ? Number(number) : -1;
  if (name === "routines") return [element("h1", {}, "Routines"), routinesTable()];
  if (name === "routine" && data.routines[id]) return routineView(id);
  if (name === "changes" && baseline) return changesView(baseline);
  if (name === "finding" && data.findings[id - 1]) {
    return [element("h1", {}, `Finding ${id} of ${data.findings.length}`), findingCard(id - 1)];
  }
  const link = element("a", { href: "#changes" }, "See the changes");
  return [
    name !== "findings" && element("p", { class: "flag" }, "This page has no such view."),
    baseline && element("p", { class: "flag" }, changesSummary(baseline), " ", link),
    ...findingsView(),
    ...sweepView(),
    element("h2", {}, "Routines"),
    routinesTable(),
  ];
}

/** @param {string} path */
function showHeader(path) {
  const tabs = [
    ["findings", `Findings (${data.findings.length})`],
    ["routines", "Routines"],
    ...(data.baseline ? [["changes", "Changes"]] : []),
  ].map(([name, text]) => {
    const current = name.startsWith(path.split("/")[0]) && "page";
    return element("a", { href: `#${name}`, id: `tab-${name}`, "aria-current": current }, text);
  });
  const runs = data.sweep ? `, over ${counted(data.sweep.rows, "workload")}` : "";
  const totals = `${figure(data.total)} ${data.unit} in ${counted(data.routines.length, "routine")}${runs}`;
  const command = element("span", { class: "name command", title: data.command }, data.command);
  document
    .querySelector("header")
    ?.replaceChildren(
      element("div", { class: "run" }, element("strong", {}, "aprof"), command, remark(totals)),
      element("nav", {}, ...tabs),
    );
}

let shown = { path: "", line: "" };

// A change of settings keeps the reader's place and focus; another view starts at its top.
function show() {
  const view = currentView();
  const next = { path: view.path || "findings", line: view.query.get("line") ?? "" };
  const focused = document.activeElement?.id ?? "";
  const position = window.scrollY;
  removeCharts();
  const main = element("main", {}, ...viewAt(next.path));
  showHeader(next.path);
  document.querySelector("main")?.replaceWith(main);
  const heading = main.querySelector("h1");
  document.title = `${heading?.textContent} · ${data.command || "profile"} · aprof`;
  if (next.path === shown.path && next.line === shown.line) {
    window.scrollTo(0, position);
    document.getElementById(focused)?.focus({ preventScroll: true });
  } else {
    /** @type {HTMLElement | null} */
    const marked = next.line ? main.querySelector(".source [aria-current]") : null;
    const target = marked ?? heading;
    target?.setAttribute("tabindex", "-1");
    if (shown.path) target?.focus({ preventScroll: true });
    if (marked) marked.scrollIntoView({ block: "center" });
    else window.scrollTo(0, 0);
  }
  shown = next;
}

/** @param {KeyboardEvent} event */
function searchOnSlash(event) {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  if (!document.getElementById("search")) {
    history.pushState(null, "", "#routines");
    show();
  }
  document.getElementById("search")?.focus();
}

document
  .querySelector("footer")
  ?.append(
    remark(
      `Cost counts ${data.unit}, callees included; Self leaves them out.`,
      data.hasSizes &&
        ` A call's input size n is the distinct ${data.cell}-byte cells that it reads, so a binary ` +
          "search grows as n and a matrix product as n^1.5. Growth is blank where the calls show " +
          "too little.",
    ),
    remark(
      "On a chart, point or use the arrow keys to read values, drag to zoom, and double-click to zoom out.",
    ),
  );
window.addEventListener("hashchange", show);
window.addEventListener("keydown", searchOnSlash);
window.matchMedia("(prefers-color-scheme: dark)").addEventListener("change", show);
show();
