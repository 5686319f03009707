"""From a figure to its reviews, by mouse, keyboard and touch."""

import pytest
from analysis.report.making import make_report, review
from playwright.sync_api import expect

from spacy_absa.analysis.report import ledger

pytestmark = pytest.mark.slow

MARKUP = '</script><img src=x onerror="document.title=1"><b>{{7*7}}'

# Each figure's own count, with the count in the dialog that it opens.
OPEN_EVERY_FIGURE = """() => {
  const count = (text) => text.match(/([\\d,]+)(?!\\S)/)[1];
  const figures = "#answer li:first-child a, .ranking .numbers b, .reason b, #comparison td small";
  return [...document.querySelectorAll(figures)].map((figure) => {
    figure.click();
    return [count(figure.textContent), count(document.querySelector("#evidence-count").textContent)];
  });
}"""


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_quote_opens_its_whole_review_with_its_facts(visit, rated):
    page = visit(rated)
    page.locator("#costs .figure").first.click()
    quote = page.locator("dialog .quotes > li").first
    expect(quote.locator("small")).to_have_text("ticket A-2 · 15 Apr 2025 · West · rated 2 · row 151")
    expect(page.locator("dialog .shown")).to_have_text("20 of 100 are shown.")
    assert quote.locator("blockquote").inner_text().startswith("…")
    quote.locator("summary").click()
    whole = quote.locator(".whole blockquote")
    assert whole.inner_text() == "It came in a box. " * 15 + "The delivery was late.\nI kept it all the same."


@pytest.mark.parametrize("view", ["", "#group=West&from=2025-02-01"])
def test_every_figure_equals_the_number_of_its_reviews(visit, rated, view):
    pairs = visit(rated, view).evaluate(OPEN_EVERY_FIGURE)
    assert len(pairs) > 20
    assert [shown for shown, _ in pairs] == [listed for _, listed in pairs]


def test_figures_open_their_quotes_by_keyboard(visit, report):
    page = visit(report)
    figure = page.locator("#term-complaints .figure", has_text="zip")
    for _ in range(100):
        page.keyboard.press("Tab")
        if figure.evaluate("node => node === document.activeElement"):
            break
    page.keyboard.press("Enter")
    expect(page.locator("dialog blockquote")).to_have_text(["👍🏽 Sadly the zip broke."] * 3)
    expect(page.locator("dialog mark")).to_have_text(["zip"] * 3)
    expect(page.locator("dialog em")).to_have_text(["broke"] * 3)
    page.keyboard.press("Escape")
    expect(figure).to_be_focused()
    page.wait_for_url(report.as_uri())
    page.locator("#term-complaints .reason", has_text="weak").press("Enter")
    page.get_by_role("button", name="Show more quotes").press("Enter")
    expect(page.locator("dialog blockquote")).to_have_text(["The battery is weak."] * 40)


def test_a_double_click_neither_closes_the_dialog_nor_leaves_the_page(visit, report):
    page = visit(report)
    page.locator("#answer a").first.dblclick()  # its second click lands on the backdrop
    expect(page.locator("#evidence-count")).to_have_text("303 reviews.")
    expect(page.locator("dialog")).to_be_visible()
    page.locator("#close").dblclick()
    page.wait_for_url(report.as_uri())
    expect(page.locator("dialog")).to_be_hidden()


def test_a_click_outside_closes_the_dialog(visit, report):
    page = visit(report, "#show=complaints")
    expect(page.locator("dialog")).to_be_visible()
    page.mouse.click(5, 5)
    expect(page.locator("dialog")).to_be_hidden()


def test_a_tap_on_a_chart_opens_the_reviews_under_the_finger(visit, rated):
    page = visit(rated, "#unit=months", phone=True)
    address, points, bars = (
        page.url,
        page.locator("#trend circle"),
        page.locator("#balance rect:not(.target)"),
    )
    for mark, title, count in [
        (points.nth(1), "Complaints about anything", "30 reviews, Feb 2025."),
        (points.nth(2), "Complaints about anything", "40 reviews, Mar 2025."),
        (bars.nth(2), "Complaints about shipping", "100 reviews."),
        (bars.nth(7), "Praise for audio", "100 reviews."),
    ]:
        page.touchscreen.tap(*centre(mark))
        expect(page.locator("#evidence-title")).to_have_text(title)
        expect(page.locator("#evidence-count")).to_contain_text(count)
        expect(page.locator("dialog")).to_be_visible()
        page.go_back()
        expect(page.locator("dialog")).to_be_hidden()
        assert page.url == address


def test_markup_stays_text_and_a_phone_needs_no_sideways_scrolling(visit, build, tmp_path):
    rows = [(f"2025-0{at}-01", MARKUP, f"{MARKUP} bad lid {'w' * 90}") for at in (1, 2)]
    (tmp_path / "seeds.json").write_text('{"<b>top</b>": ["lid"], "sides": ["handle"]}')
    flags = ["--group-column", MARKUP, "--id-column", MARKUP, "--date-column", "date", "--title", MARKUP]
    page = visit(
        build([("date", MARKUP, "review"), *rows], "--seeds", tmp_path / "seeds.json", *flags), phone=True
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("#balance-chart")).to_contain_text("<b>top</b>")
    page.locator("#term-complaints .figure").tap()
    expect(page.locator("dialog blockquote").first).to_contain_text(MARKUP)
    assert page.locator("dialog").evaluate("node => node.scrollWidth <= node.clientWidth")
    assert (page.title(), page.locator("img").count()) == (MARKUP, 0)


def test_the_group_table_fits_a_phone(visit, rated):
    page = visit(rated, phone=True)
    edges = page.locator("td, tbody th").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().right)"
    )
    assert len(edges) > 27 and max(edges) <= 360
    page.locator("#comparison tr", has_text="West").locator("[data-heading=power] button").tap()
    expect(page.locator("#evidence-count")).to_contain_text("30 reviews, West.")


def test_a_sampled_page_says_so_wherever_it_quotes(visit, tmp_path, monkeypatch, saved_rows):
    monkeypatch.setattr(ledger, "MAX_HELD", 10)
    make_report(tmp_path / "out.html", [review(("lid", "negative"))] * 50)
    page = visit(tmp_path / "out.html", "#show=complaints")
    expect(page.locator("dialog")).to_contain_text("50 reviews.")
    expect(page.locator("dialog")).to_contain_text("holds the text of 10 of them")
    assert len(saved_rows(page.locator("dialog"))) == 50
    page.keyboard.press("Escape")
    page.fill("#search", "lid")
    expect(page.locator("#answer")).to_contain_text("10 of 10 reviews in the sample have a match")
