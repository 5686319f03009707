// Sums and intervals. A series is [cell, count, cell, count, ...], and a cell is one group in one period.
// A scope is {group, from, to}, where null means any. The period after the last holds undated reviews.

const data = JSON.parse(byId("data").textContent);
const [COMPLAINT, PRAISE] = [0, 1];
const ANYTHING = { ...data.anything, kind: "anything", name: "anything", spellings: [] };
const [Z95, Z99] = [1.96, 2.576];
const FEW_MENTIONS = 10;

const groupOf = (cell) => Math.floor(cell / (data.periods.length + 1));
const periodOf = (cell) => cell % (data.periods.length + 1);
const during = (scope, from, to = from) => ({ ...scope, from, to });

function periodsOf({ from, to }) {
  return [...data.periods.keys()].slice(from ?? 0, (to ?? data.periods.length) + 1);
}

function inScope(cell, { group, from, to }) {
  if (group !== null && groupOf(cell) !== group) return false;
  if (from === null && to === null) return true;
  return (from ?? 0) <= periodOf(cell) && periodOf(cell) <= (to ?? data.periods.length - 1);
}

function sum(series, scope) {
  let total = 0;
  for (let at = 0; at < series.length; at += 2) if (inScope(series[at], scope)) total += series[at + 1];
  return total;
}

function wilson(count, total, z = Z95) {
  if (!total) return { count, total, share: 0, low: 0, high: 1 };
  const centre = (count + (z * z) / 2) / (total + z * z);
  const reach = (z * Math.sqrt((count * (total - count)) / total + (z * z) / 4)) / (total + z * z);
  const [low, high] = [count ? centre - reach : 0, count < total ? centre + reach : 1];
  return { count, total, share: count / total, low, high };
}

const shareOfReviews = (topic, stance, scope) => wilson(sum(topic.counts[stance], scope), sum(data.reviews, scope));
const shareOfMentions = (topic, stance, scope) => wilson(sum(topic.counts[stance], scope), sum(topic.mentioned, scope));

// 1 if the first share is clearly the higher, -1 if the lower, else 0, by Newcombe's interval for a difference.
// It is at 99% because a page makes many such comparisons.
function compare(first, second) {
  if (!first.total || !second.total) return 0;
  const [a, b] = [first, second].map(({ count, total }) => wilson(count, total, Z99));
  if (a.share - b.share > Math.hypot(a.share - a.low, b.high - b.share)) return 1;
  return b.share - a.share > Math.hypot(b.share - b.low, a.high - a.share) ? -1 : 0;
}

// The later periods against the earlier ones, cut where the two hold the most equal numbers of reviews.
function change(topic, stance, scope) {
  const periods = periodsOf(scope).filter((period) => sum(data.reviews, during(scope, period)));
  if (periods.length < 2) return null;
  const halves = (at) => [during(scope, periods[0], periods[at]), during(scope, periods[at + 1], periods.at(-1))];
  const gaps = periods.slice(1).map((_, at) => {
    const [earlier, later] = halves(at).map((half) => sum(data.reviews, half));
    return Math.abs(earlier - later);
  });
  const cut = gaps.indexOf(Math.min(...gaps));
  const [before, after] = halves(cut).map((half) => shareOfReviews(topic, stance, half));
  return { before, after, since: data.periods[periods[cut + 1]], direction: compare(after, before) };
}

function matches(topic, stance, query) {
  const names = [topic.name, ...topic.spellings, ...topic.reasons[stance].map(([reason]) => reason)];
  return names.some((name) => name.toLowerCase().includes(query));
}

// By share of mentions, the order is that of the intervals' lower ends, and a handful of mentions comes last.
function rank(kind, stance, scope, { order = "count", query = "" } = {}) {
  const measure = order === "rate" ? shareOfMentions : shareOfReviews;
  const merit = ({ total, low }) => low + (total >= FEW_MENTIONS);
  return data.topics
    .filter((topic) => topic.kind === kind && matches(topic, stance, query))
    .map((topic) => ({ topic, ...measure(topic, stance, scope) }))
    .filter((row) => row.count)
    .sort((a, b) => merit(b) - merit(a) || a.topic.name.localeCompare(b.topic.name));
}
