// Building elements. Strings only ever become text nodes, so a review cannot become markup.

const byId = (id) => document.getElementById(id);

function element(tag, { style, ...properties } = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  Object.assign(node.style, style);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function percent(share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
}

const range = ({ low, high }) => `${percent(low).slice(0, -1)}–${percent(high)}`;
