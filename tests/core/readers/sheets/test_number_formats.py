"""What a format makes of a number, and the text of a number of days."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from core.readers.sheets.number_formats import meaning_of
from core.readers.sheets.serials import serial_texts

FORMATS = {
    "number": [
        *(None, 2, 11, 37, 44, 48, 49, 59, "General", "@", "0.0%", "0.00E+00", '0 "days"', r"0\h", "[Red]0;[Blue]0"),
        *("[$-409]0", "[$SEK] 0", "0_s", "0*d", "[>100]0;0", '"Year "General'),
    ],
    "date": [14, 22, 27, 31, 58, "yyyy", "D/M", "mmm", "mm", "[$-F800]dddd", 'yyyy"年"m"月"', "d h:mm", "[$-411]aaa"],
    "time": [18, 21, 32, 45, 47, "h:mm AM/PM", "mm:ss.0", 'h"时"mm"分"', "[Red]hh:mm"],
    "duration": [46, "[h]:mm", "[MM]:SS", "[s]", "[Red][hh]:mm;-[hh]:mm"],
}


@pytest.mark.parametrize("meaning", FORMATS)
def test_a_format_s_meaning(meaning):
    assert {code: meaning_of(code) for code in FORMATS[meaning]} == dict.fromkeys(FORMATS[meaning], meaning)


@pytest.mark.parametrize(
    ("serial", "meaning", "from_1904", "text"),
    [
        (1, "date", False, "1900-01-01"),
        (59, "date", False, "1900-02-28"),
        (61, "date", False, "1900-03-01"),
        (-1, "date", False, "1899-12-29"),
        (0, "date", True, "1904-01-01"),
        (0.5, "date", False, "12:00:00"),
        (0.5, "time", True, "12:00:00"),
        (1.5, "time", False, "36:00:00"),
        (-0.25, "time", True, "-6:00:00"),
        (45322.5, "time", False, "2024-01-31 12:00:00"),
        (45322.999999999, "date", False, "2024-02-01"),
        (0.25 / 86_400, "time", False, "00:00:00.250000"),
        (0.25, "duration", False, "6:00:00"),
        (400, "duration", True, "9600:00:00"),
    ],
)
def test_the_text_of_a_number_of_days(serial, meaning, from_1904, text):
    assert serial_texts(np.array([serial], float), meaning, from_1904).to_pylist() == [text]


@given(st.integers(61, 2_900_000), st.integers(1, 86_399), st.booleans())
def test_dates_are_those_that_openpyxl_reads(day, second, from_1904):
    serial = day + second / 86_400

    texts = serial_texts(np.array([serial]), "date", from_1904)

    assert texts.to_pylist() == [str(from_excel(serial, MAC_EPOCH if from_1904 else WINDOWS_EPOCH))]
