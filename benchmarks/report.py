"""How large a report of many reviews is, and how long Chromium takes to open and to search it."""

import argparse
import shutil
import statistics
import tempfile
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from spacy_absa.analysis.report import ReportOptions, write_report
from spacy_absa.analysis.results.records import Results
from spacy_absa.analysis.results.saved import read_results

ROUNDS = 5

# The time from the start of navigation to the first frame that has the last chart.
_WATCH = """window.opened = new Promise((done) => new MutationObserver((_, observer) => {
  if (!document.querySelector("#balance-chart svg")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => done(performance.now() / 1000)));
}).observe(document, { childList: true, subtree: true }))"""
_SEARCH = """(query) => {
  const [start, field] = [performance.now(), document.querySelector("#search")];
  field.value = query;
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  return (performance.now() - start) / 1000;
}"""


def measure(browser: Browser, report: Path, query: str) -> dict[str, float]:
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(_WATCH)
        page.goto(report.as_uri())
        opening = page.evaluate("window.opened")
        session = context.new_cdp_session(page)
        session.send("Performance.enable")
        metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
        return {
            "opening": opening,
            "opening, in the tab's CPU time": metrics["ProcessTime"],
            f"searching for {query!r}": page.evaluate(_SEARCH, query),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="what `spacy absa analyze` wrote; its rows are repeated")
    parser.add_argument("--reviews", type=int, default=20_000)
    parser.add_argument("--search", default="seat")
    for name in ("date", "group", "rating", "id"):
        parser.add_argument(f"--{name}-column")
    arguments = parser.parse_args()
    saved = read_results(arguments.results)
    rows = list(islice(cycle(saved.rows()), arguments.reviews))
    columns = {name: value for name, value in vars(arguments).items() if name.endswith("_column")}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder) / "report.html"
        write_report(
            report, Results(lambda: iter(rows), saved.columns, saved.text_column), ReportOptions(**columns)
        )
        print(f"{len(rows):,} reviews: {report.stat().st_size / 1e6:.1f} MB")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        rounds = [measure(browser, report, arguments.search) for _ in range(ROUNDS)]
    for name in rounds[0]:
        print(f"{name}: {statistics.median(each[name] for each in rounds):.2f} s")


if __name__ == "__main__":
    main()
