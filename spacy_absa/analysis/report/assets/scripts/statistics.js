// Shares, means and their intervals.

/** @typedef {{count: number, total: number, value: number, low: number, high: number}} Share */
/** @typedef {{total: number, value: number, error: number}} Mean */

export const Z95 = 1.96;
const Z99 = 2.576; // for differences, since a page makes many such comparisons
export const FEW = 10; // fewer reviews than this say little

/** @param {number} count @param {number} total @returns {Share} */
export function wilson(count, total, z = Z95) {
  if (!total) return { count, total, value: 0, low: 0, high: 1 };
  const centre = (count + (z * z) / 2) / (total + z * z);
  const reach = (z * Math.sqrt((count * (total - count)) / total + (z * z) / 4)) / (total + z * z);
  const [low, high] = [count ? centre - reach : 0, count < total ? centre + reach : 1];
  return { count, total, value: count / total, low, high };
}

/**
 * 1 if the first is clearly the higher, -1 if the lower, else 0, by Newcombe's interval for a difference.
 * @param {Share} first @param {Share} second
 */
export function compareShares(first, second) {
  if (!first.total || !second.total) return 0;
  const [a, b] = [first, second].map(({ count, total }) => wilson(count, total, Z99));
  if (a.value - b.value > Math.hypot(a.value - a.low, b.high - b.value)) return 1;
  return b.value - a.value > Math.hypot(b.value - b.low, a.high - a.value) ? -1 : 0;
}

/** @param {(number | null)[]} values @returns {Mean} */
export function meanOf(values) {
  const known = values.filter((value) => value !== null);
  const total = known.length;
  const value = known.reduce((sum, each) => sum + each, 0) / total;
  const squares = known.reduce((sum, each) => sum + (each - value) ** 2, 0);
  return { total, value, error: Math.sqrt(squares / (total - 1) / total) };
}

/** 1 if a part's mean is clearly above the whole's, -1 if below, else 0. @param {Mean} part @param {Mean} whole */
export function compareMeans(part, whole) {
  const chance = whole.error * Math.sqrt(whole.total / part.total - 1);
  return chance && Math.abs(part.value - whole.value) > Z99 * chance ? Math.sign(part.value - whole.value) : 0;
}
