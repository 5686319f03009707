// Complaints over time: the verdict, the chart and its table.

import { dayLabel, isoDay } from "./calendar.js";
import { offerSaving, showFilter } from "./cards.js";
import { claimLink } from "./claims.js";
import { COMPLAINT, PRAISE, isRated, labelOf, topicOf } from "./data.js";
import { element, fill, find } from "./dom.js";
import { widthOf } from "./drawing.js";
import { claimCell, drawTable, ratingCell, shareCell } from "./tables.js";
import { meanRating } from "./tally.js";
import { trendChart } from "./trendChart.js";
import { number, percent, range } from "./words.js";

/** @import { Scene } from "./cards.js" */
/** @import { Topic } from "./data.js" */
/** @import { Timeline } from "./timeline.js" */

/** @param {Timeline} timeline @param {Topic} topic */
function trendVerdict(timeline, topic) {
  const change = timeline.change(topic, COMPLAINT);
  if (!change) return "The selection needs reviews from two periods to show a change.";
  const [before, after] = [change.before, change.after].map(({ from, to, value }) =>
    claimLink({ topic, stance: COMPLAINT, from, to }, percent(value)),
  );
  return [
    ["No, it is getting better: ", "No clear change: ", "Yes: "][change.direction + 1],
    [after, ` of reviews complain about ${labelOf(topic)} since ${change.since} (${range(change.after)}), `],
    ["against ", before, ` before (${range(change.before)}).`],
  ];
}

/** @param {Timeline} timeline @param {string} wanted */
function trendNote({ unit, periods }, wanted) {
  const parts = periods.filter(({ isPart }) => isPart);
  return [
    wanted && wanted !== unit.name && `There are too many ${wanted} to draw: choose fewer dates. `,
    `The share of reviews with a complaint, in ${unit.name}.`,
    parts.map(({ label, from, to }) => ` Only part of ${label} is covered: ${dayLabel(from)} to ${dayLabel(to)}.`),
  ];
}

/** @param {Timeline} timeline @param {Topic} topic */
function periodRows(timeline, topic) {
  const [complaints, praise] = [COMPLAINT, PRAISE].map((stance) => timeline.shares(topic, stance));
  return timeline.periods.map((period, at) => {
    return { ...period, ...complaints[at], praise: praise[at], rating: meanRating(timeline.reviews[at]) };
  });
}

/** @param {ReturnType<typeof periodRows>} rows @param {Topic} topic */
function drawPeriodTable(rows, topic) {
  const lines = rows.map((row) => {
    const { from, to } = row;
    const cells = [
      claimCell({ from, to }, number(row.total)),
      shareCell({ topic, stance: COMPLAINT, from, to }, row, { withRange: true }),
      shareCell({ topic, stance: PRAISE, from, to }, row.praise),
      ...(isRated ? [ratingCell({ from, to }, row.rating)] : []),
    ];
    return { name: [row.label, row.isPart && element("small", { className: "muted" }, " (part)")], cells };
  });
  drawTable(find("#trend-table"), ["period", "reviews", "complaints", "praise", ...(isRated ? ["rating"] : [])], lines);
}

/** @param {Scene} scene */
export function drawTrend({ view, tally, timeline }) {
  const [card, holder, topic] = [find("#trend"), find("#trend-chart"), topicOf(view.topic)];
  const rows = periodRows(timeline, topic);
  const chart = (/** @type {number} */ width) => trendChart(rows, topic, COMPLAINT, width);
  fill(find("#trend-verdict"), trendVerdict(timeline, topic));
  fill(find("#trend-note"), trendNote(timeline, view.unit));
  fill(holder, rows.length && chart(widthOf(holder)));
  const details = /** @type {HTMLDetailsElement} */ (find("details", card));
  details.ontoggle = () => details.open && drawPeriodTable(rows, topic);
  if (details.open) drawPeriodTable(rows, topic);
  showFilter(card, tally.scope);
  const sheet = () => [
    ["period", "from", "to", "part period", "reviews", "complaints", "share", "low", "high", "praise", "rating"],
    ...rows.map(({ label, from, to, isPart, total, count, value, low, high, praise, rating }) => {
      const share = [value, low, high].map((each) => (total ? each : null));
      return [
        label,
        isoDay(from),
        isoDay(to),
        isPart ? "yes" : "no",
        total,
        count,
        ...share,
        praise.count,
        rating.value,
      ];
    }),
  ];
  offerSaving(card, `Share of reviews that complain about ${labelOf(topic)}`, tally.scope, sheet, chart);
}
