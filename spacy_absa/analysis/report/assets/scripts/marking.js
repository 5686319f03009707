// A review's text, or a part of it, with its remarks and a search's matches marked.

import { placeOf, remarks } from "./data.js";
import { element } from "./dom.js";

/** @import { Stretch } from "./data.js" */

const [CONTEXT, LONGEST_FOCUS] = [110, 300];

/** The words around a stretch. @param {string} text @param {Stretch} focus @returns {Stretch} */
export function excerptAround(text, [start, end]) {
  const stop = Math.min(end, start + LONGEST_FOCUS);
  const [low, high] = [Math.max(0, start - CONTEXT), Math.min(text.length, stop + CONTEXT)];
  // Each end drops its broken word or, in text without spaces, its half of an emoji.
  const head = low ? text.slice(low, start).match(/^\S{0,25}\s|^[\udc00-\udfff]/)?.[0] : "";
  const tail = high < text.length ? text.slice(stop, high).match(/\s\S{0,25}$|[\ud800-\udbff]$/)?.[0] : "";
  return [low + (head?.length ?? 0), high - (tail?.length ?? 0)];
}

/**
 * @param {string} text @param {Stretch} part
 * @param {number[]} shown Remarks: their mentions are underlined, and their opinions stressed.
 * @param {Stretch[]} matches
 */
export function markedText(text, [low, high], shown, matches) {
  const mentions = shown.map((remark) => placeOf(remark));
  const opinions = shown.map((remark) => placeOf(remark, "opinion_"));
  const inside = [mentions, opinions, matches].flat(2).filter((at) => low < at && at < high);
  const edges = [...new Set([low, high, ...inside])].sort((a, b) => a - b);
  const pieces = edges.slice(0, -1).map((start, at) => {
    const covers = (/** @type {Stretch} */ [first, last]) => first <= start && start < last;
    const remark = shown[mentions.findIndex(covers)] ?? shown[opinions.findIndex(covers)];
    const className = `stance-${remarks.stance[remark]}`;
    /** @type {Node | string} */
    let piece = text.slice(start, edges[at + 1]);
    if (matches.some(covers)) piece = element("mark", { className: "match" }, piece);
    if (opinions.some(covers)) piece = element("em", { className }, piece);
    return mentions.some(covers) ? element("mark", { className }, piece) : piece;
  });
  return element("blockquote", { dir: "auto" }, low > 0 && "…", pieces, high < text.length && "…");
}
