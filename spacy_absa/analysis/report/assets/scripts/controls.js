// The controls. They write to the address and are set from it, so the two cannot differ.

import { addressWithoutEvidence, go, hashOf, onAddress, readAddress } from "./address.js";
import { UNITS } from "./calendar.js";
import { ANYTHING, COMPLAINT, data, isRated, labelOf, reviews } from "./data.js";
import { element, find, findAll } from "./dom.js";
import { languageName } from "./words.js";

/** @import { Tally } from "./tally.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const TERMS_OFFERED = 150;
const TYPING_PAUSE_MS = 250;

const controls = /** @type {Control[]} */ (findAll("#live [name]"));

/** @param {Control} control */
const defaultOf = (control) => (control instanceof HTMLSelectElement ? control.options[0].value : "");

/** @param {Tally} tally Of all the reviews. */
function topicOptions(tally) {
  const [categories, terms] = ["category", "term"].map((kind) => tally.rank(kind, COMPLAINT).map(({ topic }) => topic));
  const names = new Set(categories.map(({ name }) => name));
  const options = [categories, terms.slice(0, TERMS_OFFERED)].map((list) =>
    list.map((topic) => {
      const isNamesake = topic.kind === "term" && names.has(topic.name);
      return new Option(isNamesake ? `only the word ${labelOf(topic)}` : labelOf(topic), topic.key);
    }),
  );
  const groups = options.map((list, at) => element("optgroup", { label: ["Categories", "Terms"][at] }, list));
  return [new Option(ANYTHING.name, ANYTHING.key), ...groups.filter(({ children }) => children.length)];
}

/** @param {Tally} tally Of all the reviews. */
export function offerChoices(tally) {
  const names = data.groups.toSorted(new Intl.Collator("en", { numeric: true }).compare);
  find("#group")?.append(...names.map((name) => new Option(name, name)));
  const languages = data.languages.filter((_, at) => reviews.language.includes(at));
  find("#language")?.append(...languages.map((code) => new Option(languageName(code), code ?? "?")));
  find("#topic")?.append(...topicOptions(tally));
  find("#unit")?.append(new Option("automatic", ""), ...UNITS.map(({ name }) => new Option(name)));
  find("#judge")?.append(...(isRated ? [new Option("rating")] : []), ...topicOptions(tally));
}

const controlValues = () => Object.fromEntries(controls.map(({ name, value }) => [name, value]));

/** Set the controls from the address, and give their values. One that they do not offer becomes the default. */
export function readView() {
  const address = readAddress();
  for (const control of controls) {
    const wanted = address[control.name] ?? defaultOf(control);
    if (control.value !== wanted) control.value = wanted;
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.selectedIndex = 0;
  }
  return controlValues();
}

export function listenToControls() {
  /** @type {Control | null} The field that made the latest step of history. More typing in it amends that step. */
  let typedIn = null;
  /** @type {Control | null} The field whose typing waits for a pause. */
  let unwritten = null;
  let timer = 0;
  let view = hashOf(addressWithoutEvidence());

  /** @param {Control | null} field */
  function write(field) {
    unwritten = null;
    const changed = controls.filter((control) => control.value !== defaultOf(control));
    const before = location.hash;
    go(Object.fromEntries(changed.map(({ name, value }) => [name, value])), { replace: !!field && field === typedIn });
    if (location.hash !== before) typedIn = field;
  }

  /** @param {Event} event */
  function finishTyping(event) {
    event.preventDefault();
    write(typedIn);
    typedIn = null;
  }

  onAddress(() => {
    clearTimeout(timer);
    // The dialog's closing reaches the address late, and must not undo what was typed meanwhile.
    const spared = hashOf(readAddress()) === view ? unwritten : null;
    [typedIn, unwritten, view] = [null, null, hashOf(addressWithoutEvidence())];
    if (spared) write(spared);
  });
  for (const control of controls) {
    control.oninput = () => {
      clearTimeout(timer);
      if (control instanceof HTMLSelectElement) return write(null);
      unwritten = control;
      timer = setTimeout(write, TYPING_PAUSE_MS, control);
    };
    control.onblur = () => (typedIn = null);
  }
  find("#filters").onkeydown = (event) =>
    void (event.key === "Enter" && event.target instanceof HTMLInputElement && finishTyping(event));
  find("#clear").onclick = () => {
    /** @type {HTMLFormElement} */ (find("#filters")).reset();
    write(null);
  };
}
