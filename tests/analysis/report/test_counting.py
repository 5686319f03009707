"""What the report counts, and what it leaves out."""

from datetime import date, timedelta

import pytest
from analysis.helpers import complaints, read_jsonl, report_data, write_jsonl, write_reviews
from analysis.report.making import in_language, make_report, review

from spacy_absa.analysis.report import ledger
from spacy_absa.analysis.report.stances import Stance

BAD_LID = ("lid", "negative")


@pytest.fixture
def page(tmp_path):
    return tmp_path / "out.html"


def test_reviews_are_counted_and_not_mentions(tmp_path, analyze, page):
    texts = ["A bad lid."] * 3 + ["", "Bad battery, weak batteries, bad BATERY.", "Poor battery.", "EXPLODE"]
    analyze(write_reviews(tmp_path / "in.csv", texts), tmp_path / "out.jsonl", "--report", page, status=3)
    assert complaints(page) == {"lid": 3, "battery": 2}
    assert complaints(page, "category") == {"build": 3, "power": 2}
    for words in ("<b>battery</b>: 2 reviews", "1 blank", "1 could not be analysed"):
        assert words in page.read_text("utf-8")


def test_reasons_leave_out_bare_negations_and_words_of_the_other_side(page):
    faults = [review(BAD_LID, opinions=[each]) for each in ["n’t tight", "not tight", "not", "great"]]
    make_report(page, faults + [review(("lid", "positive"), opinions=["great"])] * 3)
    assert "<b>lid</b>: 4 reviews (not tight)<" in page.read_text("utf-8")
    assert "<b>lid</b>: 3 reviews (great)<" in page.read_text("utf-8")


def test_skipped_rows_stay_out_and_are_numbered(page):
    values, findings = review(("comida", "positive"))
    make_report(page, [review(BAD_LID), *[(values, findings | {"skipped": True, "language": "es"})] * 2])
    assert report_data(page)["reviews"]["row"] == [1]
    assert complaints(page) == {"lid": 1}
    assert "2 in another language (es), not counted" in page.read_text("utf-8")


def test_a_request_is_never_praise_and_may_complain(tmp_path, analyze, absa, page):
    texts = ["Please make a sturdy lid.", "Please mend the bad lid.", "A sturdy lid."]
    analyze(write_reviews(tmp_path / "in.csv", texts), tmp_path / "out.jsonl", "--report", page)
    for kind, name in [("term", "lid"), ("category", "build")]:
        counts = [
            complaints(page, kind, each)[name] for each in (Stance.REQUEST, Stance.COMPLAINT, Stance.PRAISE)
        ]
        assert counts == [2, 1, 1]
    assert "has not learnt to find requests" not in page.read_text("utf-8")

    records = read_jsonl(tmp_path / "out.jsonl")
    for record in records:
        record["categories"][0]["request"] = None
    absa("report", write_jsonl(tmp_path / "unlearnt.jsonl", records), "-o", page, "--overwrite")
    assert complaints(page, stance=Stance.PRAISE) == {"lid": 2}
    assert "has not learnt to find requests" in page.read_text("utf-8")
    assert "Requests by" not in page.read_text("utf-8")


@pytest.mark.parametrize(("limit", "size"), [("MAX_HELD", 20), ("MAX_HELD_CHARACTERS", 20 * len("lid. "))])
def test_past_its_limits_the_page_samples_texts_and_counts_everything(page, monkeypatch, limit, size):
    monkeypatch.setattr(ledger, limit, size)
    make_report(page, [review(BAD_LID)] * 20)
    assert None not in report_data(page)["reviews"]["text"]
    assert 'id="sampled"' not in page.read_text("utf-8")
    make_report(page, [review(BAD_LID)] * 100)
    held = [at for at, text in enumerate(report_data(page)["reviews"]["text"]) if text]
    assert len(held) == 20 and held[-1] > 50
    assert complaints(page) == {"lid": 100}
    assert "random 20 of them" in " ".join(page.read_text("utf-8").split())


def test_stray_and_placeholder_dates_stay_out_of_the_trend(page):
    days = [str(date(2025, 3, 4) + timedelta(at)) for at in range(200)] + ["2099-01-01"] + ["1970-01-01"] * 30
    make_report(page, [review(BAD_LID, day=day) for day in days], date_column="day")
    assert report_data(page)["span"] == [ledger.day_number(date(2025, *each)) for each in [(3, 4), (9, 19)]]
    assert complaints(page) == {"lid": 231}
    assert "30 with no usable date" in page.read_text("utf-8")
    assert "1 dated far from the rest" in page.read_text("utf-8")


def test_groups_past_the_limit_are_pooled_and_not_dropped(page):
    make_report(page, [review(BAD_LID, shop=f"shop {at}") for at in range(510)], group_column="shop")
    data = report_data(page)
    assert (len(data["groups"]), data["groups"][-1], data["unnamedGroups"]) == (500, "(11 others)", [499])
    assert data["reviews"]["group"].count(499) == 11


def test_terms_are_merged_by_the_rules_of_their_own_language(page):
    said = {
        "es": ["habitación", "habitación", "Habitaciones", "habitacion", "pared", "pare"],
        "de": ["Preis", "Preis", "Preise"],
        "ru": ["официант", "официант", "официанты"],
        "zh": ["服务", "服务员"],
        "vi": ["giá", "giả"],
        "en": ["room", "room", "rooms"],
        None: ["habitaciones"],  # too short to tell, in an export that is mostly Spanish
    }
    rows = [in_language(code, review((term, "negative"))) for code, terms in said.items() for term in terms]
    make_report(page, rows)
    alone = dict.fromkeys(["pared", "pare", "服务", "服务员", "giá", "giả"], 1)
    assert complaints(page) == {"habitación": 5, "preis": 3, "официант": 3, "room": 3, **alone}


def test_one_language_needs_no_filter(page):
    make_report(page, [in_language("en", review(BAD_LID)), review(BAD_LID)])
    assert 'id="language"' not in page.read_text("utf-8")
