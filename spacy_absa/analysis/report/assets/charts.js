// The charts, drawn by Plotly.

const TONES = ["#a83c08", "#0f5a96"];
const FILLS = ["#ee9a68", "#7fb3de"];
const BALANCE_ROWS = 12;

const isNarrow = (chart) => chart.clientWidth < 500;

// Plotly reads a few HTML tags in its labels.
function plainLabel(text) {
  const short = text.length > 22 ? `${text.slice(0, 21)}…` : text;
  return short.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function plot(chart, traces, { xaxis, yaxis, ...layout }, onClick) {
  const axis = { fixedrange: true, automargin: true, gridcolor: "#eceef1" };
  const frame = {
    font: { family: "system-ui, sans-serif", size: 13, color: "#1c2430" },
    margin: { t: 10, r: 10, b: 10, l: 10 },
    dragmode: false,
    xaxis: { ...axis, ...xaxis },
    yaxis: { ...axis, ...yaxis },
  };
  chart.style.height = `${layout.height}px`;
  Plotly.react(chart, traces, { ...frame, ...layout }, { displayModeBar: false, responsive: true });
  chart.removeAllListeners("plotly_click");
  chart.on("plotly_click", ({ points }) => onClick(points[0]));
}

function drawBalance({ scope, query }) {
  const chart = byId("balance-chart");
  const topics = data.topics
    .filter((topic) => topic.kind === chart.dataset.kind)
    .filter((topic) => matches(topic, COMPLAINT, query) || matches(topic, PRAISE, query))
    .map((topic) => ({ topic, counts: [COMPLAINT, PRAISE].map((stance) => sum(topic.counts[stance], scope)) }))
    .filter(({ counts }) => counts[COMPLAINT] + counts[PRAISE])
    .sort((a, b) => b.counts[COMPLAINT] - a.counts[COMPLAINT] || b.counts[PRAISE] - a.counts[PRAISE])
    .slice(0, BALANCE_ROWS);
  byId("balance").hidden = !topics.length;
  if (!topics.length) return;
  const traces = [COMPLAINT, PRAISE].map((stance) => ({
    type: "bar",
    orientation: "h",
    name: ["Reviews that complain (left)", "Reviews that praise (right)"][stance],
    y: [...topics.keys()],
    x: topics.map(({ counts }) => (stance === COMPLAINT ? -1 : 1) * counts[stance]),
    text: topics.map(({ counts }) => (counts[stance] ? number(counts[stance]) : "")),
    textposition: "outside",
    cliponaxis: false,
    hoverinfo: "none",
    marker: { color: FILLS[stance] },
  }));
  const [left, right] = [COMPLAINT, PRAISE].map((stance) => Math.max(...topics.map(({ counts }) => counts[stance])));
  const spare = (isNarrow(chart) ? 0.6 : 0.18) * (left + right); // room for the numbers beside the bars
  const layout = {
    height: 70 + 28 * topics.length,
    barmode: "relative",
    legend: { orientation: "h", y: 1, yanchor: "bottom", itemclick: false, itemdoubleclick: false },
    xaxis: { showticklabels: false, showgrid: false, range: [-left - spare, right + spare] },
    yaxis: {
      tickvals: [...topics.keys()],
      ticktext: topics.map(({ topic }) => plainLabel(topic.name)),
      range: [topics.length - 0.5, -0.5],
      zeroline: false,
      showgrid: false,
    },
  };
  plot(chart, traces, layout, (point) => openQuotes(topics[point.pointIndex].topic, point.curveNumber, scope));
}

function drawTrendChart(topic, rows, scope) {
  const values = (key) => rows.map((row) => (row.total ? row[key] : null));
  const trace = {
    type: "scatter",
    mode: "lines+markers",
    x: rows.map(({ period }) => data.periods[period]),
    y: values("share"),
    error_y: {
      array: rows.map((row) => row.high - row.share),
      arrayminus: rows.map((row) => row.share - row.low),
      color: FILLS[COMPLAINT],
    },
    text: rows.map((row) => `${number(row.count)} of ${counted(row.total, "review")}`),
    hovertemplate: "%{x}: %{text}<extra></extra>",
    line: { color: TONES[COMPLAINT] },
    marker: { size: 9 },
  };
  const layout = {
    height: 280,
    hovermode: "x",
    xaxis: { type: "category", showgrid: false, nticks: isNarrow(byId("trend-chart")) ? 3 : 12 },
    yaxis: { tickformat: ".1~%", rangemode: "tozero", title: { text: "Share of reviews", standoff: 10 } },
  };
  const open = (point) => openQuotes(topic, COMPLAINT, during(scope, rows[point.pointIndex].period));
  plot(byId("trend-chart"), [trace], layout, open);
}
