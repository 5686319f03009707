// The findings, in sentences.

import { showFilter } from "./cards.js";
import { claimLink } from "./claims.js";
import { rankCosts } from "./costs.js";
import { ANYTHING, COMPLAINT, PRAISE, REQUEST, data, isRated, isSampled, labelOf, ratingRange } from "./data.js";
import { element, fill, find } from "./dom.js";
import { nameExtremes, ratingStandings, shareStandings } from "./standings.js";
import { wilson } from "./statistics.js";
import { meanRating } from "./tally.js";
import { number, percent, points, reviewCount } from "./words.js";

/** @import { Scene } from "./cards.js" */
/** @import { Topic } from "./data.js" */
/** @import { Content } from "./dom.js" */
/** @import { Tally } from "./tally.js" */

const WATCHED_TOPICS = 30;
const STRENGTH_RATIO = 1.5; // among many reviews, a trifling lead is clear too

/** @param {Topic} topic @param {number} stance */
const topicLink = (topic, stance) => claimLink({ topic, stance }, labelOf(topic));

/** @param {Tally} tally @param {Topic} topic @param {number} stance */
const countLink = (tally, topic, stance) => claimLink({ topic, stance }, number(tally.saying(topic, stance).length));

/** Categories, and then terms. @param {Tally} tally @param {number} stance */
const leaders = (tally, stance) => ["category", "term"].flatMap((kind) => tally.rank(kind, stance));

/** @param {Scene} scene @returns {Content} */
function overall({ tally }) {
  const [complaints, praise] = [COMPLAINT, PRAISE].map((stance) => countLink(tally, ANYTHING, stance));
  const have = (/** @type {number} */ count) => (count === 1 ? "has" : "have");
  const [total, rating] = [reviewCount(tally.reviews.length), meanRating(tally.matches)];
  const average =
    rating.total &&
    ` The average rating is ${points(rating.value, 1)}, where ratings run from ${ratingRange.join(" to ")}.`;
  if (!tally.scope.search) {
    const has = have(tally.saying(ANYTHING, COMPLAINT).length);
    return [complaints, " of ", claimLink({}, total), ` ${has} a complaint, and `, praise, " praise.", average];
  }
  const found = `${number(tally.matches.length)} of ${total}${isSampled ? " in the sample" : ""}`;
  const where = [" The words stand in a complaint in ", complaints, ", and in praise in ", praise, "."];
  return [`${found} ${have(tally.matches.length)} a match.`, tally.matches.length && [...where, average]];
}

/** @param {Scene} scene @returns {Content} */
function firstToFix({ view, tally }) {
  if (!view.fix || tally.scope.search) return null;
  const [first, next] = rankCosts(tally, view.fix).filter(({ isClear }) => isClear);
  if (!first) return "No complaint goes with a clearly lower rating.";
  const isClose = next && first.value - next.value < Math.hypot(first.value - first.low, next.high - next.value);
  return [
    [element("b", {}, "Fix first: "), topicLink(first.topic, COMPLAINT), ". These complaints go with "],
    `${points(first.value)} points off the average rating (${points(first.low)} to ${points(first.high)}).`,
    next && [" Next is ", topicLink(next.topic, COMPLAINT), `, with ${points(next.value)}`],
    next && (isClose ? ": the two are too close to tell apart." : "."),
  ];
}

/** @param {Scene} scene @returns {Content} */
function commonest({ tally }) {
  const [first] = leaders(tally, COMPLAINT);
  if (!first) return null;
  const isBoth = leaders(tally, PRAISE)[0]?.topic === first.topic;
  return [
    ["The most common complaint is about ", topicLink(first.topic, COMPLAINT)],
    ` (${reviewCount(first.count)}, ${percent(first.value)}).`,
    isBoth && [" It divides opinion: it also has the most praise (", countLink(tally, first.topic, PRAISE), ")."],
  ];
}

/** What is merely talked of most would top both lists, so this is praise clearly beyond complaints. @param {Scene} scene @returns {Content} */
function strength({ tally }) {
  const [worst, praised] = [leaders(tally, COMPLAINT)[0]?.topic, leaders(tally, PRAISE)];
  // One kind only: a term could contradict what was just said of its category.
  const [best] = praised
    .filter(({ topic }) => topic.kind === praised[0].topic.kind && topic !== worst)
    .map(({ topic, count }) => ({ topic, count, faults: tally.saying(topic, COMPLAINT).length }))
    .filter(({ count, faults }) => count >= STRENGTH_RATIO * faults && wilson(count, count + faults).low > 0.5)
    .sort((a, b) => b.count - b.faults - (a.count - a.faults));
  if (!best) return null;
  const [praise, complaints] = [PRAISE, COMPLAINT].map((stance) => countLink(tally, best.topic, stance));
  return ["A strength is ", topicLink(best.topic, PRAISE), ": praised in ", praise, ", faulted in ", complaints, "."];
}

/** @param {Scene} scene @returns {Content} */
function requested({ tally }) {
  const count = tally.saying(ANYTHING, REQUEST).length;
  const [first] = leaders(tally, REQUEST);
  if (!count) return null;
  return [
    [claimLink({ stance: REQUEST }, reviewCount(count)), ` ask${count === 1 ? "s" : ""} for a change`],
    first && [", most often about ", topicLink(first.topic, REQUEST), ` (${number(first.count)})`],
    ".",
  ];
}

/** @param {Scene} scene @returns {Content} */
function rising({ tally, timeline }) {
  for (const { topic } of leaders(tally, COMPLAINT).slice(0, WATCHED_TOPICS)) {
    const change = timeline.change(topic, COMPLAINT);
    if (change?.direction !== 1) continue;
    const [before, after] = [change.before, change.after].map(({ from, to, value }) =>
      claimLink({ topic, stance: COMPLAINT, from, to }, percent(value)),
    );
    const isLouder = timeline.change(topic, PRAISE)?.direction === 1;
    return [
      [`Complaints about ${labelOf(topic)} rose from `, before, " to ", after, ` of reviews since ${change.since}.`],
      isLouder && " Its praise rose too: people talk of it more.",
    ];
  }
  return null;
}

/** @param {Scene} scene @returns {Content} */
function groupsApart({ tally }) {
  if (!data.columns.group || tally.scope.search) return null;
  if (isRated) return nameExtremes(ratingStandings(tally), null);
  return nameExtremes(shareStandings(tally, ANYTHING, COMPLAINT), { topic: ANYTHING, stance: COMPLAINT });
}

/** @param {Scene} scene */
export function drawFindings(scene) {
  const writers = scene.tally.matches.length ? [firstToFix, commonest, strength, requested, rising, groupsApart] : [];
  const sentences = scene.tally.reviews.length
    ? [overall, ...writers].map((write) => write(scene))
    : ["No review is in this selection."];
  fill(
    find("#answer"),
    sentences.map((sentence) => sentence && element("li", {}, sentence)),
  );
  showFilter(find("#findings"), scene.tally.scope);
}
