// Numbers and lists as the page writes them.

const WHOLE = new Intl.NumberFormat("en");

/** @param {number} count */
export const number = (count) => WHOLE.format(count);

/** @param {number} count */
export const reviewCount = (count) => `${number(count)} review${count === 1 ? "" : "s"}`;

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 && share >= 0.995) return ">99%";
  return `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
}

/** @param {{low: number, high: number}} interval */
export const range = ({ low, high }) => `${percent(low).slice(0, -1)}–${percent(high)}`;

/** @param {number} value Of a rating. */
export const points = (value, digits = 2) =>
  value
    .toFixed(digits)
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {string} text @param {number} length */
export function shortened(text, length) {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/** @param {string | null} code */
export function languageName(code) {
  if (code === null) return "Too short to tell";
  // A hand-edited results file may hold anything here, and the browser throws on what is no code.
  return (/^[a-z]{2}$/.test(code) && new Intl.DisplayNames("en", { type: "language" }).of(code)) || code;
}
