// The quotes behind a figure, and those that a search finds.

const STANCES = ["Complaints about", "Praise for", "Neutral mentions of"];
const STANCE_NAMES = ["complaint", "praise", "neutral"];
const QUOTES_AT_ONCE = 20;

const quotes = data.quotes.map(([topic, stance, cell, reason, row, marks, pieces]) => {
  return { topic: data.topics[topic], stance, cell, reason, row, marks, pieces, text: pieces.join("").toLowerCase() };
});

function quoteItem({ topic, stance, cell, row, marks, pieces }) {
  const parts = pieces.map((piece, at) => {
    const words = marks[at] & 2 ? element("em", {}, piece) : piece;
    return marks[at] & 1 ? element("mark", {}, words) : words;
  });
  const facts = [
    `${topic.name}: ${STANCE_NAMES[stance]}`,
    byId("group") && data.groups[groupOf(cell)],
    data.periods[periodOf(cell)],
    `row\u00a0${row}`,
  ];
  const source = element("small", { className: "muted" }, facts.filter(Boolean).join(" · "));
  return element("li", { className: `stance-${stance}` }, element("blockquote", { dir: "auto" }, parts), source);
}

// A review appears once, so that the list can be checked against a count of reviews.
function onePerReview(found) {
  const rows = new Set();
  return found.filter(({ row }) => !rows.has(row) && rows.add(row));
}

function quoteList(found) {
  const list = element("ul", { className: "quotes" });
  const more = element("button", { className: "plain more" }, "Show more quotes");
  const extend = () => {
    const items = found.slice(list.children.length, list.children.length + QUOTES_AT_ONCE).map(quoteItem);
    list.append(...items);
    more.hidden = list.children.length === found.length;
    return items[0];
  };
  more.onclick = () => Object.assign(extend(), { tabIndex: -1 }).focus();
  extend();
  return [list, more];
}

function describeScope({ group, from, to }) {
  const [first, last] = [data.periods[from], data.periods[to]];
  const time = first === last ? first : [first && `from ${first}`, last && `to ${last}`].filter(Boolean).join(" ");
  return [data.groups[group], time].filter(Boolean).join(", ");
}

function openQuotes(topic, stance, scope, reason = null) {
  const [reasonName, series] = reason === null ? [null, topic.counts[stance]] : topic.reasons[stance][reason];
  const total = sum(series, scope);
  const found = onePerReview(
    quotes.filter(
      (quote) =>
        (topic === ANYTHING || quote.topic === topic) &&
        quote.stance === stance &&
        (reason === null || quote.reason === reason) &&
        inScope(quote.cell, scope),
    ),
  );
  const notes = [
    `${[counted(total, "review"), describeScope(scope)].filter(Boolean).join(", ")}.`,
    found.length < total && `This page quotes ${number(found.length)} of them; the results file has them all.`,
    topic.spellings.length && `Also written: ${topic.spellings.join(", ")}.`,
  ];
  const others = [...STANCES.keys()]
    .filter((other) => other !== stance && sum(topic.counts[other], scope))
    .map((other) => {
      const onclick = () => openQuotes(topic, other, scope);
      const label = `${STANCES[other]} it: ${number(sum(topic.counts[other], scope))}`;
      return element("button", { className: `reason stance-${other}`, onclick }, label);
    });
  byId("quotes-title").textContent = `${STANCES[stance]} ${topic.name}${reasonName ? ` (${reasonName})` : ""}`;
  byId("quotes-body").replaceChildren(
    element("p", { className: "muted" }, notes.filter(Boolean).join(" ")),
    element("p", { className: "reasons" }, others),
    ...quoteList(found),
  );
  const dialog = byId("quotes");
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("button").focus();
  dialog.scrollTop = 0;
}

function quoteButton(className, figure, ...content) {
  return element("button", { className, ariaHasPopup: "dialog", onclick: () => openQuotes(...figure) }, content);
}

function drawFound({ scope, query }) {
  const section = byId("found");
  section.hidden = !query;
  if (!query) return;
  // A quote whose marked words hold the query says more about it than one that has it nearby.
  const direct = ({ marks, pieces }) => pieces.some((piece, at) => +marks[at] && piece.toLowerCase().includes(query));
  const hits = quotes.filter((quote) => quote.text.includes(query) && inScope(quote.cell, scope));
  const found = onePerReview([...hits.filter(direct), ...hits]);
  const heading = `${counted(found.length, "quote")} with “${query}”${data.allQuotes ? "" : " in this page's sample"}`;
  section.replaceChildren(element("h2", {}, heading), ...quoteList(found));
}
