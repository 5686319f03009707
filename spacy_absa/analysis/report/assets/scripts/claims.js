// A claim names the reviews behind a figure. Opening one puts it in the address.

import { addressWithoutEvidence, go, hashOf, readAddress } from "./address.js";
import { isoDay, readDay } from "./calendar.js";
import { ANYTHING, STANCE_NAMES, data, topicOf } from "./data.js";
import { element } from "./dom.js";

/** @import { Topic } from "./data.js" */
/** @import { Content } from "./dom.js" */
/**
 * @typedef {object} Claim What it leaves out is as the page's filters have it.
 * @property {Topic} [topic]
 * @property {number} [stance] Without one, all the reviews.
 * @property {string} [reason]
 * @property {number} [group]
 * @property {number} [from]
 * @property {number} [to]
 */

const OPENED_HERE = "opened here";

/** @param {Claim} claim */
function addressOf({ topic = ANYTHING, stance, reason = "", group, from, to }) {
  return {
    ...addressWithoutEvidence(),
    show: stance === undefined ? "reviews" : STANCE_NAMES[stance],
    about: topic === ANYTHING ? "" : topic.key,
    reason,
    in: group === undefined ? "" : data.groups[group],
    since: from === undefined ? "" : isoDay(from),
    until: to === undefined ? "" : isoDay(to),
  };
}

/** @param {Claim} claim */
export function openClaim(claim) {
  const replace = readClaim() !== null;
  go(addressOf(claim), { replace, state: replace ? history.state : OPENED_HERE });
}

/** Closing undoes the opening, so that Back does not open it again. A link that came open has no such step. */
export function closeClaim() {
  if (history.state !== OPENED_HERE) return go(addressWithoutEvidence(), { replace: true });
  history.replaceState(null, ""); // a second click must not leave the page
  history.back();
}

/** @returns {Claim | null} */
export function readClaim() {
  const address = readAddress();
  const [stance, group] = [STANCE_NAMES.indexOf(address.show), data.groups.indexOf(address.in)];
  const topic = topicOf(address.about);
  // A link that was made for another report may name what this one lacks.
  const isForeign = (address.about && topic === ANYTHING) || (address.in && group < 0);
  if (isForeign || (stance < 0 && address.show !== "reviews")) return null;
  return {
    topic,
    stance: stance < 0 ? undefined : stance,
    reason: address.reason,
    group: group < 0 ? undefined : group,
    from: readDay(address.since) ?? undefined,
    to: readDay(address.until) ?? undefined,
  };
}

/** @param {string} className @param {Claim} claim @param {...Content} content */
export function claimButton(className, claim, ...content) {
  return element("button", { className, ariaHasPopup: "dialog", onclick: () => openClaim(claim) }, ...content);
}

/** For a sentence, in which a button would not wrap with the words around it. @param {Claim} claim @param {string} text */
export function claimLink(claim, text) {
  const className = `link stance-${claim.stance ?? "any"}`;
  const link = element("a", { className, href: hashOf(addressOf(claim)), ariaHasPopup: "dialog" }, text);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openClaim(claim);
  };
  return link;
}
