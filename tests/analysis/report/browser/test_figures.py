"""What the page concludes."""

import pytest
from analysis.report.making import make_report, review
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_it_opens_on_the_answer(visit, report):
    page = visit(report)
    expect(page.locator("#answer")).to_contain_text("303 of 1,000 reviews have a complaint")
    expect(page.locator("#answer")).to_contain_text("power rose from 10% to 50% of reviews since Dec 2025")
    expect(page.locator("#answer")).to_contain_text("It divides opinion: it also has the most praise (447)")
    expect(page.locator("#category-complaints .name")).to_have_text(["power", "build"])
    # Wilson's intervals for 300 and 3 of 1,000 are 27.2 to 32.9% and 0.10 to 0.88%.
    numbers = ["300 reviews · 30% (27–33%)", "3 reviews · 0.3% (0.1–0.9%)"]
    expect(page.locator("#term-complaints .numbers")).to_have_text(numbers)
    expect(page.locator("#term-complaints .change")).to_have_text(["▲ rising"])
    expect(page.locator("#term-complaints .reason")).to_have_text(["terrible 250", "weak 50", "broke 3"])
    # Three complaints in three mentions do not outrank three hundred in 747.
    page.select_option("#order", "rate")
    expect(page.locator("#term-complaints .numbers b")).to_have_text(["300 of 747", "3 of 3"])


def test_the_costliest_complaint_leads_the_commonest_and_requests_stand_apart(visit, rated):
    page = visit(rated)
    expect(page.locator("#findings")).to_be_in_viewport(ratio=1)
    # A quarter of 400 reviews lose three stars: 0.75, give or take 1.96 * 3 * sqrt(0.25 * 0.75 / 400).
    fix = "Fix first: shipping. These complaints go with 0.75 points off the average rating (0.62 to 0.88)."
    expect(page.locator("#answer")).to_contain_text(f"{fix} Next is power, with 0.45.")
    expect(page.locator("#answer")).to_contain_text("The most common complaint is about power")
    expect(page.locator("#answer")).to_contain_text("A strength is audio: praised in 100, faulted in 0.")
    expect(page.locator("#costs .name")).to_have_text(["shipping", "power", "build"])
    expect(page.locator("#costs li").last).to_contain_text("no clear cost")
    expect(page.locator("#costs")).to_contain_text("association")
    page.select_option("#fix", "term")
    expect(page.locator("#costs .name")).to_have_text(["delivery", "battery", "lid"])
    expect(page.locator("#answer")).to_contain_text("10 reviews ask for a change")
    expect(page.locator("#term-requests .name")).to_have_text(["handle"])
    expect(page.locator("#term-praise .name")).to_have_text(["sound", "price"])


def test_a_slim_lead_is_not_stated_as_a_finding(visit, tmp_path):
    reviews = [review(("lid", "negative"), stars=2)] * 41 + [review(("zip", "negative"), stars=2)] * 40
    make_report(
        tmp_path / "out.html", reviews + [review(("zip", "positive"), stars=5)] * 45, rating_column="stars"
    )
    answer = visit(tmp_path / "out.html").locator("#answer")
    expect(answer).to_contain_text("too close to tell apart")
    expect(answer).not_to_contain_text("strength")


def test_the_reader_picks_the_periods_and_part_ones_are_marked(visit, rated, saved_rows):
    page = visit(rated)
    trend = page.locator("#trend")
    for unit, count, first, parts in [
        ("weeks", 16, "week of 30 Dec 2024", ["week of 30 Dec 2024", "week of 14 Apr 2025"]),
        ("months", 4, "Jan 2025", ["Apr 2025"]),
        ("quarters", 2, "Q1 2025", ["Q2 2025"]),
    ]:
        page.select_option("#unit", unit)
        rows = saved_rows(trend)
        assert (len(rows), rows[0]["period"], sum(int(row["reviews"]) for row in rows)) == (count, first, 400)
        assert [row["period"] for row in rows if row["part period"] == "yes"] == parts
        expect(trend.locator("svg .part")).to_have_count(len(parts))
    expect(page.locator("#trend-note")).to_contain_text(
        "Only part of Q2 2025 is covered: 1 Apr 2025 to 15 Apr 2025"
    )


def test_the_trend_says_whether_a_change_is_clear(visit, report):
    page, verdict = visit(report), "#trend-verdict"
    expect(page.locator(verdict)).to_contain_text(
        "Yes: 50% of reviews complain about anything since Dec 2025"
    )
    page.select_option("#topic", "term:zip")
    expect(page.locator(verdict)).to_contain_text("No clear change")


def test_groups_have_a_best_and_a_worst_and_every_category(visit, rated):
    page = visit(rated)
    verdict = page.locator("#comparison-verdict")
    expect(verdict).to_have_text(
        "By rating, the best is North (5.0 in 150 reviews) and the worst is West (1.7 in 100 reviews)."
    )
    expect(page.locator("#comparison tbody th")).to_have_text(["North", "East", "West"])
    # Nobody complains of the last two.
    headings = ["shop", "reviews", "rating", "anything", "power", "shipping", "build", "audio", "cost"]
    expect(page.locator("#comparison thead th")).to_have_text(headings)
    page.select_option("#judge", "category:power")
    expect(verdict).to_contain_text("the best is North (0% in 150 reviews) and the worst is East (100%")


def test_a_term_is_told_from_the_category_of_its_name(visit, build, tmp_path):
    (tmp_path / "seeds.json").write_text('{"service": ["service", "waiter"], "food": ["soup"]}')
    rows = [("date", "review"), ("2025-01-01", "Slow service."), ("2025-02-02", "A bad waiter.")]
    page = visit(build(rows, "--seeds", tmp_path / "seeds.json", "--date-column", "date"))
    expect(page.locator("#topic option")).to_have_text(
        ["anything", "service", "only the word “service”", "“waiter”"]
    )


def test_the_summary_shows_without_scripts(visit, report):
    page = visit(report, java_script_enabled=False)
    expect(page.get_by_text("battery: 300 reviews (terrible, weak)")).to_be_visible()
    expect(page.locator("#filters")).to_be_hidden()


@pytest.mark.parametrize(("text", "answer"), [("I own one.", "0 of 1 review"), ("", "No review is in")])
def test_reviews_with_nothing_in_them(visit, build, text, answer):
    rows = [("date", "shop", "stars", "review"), ("2025-01-01", "North", 3, text)]
    flags = [
        "--text-column",
        "review",
        "--date-column",
        "date",
        "--group-column",
        "shop",
        "--rating-column",
        "stars",
    ]
    expect(visit(build(rows, *flags)).locator("#answer")).to_contain_text(answer)


def test_many_categories_stay_side_by_side_on_a_laptop(visit, tmp_path):
    names = [f"performance{letter}" for letter in "abcdefghijklmn"]
    reviews = [review((name, "negative"), shop=shop) for name in names for shop in ("North", "South")]
    for _, findings in reviews:
        findings["categories"] = [
            each | {"category": each["text"], "general": False} for each in findings["aspects"]
        ]
    make_report(tmp_path / "report.html", reviews, group_column="shop")
    table = visit(tmp_path / "report.html").locator("#comparison-table")
    expect(table.get_by_role("columnheader", name=names[-1])).to_be_visible()
    assert table.evaluate("node => node.scrollWidth <= node.clientWidth")
