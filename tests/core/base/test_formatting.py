"""Numbers, lists and names as the user reads them."""

import math

import pytest

from core.base.formatting import abridge, listing, percent, quoted_listing, readable, shorten


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (0, 3, "0"),
        (1234567.8, 3, "1,234,568"),
        (100, 3, "100"),
        (12.345, 3, "12.3"),
        (-0.012345, 3, "-0.0123"),
        (2.5, 3, "2.5"),
        (9.9996, 3, "10"),
        (78.851441, 7, "78.85144"),
        (0.00001234, 3, "1.23e-05"),
        (2.5e15, 3, "2.5e+15"),
        (math.nan, 3, "–"),
        (math.inf, 3, "–"),
    ],
)
def test_a_number_keeps_its_whole_part_and_about_so_many_digits(value, digits, text):
    assert readable(value, digits) == text


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0%"),
        (0.0004, "<0.1%"),
        (0.004, "0.4%"),
        (0.126, "13%"),
        (0.996, "99.6%"),
        (0.9996, ">99.9%"),
        (1, "100%"),
    ],
)
def test_a_share_reads_as_none_or_all_only_if_it_is(share, text):
    assert percent(share) == text


def test_a_long_list_counts_what_it_does_not_name():
    assert listing([1, 2, 3], most=3) == "1, 2, 3"
    assert listing(range(1, 1_004), most=3) == "1, 2, 3 and 1,000 more"
    assert quoted_listing("abc", most=2) == "“a”, “b” and 1 more"


def test_a_cell_is_cut_at_its_end_and_a_name_in_its_middle():
    assert shorten("one\ntwo  three", most=13) == "one two three"
    assert shorten("abcdefghij", most=6) == "abcde…"
    assert abridge("abcdefghij", most=6) == "ab…hij"
