"""Reading ratings, and estimating what each complaint costs of them."""

import numpy as np
import pytest
from analysis.helpers import report_data, write_csv
from analysis.report.making import make_report, review

from spacy_absa.analysis.report.penalties import least_squares
from spacy_absa.analysis.report.ratings import read_ratings


def penalties(tmp_path, rows, group=None):
    """Each row has the terms that a review complains of, its rating and its shop."""
    reviews = [
        review(*((term, "negative") for term in terms), stars=stars, shop=shop) for terms, stars, shop in rows
    ]
    make_report(tmp_path / "out.html", reviews, rating_column="stars", group_column="shop")
    data = report_data(tmp_path / "out.html")
    (fit,) = (each for each in data["fits"] if each["group"] == (group and data["groups"].index(group)))
    return {data["topics"][at][1]: penalty for at, penalty, _ in fit["penalties"]}


@pytest.mark.parametrize(
    "text",
    [
        "4",
        "4.0",
        "4,0",
        "４．０",
        "4/5",
        "4 / 5",
        "4.0 out of 5 stars",
        "Rated 4 of 5",
        "4 - Good",
        "★★★★☆",
        "⭐⭐⭐⭐",
    ],
)
def test_ratings_as_people_write_them(text):
    assert read_ratings({text: 1}) == {text: 4}


def test_what_is_no_rating_or_on_a_rarer_scale_is_not_read():
    counts = dict.fromkeys(["", "n/a", "nan", "2025-03-04", "4-5", "7/5", "8/10", "1,234"], 1) | {"3/5": 2}
    assert read_ratings(counts) == {"3/5": 3}


def test_a_complaint_is_not_charged_for_the_company_that_it_keeps(tmp_path):
    rows = [(["delivery", "box"], 2, "")] * 40 + [(["delivery"], 2, ""), (["box"], 5, "")] * 10
    rows += [([], 5, "")] * 40 + [(["box"], None, "")] * 50
    assert penalties(tmp_path, rows) == {"delivery": 3, "box": 0}


def test_rare_and_inseparable_complaints_get_no_estimate(tmp_path):
    rows = [(["lid", "zip"], 2, ""), (["price"], 4, ""), ([], 5, "")] * 20 + [(["handle"], 1, "")] * 4
    assert penalties(tmp_path, rows) == {"price": 1}


def test_a_large_group_has_its_own_estimate(tmp_path):
    rows = [(["lid"], 4, "North"), ([], 5, "North"), (["lid"], 2, "South"), ([], 5, "South")] * 100
    assert [penalties(tmp_path, rows, each)["lid"] for each in (None, "North", "South")] == [2, 1, 3]


def test_the_intervals_cover_the_truth_when_the_noise_is_uneven():
    rng, covered = np.random.default_rng(0), []
    for _ in range(500):
        complains = rng.random(200) < 0.2
        ratings = 8 - 2 * complains + rng.normal(0, np.where(complains, 3, 0.5))
        slopes, errors = least_squares(np.column_stack([complains, np.ones(200)]), ratings)
        covered.append(abs(slopes[0] + 2) < 1.96 * errors[0])
    assert 0.92 < np.mean(covered) < 0.98


def test_a_column_that_holds_no_ratings_is_said_to(tmp_path, analyze):
    source = write_csv(
        tmp_path / "in.csv", [("stars", "review"), ("lots", "A bad lid."), ("4", "A good lid.")]
    )
    said = analyze(
        source, tmp_path / "out.csv", "--report", tmp_path / "out.html", "--rating-column", "stars"
    )
    assert "1 of 2 values in the column 'stars' are not read as ratings" in said and "'lots'" in said
    assert "cannot show what complaints cost" in said
    assert "What to fix first</h2>" not in (tmp_path / "out.html").read_text("utf-8")
