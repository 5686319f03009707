// The page's state lives after the # of its address, so that links, Back and Forward work.

/** Those that name the open list of reviews. The others are named after the page's controls. */
const EVIDENCE_KEYS = ["show", "about", "reason", "in", "since", "until"];

export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function addressWithoutEvidence() {
  return Object.fromEntries(Object.entries(readAddress()).filter(([key]) => !EVIDENCE_KEYS.includes(key)));
}

/** @param {Record<string, string>} values Empty ones are left out. */
export const hashOf = (values) => `#${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;

/**
 * @param {Record<string, string>} values
 * @param {{replace?: boolean, state?: unknown}} options
 */
export function go(values, { replace = false, state = null } = {}) {
  const url = new URL(location.href);
  url.hash = hashOf(values);
  if (url.hash === location.hash) return;
  history[replace ? "replaceState" : "pushState"](state, "", url);
  dispatchEvent(new Event("moved"));
}

/** @param {() => void} listener */
export function onAddress(listener) {
  // A browser may restore a form's old values up to the moment of pageshow.
  for (const name of ["moved", "popstate", "pageshow"]) addEventListener(name, listener);
}
