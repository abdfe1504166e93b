// SPDX-License-Identifier: GPL-2.0-or-later
// Shows the view that the URL's fragment names.

import { fitCharts, removeCharts } from "./canvas.js";
import { changesSummary, changesView } from "./changes.js";
import { data, selectMeasure } from "./data.js";
import { element, linkTo } from "./dom.js";
import { allTold, findingsView, findingView } from "./findings.js";
import { flameView } from "./flame.js";
import { linesView } from "./lines.js";
import { partsView, partView } from "./parts.js";
import { followPlace, keepPlace, restoreFocus, restorePlace } from "./place.js";
import { routineView } from "./routine.js";
import { routinesTable } from "./routines.js";
import { sweepView } from "./runs.js";
import { showSurround } from "./surround.js";
import { currentView, hrefTo, setting } from "./url.js";

/** @type {(path: string) => import("./dom.js").Child[]} */
function viewAt(path) {
  const { baseline } = data;
  const [name, number] = path.split("/");
  const id = /^\d+$/.test(number) ? Number(number) : -1;
  const told = allTold().find((each) => each.path === path);
  if (told) return findingView(told);
  if (name === "routines") return [element("h1", {}, "Routines"), ...routinesTable()];
  if (name === "routine" && data.routines[id]) return routineView(id);
  if (name === "lines") return linesView();
  if (name === "flame") return flameView();
  if (name === "parts") return partsView();
  if (name === "part" && data.parts[id]) return partView(id);
  if (name === "changes" && baseline) return changesView(baseline);
  return [
    name !== "findings" && element("p", { class: "flag" }, "This page has no such view."),
    baseline &&
      element(
        "p",
        { class: "flag" },
        changesSummary(baseline),
        " ",
        linkTo("changes", "See the changes"),
      ),
    ...findingsView(),
    ...sweepView(),
    element("h2", {}, "Routines"),
    ...routinesTable(),
  ];
}

let shown = "";

function show() {
  const { path } = currentView();
  const view = `${path} ${setting("line")}`;
  const focused = view === shown ? (document.activeElement?.id ?? "") : "";
  removeCharts();
  selectMeasure(setting("measure"));
  const main = element("main", {}, ...viewAt(path));
  showSurround(path);
  document.querySelector("main")?.replaceWith(main);
  document.title = `${main.querySelector("h1")?.textContent} · ${data.command || "profile"} · aprof`;
  fitCharts();
  restorePlace();
  if (shown) restoreFocus(focused);
  shown = view;
}

/** @param {KeyboardEvent} event */
function searchOnSlash(event) {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  if (!document.getElementById("search")) {
    keepPlace();
    history.pushState(null, "", hrefTo("routines"));
    show();
  }
  document.getElementById("search")?.focus();
}

addEventListener("hashchange", show);
addEventListener("resize", fitCharts);
addEventListener("keydown", searchOnSlash);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", show);
followPlace();
show();
