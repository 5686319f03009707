// Tables whose cells open reviews, and which never need sideways scrolling.

import { claimButton } from "./claims.js";
import { element, fill, findAll } from "./dom.js";
import { number, percent, points, range } from "./words.js";

/** @import { Claim } from "./claims.js" */
/** @import { Content } from "./dom.js" */
/** @import { Mean, Share } from "./statistics.js" */
/** @typedef {{name: Content, cells: HTMLTableCellElement[], isChosen?: boolean}} TableRow */

const COLUMNS_ON_PAPER = 10;

/** @param {Claim} claim @param {...Content} content */
export const claimCell = (claim, ...content) => element("td", {}, claimButton("", claim, ...content));

/** @param {Claim} claim @param {Mean} mean */
export const ratingCell = (claim, mean) =>
  mean.total ? claimCell(claim, points(mean.value, 1)) : element("td", {}, "–");

/** @param {Claim} claim @param {Share} share */
export function shareCell(claim, share, { withRange = false } = {}) {
  if (!share.total) return element("td", {}, "–");
  const detail = element("small", {}, " ", number(share.count), withRange && ` (${range(share)})`);
  const cell = claimCell(claim, percent(share.value), detail);
  return Object.assign(cell, { title: `${number(share.count)} of ${number(share.total)} (${range(share)})` });
}

/** @param {HTMLElement} holder */
function fitToScreen(holder) {
  holder.classList.remove("upright", "stacked");
  for (const layout of ["upright", "stacked"]) {
    if (holder.scrollWidth > holder.clientWidth) holder.classList.add(layout);
  }
}

/** @param {HTMLElement} holder @param {string[]} headings @param {TableRow[]} rows */
export function drawTable(holder, headings, rows) {
  const head = element(
    "tr",
    {},
    headings.map((text) => element("th", { scope: "col" }, text)),
  );
  const body = rows.map(({ name, cells, isChosen }) => {
    cells.forEach((cell, at) => (cell.dataset.heading = headings[at + 1]));
    return element("tr", { className: isChosen ? "chosen" : "" }, element("th", { scope: "row" }, name), cells);
  });
  fill(holder, element("table", {}, element("thead", {}, head), element("tbody", {}, body)));
  fitToScreen(holder);
}

const tableHolders = () => findAll("div:has(> table)");
addEventListener("afterprint", () => tableHolders().forEach(fitToScreen));
addEventListener("beforeprint", () => {
  for (const holder of tableHolders()) {
    holder.classList.toggle("stacked", holder.querySelectorAll("thead th").length > COLUMNS_ON_PAPER);
  }
});
