// What to fix first: the rating that each complaint costs. penalties.py estimates how much, and the tally how often.

import { barItem, barPicture } from "./bars.js";
import { offerMore, offerSaving, showFilter } from "./cards.js";
import { COMPLAINT, data, topics } from "./data.js";
import { fill, find } from "./dom.js";
import { Z95 } from "./statistics.js";
import { listed, number, percent, points, reviewCount } from "./words.js";

/** @import { Scene } from "./cards.js" */
/** @import { Tally } from "./tally.js" */

const FIRST_COSTS = 5;
const UNRANKED_NAMED = 5;

/** The chosen group's own, if it is large enough to have one. @param {Tally} tally @param {string} kind */
function fitFor({ scope }, kind) {
  const fits = data.fits.filter((fit) => fit.kind === kind);
  return fits.find(({ group }) => group === scope.group) ?? fits.find(({ group }) => group === null);
}

/** The interval covers the chance in both factors, by the delta method. @param {Tally} tally @param {string} kind */
export function rankCosts(tally, kind) {
  const rows = (fitFor(tally, kind)?.penalties ?? []).map(([at, penalty, error]) => {
    const share = tally.share(topics[at], COMPLAINT);
    const shareError = Math.sqrt((share.value * (1 - share.value)) / share.total);
    const [value, reach] = [share.value * penalty, Z95 * Math.hypot(share.value * error, penalty * shareError)];
    const isClear = penalty > Z95 * error;
    return { topic: topics[at], share, penalty, error, isClear, value, low: value - reach, high: value + reach };
  });
  return rows.filter(({ share }) => share.count).sort((a, b) => b.value - a.value);
}

/** @param {Tally} tally @param {string} kind */
function describeBasis(tally, kind) {
  const fit = fitFor(tally, kind);
  if (!fit) return "Too few reviews are rated to estimate this.";
  const fitted = new Set(fit.penalties.map(([at]) => at));
  const left = tally.rank(kind, COMPLAINT).filter(({ topic }) => !fitted.has(topic.at));
  const names = left.slice(0, UNRANKED_NAMED).map(({ topic }) => topic.name);
  if (left.length > names.length) names.push(`${number(left.length - names.length)} more`);
  const whose = fit.group === null ? "" : ` of ${data.groups[fit.group]}`;
  return [
    `How much is estimated on all ${number(fit.reviews)} rated reviews${whose}; how often follows the filters.`,
    left.length ? ` Too rare to rank, or not to be told apart from another: ${listed(names)}.` : "",
  ].join("");
}

/** @param {Scene} scene */
export function drawCosts(scene) {
  const { view, tally } = scene;
  const card = find("#costs");
  const rows = rankCosts(tally, view.fix);
  const bars = rows
    .slice(
      0,
      offerMore(card, rows.length, FIRST_COSTS, () => drawCosts(scene)),
    )
    .map((row) => ({
      ...row,
      stance: COMPLAINT,
      figure: `${points(row.value)} points`,
      detail: [
        `(${points(row.low)} to ${points(row.high)}) · ${reviewCount(row.share.count)}, ${percent(row.share.value)},`,
        `rated ${points(Math.abs(row.penalty), 1)} ${row.penalty < 0 ? "higher" : "lower"}`,
      ].join(" "),
      badge: row.isClear ? "" : "no clear cost",
    }));
  const widest = Math.max(0, ...bars.map(({ high }) => high));
  fill(
    find("ol", card),
    bars.map((bar) => barItem(bar, widest, tally)),
  );
  fill(find("#costs-basis"), !rows.length && "None in this selection. ", describeBasis(tally, view.fix));
  showFilter(card, tally.scope);
  const sheet = () => [
    [view.fix, "cost", "low", "high", "reviews", "share", "rated lower by", "standard error"],
    ...rows.map(({ topic, value, low, high, share, penalty, error }) => {
      return [topic.name, value, low, high, share.count, share.value, penalty, error];
    }),
  ];
  const title = "Rating points lost to each complaint (association, not cause)";
  offerSaving(card, title, tally.scope, sheet, (width) => barPicture(bars, widest, width));
}
