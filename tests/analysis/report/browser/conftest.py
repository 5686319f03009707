"""The report in headless Chromium, which tests/install_chromium.sh installs."""

import csv
import os
import shutil

import pytest
from analysis.helpers import write_csv
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)  # only a failing test waits this long

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
FLAGS = ["--date-column", "date", "--group-column", "shop"]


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

    def run(report, view="", *, phone=False, **options):
        contexts.append(browser.new_context(offline=True, **(PHONE if phone else {}), **options))
        page, own = contexts[-1].new_page(), (report.as_uri(), "data:", "blob:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(report.as_uri() + view)
        if options.get("java_script_enabled", True):
            expect(page.locator("#answer")).to_be_visible()
        return page

    yield run
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def saved_rows():
    def run(card):
        card.page.wait_for_timeout(120)  # Chromium drops the eleventh download within a second
        with card.page.expect_download() as download:
            card.locator(".save-csv").click()
        with download.value.path().open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return run


@pytest.fixture(scope="session")
def build(tmp_path_factory, analyze):
    def run(rows, *flags):
        folder = tmp_path_factory.mktemp("report")
        analyze(
            write_csv(folder / "in.csv", rows), folder / "out.jsonl", "--report", folder / "out.html", *flags
        )
        return folder / "out.html"

    return run


@pytest.fixture(scope="session")
def report(build):
    rows = [
        *[("2025-01-10", "North", "The battery is weak.")] * 50,
        *[("2025-01-10", "South", "The battery is great and the price is fair.")] * 447,
        *[("2025-01-10", "South", "👍🏽 Sadly the zip broke.")] * 3,
        *[("2025-12-10", "North", "The batteries are terrible.")] * 250,
        *[("2025-12-10", "South", "A great sound.")] * 250,
    ]
    return build([("date", "shop", "review"), *rows], *FLAGS)


@pytest.fixture(scope="session")
def rated(build):
    """A weak battery costs one star, a late delivery three and a loose lid none. Ids repeat."""
    story = "It came in a box. " * 15 + "The delivery was late.\nI kept it all the same."
    rows = [
        *[("A-1", "2025-01-01", "East", 4, "The battery is weak.")] * 150,
        *[("A-2", "2025-04-15", "West", 2, story)] * 70,
        *[("A-3", "2025-02-20", "West", 1, "The battery is weak and the delivery was late.")] * 30,
        *[("A-4", "2025-03-03", "North", 5, "The lid is loose.")] * 40,
        *[("A-5", "2025-03-03", "North", 5, "Great sound, fair price.")] * 100,
        *[("A-6", "2025-03-03", "North", 5, "Please make the handle comfortable.")] * 10,
    ]
    header = ("ticket", "date", "shop", "stars", "review")
    return build([header, *rows], *FLAGS, "--rating-column", "stars", "--id-column", "ticket")
