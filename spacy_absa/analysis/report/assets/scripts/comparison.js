// The table of groups. Every group stays in it whichever one is chosen, since a comparison needs the others.

import { offerMore, offerSaving, showFilter } from "./cards.js";
import { ANYTHING, COMPLAINT, PRAISE, STANCE_NAMES, data, isRated, labelOf, topicOf, topics } from "./data.js";
import { element, fill, find } from "./dom.js";
import { byGroup, contenders, describeStanding, extremes, nameExtremes } from "./standings.js";
import { ratingStandings, shareStandings } from "./standings.js";
import { FEW } from "./statistics.js";
import { claimCell, drawTable, ratingCell, shareCell } from "./tables.js";
import { Tally } from "./tally.js";
import { number } from "./words.js";

/** @import { Scene } from "./cards.js" */
/** @import { Topic } from "./data.js" */
/** @import { Standing } from "./standings.js" */
/** @typedef {{topic: Topic, standings: ReturnType<typeof shareStandings>}} Column */

const [FIRST_GROUPS, TERMS_COMPARED] = [10, 8];

/** Every category, or the leading terms. @param {Tally} tally @param {string} kind @param {number} stance */
function comparedTopics(tally, kind, stance) {
  const ranked = tally.rank(kind, stance).map(({ topic }) => topic);
  if (kind === "term") return ranked.slice(0, TERMS_COMPARED);
  return [...ranked, ...["category", "general"].flatMap((each) => topics.filter((topic) => topic.kind === each))];
}

/** @param {HTMLTableCellElement} cell @param {Standing} standing @param {boolean} higherIsBetter */
function marked(cell, { direction }, higherIsBetter) {
  if (!direction) return cell;
  find("button", cell).prepend(direction > 0 ? "▲" : "▼");
  return Object.assign(cell, { className: `marked stance-${direction > 0 === higherIsBetter ? PRAISE : COMPLAINT}` });
}

/** @param {Column[]} columns @param {Tally} tally @param {string} side */
function drawExtremes(columns, tally, side) {
  const card = find("#extremes");
  const rows = columns.map(({ topic, standings }) => ({ topic, ends: extremes(standings) }));
  card.hidden = !rows.some(({ ends }) => ends.length);
  const lines = rows.map(({ topic, ends }) => ({
    name: labelOf(topic),
    cells: ends.length
      ? ends.map((end) =>
          claimCell(end.claim, data.groups[end.group], element("small", {}, " ", describeStanding(end))),
        )
      : [element("td", { colSpan: 2, className: "muted" }, "All are level.")],
  }));
  drawTable(find("#extremes-table"), [side, "best", "worst"], lines);
  showFilter(card, tally.scope);
  offerSaving(card, `Best and worst by ${side}`, tally.scope, () => [
    ["topic", "best", "its figure", "worst", "its figure"],
    ...rows.map(({ topic, ends }) => [
      topic.name,
      ...(ends.length ? ends.flatMap((end) => [data.groups[end.group], describeStanding(end)]) : ["", "", "", ""]),
    ]),
  ]);
}

/** @param {Scene} scene */
export function drawComparison(scene) {
  const { view, tally: own } = scene;
  const [card, chosen] = [find("#comparison"), own.scope.group];
  const tally = chosen === null ? own : new Tally({ ...own.scope, group: null });
  const [side, kind] = view.compare.split("-");
  const stance = STANCE_NAMES.indexOf(side);
  const measure = view.judge === "rating" ? null : { topic: topicOf(view.judge), stance };
  const compared = new Set([ANYTHING, measure?.topic ?? ANYTHING, ...comparedTopics(own, kind, stance)]);
  const columns = [...compared].map((topic) => ({ topic, standings: shareStandings(tally, topic, stance) }));
  const ratings = ratingStandings(tally);
  const standings = measure ? shareStandings(tally, measure.topic, stance) : ratings;

  const sizes = byGroup(tally.reviews).map(({ length }) => length);
  const largest = [...sizes.keys()].filter((group) => sizes[group]).sort((a, b) => sizes[b] - sizes[a]);
  const order = [...new Set([...contenders(standings).map(({ group }) => group), ...largest])];
  const wanted = new Set([chosen, ...extremes(standings).map(({ group }) => group), ...largest]);
  const limit = offerMore(card, order.length, FIRST_GROUPS, () => drawComparison(scene));
  const shown = [...wanted].filter((group) => group !== null && sizes[group]).slice(0, limit);
  const rows = order
    .filter((group) => shown.includes(group))
    .map((group) => ({
      name: data.groups[group],
      isChosen: group === chosen,
      cells: [
        claimCell({ group }, number(sizes[group])),
        ...(isRated ? [marked(ratingCell({ group }, ratings[group]), ratings[group], true)] : []),
        ...columns.map(({ standings: { [group]: each } }) =>
          marked(shareCell(each.claim, each), each, stance === PRAISE),
        ),
      ],
    }));
  const headings = [data.columns.group ?? "", "reviews", ...(isRated ? ["rating"] : [])];
  drawTable(find("#comparison-table"), [...headings, ...columns.map(({ topic }) => labelOf(topic))], rows);
  const level = contenders(standings).length > 1 ? "All are level." : `Fewer than two have ${FEW} reviews.`;
  fill(find("#comparison-verdict"), nameExtremes(standings, measure) ?? `There is no best or worst. ${level}`);
  fill(
    find("#comparison-note"),
    `The share and number of each one's reviews with ${side}. ▲ is clearly above the others, and ▼ clearly below.`,
    ` The best comes first; one with fewer than ${FEW} reviews is not judged.`,
    shown.length < order.length &&
      ` Shown are ${shown.length} of ${number(order.length)}: the best, the worst and the largest.`,
    kind === "term" && ` Only the ${TERMS_COMPARED} leading terms are shown: search for any other.`,
    chosen !== null && " The other groups stay here for comparison.",
  );
  showFilter(card, tally.scope);
  offerSaving(card, `${side} by ${headings[0]}`, tally.scope, () => [
    [...headings, ...columns.flatMap(({ topic }) => [`${labelOf(topic)}: ${side}`, `${labelOf(topic)}: share`])],
    ...order.map((group) => [
      ...[data.groups[group], sizes[group], ...(isRated ? [ratings[group].value] : [])],
      ...columns.flatMap(({ standings: { [group]: each } }) => [each.count, each.value]),
    ]),
  ]);
  drawExtremes(columns, tally, side);
}
