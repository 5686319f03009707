// The reviews and their remarks, as payload.py packed them. A review or a remark is its position in the columns.

import { find } from "./dom.js";

/**
 * @typedef {object} Data
 * @property {Record<"text" | "date" | "group" | "rating" | "id", string | null>} columns The user's names.
 * @property {string[]} groups The largest first.
 * @property {number[]} unnamedGroups
 * @property {(string | null)[]} languages Their codes, the commonest first. Null is for texts too short to tell.
 * @property {[number, number] | null} span The first and last day of the trend, counted from 1970.
 * @property {[kind: string, name: string, spellings: string[]][]} topics
 * @property {string[]} reasons
 * @property {Reviews} reviews
 * @property {Record<"review" | "topic" | "stance" | "reason" | PlaceColumn, number[]>} remarks In review order.
 * @property {Fit[]} fits
 * @property {string[]} invariant Words whose final s makes no plural.
 *
 * @typedef {object} Reviews
 * @property {number[]} row
 * @property {(number | null)[]} day
 * @property {number[]} group
 * @property {number[]} language
 * @property {(number | null)[]} rating
 * @property {string[]} id
 * @property {(string | null)[]} text Null outside the sample of a large report.
 *
 * @typedef {`${"" | "opinion_" | "passage_"}${"start" | "end"}`} PlaceColumn
 * @typedef {[topic: number, penalty: number, error: number]} Penalty
 * @typedef {{kind: string, group: number | null, reviews: number, penalties: Penalty[]}} Fit
 * @typedef {{at: number, key: string, kind: string, name: string, spellings: string[]}} Topic
 * @typedef {[start: number, end: number]} Stretch Of a review's text.
 */

/** @returns {Promise<Data>} */
function unpack() {
  const packed = atob(find("#data").textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = packed.charCodeAt(at);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).json();
}

export const data = await unpack();
export const { reviews, remarks } = data;
export const isSampled = reviews.text.includes(null);
const ratings = [...new Set(reviews.rating)].filter((rating) => rating !== null).sort((a, b) => a - b);
export const isRated = ratings.length > 0;
export const ratingRange = [ratings[0], ratings.at(-1)];

// MENTION stands for any of the others.
export const [COMPLAINT, PRAISE, NEUTRAL, REQUEST, MENTION] = [0, 1, 2, 3, 4];
export const STANCE_NAMES = ["complaints", "praise", "neutral", "requests", "mentions"];

/** @type {Topic[]} */
export const topics = data.topics.map(([kind, name, spellings], at) => {
  return { at, key: `${kind}:${name}`, kind, name, spellings };
});
/** @type {Topic} */
export const ANYTHING = { at: topics.length, key: "anything", kind: "anything", name: "anything", spellings: [] };

/** @param {string | null | undefined} key */
export const topicOf = (key) => topics.find((topic) => topic.key === key) ?? ANYTHING;

/** A term is quoted, since a category may have the same name. @param {Topic} topic */
export const labelOf = ({ kind, name }) => (kind === "term" ? `“${name}”` : name);

/** A review's remarks run from its entry to the next one's. */
export const firstRemark = new Int32Array(reviews.row.length + 1);
for (const review of remarks.review) firstRemark[review + 1]++;
for (let at = 1; at < firstRemark.length; at++) firstRemark[at] += firstRemark[at - 1];

/** @param {number} remark @param {"" | "opinion_" | "passage_"} part @returns {Stretch} */
export function placeOf(remark, part = "") {
  const start = remarks.start[remark];
  return [part ? start + remarks[`${part}start`][remark] : start, start + remarks[`${part}end`][remark]];
}
