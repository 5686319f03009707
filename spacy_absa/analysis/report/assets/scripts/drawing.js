// What the charts share. Colours are attributes, not styles, so that a saved picture and paper keep them.

import { openClaim } from "./claims.js";
import { shape } from "./dom.js";

/** @import { Claim } from "./claims.js" */
/** @import { Content } from "./dom.js" */

export const [INK, MUTED, GRID] = ["#1c2430", "#566170", "#e3e6ea"];
// By stance.
export const TONES = ["#a83c08", "#0f5a96", MUTED, "#5d3a8e"];
export const FILLS = ["#ee9a68", "#7fb3de", "#c5cbd4", "#b9a1dc"];
export const LETTER_WIDTH = 7.5;

/** @param {number} width @param {number} height @param {...Content} content */
export function drawing(width, height, ...content) {
  const font = { "font-family": "system-ui, sans-serif", "font-size": 13, fill: INK };
  return shape("svg", { viewBox: `0 0 ${width} ${height}`, width, height, ...font }, ...content);
}

/** @param {number} x @param {number} y @param {string} text @param {Record<string, string | number>} attributes */
export function caption(x, y, text, anchor = "start", attributes = {}) {
  return shape("text", { x, y, "text-anchor": anchor, "dominant-baseline": "middle", ...attributes }, text);
}

/**
 * An unseen area that opens reviews: a finger need not hit a thin bar or a point.
 * @param {Record<"x" | "y" | "width" | "height", number>} area @param {Claim} claim @param {string} hint
 */
export function target(area, claim, hint) {
  const node = shape("rect", { ...area, class: "target", "fill-opacity": 0 }, shape("title", {}, hint));
  node.addEventListener("click", () => openClaim(claim));
  return node;
}

/** A page in a hidden frame has no width. @param {HTMLElement} holder */
export const widthOf = (holder) => Math.max(holder.clientWidth, 260);
