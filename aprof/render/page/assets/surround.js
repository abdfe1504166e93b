// SPDX-License-Identifier: GPL-2.0-or-later
// What stands around every view: the run, the tabs and the choice of measure above, and a key below.

import { data, measureSetting, stored } from "./data.js";
import { disclosure, element, remark, usersText } from "./dom.js";
import { tellingParts } from "./parts.js";
import { counted, figure } from "./text.js";
import { hrefTo, viewWith } from "./url.js";

const LONGEST_COMMAND = 100; // characters; the rest is there on request

function commandLine() {
  const label =
    data.scope &&
    element("span", { class: "remark" }, data.runs.length ? "The largest run: " : "One of them: ");
  const letters = [...data.command.replace(/\s+/g, " ")];
  if (data.command.length <= LONGEST_COMMAND)
    return element("div", {}, label, usersText(data.command));
  const start = element(
    "span",
    {},
    label,
    usersText(`${letters.slice(0, LONGEST_COMMAND).join("")}…`),
  );
  return disclosure("command", start, () => usersText(data.command));
}

function measureChoice() {
  const options = [stored, ...stored.measures].map(({ measure, unit }) =>
    element(
      "option",
      {
        value: measureSetting(measure),
        selected: measure === data.measure && "",
      },
      unit,
    ),
  );
  const select = element("select", { id: "measure" }, ...options);
  select.onchange = () => (location.hash = viewWith({ measure: select.value, root: "", at: "" }));
  return element("label", { class: "remark" }, "Measure ", select);
}

/** @param {string} path */
function tabsAt(path) {
  const parts = tellingParts().length;
  /** @type {[name: string, text: string | false | undefined, ...views: string[]][]} */
  const tabs = [
    ["findings", `Findings (${data.findings.length})`, "finding", "lead"],
    ["parts", parts > 0 && `Tests and processes (${parts})`, "part"],
    ["routines", "Routines", "routine"],
    ["lines", stored.lines.rows.some(([place]) => place) && "Lines"],
    ["flame", "Flame graph"],
    ["changes", data.baseline && "Changes"],
  ];
  return tabs.map(([name, text, ...views]) => {
    const current = [name, ...views].includes(path.split("/")[0]) && "page";
    return (
      text && element("a", { href: hrefTo(name), id: `tab-${name}`, "aria-current": current }, text)
    );
  });
}

/** @param {string} path */
export function showSurround(path) {
  const routines = counted(data.routines.filter(({ idle }) => !idle).length, "routine");
  const totals = `${figure(data.total)} ${data.unit} in ${routines}${data.scope ? `, ${data.scope}` : ""}`;
  document
    .querySelector("header")
    ?.replaceChildren(
      element(
        "div",
        { class: "run" },
        element("strong", {}, "aprof"),
        remark(totals),
        commandLine(),
      ),
      element("nav", {}, ...tabsAt(path), stored.measures.length > 0 && measureChoice()),
    );
  document
    .querySelector("footer")
    ?.replaceChildren(
      remark(
        `${data.legend} `,
        data === stored && data.caveats.tracing,
        data.hasSizes &&
          ` A call's input size n is the distinct ${data.cell}-byte cells that it reads, so a binary ` +
            "search grows as n and a matrix product as n^1.5. Growth is blank where the calls show " +
            "too little.",
      ),
      remark(
        "On a chart, point or use the arrow keys to read values. Drag, pinch or press + and - to zoom; ",
        "< and > move along, and 0 or a double click shows all. The page's address holds the whole view.",
      ),
    );
}
