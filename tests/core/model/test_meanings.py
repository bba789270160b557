"""A model reads the next table as it read the first, however that writes the same answers."""

import pytest
from support.columns import inspected
from support.querying import our_labels
from support.surveys import AGREEMENT, FAULTS, answers, clustered, reopened, wave_in_words
from support.tables import read, table_with

from core.base.errors import UserError
from core.base.tasks import finish
from core.model.matching import match_columns


def values_read(model, **columns):
    table = table_with(id=range(len(next(iter(columns.values())))), **columns)
    return finish(match_columns(model, table))[0].values.tolist()


def test_a_model_of_labels_reads_a_file_of_labelled_codes():
    in_words = inspected(**{name: cells for name, *cells in zip(*wave_in_words(), strict=True) if name in "region sex"})
    explanation = clustered(in_words)

    assert our_labels(explanation.model, read(FAULTS / "wave1.sav")) == explanation.result.labels.tolist()


def test_a_scale_s_answers_keep_their_points_in_a_table_that_has_few_of_them(tmp_path):
    model = reopened(clustered(inspected(q=answers(AGREEMENT[2:]))).model, tmp_path)

    assert values_read(model, q=["STRONGLY DISAGREE", " agree"]) == [1, 4]


def test_codes_in_place_of_a_scale_s_words_are_refused_since_they_may_count_from_either_end():
    model = clustered(inspected(q=answers(AGREEMENT))).model

    with pytest.raises(UserError, match=r"“q” has none of the answers .* “Strongly disagree”"):
        values_read(model, q=[1, 2, 5])


@pytest.mark.parametrize(("cells", "values"), [([""] * 30, [0] * 30), (["Yes", "", "No"], [1, 0, 0])])
def test_a_tick_box_may_be_ticked_by_nobody_or_in_another_word(cells, values):
    model = clustered(inspected(Tea=answers(["1", ""]), x=answers([1.5, 2.5, 4]))).model

    assert values_read(model, Tea=cells, x=[1] * len(cells)) == values


def test_yes_and_no_are_not_the_points_of_a_longer_scale():
    model = clustered(inspected(q=answers([1, 2, 3, 4, 5]))).model

    with pytest.raises(UserError, match="not numbers"):
        values_read(model, q=["Yes", "No", "Yes"])


def test_a_level_that_is_rare_among_the_next_table_s_numbers_is_still_that_level():
    model = clustered(inspected(children=answers(["0", "1", "2", "3+"]))).model

    assert values_read(model, children=["0", "2", "3+", "1"]) == [0, 2, 3, 1]
