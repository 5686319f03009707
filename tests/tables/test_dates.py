from collections import Counter
from datetime import date, datetime

import pytest

from spacy_absa.analysis import AnalysisError
from spacy_absa.tables.dates import date_text, read_dates

DAY = date(2025, 3, 4)


def read(values, date_format=None):
    dates = read_dates(Counter(map(date_text, values)), "when", date_format)
    return [dates.get(date_text(value)) for value in values]


@pytest.mark.parametrize(
    "value",
    [
        *(
            DAY,
            datetime(2025, 3, 4, 23, 59),
            "2025-03-04",
            "2025/3/4",
            "20250304",
            "2025-03-04T23:10:00.5-08:00",
        ),
        *("4 March 2025", "Mar 4th, 2025 at 9:15 PM", "04-Mar-25", "Tue, 04 Mar 2025 10:00:00 GMT"),
        *(1741082400, "1741082400000", 45720, "45720.5"),
        *("202503041230", 20250304123059, "2025030412", "20250304T123000Z", 1741082400000000000),
        *("Reviewed in the United States on March 4, 2025", "Date of stay: 4th of March 2025 (verified)"),
        *("Posted 2025-03-04", "2025-03-04/2025-03-10", 20250304.0, "2025年3月4日"),
    ],
)
def test_a_date_with_one_meaning(value):
    assert read([value]) == [DAY]


def test_one_telling_date_settles_the_order_for_all():
    assert read(["04/03/2025", "25/03/2025"])[0] == DAY
    assert read(["3/4/25 1:05 PM", "3/25/25"])[0] == DAY


def test_an_ambiguous_order_is_not_guessed():
    values = ["04/03/2025", "01/02/2025"]
    with pytest.raises(AnalysisError, match="04 March 2025 or 03 April 2025.*--date-format dmy"):
        read(values)
    assert read(values, "dmy")[0] == read(values, "%d/%m/%Y")[0] == DAY
    assert read(["03/04/2025 10:00"], "%m/%d/%Y %H:%M") == [DAY]
    with pytest.raises(AnalysisError, match="ambiguous"):
        read(["25-03-04"])


@pytest.mark.parametrize("value", ["03 4, 2025", "03 04 2025", "Reviewed on 03/04/2025"])
def test_numbers_among_spaces_or_words_need_their_order(value):
    assert read([value], "mdy") == [DAY]
    with pytest.raises(AnalysisError, match="ambiguous"):
        read([value])


def test_a_quarter_is_its_first_day_and_two_dates_are_none():
    values = ["2025Q2", "Q2 2025", "Stayed in May 2024, reviewed June 2, 2024"]
    assert read(values) == [date(2025, 4, 1), date(2025, 4, 1), None]


def test_a_few_odd_values_are_undated():
    assert read([*[DAY] * 4, "", "soon", "4 March", "2025-02-30"]) == [DAY] * 4 + [None] * 4


@pytest.mark.parametrize(
    ("values", "date_format", "message"),
    [
        (["25/03/2025", "03/25/2025"], None, "mixes two date formats"),
        (["Kettle", "5"], None, "cannot be read as dates, such as 'Kettle'"),
        (["", None], None, "is empty"),
        (["04/03/2025"], "DD/MM/YYYY", "--date-format is dmy"),
    ],
)
def test_a_column_that_is_not_dates(values, date_format, message):
    with pytest.raises(AnalysisError, match=message):
        read(values, date_format)


@pytest.mark.parametrize("time", ["10:00 CET", "10:00:00+00", "9:15 p.m.", "9:15:00 PM GMT+1"])
def test_a_time_zone_does_not_hide_the_order(time):
    assert read([f"04/03/2025 {time}", f"25/03/2025 {time}"])[0] == DAY
    with pytest.raises(AnalysisError, match="ambiguous"):
        read([f"04/03/2025 {time}"])


def test_a_weekday_does_not_let_the_order_be_guessed():
    with pytest.raises(AnalysisError, match="--date-format"):
        read(["Tue 04/03/2025"])
    assert read(["Tue 04/03/2025"], "%a %d/%m/%Y") == read(["Tue Mar 04 10:00:00 +0000 2025"]) == [DAY]
