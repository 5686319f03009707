// The ways to close the dialog, and the clicks that must not.

import { closeClaim, readClaim } from "./claims.js";
import { find } from "./dom.js";

const DOUBLE_TAP_MS = 400;

/** @param {HTMLDialogElement} modal @param {MouseEvent} event */
function isOnBackdrop(modal, { target, x, y }) {
  const { left, right, top, bottom } = modal.getBoundingClientRect();
  return target === modal && (x < left || x > right || y < top || y > bottom);
}

export function listenForDismissal() {
  const modal = /** @type {HTMLDialogElement} */ (find("#evidence"));
  let first = { wasOpen: false, time: -Infinity };

  /** The second half of a double click lands on whatever the first half opened or uncovered. @param {MouseEvent} event */
  function ignoreSecondHalf(event) {
    // Not every browser counts taps, so an early one on the backdrop is taken for a second.
    const isEarly = event.timeStamp - first.time < DOUBLE_TAP_MS && isOnBackdrop(modal, event);
    if ((event.detail > 1 || isEarly) && modal.open !== first.wasOpen) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") first = { wasOpen: modal.open, time: event.timeStamp };
  }

  document.addEventListener("mousedown", ignoreSecondHalf, true);
  document.addEventListener("click", ignoreSecondHalf, true);
  find("#close").onclick = () => modal.close();
  modal.onclick = (event) => {
    if (isOnBackdrop(modal, event)) modal.close();
  };
  // Escape and a phone's back gesture end here too.
  modal.onclose = () => {
    if (!modal.open && readClaim()) closeClaim();
  };
}
