// A ranked row with its bar and whisker, in a list and in a saved picture.

import { claimButton } from "./claims.js";
import { element, shape } from "./dom.js";
import { FILLS, INK, MUTED, caption, drawing } from "./drawing.js";
import { FEW } from "./statistics.js";
import { number, shortened } from "./words.js";

/** @import { Topic } from "./data.js" */
/** @import { Tally } from "./tally.js" */
/**
 * @typedef {object} Bar
 * @property {Topic} topic
 * @property {number} stance
 * @property {number} value
 * @property {number} low
 * @property {number} high
 * @property {string} figure
 * @property {string} detail
 * @property {string} [badge]
 */

const REASONS_SHOWN = 4;
const PICTURE_ROW = 44;

/** @param {Bar} bar @param {number} widest @param {Record<string, string | number>} attributes */
function track({ stance, value, low, high }, widest, attributes) {
  const [x, x1, x2] = [value, low, high].map((each) => `${(100 * Math.max(each, 0)) / (widest || 1)}%`);
  return shape(
    "svg",
    attributes,
    shape("rect", { class: "bar", width: x, height: 10, rx: 2, fill: FILLS[stance] }),
    shape("line", { x1, x2, y1: 5, y2: 5, stroke: INK }),
    [x1, x2].map((end) => shape("line", { x1: end, x2: end, y1: 1, y2: 9, stroke: INK })),
  );
}

/** @param {Bar} bar @param {Tally} tally */
function reasonButtons({ topic, stance }, tally) {
  // Among many reviews, the words of a single one would be an arbitrary pick.
  const least = tally.saying(topic, stance).length < FEW ? 1 : 2;
  return tally
    .reasons(topic, stance)
    .slice(0, REASONS_SHOWN)
    .filter(([, list]) => list.length >= least)
    .map(([reason, list]) =>
      claimButton("reason", { topic, stance, reason }, `${reason} `, element("b", {}, number(list.length))),
    );
}

/** @param {Bar} bar @param {number} widest @param {Tally} tally */
export function barItem(bar, widest, tally) {
  const detail = element("span", { className: "muted" }, ` ${bar.detail}`);
  const figure = claimButton(
    "figure",
    { topic: bar.topic, stance: bar.stance },
    element("span", { className: "name" }, bar.topic.name),
    bar.badge && [" ", element("span", { className: "change" }, bar.badge)],
    " ",
    element("span", { className: "numbers" }, element("b", {}, bar.figure), detail),
    track(bar, widest, { class: "track", "aria-hidden": "true" }),
  );
  return element("li", {}, figure, element("div", { className: "reasons" }, reasonButtons(bar, tally)));
}

/** @param {Bar[]} bars @param {number} widest @param {number} width */
export function barPicture(bars, widest, width) {
  const rows = bars.map((bar, at) => [
    caption(0, at * PICTURE_ROW + 10, shortened(bar.topic.name, 30), "start", { "font-weight": 600 }),
    caption(width, at * PICTURE_ROW + 10, `${bar.figure} ${bar.detail}`, "end", { fill: MUTED }),
    track(bar, widest, { y: at * PICTURE_ROW + 22, width, height: 10, overflow: "visible" }),
  ]);
  return drawing(width, PICTURE_ROW * bars.length, rows);
}
