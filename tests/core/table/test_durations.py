"""Durations as text."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.table.durations import as_duration, duration_text


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (0, "0:00:00"),
        (600, "0:10:00"),
        (93_784, "26:03:04"),
        (-21_600, "-6:00:00"),
        (-0.5, "-0:00:00.5"),
        (10.05, "0:00:10.05"),
    ],
)
def test_a_duration_s_text(seconds, text):
    assert duration_text(datetime.timedelta(seconds=seconds)) == text


@given(st.timedeltas(datetime.timedelta(days=-99_999), datetime.timedelta(days=99_999)))
def test_a_duration_comes_back_from_its_text(duration):
    assert as_duration(duration_text(duration)) == duration


@pytest.mark.parametrize("text", ["", "12", "1:2:3", "2024-01-31 08:30:00"])
def test_other_text_is_no_duration(text):
    assert as_duration(text) is None
