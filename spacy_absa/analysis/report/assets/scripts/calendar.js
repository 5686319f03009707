// Days, counted from 1970, and the periods that they make up.

/**
 * @typedef {object} Unit
 * @property {string} name
 * @property {(day: number) => number} of The number of the period that holds a day.
 * @property {(period: number) => number} start
 * @property {(start: number) => string} label
 */

const DAY = 86_400_000;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** @param {number} day */
const dateOf = (day) => new Date(day * DAY);
/** @param {number} day */
const yearLabel = (day) => String(dateOf(day).getUTCFullYear());
/** @param {number} day */
const monthLabel = (day) => `${MONTHS[dateOf(day).getUTCMonth()]} ${yearLabel(day)}`;
/** @param {number} day */
export const dayLabel = (day) => `${dateOf(day).getUTCDate()} ${monthLabel(day)}`;
/** @param {number} day */
export const isoDay = (day) => dateOf(day).toISOString().slice(0, 10);

/** @param {string | null | undefined} iso */
export function readDay(iso) {
  const day = Math.floor(Date.parse(iso ?? "") / DAY);
  return Number.isNaN(day) ? null : day;
}

/** @param {string} name @param {number} months @param {Unit["label"]} label @returns {Unit} */
function ofMonths(name, months, label) {
  return {
    name,
    of: (day) => Math.floor((12 * dateOf(day).getUTCFullYear() + dateOf(day).getUTCMonth()) / months),
    start: (period) => new Date(0).setUTCFullYear(0, period * months) / DAY,
    label,
  };
}

/** @type {Unit[]} The finest first. Weeks begin on Monday, and 1970 began on a Thursday. */
export const UNITS = [
  { name: "days", of: (day) => day, start: (day) => day, label: dayLabel },
  {
    name: "weeks",
    of: (day) => Math.floor((day + 3) / 7),
    start: (week) => 7 * week - 3,
    label: (day) => `week of ${dayLabel(day)}`,
  },
  ofMonths("months", 1, monthLabel),
  ofMonths("quarters", 3, (day) => `Q${dateOf(day).getUTCMonth() / 3 + 1} ${yearLabel(day)}`),
  ofMonths("years", 12, yearLabel),
];

/** @param {number | null} from @param {number | null} to */
export function describeDays(from, to) {
  if (from === null) return to === null ? "" : `until ${dayLabel(to)}`;
  if (to === null) return `from ${dayLabel(from)}`;
  const whole = UNITS.find((unit) => unit.start(unit.of(from)) === from && unit.start(unit.of(from) + 1) === to + 1);
  return whole?.label(from) ?? `${dayLabel(from)} to ${dayLabel(to)}`;
}
