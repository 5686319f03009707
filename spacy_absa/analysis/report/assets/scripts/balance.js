// The chart of complaints against praise.

import { offerMore, offerSaving, showFilter } from "./cards.js";
import { COMPLAINT, PRAISE, STANCE_NAMES, topics } from "./data.js";
import { fill, find, shape } from "./dom.js";
import { FILLS, LETTER_WIDTH, TONES, caption, drawing, target, widthOf } from "./drawing.js";
import { number, reviewCount, shortened } from "./words.js";

/** @import { Scene } from "./cards.js" */
/** @import { Topic } from "./data.js" */

const [FIRST_PAIRS, ROW_HEIGHT, NUMBER_WIDTH] = [16, 32, 50];

/** @param {{topic: Topic, counts: number[]}[]} rows @param {number} width */
function balanceChart(rows, width) {
  const longest = Math.max(...rows.map(({ topic }) => topic.name.length), 1);
  const letters = Math.min(longest, Math.floor(width / 3.5 / LETTER_WIDTH));
  const left = letters * LETTER_WIDTH + 6;
  const middle = (left + width) / 2;
  const scale = (middle - left - NUMBER_WIDTH) / Math.max(...rows.flatMap(({ counts }) => counts), 1);
  const marks = rows.flatMap(({ topic, counts }, at) => {
    const y = (at + 1) * ROW_HEIGHT;
    const sides = counts.map((count, stance) => {
      const [isLeft, length] = [stance === COMPLAINT, count * scale];
      const end = isLeft ? middle - length - 5 : middle + length + 5;
      const area = { x: isLeft ? left : middle, y, width: middle - left, height: ROW_HEIGHT };
      return [
        shape("rect", {
          x: isLeft ? middle - length : middle,
          y: y + 5,
          width: length,
          height: 22,
          fill: FILLS[stance],
        }),
        caption(end, y + ROW_HEIGHT / 2, number(count), isLeft ? "end" : "start"),
        target(area, { topic, stance }, `${topic.name}, ${STANCE_NAMES[stance]}: ${reviewCount(count)}`),
      ];
    });
    return [caption(0, y + ROW_HEIGHT / 2, shortened(topic.name, letters)), ...sides];
  });
  const complain = caption(middle - 6, 14, "Complaints", "end", { fill: TONES[COMPLAINT] });
  const praise = caption(middle + 6, 14, "Praise", "start", { fill: TONES[PRAISE] });
  return drawing(width, (rows.length + 1) * ROW_HEIGHT, complain, praise, marks);
}

/** @param {Scene} scene */
export function drawBalance(scene) {
  const { tally } = scene;
  const card = find("#balance");
  const rows = topics
    .filter(({ kind }) => kind === card.dataset.kind)
    .map((topic) => ({ topic, counts: [COMPLAINT, PRAISE].map((stance) => tally.saying(topic, stance).length) }))
    .filter(({ counts }) => counts.some(Boolean))
    .sort((a, b) => b.counts[COMPLAINT] - a.counts[COMPLAINT] || b.counts[PRAISE] - a.counts[PRAISE]);
  card.hidden = !rows.length;
  if (card.hidden) return;
  const shown = rows.slice(
    0,
    offerMore(card, rows.length, FIRST_PAIRS, () => drawBalance(scene)),
  );
  const holder = find("#balance-chart");
  fill(holder, balanceChart(shown, widthOf(holder)));
  showFilter(card, tally.scope);
  const sheet = () => [
    [card.dataset.kind ?? "", "complaints", "praise"],
    ...rows.map(({ topic, counts }) => [topic.name, ...counts]),
  ];
  offerSaving(card, "Reviews that complain and that praise", tally.scope, sheet, (width) => balanceChart(shown, width));
}
