// The reviews that a search finds.

import { offerSaving, showFilter } from "./cards.js";
import { ANYTHING, MENTION, isSampled } from "./data.js";
import { element, fill, find } from "./dom.js";
import { quoteList, quoteSheet } from "./quotes.js";
import { listed, reviewCount } from "./words.js";

/** @import { Scene } from "./cards.js" */

const FIRST_MATCHES = 5;

/** @param {Scene} scene */
export function drawFound({ tally }) {
  const [card, { search }] = [find("#found"), tally.scope];
  card.hidden = !search;
  if (!search) return;
  const remarksOf = (/** @type {number} */ review) => tally.remarksOf(review, ANYTHING, MENTION);
  const quoted = { list: tally.matches, remarksOf, search };
  const words = listed(search.sought.map((each) => `“${each.words}”`));
  const variants = search.sought.flatMap((each) => each.variants);
  const notes = [
    variants.length && `Also found: ${listed(variants)}. `,
    tally.matches.length
      ? "The figures below count only the remarks that have these words."
      : "Search finds whole words. End one with * to find any ending.",
  ];
  fill(find("h2", card), `${reviewCount(tally.matches.length)} with ${words}`, isSampled && " in the sample");
  fill(find(".body", card), element("p", { className: "muted" }, notes), quoteList(quoted, FIRST_MATCHES));
  showFilter(card, tally.scope);
  offerSaving(card, "Reviews", tally.scope, () => quoteSheet(quoted));
}
