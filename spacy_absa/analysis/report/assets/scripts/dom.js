// Building elements. Strings only ever become text nodes, so a review cannot become markup.

/** @typedef {Node | string | false | null | undefined | 0} Child What is falsy is left out. */
/** @typedef {Child | (Child | Child[])[]} Content */

/** @param {string} selector @param {ParentNode} within */
export const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} selector */
export const findAll = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @template {Element} T @param {T} node @param {...Content} content */
export function fill(node, ...content) {
  node.replaceChildren(.../** @type {(Node | string)[]} */ (content.flat(2).filter(Boolean)));
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {...Content} content
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...content) {
  return fill(Object.assign(document.createElement(tag), properties), ...content);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Content} content */
export function shape(tag, attributes, ...content) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return fill(node, ...content);
}
