"""Filters in the address, and the page saved or printed."""

import io

import pytest
from analysis.report.making import in_language, make_report, review
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

BAR_COLOUR = (0xEE, 0x9A, 0x68)

# In one task, so that the typing always comes before the page hears of the closing.
CLOSE_AND_TYPE = """(text) => {
  document.querySelector("dialog").close();
  Object.assign(document.querySelector("#search"), { value: text }).dispatchEvent(new Event("input"));
}"""


def expect_view(page, group, search, answer):
    expect(page.locator("#group")).to_have_value(group)
    expect(page.locator("#search")).to_have_value(search)
    expect(page.locator("#answer")).to_contain_text(answer)


def bar_share(png):
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    area = picture.width * picture.height
    return {colour: count for count, colour in picture.getcolors(area)}.get(BAR_COLOUR, 0) / area


def test_back_and_forward_keep_the_controls_and_the_figures_together(visit, report):
    page = visit(report)
    page.select_option("#group", "North")
    page.locator("#search").press_sequentially("weak")
    searched = ("North", "weak", "50 of 300 reviews have a match")
    expect_view(page, *searched)
    page.go_back()
    expect_view(page, "North", "", "300 of 300 reviews")
    page.go_back()
    expect_view(page, "", "", "303 of 1,000 reviews")
    page.go_forward()
    page.go_forward()
    expect_view(page, *searched)
    page.goto("about:blank")
    page.go_back()
    expect_view(page, *searched)
    page.get_by_role("button", name="Clear").click()
    expect_view(page, "", "", "303 of 1,000 reviews")


@pytest.mark.parametrize("link", ["#group=North", "#group=North&show=complaints"])
def test_typing_survives_the_closing_of_the_dialog(visit, report, link):
    page = visit(report, link)
    if "show" not in link:
        page.locator("#term-complaints .figure").click()
    expect(page.locator("dialog")).to_be_visible()
    page.evaluate(CLOSE_AND_TYPE, "weak")
    expect_view(page, "North", "weak", "50 of 300 reviews have a match")
    page.go_back()
    expect_view(page, "North", "", "300 of 300 reviews")
    expect(page.locator("dialog")).to_be_hidden()


def test_a_link_opens_the_same_view_and_the_same_reviews(visit, report):
    page = visit(report)
    page.select_option("#group", "North")
    page.fill("#to", "2025-01-31")
    expect(page.locator("#term-complaints .numbers")).to_have_text(["50 reviews · 100% (93–100%)"])
    page.locator("#term-complaints .figure").click()
    other = visit(report, page.evaluate("location.hash"))
    expect(other.locator("#evidence-title")).to_have_text("Complaints about “battery”")
    expect(other.locator("#evidence-count")).to_contain_text("50 reviews, North, until 31 Jan 2025.")
    other.locator("#close").click()
    expect_view(other, "North", "", "50 of 50 reviews")


def test_a_link_for_another_report_shows_this_one_unfiltered(visit, report):
    page = visit(report, "#group=Atlantis&from=soon&unit=eras&show=complaints&about=term:nothing")
    expect_view(page, "", "", "303 of 1,000 reviews")
    expect(page.locator("dialog")).to_be_hidden()


def test_changes_are_announced(visit, report):
    page = visit(report)
    page.select_option("#group", "North")
    expect(page.get_by_role("status")).to_contain_text("Filtered: North. 300 of 300 reviews have a complaint")
    page.select_option("#topic", "term:zip")
    expect(page.get_by_role("status")).to_contain_text("No clear change")
    page.fill("#from", "2026-01-01")
    expect(page.get_by_role("status")).to_contain_text("No review is in this selection.")


def test_every_table_saves_with_its_filter(visit, rated, saved_rows):
    page = visit(rated, "#from=2025-02-01")
    cards = page.locator(".card:has(.save-csv):visible").all()
    saved = {card.get_attribute("id"): saved_rows(card) for card in cards}
    assert {row["filter"] for rows in saved.values() for row in rows} == {"from 1 Feb 2025"}
    assert all(saved.values()) and {"costs", "trend", "comparison", "extremes", "balance"} < saved.keys()
    counts = [(row["term"], row["reviews"]) for row in saved["term-complaints"]]
    assert counts == [("delivery", "100"), ("lid", "40"), ("battery", "30")]
    assert (saved["costs"][0]["category"], saved["costs"][0]["cost"]) == ("shipping", "1.2")


def test_saved_reviews_stay_text_in_a_spreadsheet(visit, build, saved_rows):
    text = '=1+1, a "bad" lid\n😀'
    page = visit(build([("id", "review"), ("@me", text)], "--id-column", "id"), "#show=reviews")
    (row,) = saved_rows(page.locator("dialog"))
    assert (row["id"], row["review"]) == ("'@me", f"'{text}")


def test_charts_save_as_pictures(visit, rated):
    page = visit(rated)
    for card in ("#costs", "#term-complaints", "#trend", "#balance"):
        with page.expect_download() as download:
            page.click(f"{card} .save-picture")
        assert download.value.suggested_filename.endswith(".png")
        assert bar_share(download.value.path().read_bytes()) > 0


def test_paper_keeps_the_filter_and_the_bars(visit, report):
    page = visit(report, "#from=2025-12-01")
    page.emulate_media(media="print")
    expect(page.locator("#filters")).to_be_hidden()
    cards = page.locator(".card:visible").count()
    expect(page.locator(".card .filtered:visible")).to_have_text(["Filtered: from 1 Dec 2025"] * cards)
    # The bar of 50% reaches 92% of the way to its interval's end, and the whisker covers little of it.
    assert bar_share(page.locator("#term-complaints .track").screenshot()) > 0.7


def test_an_open_list_prints_alone_and_whole(visit, report):
    page = visit(report, "#show=complaints")
    page.emulate_media(media="print")
    expect(page.locator("main")).to_be_hidden()
    assert page.locator("dialog").evaluate("node => node.scrollHeight <= node.clientHeight")
    assert page.pdf(format="A5").count(b"/Type /Page\n") > 1


def test_a_mixed_export_is_filtered_by_language(visit, tmp_path):
    said = [("es", "comida")] * 3 + [("en", "lid")] * 2 + [(None, "pizza")]
    make_report(tmp_path / "out.html", [in_language(code, review((term, "negative"))) for code, term in said])
    page = visit(tmp_path / "out.html")
    expect(page.locator("#language option")).to_have_text(["All", "Spanish", "English", "Too short to tell"])
    page.select_option("#language", "es")
    for view in (page, visit(tmp_path / "out.html", "#language=es")):
        expect(view.locator("#answer")).to_contain_text("3 of 3 reviews")
        expect(view.locator("#findings .filtered")).to_contain_text("Spanish")
    page.select_option("#language", "?")
    expect(page.locator("#term-complaints li")).to_contain_text(["pizza"])
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#term-complaints li")).to_have_count(3)
