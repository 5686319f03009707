// The chart of a share over time.

import { shape } from "./dom.js";
import { FILLS, GRID, LETTER_WIDTH, MUTED, TONES, caption, drawing, target } from "./drawing.js";
import { FEW } from "./statistics.js";
import { number, percent, reviewCount } from "./words.js";

/** @import { Topic } from "./data.js" */
/** @import { Share } from "./statistics.js" */
/** @import { Period } from "./timeline.js" */
/** @typedef {Period & Share} Point */

const FRAME = { height: 260, top: 22, bottom: 232, left: 44 };
const STEPS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2];

/** The wide intervals of periods with few reviews are cut off, not made room for. @param {Point[]} series */
function gridLines(series) {
  const highest = Math.max(0.001, ...series.map(({ total, value, high }) => (total >= FEW ? high : value)));
  const step = STEPS.find((each) => highest <= 5 * each) ?? 0.2;
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, at) => at * step);
}

/** @param {Point[]} series @param {number} width @param {(at: number) => number} x */
function periodLabels(series, width, x) {
  const labels = series.map(({ label }) => label.replace("week of ", ""));
  const room = (Math.max(...labels.map(({ length }) => length)) + 2) * LETTER_WIDTH;
  const every = Math.ceil(room / (x(1) - x(0)));
  return labels.map((label, at) => {
    const fits = at % every === 0 && x(at) + (label.length * LETTER_WIDTH) / 2 <= width;
    return fits && caption(x(at), FRAME.bottom + 16, label, "middle", { fill: MUTED });
  });
}

/** @param {Point[]} series @param {Topic} topic @param {number} stance @param {number} width */
export function trendChart(series, topic, stance, width) {
  const { height, top, bottom, left } = FRAME;
  const [lines, column, tone] = [gridLines(series), (width - left) / series.length, TONES[stance]];
  const x = (/** @type {number} */ at) => left + (at + 0.5) * column;
  const y = (/** @type {number} */ share) => bottom - Math.min(1, share / lines[lines.length - 1]) * (bottom - top);
  const area = (/** @type {number} */ at) => ({ x: left + at * column, y: 0, width: column, height });
  const grid = lines.map((share) => [
    shape("line", { x1: left, x2: width, y1: y(share), y2: y(share), stroke: GRID }),
    caption(left - 6, y(share), `${Number((100 * share).toFixed(1))}%`, "end", { fill: MUTED }),
  ]);
  const marks = series.map(({ total, value, low, high, isPart }, at) => {
    const before = series[at - 1];
    const dashes = { "stroke-dasharray": isPart || before?.isPart ? "4 4" : "none", "stroke-width": 2 };
    const radius = Math.max(1.5, Math.min(4.5, column / 3));
    return [
      isPart && caption(at ? width : left, 8, "part period", at ? "end" : "start", { class: "part", fill: MUTED }),
      total && shape("line", { x1: x(at), x2: x(at), y1: y(low), y2: y(high), stroke: FILLS[stance] }),
      total &&
        before?.total &&
        shape("line", { x1: x(at - 1), x2: x(at), y1: y(before.value), y2: y(value), stroke: tone, ...dashes }),
      total && shape("circle", { cx: x(at), cy: y(value), r: radius, stroke: tone, fill: isPart ? "white" : tone }),
    ];
  });
  const shades = series.map(
    ({ isPart }, at) => isPart && shape("rect", { ...area(at), height: bottom, fill: "#f1f2f5" }),
  );
  const targets = series.map(({ label, from, to, count, total, value }, at) => {
    const hint = `${label}: ${number(count)} of ${reviewCount(total)}, ${percent(value)}`;
    return total && target(area(at), { topic, stance, from, to }, hint);
  });
  return drawing(width, height, shades, grid, periodLabels(series, width, x), marks, targets);
}
