// The lists of complaints, praise and requests.

import { barItem, barPicture } from "./bars.js";
import { offerMore, offerSaving, showFilter } from "./cards.js";
import { COMPLAINT, PRAISE, REQUEST } from "./data.js";
import { fill, find, findAll } from "./dom.js";
import { number, percent, range, reviewCount } from "./words.js";

/** @import { Scene } from "./cards.js" */

const FIRST_RANKS = 5;

/** @param {HTMLElement} card @param {Scene} scene */
function drawRanking(card, scene) {
  const { view, tally, timeline } = scene;
  const [kind, stance] = [card.dataset.kind ?? "", Number(card.dataset.stance)];
  const rows = tally.rank(kind, stance, view.order);
  const shown = offerMore(card, rows.length, FIRST_RANKS, () => drawRanking(card, scene));
  // One scale for complaints and praise, so that their bars can be compared.
  const opposite = stance === REQUEST ? [] : tally.rank(kind, stance === PRAISE ? COMPLAINT : PRAISE, view.order);
  const widest = Math.max(...[rows, opposite].flatMap((each) => each.slice(0, shown)).map(({ high }) => high));
  const bars = rows.slice(0, shown).map((row) => ({
    ...row,
    stance,
    figure: view.order === "rate" ? `${number(row.count)} of ${number(row.total)}` : reviewCount(row.count),
    detail: `· ${percent(row.value)} (${range(row)})`,
    badge: ["▼ falling", "", "▲ rising"][(timeline.change(row.topic, stance)?.direction ?? 0) + 1],
  }));
  fill(
    find("ol", card),
    bars.map((bar) => barItem(bar, widest, tally)),
  );
  find(".empty", card).hidden = rows.length > 0;
  showFilter(card, tally.scope);
  const sheet = () => [
    [kind, "reviews", view.order === "rate" ? "of reviews that mention it" : "of reviews", "share", "low", "high"],
    ...rows.map(({ topic, count, total, value, low, high }) => [topic.name, count, total, value, low, high]),
  ];
  offerSaving(card, find("h3", card).innerText, tally.scope, sheet, (width) => barPicture(bars, widest, width));
}

/** @param {Scene} scene */
export function drawRankings(scene) {
  for (const card of findAll(".ranking")) drawRanking(card, scene);
}
