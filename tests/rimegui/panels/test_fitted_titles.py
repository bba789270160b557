"""Titles that are cut to a width, here counted in characters."""

from hypothesis import given
from hypothesis import strategies as st

from core.prepare.recipe import ColumnChoice, Recipe
from rimegui.panels.fitted_titles import FittedTitles

PHRASES = [
    "the quality of the service ",
    "the quality of the staff ",
    "in the year 2023 ",
    "in the year 2024 ",
    "您对我们的服务满意吗",
]


def fitted(names, room):
    titles = FittedTitles(Recipe().with_all_columns(dict.fromkeys(names, ColumnChoice())))
    return [titles.fitted(name, fits=lambda title: len(title) <= room) for name in names]


def test_titles_that_differ_in_two_places_show_both():
    names = [
        f"How happy were you with the {what} of the shop that you went to in {month} of last year"
        for what in ("staff", "prices")
        for month in ("May", "June")
    ]

    assert fitted(names, room=21) == [
        "How ha…staff…May of…",
        "How ha…staff…June o…",
        "How ha…prices…May of…",
        "How ha…prices…June o…",
    ]


def test_a_title_that_fits_is_whole():
    assert fitted(["Sales 2023", "Sales 2024"], room=10) == ["Sales 2023", "Sales 2024"]


@given(st.sets(st.tuples(*[st.sampled_from(PHRASES)] * 3).map("".join).map(str.strip), min_size=2, max_size=8))
def test_every_title_fits_and_no_two_read_alike(names):
    titles = fitted(sorted(names), room=26)

    assert max(map(len, titles)) <= 26
    assert len(set(titles)) == len(names)


def test_a_battery_has_one_form_though_its_short_items_would_fit_whole():
    items = ["Bat", "Football", "Swimming goggles"]

    assert fitted([f"Equipment owned - {item}" for item in items], room=27) == items
