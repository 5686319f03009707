// A list of reviews: each a quote that opens into the whole review.

import { dayLabel, isoDay } from "./calendar.js";
import { data, firstRemark, labelOf, placeOf, remarks, reviews, topics } from "./data.js";
import { element, find } from "./dom.js";
import { excerptAround, markedText } from "./marking.js";
import { number } from "./words.js";

/** @import { Sheet } from "./saving.js" */
/** @import { Search } from "./search.js" */
/** @typedef {{list: number[], remarksOf: (review: number) => number[], search: Search | null}} Quoted */

const QUOTES_AT_ONCE = 20;
const VERDICTS = ["complaint", "praise", "neutral", "request"];

/** @param {number} review */
function factsOf(review) {
  const { id, day, rating, group, row } = reviews;
  const facts = [
    id[review] && `${data.columns.id} ${id[review]}`,
    day[review] !== null && dayLabel(day[review]),
    data.columns.group && data.groups[group[review]],
    rating[review] !== null && `rated ${rating[review]}`,
    `row\u00a0${row[review]}`,
  ];
  return facts.filter(Boolean).join(" · ");
}

/** All that the model found in it. @param {number} review */
function labelsOf(review) {
  const labels = new Map();
  for (let remark = firstRemark[review]; remark < firstRemark[review + 1]; remark++) {
    const stance = remarks.stance[remark];
    labels.set(`${labelOf(topics[remarks.topic[remark]])}: ${VERDICTS[stance]}`, stance);
  }
  const chips = [...labels].map(([label, stance]) => element("span", { className: `reason stance-${stance}` }, label));
  return element("p", { className: "reasons" }, chips);
}

/** @param {number} review @param {Quoted} quoted */
function quoteItem(review, { remarksOf, search }) {
  const [text, shown] = [reviews.text[review] ?? "", remarksOf(review)];
  const matches = search?.placesIn(review).flat() ?? [];
  const [start, end] = shown.length ? placeOf(shown[0], "passage_") : [0, 0];
  const match = matches.find(([first]) => first >= start && first < end) ?? matches[0];
  const focus = match ?? (shown.length ? placeOf(shown[0]) : [0, 100]);
  const quote = markedText(text, excerptAround(text, focus), shown, matches);
  const details = element(
    "details",
    {},
    element("summary", {}, quote, element("small", { className: "muted" }, factsOf(review))),
  );
  const whole = () => [markedText(text, [0, text.length], shown, matches), labelsOf(review)];
  details.addEventListener("toggle", () => details.append(element("div", { className: "whole" }, whole())), {
    once: true,
  });
  return element("li", {}, details);
}

/** The newest first. @param {Quoted} quoted */
export function quoteList(quoted, first = QUOTES_AT_ONCE) {
  const held = quoted.list.filter((review) => reviews.text[review] !== null);
  held.sort((a, b) => (reviews.day[b] ?? -1e9) - (reviews.day[a] ?? -1e9));
  const list = element("ul", { className: "quotes" });
  const more = element("button", { className: "plain more" }, "Show more quotes");
  const progress = element("p", { className: "muted small shown" });
  const extend = (/** @type {number} */ count) => {
    const items = held.slice(list.children.length, list.children.length + count).map((each) => quoteItem(each, quoted));
    list.append(...items);
    more.hidden = progress.hidden = list.children.length === held.length;
    progress.textContent = `${number(list.children.length)} of ${number(held.length)} are shown.`;
    return items[0];
  };
  more.onclick = () => find("summary", extend(QUOTES_AT_ONCE)).focus();
  extend(first);
  const sample = `The page holds the text of ${number(held.length)} of them. The CSV gives the rows of all.`;
  return [held.length < quoted.list.length && element("p", { className: "caution" }, sample), list, progress, more];
}

/** @param {Quoted} quoted @returns {Sheet} */
export function quoteSheet({ list, remarksOf }) {
  const { id, date, group, rating, text } = data.columns;
  const headings = ["row", id, date, group, rating, "passages", text];
  const rows = list.map((review) => {
    const [day, whole] = [reviews.day[review], reviews.text[review]];
    const passages = new Set(remarksOf(review).map((remark) => whole?.slice(...placeOf(remark, "passage_"))));
    const facts = [day === null ? null : isoDay(day), data.groups[reviews.group[review]], reviews.rating[review]];
    return [reviews.row[review], reviews.id[review], ...facts, [...passages].join(" | "), whole];
  });
  return [headings, ...rows].map((row) => row.filter((_, at) => headings[at] !== null));
}
