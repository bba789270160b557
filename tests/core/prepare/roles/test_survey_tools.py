"""What Qualtrics and REDCap add to each question or form is not clustered on."""

import pytest
from support.roles import amounts, answers, around, drawn, labelled, repeated, with_role

FIELDWORK = ("ignore", "How the survey was run")
EXPORT = {"RecordedDate": amounts(), "Progress": drawn(range(100))} | answers(3)


def added_to_the_export(columns, meanings=None):
    return [name for name in with_role(FIELDWORK, EXPORT | columns, meanings) if name not in EXPORT]


@pytest.mark.parametrize("name", ["Q1_DO_1", "Brands_DO_12", "Block1_DO_Q4", "FL_6_DO_Prices"])
def test_an_export_s_order_of_display_is_set_aside(name):
    assert added_to_the_export({name: drawn([1, 2, 3])}) == [name]


def test_the_order_may_be_in_one_column_or_be_known_by_its_label():
    columns = {"Q1_DO": drawn(["1|2", "2|1"]), "v9": drawn([1, 2, 3])}

    assert added_to_the_export(columns, {"v9": labelled("Rate us - Display Order - Staff")}) == ["Q1_DO", "v9"]


@pytest.mark.parametrize("name", ["Q5_DO_YOU_SMOKE", "to_do_1"])
def test_a_question_may_have_the_word(name):
    assert added_to_the_export({name: drawn([1, 2, 3])}) == []


def test_outside_an_export_the_numbers_must_be_places():
    places = {"Q1_DO_1": repeated([1, 2, 2]), "Q1_DO_2": repeated([2, 1, 1])}
    ties = {"Site_DO_1": repeated([1, 2, 2]), "Site_DO_2": repeated([2, 1, 2])}
    oxygen = {"Lake_DO_1": around(8), "Lake_DO_2": around(7)}

    assert with_role(FIELDWORK, places | ties | oxygen) == list(places)


@pytest.mark.parametrize("sign", [{"record_id": list(range(120))}, {"pain___1": drawn([0, 1])}, answers(3)])
@pytest.mark.parametrize(
    ("name", "states"),
    [("intake_complete", [0, 1, 2]), ("phq_complete", [0, 2]), ("Complete?", ["Complete", "Incomplete"])],
)
def test_a_form_s_status_is_set_aside(sign, name, states):
    assert with_role(FIELDWORK, sign | {name: drawn(states)}) == [name]


@pytest.mark.parametrize(
    "columns",
    [
        pytest.param({"passes_complete": drawn([0, 1, 2]), "Yards": amounts()}, id="no sign of REDCap"),
        pytest.param({"visits_complete": drawn(range(6))} | answers(3), id="a count"),
        pytest.param({"course_complete": drawn([0, 1])} | answers(3), id="yes or no"),
        pytest.param({"course_complete": drawn(["Yes", "No"])} | answers(3), id="yes or no in words"),
    ],
)
def test_other_things_are_completed_too(columns):
    assert with_role(FIELDWORK, columns) == []
