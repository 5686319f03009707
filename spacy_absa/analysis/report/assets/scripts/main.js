// Drawing the page that the address asks for.

import { onAddress } from "./address.js";
import { drawBalance } from "./balance.js";
import { readDay } from "./calendar.js";
import { drawComparison } from "./comparison.js";
import { listenToControls, offerChoices, readView } from "./controls.js";
import { drawCosts } from "./costs.js";
import { data } from "./data.js";
import { listenForDismissal } from "./dismissal.js";
import { find } from "./dom.js";
import { drawEvidence } from "./evidence.js";
import { drawFindings } from "./findings.js";
import { drawFound } from "./found.js";
import { drawRankings } from "./rankings.js";
import { searchFor } from "./search.js";
import { Tally, describeScope } from "./tally.js";
import { Timeline } from "./timeline.js";
import { drawTrend } from "./trend.js";

/** @import { Scene } from "./cards.js" */

const everything = new Tally({ group: null, language: null, from: null, to: null, search: null });

/** @param {Scene["view"]} view @returns {Scene} */
function sceneOf(view) {
  let [from, to] = [readDay(view.from), readDay(view.to)];
  if (from !== null && to !== null && from > to) [from, to] = [to, from];
  const group = view.group ? data.groups.indexOf(view.group) : null;
  const language = view.language ? data.languages.indexOf(view.language === "?" ? null : view.language) : null;
  const scope = { group, language, from, to, search: searchFor(view.search.trim()) };
  const tally = describeScope(scope) ? new Tally(scope) : everything;
  return { view, tally, timeline: new Timeline(tally, view.unit) };
}

/** Those that depend on the page's width. @param {Scene} scene */
function drawWideCards(scene) {
  if (find("#trend")) drawTrend(scene);
  if (find("#comparison")) drawComparison(scene);
  drawBalance(scene);
}

/** @param {Scene} scene */
function drawCards(scene) {
  drawFindings(scene);
  drawFound(scene);
  if (find("#costs")) drawCosts(scene);
  drawRankings(scene);
  drawWideCards(scene);
}

/** Tell a screen reader what came of a change. @param {string} name Of the control. @param {Scene} scene */
function announce(name, { tally }) {
  const { announce: selector } = find(`#${name}`).dataset;
  const filter = describeScope(tally.scope);
  const opening = selector ? "Updated." : filter ? `Filtered: ${filter}.` : "Not filtered.";
  find("#status").textContent = `${opening} ${find(selector ?? "#answer li")?.textContent ?? ""}`;
}

function start() {
  find("#summary").remove();
  find("#live").hidden = false;
  offerChoices(everything);
  let [scene, width] = [sceneOf(readView()), document.body.clientWidth];
  drawCards(scene);
  drawEvidence(scene);
  listenToControls();
  listenForDismissal();
  onAddress(() => {
    const view = readView();
    const changed = Object.keys(view).find((name) => view[name] !== scene.view[name]);
    // Opening reviews leaves the cards alone, so that the focus can return to its figure.
    if (changed) {
      scene = sceneOf(view);
      drawCards(scene);
      announce(changed, scene);
    }
    drawEvidence(scene);
  });
  addEventListener("resize", () => {
    if (width !== document.body.clientWidth && !matchMedia("print").matches) drawWideCards(scene);
    width = document.body.clientWidth;
  });
}

start();
