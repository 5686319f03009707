// Reading the filters and drawing the page.

function readState() {
  const [group, from, to] = ["group", "from", "to"].map((id) => (byId(id)?.value ? Number(byId(id).value) : null));
  const scope = from !== null && to !== null && from > to ? { group, from: to, to: from } : { group, from, to };
  return { scope, query: byId("search").value.trim().toLowerCase(), order: byId("order").value };
}

function draw() {
  const state = readState();
  drawAnswer(state);
  drawRankings(state);
  drawFound(state);
  if (byId("trend")) drawTrend(state);
  if (byId("comparison")) drawComparison(state);
  drawBalance(state);
}

byId("summary").remove();
byId("live").hidden = false;
if (byId("trend")) offerTrendTopics({ group: null, from: null, to: null });
document.querySelector("main").addEventListener("input", draw);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
// The fields are cleared only after this event.
byId("filters").addEventListener("reset", () => setTimeout(draw));
byId("quotes").addEventListener("click", (event) => {
  const { left, right, top, bottom } = byId("quotes").getBoundingClientRect();
  const outside = event.x < left || event.x > right || event.y < top || event.y > bottom;
  if (event.target === byId("quotes") && outside) byId("quotes").close();
});
draw();
