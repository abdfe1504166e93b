// SPDX-License-Identifier: GPL-2.0-or-later
// The findings and leads, each with its path, its chart and its source.

import { chartFigure } from "./chart.js";
import { data, measureOf } from "./data.js";
import { element, linkTo, placeLink, remark, routineLink, tagged, usersText } from "./dom.js";
import { sourceAround } from "./source.js";

/** @typedef {import("./data.js").Finding} Finding */
/** @typedef {import("./url.js").Settings} Settings */

/** A finding or a lead, with the path of its own view. @typedef {Finding & {path: string, title: string, isLead: boolean, index: number}} Told */

/** The findings, and then the leads. @returns {Told[]} */
export function allTold() {
  /** @type {(list: Finding[], word: string) => Told[]} */
  const numbered = (list, word) =>
    list.map((each, index) => ({
      ...each,
      index,
      path: `${word.toLowerCase()}/${index + 1}`,
      title: `${word} ${index + 1}`,
      isLead: list === data.leads,
    }));
  return [...numbered(data.findings, "Finding"), ...numbered(data.leads, "Lead")];
}

/** @param {import("./data.js").Fate["fate"]} fate */
export function fateTag(fate) {
  return tagged(fate, { new: "worse", fixed: "better", unchanged: "" }[fate]);
}

/** @type {(site: import("./data.js").Site, settings: Settings) => HTMLElement} */
function findingSite({ role, routine, place, lines }, settings) {
  const labels = {
    loop: "In ",
    entry: "Reached from ",
    blamed: "Your line, in ",
    scan: "The cost lands in ",
  };
  const where = place
    ? [" at ", placeLink(routine, place, settings)]
    : [", which has no source lines"];
  return element(
    "div",
    {},
    element(
      "p",
      { class: "label" },
      labels[role],
      routineLink(routine, undefined, settings),
      ...where,
    ),
    place && sourceAround(place, lines),
  );
}

/** @type {(way: import("./data.js").Way, settings: Settings) => HTMLElement} */
function wayList({ title, steps }, settings) {
  const items = steps.map(([name, routine, place]) =>
    element(
      "li",
      {},
      routineLink(routine, name, settings),
      place && " at ",
      place && placeLink(routine, place, settings),
    ),
  );
  return element("div", { class: "way" }, `${title}: `, element("ol", {}, ...items));
}

/**
 * The sentences under its headline, but for those that its ways repeat; and apart from them, those
 * on the shape of its input, which come last.
 * @param {Finding} finding
 */
function storyOf({ sentences, ways, onShape }) {
  const isWay = (/** @type {string} */ text) =>
    ways.some(({ title }) => text.startsWith(`${title}: `));
  const story = sentences.slice(1).filter((text) => !isWay(text));
  const shape = story.splice(story.length - onShape);
  return { story: story.join(" "), shape: shape.join(" ") };
}

/** @param {Finding} finding */
function shapeNote(finding) {
  const { shape } = storyOf(finding);
  const command = finding.command && element("code", { class: "name" }, finding.command);
  return (
    shape && element("p", { class: "flag shape" }, shape, command && "\nTo repeat it: ", command)
  );
}

/** @param {Told} told */
export function findingCard(told) {
  const { sentences, sites, charted, kind, self, axis, unit, scope, sheet, path } = told;
  const fate = !told.isLead && data.baseline?.fates.find(({ finding }) => finding === told.index);
  const settings = measureOf(told);
  const ordered = [...sites].sort(
    (a, b) => Number(b.role === "blamed") - Number(a.role === "blamed"),
  );
  return element(
    "article",
    { class: "card finding" },
    element("h2", {}, linkTo(path, sentences[0]), fate && fateTag(fate.fate)),
    element("p", { class: "story" }, storyOf(told).story),
    ...told.ways.map((way) => wayList(way, settings)),
    shapeNote(told),
    element(
      "div",
      { class: "beside" },
      element(
        "div",
        {},
        element("p", { class: "label" }, "Measured on ", routineLink(charted, undefined, settings)),
        chartFigure(kind, sheet, { prefix: `${path.replace("/", "")}-`, self, unit, axis }),
      ),
      sites.some(({ place }) => place) &&
        element(
          "div",
          {},
          ...ordered.map((site) => findingSite(site, settings)),
          remark(`The figures beside the source are ${unit} in ${scope}.`),
        ),
    ),
  );
}

/** @param {Told[]} leads */
function leadsList(leads) {
  const items = leads.map((lead) =>
    element(
      "li",
      {},
      linkTo(lead.path, lead.sentences[0]),
      element("div", { class: "story" }, storyOf(lead).story),
      shapeNote(lead),
    ),
  );
  return element(
    "section",
    { id: "leads" },
    element("h2", {}, "Leads"),
    remark("The data leaves a doubt about a lead. ", data.toSettle),
    element("ul", { class: "card entries" }, ...items),
  );
}

export function findingsView() {
  const told = allTold();
  const cards = told.filter(({ isLead }) => !isLead).map(findingCard);
  const leads = told.filter(({ isLead }) => isLead);
  const { sizes, interpreter } = data.caveats;
  const notes = [sizes, ...data.warnings.map(({ text }) => `Warning: ${text}`), interpreter];
  return [
    element("h1", {}, "Findings"),
    ...notes.map((text) => text && element("p", { class: "card story" }, text)),
    ...(cards.length ? cards : [element("p", { class: "card story" }, data.allClear)]),
    leads.length > 0 && leadsList(leads),
  ];
}

/** @param {Told} told */
export function findingView(told) {
  const count = (told.isLead ? data.leads : data.findings).length;
  const parts = told.parts.flatMap((number, i) => [
    i > 0 && ", ",
    linkTo(`part/${number}`, usersText(data.parts[number].name)),
  ]);
  return [
    element("h1", {}, `${told.title} of ${count}`),
    parts.length > 0 && remark("It shows in ", ...parts, "."),
    findingCard(told),
    told.isLead && data.toSettle && remark(data.toSettle),
  ];
}
