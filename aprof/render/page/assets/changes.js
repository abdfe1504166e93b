// SPDX-License-Identifier: GPL-2.0-or-later
// The differences from the baseline.

import { data, stored } from "./data.js";
import {
  chooser,
  chosenOf,
  element,
  linkTo,
  remark,
  routineLink,
  tagged,
  usersText,
} from "./dom.js";
import { fateTag } from "./findings.js";
import { searchedText } from "./routines.js";
import { sortableTable } from "./table.js";
import { costsAre, figure, relativeChange, signed } from "./text.js";
import { setting } from "./url.js";

/** @typedef {import("./data.js").Change} Change */
/** @typedef {import("./data.js").Baseline} Baseline */

const FATES = ["new", "fixed", "unchanged"]; // in the order in which they are told

/** @type {(difference: number, text: string) => HTMLElement} */
function judged(difference, text) {
  return element("span", { class: difference > 0 ? "worse" : difference < 0 && "better" }, text);
}

/** A further measure has only the routines that use some of it, so there none is new or gone. @param {Change} change */
function changeName({ routine, name, isNew }) {
  const tag = data === stored && (routine === null ? "gone" : isNew && "new");
  return element(
    "span",
    {},
    routine === null ? usersText(name) : routineLink(routine),
    tag && tagged(tag),
  );
}

/** @param {Change} change */
function growthChange({ growth: [old, now], shift, withWorkload }) {
  const against = withWorkload && now ? " with the workload" : "";
  return shift ? element("span", { class: shift }, `${old} → ${now}${against}`) : now + against;
}

/** @param {Change[]} changes */
function changesTable(changes) {
  /** @type {["self" | "cost" | "calls", string][]} */
  const metrics = [
    ["self", "Self cost"],
    ["cost", "With callees"],
  ];
  if (data.hasCalls) metrics.push(["calls", "Calls"]);
  // Links into released pages give it as `measure`.
  const name = metrics.some(([value]) => value === setting("measure")) ? "measure" : "metric";
  const metric = /** @type {"self" | "cost" | "calls"} */ (chosenOf(name, metrics));
  const rows = changes
    .map((change) => {
      const [old, now] = change[metric] ?? [0, 0];
      return { change, old, now, delta: now - old };
    })
    .filter(({ change, delta }) => delta || change.shift);
  const table = sortableTable({
    noun: "changed routine",
    rows,
    sort: "change",
    batch: 50,
    searched: ({ change: { routine, name } }) => (routine === null ? name : searchedText(routine)),
    columns: [
      {
        key: "name",
        title: "Routine",
        style: "label",
        value: ({ change }) => change.name,
        show: ({ change }) => changeName(change),
      },
      {
        key: "change",
        title: "Change",
        style: "number",
        value: ({ delta }) => Math.abs(delta),
        show: ({ delta }) => judged(delta, signed(delta)),
      },
      {
        key: "ratio",
        title: "In percent",
        style: "number",
        value: ({ old, now }) => now / old || 0,
        show: ({ old, now }) => relativeChange(old, now),
      },
      { key: "old", title: "Baseline", style: "number", value: ({ old }) => old },
      { key: "new", title: "Now", style: "number", value: ({ now }) => now },
      {
        key: "growth",
        title: "Growth",
        value: ({ change }) => (change.shift === "worse" ? 2 : change.shift ? 1 : 0),
        show: ({ change }) => growthChange(change),
      },
    ],
  });
  return [
    element("div", { class: "controls" }, chooser("What is compared", name, metrics, metric)),
    table,
  ];
}

/** @param {Baseline} baseline */
export function changesSummary({ name, total, scope, fates }) {
  const inScope = (/** @type {string | null | undefined} */ own) =>
    scope === data.scope ? "" : ` (${own ?? "in one run"})`;
  const counts = FATES.map((word) => `${fates.filter(({ fate }) => fate === word).length} ${word}`);
  const cost =
    total === undefined
      ? [`, the change is not known: the baseline has no ${data.unit}`]
      : [
          `, the cost went from ${figure(total)}${inScope(scope)} to ${figure(data.total)} `,
          `${scope === data.scope ? costsAre() : data.unit}${inScope(data.scope)}: `,
          judged(data.total - total, relativeChange(total, data.total)),
        ];
  return element(
    "span",
    {},
    ...["From the baseline ", usersText(name), " to ", usersText(data.name), ...cost, "."],
    fates.length > 0 && ` Findings: ${counts.join(", ")}.`,
  );
}

/** @type {(title: string, id: string, items: import("./dom.js").Child[][]) => HTMLElement} */
function titledList(title, id, items) {
  const list = element(
    "ul",
    { class: "card entries" },
    ...items.map((item) => element("li", {}, ...item)),
  );
  return element(
    "section",
    { id },
    element("h2", {}, title),
    items.length ? list : remark("None in either."),
  );
}

/** @param {import("./data.js").Fate} pairing */
function fateEntry({ fate, was, now, finding }) {
  const onOneSide = now
    ? "The baseline had most of this cost, though not as a finding."
    : "It is no longer a finding, but it is a lead or most of its cost is still there.";
  const aside =
    was && now ? was !== now && `In the baseline: ${was}` : fate === "unchanged" && onOneSide;
  const headline = finding === undefined ? (now ?? was) : linkTo(`finding/${finding + 1}`, now);
  return [fateTag(fate), " ", headline, aside && remark(aside)];
}

/** @param {Baseline} baseline */
export function changesView(baseline) {
  const { changes, fates } = baseline;
  const ordered = FATES.flatMap((word) => fates.filter(({ fate }) => fate === word));
  const shifts = (changes ?? [])
    .filter(({ shift }) => shift)
    .map((change) => [changeName(change), ": ", growthChange(change)]);
  const routines = changes && [
    element("h2", {}, "Routines"),
    !data.hasCalls && remark("Changes within any sampling error are left out."),
    ...changesTable(changes),
  ];
  return [
    element("h1", {}, "Changes"),
    element("p", { class: "card" }, changesSummary(baseline)),
    baseline.command !== data.command &&
      remark(
        baseline.scope ? "One of the baseline's runs was " : "The baseline ran ",
        usersText(baseline.command),
      ),
    titledList("Findings", "fates", ordered.map(fateEntry)),
    shifts.length > 0 && titledList("Changes of growth", "shifts", shifts),
    ...(routines ?? []),
  ];
}
