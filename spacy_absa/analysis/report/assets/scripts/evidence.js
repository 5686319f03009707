// The dialog that lists the reviews behind a figure.

import { offerSaving } from "./cards.js";
import { claimButton, readClaim } from "./claims.js";
import { ANYTHING, COMPLAINT, NEUTRAL, PRAISE, REQUEST, data, labelOf, remarks } from "./data.js";
import { element, fill, find } from "./dom.js";
import { quoteList, quoteSheet } from "./quotes.js";
import { Tally, describeScope, meanRating } from "./tally.js";
import { number, points, reviewCount } from "./words.js";

/** @import { Scene } from "./cards.js" */
/** @import { Claim } from "./claims.js" */

const OPENINGS = ["Complaints about", "Praise for", "Neutral mentions of", "Requests about", "Mentions of"];
const SPELLINGS_SHOWN = 12;

const dialog = /** @type {HTMLDialogElement} */ (find("#evidence"));

/** @param {Claim} claim @param {Tally} tally */
function quotedFor({ topic = ANYTHING, stance, reason }, tally) {
  const { search } = tally.scope;
  if (stance === undefined) return { list: tally.reviews, remarksOf: () => [], search };
  /** @param {number} review */
  const remarksOf = (review) =>
    tally
      .remarksOf(review, topic, stance)
      .filter((remark) => !reason || data.reasons[remarks.reason[remark]] === reason);
  const list = tally.saying(topic, stance);
  return { list: reason ? list.filter((review) => remarksOf(review).length) : list, remarksOf, search };
}

/** The topic's other sides, and the periods on either side, which a finger may have meant. @param {Claim} claim @param {Tally} tally @param {Scene} scene */
function relatedButtons(claim, tally, { timeline: { periods } }) {
  const sides = [COMPLAINT, PRAISE, REQUEST, NEUTRAL]
    .map((stance) => ({ stance, count: tally.saying(claim.topic ?? ANYTHING, stance).length }))
    .filter(({ stance, count }) => count && (stance !== claim.stance || claim.reason))
    .map(({ stance, count }) => {
      const label = `${OPENINGS[stance].replace(/ \w+$/, "")}: ${number(count)}`;
      return claimButton(`reason stance-${stance}`, { ...claim, stance, reason: "" }, label);
    });
  const at = periods.findIndex(({ from, to }) => from === claim.from && to === claim.to);
  const neighbours = (at < 0 ? [] : [periods[at - 1], periods[at + 1]]).map((period, isLater) => {
    const label = period && (isLater ? `${period.label} →` : `← ${period.label}`);
    return period && claimButton("reason", { ...claim, from: period.from, to: period.to }, label);
  });
  return [...sides, ...neighbours];
}

/** Open or close it, as the address says. @param {Scene} scene */
export function drawEvidence(scene) {
  const claim = readClaim();
  if (!claim) return dialog.close();
  const { topic = ANYTHING, stance, reason } = claim;
  const { scope } = scene.tally;
  const tally = new Tally({
    ...scope,
    group: claim.group ?? scope.group,
    from: claim.from ?? scope.from,
    to: claim.to ?? scope.to,
  });
  const quoted = quotedFor(claim, tally);
  const title =
    stance === undefined ? "Reviews" : `${OPENINGS[stance]} ${labelOf(topic)}${reason ? ` (${reason})` : ""}`;
  const [rating, filter] = [
    meanRating(quoted.list),
    describeScope(stance === undefined ? { ...tally.scope, search: null } : tally.scope),
  ];
  const notes = [
    `${reviewCount(quoted.list.length)}${filter && `, ${filter}`}.`,
    rating.total && ` Average rating ${points(rating.value, 1)}.`,
    topic.spellings.length && ` Also written: ${topic.spellings.slice(0, SPELLINGS_SHOWN).join(", ")}.`,
  ];
  fill(find("h2", dialog), title);
  fill(
    find(".body", dialog),
    element("p", { className: "muted", id: "evidence-count" }, notes),
    element("p", { className: "reasons" }, relatedButtons(claim, tally, scene)),
    quoteList(quoted),
  );
  offerSaving(dialog, title, tally.scope, () => quoteSheet(quoted));
  if (!dialog.open) dialog.showModal();
  find("#close").focus();
  dialog.scrollTop = 0;
}
