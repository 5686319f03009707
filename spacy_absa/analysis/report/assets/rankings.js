// The answer in a sentence, and the lists of complaints and praise.

const FIRST_ROWS = 5;
const MORE_ROWS = 15;
const REASONS = 4;
const shownRows = new Map();

function drawAnswer({ scope }) {
  const total = sum(data.reviews, scope);
  if (!total) return byId("answer").replaceChildren("No review is in this selection.");
  const link = (topic, stance, text) => quoteButton(`stance-${stance}`, [topic, stance, scope], text);
  const leaders = (stance) => [...rank("category", stance, scope), ...rank("term", stance, scope)];
  const named = (stance, opening) => {
    const [first] = leaders(stance);
    return first ? [opening, link(first.topic, stance, first.topic.name), `\u00a0(${percent(first.share)}). `] : [];
  };
  const any = shareOfReviews(ANYTHING, COMPLAINT, scope);
  const rising = leaders(COMPLAINT)
    .slice(0, 30)
    .map(({ topic }) => ({ topic, ...change(topic, COMPLAINT, scope) }))
    .find(({ direction }) => direction > 0);
  byId("answer").replaceChildren(
    link(ANYTHING, COMPLAINT, `${number(any.count)} of ${counted(total, "review")}`),
    ` ${any.count === 1 ? "has" : "have"} a complaint. `,
    ...named(COMPLAINT, "The most common is about "),
    ...named(PRAISE, "The most praise is for "),
    ...(rising
      ? [
          "Complaints about ",
          link(rising.topic, COMPLAINT, rising.topic.name),
          ` rose from ${percent(rising.before.share)} to ${percent(rising.after.share)} since ${rising.since}.`,
        ]
      : []),
  );
}

function reasonButtons(topic, stance, { scope, query }) {
  // Among many reviews, the words of a single one would be an arbitrary pick.
  const least = query || sum(topic.counts[stance], scope) < FEW_MENTIONS ? 1 : 2;
  return topic.reasons[stance]
    .map(([name, series], at) => ({ name, at, count: sum(series, scope) }))
    .filter(({ count }) => count >= least)
    .sort((a, b) => b.name.includes(query) - a.name.includes(query) || b.count - a.count)
    .slice(0, REASONS)
    .map(({ name, at, count }) =>
      quoteButton("reason", [topic, stance, scope, at], `${name} `, element("b", {}, number(count))),
    );
}

function rankingItem(row, stance, widest, state) {
  const { topic, count, total, share, low, high } = row;
  const width = (value) => `${(100 * value) / widest}%`;
  const direction = change(topic, stance, state.scope)?.direction;
  const figure = quoteButton(
    "figure",
    [topic, stance, state.scope],
    element("span", { className: "name" }, topic.name),
    direction && element("span", { className: "change" }, direction > 0 ? "▲ rising" : "▼ falling"),
    element(
      "span",
      { className: "numbers" },
      element("b", {}, state.order === "rate" ? `${number(count)} of ${number(total)}` : counted(count, "review")),
      element("span", { className: "muted" }, ` · ${percent(share)} (${range(row)})`),
    ),
    element(
      "span",
      { className: "track" },
      element("span", { className: "bar", style: { width: width(share) } }),
      element("span", { className: "whisker", style: { left: width(low), width: width(high - low) } }),
    ),
  );
  return element("li", {}, figure, element("div", { className: "reasons" }, reasonButtons(topic, stance, state)));
}

function drawRankings(state) {
  for (const section of document.querySelectorAll(".ranking")) {
    const stance = Number(section.dataset.stance);
    const both = [COMPLAINT, PRAISE].map((each) => rank(section.dataset.kind, each, state.scope, state));
    // One scale for both lists, so that their bars can be compared.
    const widest = Math.max(...both.flat().map((row) => row.high));
    const rows = both[stance];
    const shown = shownRows.get(section) ?? FIRST_ROWS;
    const list = section.querySelector("ol");
    list.replaceChildren(...rows.slice(0, shown).map((row) => rankingItem(row, stance, widest, state)));
    section.querySelector(".empty").hidden = rows.length > 0;
    const more = section.querySelector(".more");
    more.hidden = rows.length <= shown;
    more.onclick = () => {
      shownRows.set(section, shown + MORE_ROWS);
      drawRankings(state);
      list.children[shown].querySelector("button").focus();
    };
  }
}
