// How the groups stand on one measure, and who is best and worst.

import { claimLink } from "./claims.js";
import { PRAISE, data, labelOf, reviews } from "./data.js";
import { FEW, compareMeans, compareShares, wilson } from "./statistics.js";
import { meanRating, split } from "./tally.js";
import { percent, points, reviewCount } from "./words.js";

/** @import { Claim } from "./claims.js" */
/** @import { Topic } from "./data.js" */
/** @import { Tally } from "./tally.js" */
/**
 * @typedef {object} Standing
 * @property {number} group
 * @property {number} total The reviews that it rests on.
 * @property {number} merit Higher is better.
 * @property {number} direction 1 if its figure is clearly above the other groups', and -1 if clearly below.
 * @property {string} text
 * @property {Claim} claim
 */

/** @param {number[]} list Of reviews. */
export const byGroup = (list) => split(list, data.groups.length, (review) => reviews.group[review]);

/** @param {Tally} tally @param {Topic} topic @param {number} stance */
export function shareStandings(tally, topic, stance) {
  const [all, wholes] = [tally.share(topic, stance), byGroup(tally.reviews)];
  return byGroup(tally.saying(topic, stance)).map((list, group) => {
    const share = wilson(list.length, wholes[group].length);
    return {
      ...share,
      group,
      merit: stance === PRAISE ? share.value : -share.value,
      direction: compareShares(share, wilson(all.count - share.count, all.total - share.total)),
      text: percent(share.value),
      claim: { topic, stance, group },
    };
  });
}

/** @param {Tally} tally */
export function ratingStandings(tally) {
  const all = meanRating(tally.reviews);
  return byGroup(tally.reviews).map((list, group) => {
    const mean = meanRating(list);
    const direction = compareMeans(mean, all);
    return { ...mean, group, merit: mean.value, direction, text: points(mean.value, 1), claim: { group } };
  });
}

/** Those with enough reviews to be judged, the best first. @param {Standing[]} standings */
export function contenders(standings) {
  const judged = standings.filter(({ group, total }) => total >= FEW && !data.unnamedGroups.includes(group));
  return judged.sort((a, b) => b.merit - a.merit);
}

/** The best and the worst, each with the number that are level with it. None if all are. @param {Standing[]} standings */
export function extremes(standings) {
  const judged = contenders(standings);
  const ends = [judged[0]?.merit, judged.at(-1)?.merit];
  if (ends[0] === ends[1]) return [];
  return ends.map((merit) => {
    const level = judged.filter((each) => each.merit === merit);
    return { ...level[0], ties: level.length - 1 };
  });
}

/** @param {Standing & {ties: number}} standing */
export function describeStanding({ text, total, direction, ties }) {
  const doubts = [ties && `level with ${ties} more`, !direction && "could be chance"];
  return [`${text} in ${reviewCount(total)}`, ...doubts.filter(Boolean)].join(", ");
}

/** A sentence. @param {Standing[]} standings @param {{topic: Topic, stance: number} | null} measure Null is the rating. */
export function nameExtremes(standings, measure) {
  const ends = extremes(standings).map((each) => [
    claimLink(each.claim, data.groups[each.group]),
    ` (${describeStanding(each)})`,
  ]);
  const name = measure
    ? `${measure.stance === PRAISE ? "praise for" : "complaints about"} ${labelOf(measure.topic)}`
    : "rating";
  return ends.length ? [`By ${name}, the best is `, ends[0], " and the worst is ", ends[1], "."] : null;
}
