// Counting. Every figure is the length of a list of reviews, and the same list is its evidence.

import { describeDays } from "./calendar.js";
import { ANYTHING, MENTION, data, firstRemark, remarks, reviews, topics } from "./data.js";
import { FEW, meanOf, wilson } from "./statistics.js";
import { languageName } from "./words.js";

/** @import { Topic } from "./data.js" */
/** @import { Search } from "./search.js" */
/** @typedef {Record<"group" | "language" | "from" | "to", number | null> & {search: Search | null}} Scope */

/** @param {number} topic @param {number} stance */
const listKey = (topic, stance) => topic * (MENTION + 1) + stance;

/** @param {number} review @param {Scope} scope */
function isWithin(review, { group, language, from, to, search }) {
  if (group !== null && reviews.group[review] !== group) return false;
  if (language !== null && reviews.language[review] !== language) return false;
  if (search && reviews.text[review] === null) return false;
  const day = reviews.day[review];
  return day === null ? from === null && to === null : (from ?? day) <= day && day <= (to ?? day);
}

/** The reviews of a scope. A search narrows the remarks that count, and not the reviews that they are a share of. */
export class Tally {
  /** @type {number[][]} */
  #lists = new Array(listKey(ANYTHING.at + 1, 0));

  /** @param {Scope} scope */
  constructor(scope) {
    this.scope = scope;
    this.reviews = [...reviews.row.keys()].filter((review) => isWithin(review, scope));
    this.matches = this.reviews.filter((review) => !scope.search || scope.search.reviews[review]);
    for (const review of this.matches) {
      for (let remark = firstRemark[review]; remark < firstRemark[review + 1]; remark++) {
        if (scope.search && !scope.search.remarks[remark]) continue;
        this.#note(remarks.topic[remark], remarks.stance[remark], review);
        this.#note(remarks.topic[remark], MENTION, review);
        this.#note(ANYTHING.at, remarks.stance[remark], review);
        this.#note(ANYTHING.at, MENTION, review);
      }
    }
  }

  /** @param {number} topic @param {number} stance @param {number} review */
  #note(topic, stance, review) {
    const list = (this.#lists[listKey(topic, stance)] ??= []);
    if (list[list.length - 1] !== review) list.push(review);
  }

  /** The reviews that say so. @param {Topic} topic @param {number} stance @returns {number[]} */
  saying(topic, stance) {
    return this.#lists[listKey(topic.at, stance)] ?? [];
  }

  /** @param {Topic} topic @param {number} stance */
  share(topic, stance, order = "count") {
    const whole = order === "rate" ? this.saying(topic, MENTION) : this.reviews;
    return wilson(this.saying(topic, stance).length, whole.length);
  }

  /** The remarks that put a review on a list. @param {number} review @param {Topic} topic @param {number} stance */
  remarksOf(review, topic, stance) {
    const found = [];
    for (let remark = firstRemark[review]; remark < firstRemark[review + 1]; remark++) {
      if (topic !== ANYTHING && remarks.topic[remark] !== topic.at) continue;
      if (stance !== MENTION && remarks.stance[remark] !== stance) continue;
      if (!this.scope.search || this.scope.search.remarks[remark]) found.push(remark);
    }
    return found;
  }

  /** The reviews that give each reason, the commonest first. @param {Topic} topic @param {number} stance */
  reasons(topic, stance) {
    /** @type {Map<string, number[]>} */
    const lists = new Map();
    for (const review of this.saying(topic, stance)) {
      for (const remark of this.remarksOf(review, topic, stance)) {
        if (remarks.reason[remark] < 0) continue;
        const reason = data.reasons[remarks.reason[remark]];
        const list = lists.get(reason) ?? [];
        if (list[list.length - 1] !== review) list.push(review);
        lists.set(reason, list);
      }
    }
    return [...lists].sort((a, b) => b[1].length - a[1].length);
  }

  /**
   * By share of mentions, the order is that of the intervals' lower ends, and a handful of mentions comes last.
   * @param {string} kind @param {number} stance
   */
  rank(kind, stance, order = "count") {
    return topics
      .filter((topic) => topic.kind === kind && this.saying(topic, stance).length)
      .map((topic) => ({ topic, ...this.share(topic, stance, order) }))
      .sort((a, b) => Number(b.total >= FEW) - Number(a.total >= FEW) || b.low - a.low);
  }
}

/** @param {number[]} list Of reviews. */
export const meanRating = (list) => meanOf(list.map((review) => reviews.rating[review]));

/** @param {number[]} list Of reviews. @param {number} parts @param {(review: number) => number} partOf */
export function split(list, parts, partOf) {
  const lists = Array.from({ length: parts }, () => /** @type {number[]} */ ([]));
  for (const review of list) lists[partOf(review)]?.push(review);
  return lists;
}

/** Empty if nothing is filtered. @param {Scope} scope */
export function describeScope({ group, language, from, to, search }) {
  const parts = [
    group !== null && data.groups[group],
    language !== null && languageName(data.languages[language]),
    describeDays(from, to),
    search && `search “${search.query}”`,
  ];
  return parts.filter(Boolean).join(", ");
}
