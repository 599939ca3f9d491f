from datetime import datetime

import pytest

from decisionsite.core.cells import time_readings, timestamps
from decisionsite.core.errors import Findings
from decisionsite.core.tables import Column, Table


def read(*cells):
    column = Column("A", "time", "time", list(cells))
    findings = Findings()
    return timestamps(Table("log", "log.csv", [column], [2, 3, 4]), column, findings), findings


@pytest.mark.parametrize(
    "text",
    [
        "2026-10-25 14:05",
        "2026-10-25T16:05:00+02:00",
        "2026/10/25 3:05:00 PM GMT+1",
        "2026/10/25 3:05:00 p.\u00a0m. CEST",
        "10/25/26 2:05 pm",
        "25/10/2026 14:05:00",
        "25.10.2026, 14.05",
        "Sunday, 25 October 2026, 2:05 PM",
        "Oct 25, 2026 14:05",
        "25. Oktober 2026 14:05",
        "25-Oct-26 14:05",
        "46320.586805556",
        "1792937100",
    ],
)
def test_spellings_of_one_moment(text):
    assert time_readings([text]) == [[datetime(2026, 10, 25, 14, 5)]]


def test_the_hour_after_midnight_comes_before_noon():
    [[night, noon]] = time_readings(["2026/10/05 12:10 AM", "2026/10/05 12:05 PM"])

    assert (night.hour, noon.hour) == (0, 12)


def test_one_cell_settles_the_order_of_day_and_month_for_its_column():
    assert read("3/4/2026", "3/13/2026")[0] == [datetime(2026, 3, 4), datetime(2026, 3, 13)]


def test_an_ambiguous_date_is_refused_if_it_changes_the_order():
    assert "day or the month" in str(*read("3/4/2026", "4/3/2026")[1].errors)


def test_an_ambiguous_date_that_changes_no_order_is_read_with_a_warning():
    times, findings = read("3/4/2026", "4/4/2026", "5/4/2026")

    assert [time.day for time in times] == [3, 4, 5]
    assert (len(findings.errors), len(findings.warnings)) == (0, 1)


def test_a_cell_that_is_no_time_is_refused_by_row():
    assert [issue.row for issue in read("2026-01-01", "2026-02-30", "soon")[1].errors] == [3, 4]
