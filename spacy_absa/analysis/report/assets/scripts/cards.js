// What every card has: a line that says how it is filtered, and buttons to show more and to save it.

import { find } from "./dom.js";
import { saveCsv, savePicture } from "./saving.js";
import { describeScope } from "./tally.js";

/** @import { Chart, Sheet } from "./saving.js" */
/** @import { Scope, Tally } from "./tally.js" */
/** @import { Timeline } from "./timeline.js" */
/** @typedef {{view: Record<string, string>, tally: Tally, timeline: Timeline}} Scene All that a card is drawn from. */

/** @type {Map<HTMLElement, number>} */
const rowsShown = new Map();

/** @param {HTMLElement} card @param {Scope} scope */
export function showFilter(card, scope) {
  const filter = describeScope(scope);
  Object.assign(find(".filtered", card), { hidden: !filter, textContent: filter && `Filtered: ${filter}` });
}

/** @param {HTMLElement} card @param {string} title @param {Scope} scope @param {() => Sheet} sheet @param {Chart} [chart] */
export function offerSaving(card, title, scope, sheet, chart) {
  find(".save-csv", card).onclick = () => saveCsv(title, describeScope(scope), sheet());
  if (chart) find(".save-picture", card).onclick = () => savePicture(title, describeScope(scope), chart);
}

/**
 * How many rows to draw, which grows each time that the reader asks for more.
 * @param {HTMLElement} card @param {number} total @param {number} first @param {() => void} redraw
 */
export function offerMore(card, total, first, redraw) {
  const shown = rowsShown.get(card) ?? first;
  const more = find(".more", card);
  more.hidden = total <= shown;
  more.onclick = () => {
    rowsShown.set(card, 4 * shown);
    redraw();
    const rows = card.querySelectorAll("ol > li, tbody > tr");
    (rows[shown]?.querySelector("button") ?? find(more.hidden ? ".save-csv" : ".more", card)).focus();
  };
  return shown;
}
