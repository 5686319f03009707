"""The report in headless Chromium, which tests/install_chromium.sh installs."""

import os
import shutil

import pytest
from analysis.helpers import write_csv, write_reviews
from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.slow

MARKUP = '</script><img src=x onerror="document.title=1"><b>{{7*7}}'


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Chromium is missing: run tests/install_chromium.sh"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Open a report offline. Any error, and any request for something else, fails the test."""
    faults, contexts = [], []

    def run(report, **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url == report.as_uri() or faults.append(request.url))
        page.goto(report.as_uri())
        return page

    yield run
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="module")
def report(tmp_path_factory, analyze):
    folder = tmp_path_factory.mktemp("report")
    rows = [
        *[("2025-01-10", "North", "The battery is weak.")] * 50,
        *[("2025-01-10", "South", "The battery is great and the price is fair.")] * 447,
        *[("2025-01-10", "South", "👍🏽 Sadly the zip broke.")] * 3,
        *[("2025-12-10", "North", "The batteries are terrible.")] * 250,
        *[("2025-12-10", "South", "A great sound.")] * 250,
    ]
    source = write_csv(folder / "in.csv", [("date", "shop", "review"), *rows])
    flags = ["--report", folder / "out.html", "--date-column", "date", "--group-column", "shop"]
    analyze(source, folder / "out.jsonl", *flags)
    return folder / "out.html"


def test_it_opens_on_the_answer(visit, report):
    page = visit(report)
    expect(page.locator("#answer")).to_contain_text("303 of 1,000 reviews have a complaint")
    expect(page.locator("#answer")).to_contain_text("power rose from 10% to 50% since Dec 2025")
    expect(page.locator("#category-complaints .name")).to_have_text(["power", "build"])
    expect(page.locator("#category-complaints")).to_be_in_viewport(ratio=1)
    # Wilson's intervals for 300 and 3 of 1,000 are 27.2 to 32.9% and 0.10 to 0.88%.
    numbers = ["300 reviews · 30% (27–33%)", "3 reviews · 0.3% (0.1–0.9%)"]
    expect(page.locator("#term-complaints .numbers")).to_have_text(numbers)
    expect(page.locator("#term-complaints .change")).to_have_text(["▲ rising"])
    expect(page.locator("#term-complaints .reason")).to_have_text(["terrible 250", "weak 50", "broke 3"])
    # Three complaints in three mentions do not outrank three hundred in 747.
    page.select_option("#order", "rate")
    expect(page.locator("#term-complaints .numbers b")).to_have_text(["300 of 747", "3 of 3"])


def test_figures_open_their_quotes_by_keyboard(visit, report):
    page = visit(report)
    figure = page.locator("#term-complaints .figure", has_text="zip")
    for _ in range(60):
        page.keyboard.press("Tab")
        if figure.evaluate("node => node === document.activeElement"):
            break
    page.keyboard.press("Enter")
    expect(page.locator("dialog blockquote")).to_have_text(["👍🏽 Sadly the zip broke."] * 3)
    expect(page.locator("dialog mark")).to_have_text(["zip"] * 3)
    expect(page.locator("dialog em")).to_have_text(["broke"] * 3)
    page.keyboard.press("Escape")
    expect(figure).to_be_focused()
    page.locator("#term-complaints .reason", has_text="weak").press("Enter")
    page.get_by_role("button", name="Show more quotes").press("Enter")
    expect(page.locator("dialog blockquote")).to_have_text(["The battery is weak."] * 40)


def test_filters_and_search(visit, report):
    page = visit(report)
    page.select_option("#group", label="North")
    page.select_option("#to", label="Jan 2025")
    expect(page.locator("#term-complaints .numbers")).to_have_text(["50 reviews · 100% (93–100%)"])
    page.select_option("#from", label="Mar 2025")
    page.select_option("#to", label="Apr 2025")
    expect(page.locator("#answer")).to_have_text("No review is in this selection.")
    page.get_by_role("button", name="Clear").click()
    page.fill("#search", "Batteries")
    expect(page.locator("#term-complaints .name")).to_have_text(["battery"])
    page.fill("#search", "sadly")
    expect(page.locator("#found blockquote")).to_have_count(3)


def test_trends_and_groups(visit, report):
    page = visit(report)
    expect(page.locator("#trend-verdict")).to_contain_text("Yes: 50% of reviews complain since Dec 2025")
    page.select_option("#trend-topic", label="zip")
    expect(page.locator("#trend-verdict")).to_contain_text("No clear change")
    assert page.evaluate("document.getElementById('trend-chart').data[0].y") == [0.006, *[None] * 10, 0]
    page.locator("#trend-chart .point").first.click(force=True)
    expect(page.locator("dialog")).to_contain_text("3 reviews, Jan 2025.")
    page.keyboard.press("Escape")
    cell = page.locator("#comparison tr", has_text="North").get_by_role("button").nth(1)
    expect(cell).to_contain_text("▲ 100%")
    cell.click()
    expect(page.locator("dialog")).to_contain_text("Complaints about power")
    expect(page.locator("dialog")).to_contain_text("300 reviews, North.")


def test_markup_stays_text_and_a_phone_needs_no_sideways_scrolling(visit, analyze, tmp_path):
    rows = [(f"2025-0{at}-01", MARKUP, f"{MARKUP} bad lid {'w' * 90}") for at in (1, 2)]
    source = write_csv(tmp_path / "in.csv", [("date", MARKUP, "review"), *rows])
    (tmp_path / "seeds.json").write_text('{"<b>top</b>": ["lid"], "sides": ["handle"]}')
    flags = ["--group-column", MARKUP, "--date-column", "date", "--title", MARKUP]
    analyze(
        source,
        tmp_path / "o.csv",
        "--report",
        tmp_path / "o.html",
        "--seeds",
        tmp_path / "seeds.json",
        *flags,
    )
    page = visit(tmp_path / "o.html", viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("#balance-chart .ytick")).to_have_text(["<b>top</b>"])
    page.locator("#term-complaints .figure").tap()
    expect(page.locator("dialog blockquote").first).to_contain_text(MARKUP)
    assert page.locator("dialog").evaluate("node => node.scrollWidth <= node.clientWidth")
    assert (page.title(), page.locator("img").count()) == (MARKUP, 0)


def test_the_summary_shows_without_scripts(visit, report):
    page = visit(report, java_script_enabled=False)
    expect(page.get_by_text("battery: 300 reviews (terrible, weak)")).to_be_visible()
    expect(page.locator("#filters")).to_be_hidden()


def test_reviews_with_nothing_in_them(visit, analyze, tmp_path):
    source = write_reviews(tmp_path / "in.csv", ["I own one."])
    analyze(source, tmp_path / "out.csv", "--report", tmp_path / "out.html")
    expect(visit(tmp_path / "out.html").locator("#answer")).to_contain_text("0 of 1 review")
