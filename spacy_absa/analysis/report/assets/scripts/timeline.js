// A tally's reviews, period by period.

import { UNITS } from "./calendar.js";
import { data, reviews } from "./data.js";
import { compareShares, wilson } from "./statistics.js";
import { split } from "./tally.js";

/** @import { Unit } from "./calendar.js" */
/** @import { Topic } from "./data.js" */
/** @import { Tally } from "./tally.js" */
/** @typedef {{label: string, from: number, to: number, isPart: boolean}} Period */

const MOST_PERIODS = 1500;
const [FEWEST_BY_DEFAULT, MOST_BY_DEFAULT] = [6, 36];
const REVIEWS_PER_PERIOD = 20; // with fewer, a trend is mostly noise

export class Timeline {
  /** @param {Tally} tally @param {string} wanted A unit's name. Else the finest that leaves enough in a period. */
  constructor(tally, wanted) {
    const [first, last] = data.span ?? [0, -1];
    this.tally = tally;
    this.first = Math.max(first, tally.scope.from ?? first);
    this.last = Math.min(last, tally.scope.to ?? last);
    /** @param {Unit} unit */
    const length = (unit) => (this.first > this.last ? 0 : unit.of(this.last) - unit.of(this.first) + 1);
    const usual = Math.min(MOST_BY_DEFAULT, Math.max(FEWEST_BY_DEFAULT, tally.reviews.length / REVIEWS_PER_PERIOD));
    const finest = UNITS.findIndex(({ name }) => name === wanted);
    const unit = UNITS.slice(Math.max(finest, 0)).find((each) => length(each) <= (finest < 0 ? usual : MOST_PERIODS));
    this.unit = unit ?? UNITS[UNITS.length - 1];
    this.periods = Array.from({ length: length(this.unit) }, (_, at) => this.#period(this.unit.of(this.first) + at));
    /** The position of each day's period. */
    this.positions = this.periods.flatMap(({ from, to }, at) => new Array(to - from + 1).fill(at));
    this.reviews = this.split(tally.reviews);
    this.cut = this.#middle();
  }

  /** @param {number} at @returns {Period} */
  #period(at) {
    const [start, end] = [this.unit.start(at), this.unit.start(at + 1) - 1];
    const [from, to] = [Math.max(start, this.first), Math.min(end, this.last)];
    return { label: this.unit.label(start), from, to, isPart: from > start || to < end };
  }

  /** The period that begins the later half of the reviews, or 0 if they lie in one. */
  #middle() {
    const total = this.reviews.reduce((sum, list) => sum + list.length, 0);
    let [cut, gap, before] = [0, total, 0];
    this.reviews.forEach((list, at) => {
      if (list.length && Math.abs(total - 2 * before) < gap) [cut, gap] = [at, Math.abs(total - 2 * before)];
      before += list.length;
    });
    return cut;
  }

  /** @param {number[]} list Of reviews. */
  split(list) {
    const periodOf = (/** @type {number} */ review) => this.positions[(reviews.day[review] ?? NaN) - this.first];
    return split(list, this.periods.length, periodOf);
  }

  /** @param {Topic} topic @param {number} stance */
  shares(topic, stance) {
    return this.split(this.tally.saying(topic, stance)).map((list, at) => wilson(list.length, this.reviews[at].length));
  }

  /** The later half of the reviews against the earlier half. @param {Topic} topic @param {number} stance */
  change(topic, stance) {
    if (!this.cut) return null;
    const shares = this.shares(topic, stance);
    const [before, after] = [shares.slice(0, this.cut), shares.slice(this.cut)].map((half) =>
      half.reduce((sum, each) => wilson(sum.count + each.count, sum.total + each.total)),
    );
    const { label, from } = this.periods[this.cut];
    return {
      before: { ...before, from: this.first, to: from - 1 },
      after: { ...after, from, to: this.last },
      since: label,
      direction: compareShares(after, before),
    };
  }
}
