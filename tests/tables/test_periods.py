from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.tables.dates import parse_period, parse_periods
from core.tables.periods import Frequency, Period

SPELLINGS = {
    "2024": ["2024*", "2024.0", "X2024", "2024 [YR2024]"],
    "2024-Q1": ["2024Q1", "Q1 2024", "1Q2024", "2024K1", "1. kvartal 2024", "2024 1st quarter"],
    "2024-05": ["2024M05", "202405", "5/2024", "May 2024", "2024 maj", "May-24", "toukokuu 2024"],
    "2024-S2": ["2024H2"],
    "2024-W09": ["2024W9", "2024U09"],
    "2024-05-31": ["31.5.2024", "31 May 2024", "May 31, 2024", "2024-05-31T00:00:00", "5/31/24"],
    "2019/2020": ["2019/20", "2019–2020"],
}


@pytest.mark.parametrize(("printed", "spellings"), SPELLINGS.items())
def test_spellings(printed, spellings):
    assert {str(parse_period(text)) for text in spellings} == {printed}


@pytest.mark.parametrize("text", ["2024M13", "2024Q5", "31.2.2024", "15-24", "Index 2015", "9999"])
def test_other_text_is_no_period(text):
    assert parse_period(text) is None


def test_a_column_tells_split_years_from_months():
    def printed(*texts):
        return [str(period) for period in parse_periods(texts, dates="", place="")]

    assert printed("2010/11", "2011/12") == ["2010/2011", "2011/2012"]
    assert printed("2011/11", "2011/12") == ["2011-11", "2011-12"]


@given(st.dates(date(1800, 1, 1), date(2100, 1, 1)), st.sampled_from(Frequency))
def test_a_period_holds_its_days_and_reads_back_as_printed(day, frequency):
    period = Period.containing(day, frequency)
    assert period.previous.end < period.start <= day <= period.end
    assert period.year_before <= period.previous < period
    assert parse_period(str(period)) == period
