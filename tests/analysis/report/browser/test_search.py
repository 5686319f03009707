import pytest
from analysis.report.making import make_report, review
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

TEXTS = [
    "The rice was cold.",
    "The price is fair.",
    "Both BATTERIES died, and one battery leaked.",
    "It doesn’t close.",
    "It doesn't open.",
    "The café had no wi-fi.",
    "Ice cold drinks (2 each) and warm rice.",
    "They scolded us.",
]
MARKED = {
    "rice": ["rice", "rice"],
    "cold": ["cold", "cold"],
    "battery": ["BATTERIES", "battery"],
    "batteries": ["BATTERIES", "battery"],
    "drink": ["drinks"],
    "doesn't": ["doesn’t", "doesn't"],
    "doesn’t": ["doesn’t", "doesn't"],
    "cafe": ["café"],
    "cold rice": ["rice", "cold", "cold", "rice"],
    '"was cold"': ["was cold"],
    "scold*": ["scolded"],
    "(2": ["(2"],
    "r.ce": [],
    "[\\": [],
}


def search(page, query):
    page.fill("#search", query)
    page.press("#search", "Enter")
    expect(page.locator("#found .filtered")).to_contain_text(f"search “{query}”")


def test_search_marks_whole_words_in_any_form(visit, build):
    page = visit(build([("review",), *((text,) for text in TEXTS)]))
    found = {}
    for query in MARKED:
        search(page, query)
        found[query] = page.locator("#found mark.match").all_inner_texts()
    assert found == MARKED


def test_only_the_matching_remarks_are_counted(visit, report, rated):
    page = visit(report)
    search(page, "weak")
    expect(page.locator("#answer")).to_contain_text("50 of 1,000 reviews have a match")
    expect(page.locator("#category-complaints .numbers b")).to_have_text(["50 reviews"])
    page = visit(rated)
    search(page, "late")  # 30 of these reviews fault the battery too
    expect(page.locator("#term-complaints .name")).to_have_text(["delivery"])
    search(page, "A-3")
    expect(page.locator("#term-complaints .numbers b")).to_have_text(["30 reviews"] * 2)


def test_the_rarest_term_is_found(visit, tmp_path):
    common = [review((f"part {at}", "negative")) for at in range(200)] * 2
    make_report(tmp_path / "out.html", [*common, review(("gasket", "negative"))])
    page = visit(tmp_path / "out.html")
    search(page, "gaskets")
    expect(page.locator("#term-complaints .name")).to_have_text(["gasket"])
