// Which reviews, and which of their remarks, a search finds.

import { firstRemark, placeOf, remarks, reviews } from "./data.js";
import { readQuery } from "./patterns.js";

/** @import { Stretch } from "./data.js" */

/** A review matches if it has all the words or that id, and a remark if its own passage has them. */
export class Search {
  reviews = new Uint8Array(reviews.row.length);
  remarks = new Uint8Array(remarks.review.length);

  /** @param {string} query */
  constructor(query) {
    this.query = query;
    this.sought = readQuery(query);
    reviews.text.forEach((text, review) => {
      if (text === null) return;
      if (reviews.id[review] === query) {
        this.reviews[review] = 1;
        this.remarks.fill(1, firstRemark[review], firstRemark[review + 1]);
      } else if (this.sought.every(({ pattern }) => text.search(pattern) >= 0)) {
        this.reviews[review] = 1;
        this.#markRemarks(review);
      }
    });
  }

  /** Where each of the words stands. @param {number} review @returns {Stretch[][]} */
  placesIn(review) {
    const text = reviews.text[review] ?? "";
    return this.sought.map(({ pattern }) =>
      Array.from(text.matchAll(pattern), ({ 0: words, index }) => [index, index + words.length]),
    );
  }

  /** @param {number} review */
  #markRemarks(review) {
    const found = this.placesIn(review);
    for (let remark = firstRemark[review]; remark < firstRemark[review + 1]; remark++) {
      const own = [placeOf(remark, "passage_"), placeOf(remark, "opinion_")];
      /** @param {Stretch} place */
      const isOwn = ([start, end]) => own.some(([first, last]) => start < last && first < end);
      if (found.every((places) => places.some(isOwn))) this.remarks[remark] = 1;
    }
  }
}

/** @type {Search | null} */
let lastSearch = null;

/** @param {string} query */
export function searchFor(query) {
  if (!/[^\s"“”]/.test(query)) return null;
  if (lastSearch?.query !== query) lastSearch = new Search(query);
  return lastSearch;
}
