// The trend over time and the comparison of groups.

const COMPARED_TOPICS = 6;

function table(headings, rows) {
  const head = element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map(([name, ...cells]) => element("tr", {}, element("th", { scope: "row" }, name), cells));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, body));
}

function shareCell(topic, stance, scope, direction = 0) {
  const figure = shareOfReviews(topic, stance, scope);
  if (!figure.total) return element("td", {}, "–");
  const text = `${["▼ ", "", "▲ "][direction + 1]}${percent(figure.share)}`;
  const detail = element("small", {}, `${number(figure.count)} (${range(figure)})`);
  const button = quoteButton("", [topic, stance, scope], text, detail);
  return element("td", { className: direction > 0 ? `above stance-${stance}` : "" }, button);
}

const reviewsCell = (scope) => element("td", {}, number(sum(data.reviews, scope)));

function offerTrendTopics(scope) {
  const option = ({ topic }) => new Option(topic.name, data.topics.indexOf(topic));
  const kinds = [["category", "Categories"], ["term", "Terms"]]
    .map(([kind, label]) => element("optgroup", { label }, rank(kind, COMPLAINT, scope).map(option)))
    .filter((group) => group.children.length);
  byId("trend-topic").append(new Option(ANYTHING.name, ""), ...kinds);
}

function verdict(moved) {
  if (!moved) return "The selection needs reviews from two periods to show a change.";
  const { before, after, since, direction } = moved;
  return [
    ["No, it is getting better:", "No clear change:", "Yes:"][direction + 1],
    `${percent(after.share)} of reviews complain since ${since} (${range(after)}),`,
    `against ${percent(before.share)} before (${range(before)}).`,
  ].join(" ");
}

function drawTrend({ scope }) {
  const topic = data.topics[byId("trend-topic").value] ?? ANYTHING;
  const periods = periodsOf(scope);
  byId("trend-verdict").textContent = verdict(change(topic, COMPLAINT, scope));
  const figures = periods.map((period) => ({ period, ...shareOfReviews(topic, COMPLAINT, during(scope, period)) }));
  drawTrendChart(topic, figures, scope);
  const rows = periods.map((period) => [
    data.periods[period],
    reviewsCell(during(scope, period)),
    ...[COMPLAINT, PRAISE].map((stance) => shareCell(topic, stance, during(scope, period))),
  ]);
  byId("trend-table").replaceChildren(table(["Period", "Reviews", "Complaints", "Praise"], rows));
}

// Every group stays in the table whichever one is chosen, and the chosen one's topics make the columns.
function drawComparison({ scope, query }) {
  const [kind, digit] = byId("comparison-view").value.split(" ");
  const stance = Number(digit);
  const leaders = rank(kind, stance, scope, { query }).slice(0, COMPARED_TOPICS);
  const topics = [ANYTHING, ...leaders.map(({ topic }) => topic)];
  const rows = data.groups.map((name, group) => {
    const cells = topics.map((topic) => {
      const [own, all] = [group, null].map((each) => shareOfReviews(topic, stance, { ...scope, group: each }));
      const others = { count: all.count - own.count, total: all.total - own.total };
      return shareCell(topic, stance, { ...scope, group }, compare(own, others));
    });
    return [name, reviewsCell({ ...scope, group }), ...cells];
  });
  const holder = byId("comparison-table");
  holder.replaceChildren(table([holder.dataset.name, "reviews", ...topics.map(({ name }) => name)], rows));
}
