"""What Apply says of columns that have labels and scales."""

import pytest
from support.coded_survey import SURVEY, explained, survey
from support.models import applied_to, notices_with, rows_of


@pytest.fixture(scope="module")
def model():
    return explained(*survey(["kind", "q1", "kg", "area"])).model


def said(model, words, mapping=None, **columns):
    applied = applied_to(model, rows_of(**{**SURVEY, **columns}), mapping)
    return [str(notice) for notice in notices_with(words, applied.notices)]


def test_answers_that_are_not_on_a_scale_are_reported_with_their_rows(model):
    answers = ["Meh", *SURVEY["kind"][1:-2], "Meh", "Whatever"]

    (notice,) = notices_with("scale", applied_to(model, rows_of(**{**SURVEY, "kind": answers})).notices)

    assert str(notice) == (
        "“Staff are kind” has answers that are not on its scale in 3 rows, "
        "where they count as blank: “Meh”, “Whatever”."
    )
    assert (notice.rows, notice.warning) == ((0, 19, 20), True)


def test_blanks_and_other_spellings_are_not_off_the_scale(model):
    assert said(model, "scale", kind=[None, "AGREE", "Neutral", *SURVEY["kind"][3:]]) == []


def test_blanks_are_counted_under_the_part_of_the_label_that_differs(model):
    assert "“Parachuting” (1)" in said(model, "Blanks", q1=[9, *SURVEY["q1"][1:]])[0]


def test_a_new_category_is_reported_under_the_column_s_label(model):
    assert said(model, "do not know", area=[7, *SURVEY["area"][1:]])[0].startswith("“Region” has")


def test_a_shift_is_told_in_the_scale_s_words_or_with_the_unit(model):
    shifts = said(model, "shifted", kind=["Strongly disagree"] * 21, kg=[kg + 40 for kg in SURVEY["kg"]])

    assert shifts == [
        "“Staff are kind” has shifted: its median was 4 (Agree) and is now 1 (Strongly disagree).",
        "“Weight” has shifted: its median was 61 kg and is now 101 kg.",
    ]


def test_answers_on_a_scale_are_never_taken_for_other_units():
    high = ["Disagree", "Agree", "Strongly agree"] * 7
    model = explained(*survey(["kind", "kg"], columns={"kind": high})).model

    assert said(model, "other units", kind=["Strongly disagree"] * 14 + ["Disagree"] * 7) == []
