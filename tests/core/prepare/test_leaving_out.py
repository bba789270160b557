"""Those who left a survey unanswered, and rows that stand for groups of the others."""

from dataclasses import replace

import numpy as np
import pytest
from support.columns import inspected, notice_saying
from support.surveys import AGREEMENT, answers, clustered, inspected_file, readings
from support.tables import DATA, read_csv, table_with

from core.base.errors import UserError
from core.base.tasks import finish
from core.jobs.applying import labelled_rows, refit_clusters
from core.model.apply import apply_model

REASON = "More than half of the questions are unanswered"


def survey(choices, names="abcd"):
    """Row 0 answered nothing, row 1 one question of four, and row 2 exactly half."""
    columns = {name: answers(choices, seed=seed) for seed, name in enumerate(names)}
    for row, blanks in enumerate([4, 3, 2]):
        for name in names[:blanks]:
            columns[name][row] = ""
    return columns | {"id": [f"person {row}" for row in range(60)]}


def reasons_in(labelled):
    texts = [labelled.reason.text(row) for row in range(labelled.table.rows)] if labelled.reason else []
    return {row: text for row, text in enumerate(texts) if text}


@pytest.mark.parametrize("choices", [AGREEMENT, [1, 2, 3, 4, 5], ["oui", "non", "peut-être"]])
def test_those_who_left_more_than_half_unanswered_are_left_out_with_that_reason(choices):
    explanation = clustered(inspected(**survey(choices)))

    assert reasons_in(explanation.labelled) == {0: REASON, 1: REASON}
    assert sorted(explanation.result.rows) == list(range(2, 60))


def test_questions_with_answers_of_their_own_are_told_by_their_names():
    columns = survey(["a", "b", "c"], names=["Q1", "Q2", "Why?", "3、职业"])
    distinct = {name: [cell and name + cell for cell in cells] for name, cells in columns.items()}

    inspection = inspected(**distinct)

    assert inspection.dropouts(inspection.recipe).tolist() == [0, 1]


def test_readings_with_blanks_have_no_dropouts():
    assert reasons_in(clustered(inspected(**survey(readings(1, 90)))).labelled) == {}


def test_a_few_questions_beside_many_amounts_leave_nobody_out():
    amounts = {f"amount {seed}": readings(1, 90, seed=seed) for seed in range(9)}

    inspection = inspected(**survey(AGREEMENT), **amounts)

    assert inspection.dropouts(inspection.recipe).tolist() == []


def test_tick_boxes_do_not_count_as_answered():
    boxes = {f"box {seed}": answers(["x", ""], seed=seed) for seed in range(12)}

    inspection = inspected(**survey(AGREEMENT), **boxes)

    assert inspection.dropouts(inspection.recipe).tolist() == [0, 1]


def test_a_notice_counts_the_dropouts_and_one_click_brings_them_back():
    inspection = inspected(**survey(AGREEMENT))

    notice = notice_saying("unanswered", inspection.notices(inspection.recipe))
    kept = notice.fix.apply(inspection.recipe)

    assert (str(notice), notice.rows) == (
        "2 rows have more than half of the questions unanswered or coded as missing, and are left out.",
        (0, 1),
    )
    assert inspection.blanks(inspection.recipe) == {"a": 1, "b": 1}
    assert inspection.blanks(kept) == {"a": 3, "b": 3, "c": 2, "d": 1}
    assert len(clustered(replace(inspection, recipe=kept)).result.rows) == 60
    assert notice_saying("unanswered", inspection.notices(kept)).warning


def test_the_fifth_who_answered_nothing_are_in_no_cluster():
    path = DATA / "wild" / "dropouts.csv"
    silent = [row for row, cells in enumerate(read_csv(path)[1:]) if not any(cells[1:])]

    labels = clustered(inspected_file(path)).result.labels

    assert len(silent) == 20
    assert np.flatnonzero(labels < 0).tolist() == silent


def test_a_model_leaves_out_the_next_wave_s_dropouts():
    model = clustered(inspected(**survey(AGREEMENT))).model
    next_wave = table_with(id=[1, 2], a=["Agree", "Agree"], b=["", "Agree"], c=["", ""], d=["", ""])

    applied = finish(apply_model(model, next_wave))

    assert reasons_in(labelled_rows(applied)) == {0: REASON}
    assert notice_saying("unanswered", applied.notices).rows == (0,)
    assert str(notice_saying("estimated", applied.notices)).endswith(": “c” (1), “d” (1).")


def test_a_next_wave_of_dropouts_alone_is_refused():
    model = clustered(inspected(**survey(AGREEMENT))).model

    with pytest.raises(UserError, match="Every row has more than half of the questions unanswered"):
        finish(apply_model(model, table_with(id=[1], a=["Agree"], b=[""], c=[""], d=[""])))


def test_rows_that_stand_for_groups_are_left_out_until_one_click_brings_them_back():
    countries = [
        "Austria",
        "Belgium",
        "Chile",
        "Denmark",
        "Egypt",
        "France",
        "Ghana",
        "Hungary",
        "India",
        "Japan",
        "Kenya",
        "Latvia",
    ]
    names = [*countries[:5], "Euro area", "World", *countries[5:]]
    inspection = inspected(Country=names, a=readings(1, 9, 14), b=readings(1, 9, 14, seed=1))

    notice = notice_saying("stand for groups", inspection.notices(inspection.recipe))
    kept = notice.fix.apply(inspection.recipe)
    explanation = clustered(inspection)

    assert reasons_in(explanation.labelled) == dict.fromkeys([5, 6], "It stands for a group of other rows")
    assert str(notice).startswith("2 rows stand for groups of the others, and are left out: “Euro area”, “World”.")
    assert "World" not in str(notice.public)
    assert explanation.model.recipe.preparation.aggregates == ()
    refitted = finish(refit_clusters(finish(apply_model(explanation.model, inspection.table))))
    assert reasons_in(refitted.explanation.labelled) == reasons_in(explanation.labelled)
    assert reasons_in(clustered(replace(inspection, recipe=kept)).labelled) == {}
    assert notice_saying("stand for groups", inspection.notices(kept)).fix.apply(kept) == inspection.recipe
