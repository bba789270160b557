"""A database merges the spellings that we merge, and keeps apart those that we keep apart."""

from dataclasses import replace

import pytest
from support.models import model_from, rows_of
from support.querying import check_column, labels_in, with_centres

from core.model.notations import Notations

SEEN = {
    "case and spaces": ["North", " NORTH ", "north", "South", "New  York", "new york", "New\u00a0York"],
    "beyond ASCII": ["Zürich", "ZÜRICH", "Zu\u0308rich", "МОСКВА", "Москва", "Straße", "STRASSE", "ＡＢＣ", "abc"],
    "accents": ["Zürich", "Zurich", "cote", "côte", "côté", "はは", "ぱぱ", "😀", "😎"],
    "single letters": ["A", "a", " a", "A ", "Ａ", "É", "é"],
    "quotes and breaks": [
        "O'Neil",
        "o'neil",
        "a\\b",
        "a\\",
        'say "hi"',
        "two\nlines",
        "two lines",
        "a\tb",
        "100%",
        "北京",
    ],
    "codes": ["007", "08", "9", "010"],
    "codes among text": ["007", "07", "7", "x", "y", "z", "w"],
    "nearly numbers": ["1", "2", "3+", "3+", "3+", "1.0", "1", "2"],
    "yes and no": ["Yes", "No", "yes", None, "NO"],
    "true and false": ["TRUE", "FALSE", None, "True"],
    "t and f": ["T", "F", "T", None],
    "nearly dates": ["1-2-3", "2-3-4", "1-2-3"],
}


@pytest.mark.parametrize("kind", SEEN)
def test_each_spelling_that_was_seen_gets_its_level(database, kind):
    check_column(database, SEEN[kind])


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("INTEGER", ["007", "010", "00", None]),
        ("DECIMAL(8, 2)", ["007", "010", None]),
        ("BIGINT", ["123456789012345678", "123456789012345679", "012345678901234567"]),
        ("CHAR(10)", ["a", "A", "ab ", "AB"]),
    ],
)
def test_a_level_is_found_in_a_typed_column(database, kind, cells):
    check_column(database, cells, kind=kind)


@pytest.mark.parametrize("cells", [["Y", "N", None], ["on", "off"], ["Yes", "No", "YES"]])
def test_each_pair_that_postgresql_stores_as_booleans_is_found(start, cells):
    check_column(start("postgres"), cells, kind="BOOLEAN")


def test_a_flag_may_be_stored_as_one_and_zero(database):
    model = with_centres(model_from(rows_of(x=["No", "Yes"] * 3, y=range(6)), use=["x"]), [[1, 0], [0, 1], [0, 0]])

    assert labels_in(database, model, rows_of(x=[0, 1, 2], y=[1, 1, 1]), ["INTEGER", "INTEGER"]) == [0, 1, 2]


def test_text_is_not_taken_for_a_stored_boolean_or_number(database):
    check_column(database, ["Yes", "No", "007"], later=["true", "1", "0", "7", "Yes", "maybe"])


@pytest.mark.parametrize("blanks", ["fill", "drop"])
def test_a_spelling_that_was_never_seen_is_treated_as_apply_treats_it(database, blanks):
    seen = ["Zürich", "New York", "Москва", "Straße", "ΟΔΟΣ", "a", "B", "カナ", None]
    later = [
        *(
            "ZÜRICH",
            " zürich\t",
            "Zu\u0308rich",
            "Zurich",
            "NEW     YORK",
            "new\nyork",
            "ＮＥＷ\u3000Ｙｏｒｋ",
            "NewYork",
        ),
        *(
            "МОСКВА",
            "STRASSE",
            "straße",
            "οδος",
            "A",
            " a ",
            "ａ",
            "b",
            "\tB",
            "Ｂ",
            "ｶﾅ",
            "Paris",
            "N/A",
            "Null",
            " ",
            "NA",
        ),
    ]

    check_column(database, seen, later=later, blanks=blanks)


def test_a_level_too_rare_for_a_column_is_none_of_the_others(database):
    common = [f"Level {number}" for number in range(50)]

    check_column(database, [*common, *common, "Lével 1", "Level 1x"], later=["Level 1", "Lével 1", "Level 1x"])


def test_a_model_without_notations_still_merges_spellings_and_finds_booleans(database):
    model = model_from(rows_of(x=["Bern", "Zürich"] * 2, y=["No", "Yes"] * 2))
    old = with_centres(replace(model, notations=Notations()), [[1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 0, 0], [0, 1, 0, 0]])

    assert labels_in(database, old, rows_of(x=["BERN ", "ZÜRICH", "Zurich"], y=["No", "Yes", None])) == [0, 1, 2]


def test_many_accented_letters_do_not_nest_too_deep(database):
    letters = (
        "àáâãäåçèéêëìíîïñòóôõöùúûüýÿăąćčďęěğłńňőřśšťůűźżž абвгдеёжзийклмнопрстуфхцчшщ abcdefghijklmnopqrstuvwxyz ß"
    )

    check_column(database, [letters, "Yes", "A"], later=[letters.upper(), "yes", "other"])
