"""A model reads the next table as it read the first, however that writes the same answers."""

from dataclasses import replace

import pytest
from support.columns import inspected
from support.querying import our_labels
from support.surveys import AGREEMENT, FAULTS, answers, clustered, inspected_file, reopened, wave_in_words, write_spss
from support.tables import read, said, table_with

from core.base.errors import UserError
from core.base.tasks import finish
from core.export.labelled_files import write_labelled
from core.jobs.applying import refit_clusters
from core.model.apply import apply_model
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


def wave(path, values, missing):
    columns = {"id": list(range(60)), "q": answers(values)}
    return inspected_file(write_spss(path, columns, missing_ranges={"q": missing}))


def test_a_code_that_only_the_next_wave_declares_counts_as_blank_in_apply_and_refit(tmp_path):
    model = reopened(clustered(wave(tmp_path / "1.sav", [1, 2, 3, 4, 5], missing=[0]), use=["q"]).model, tmp_path)
    second = wave(tmp_path / "2.sav", [1, 2, 3, 4, 5, 6], missing=[6]).table
    answered = [value for value in answers([1, 2, 3, 4, 5, 6]) if value != 6]

    applied = finish(apply_model(model, second))
    findings = finish(refit_clusters(applied)).explanation.findings

    assert f"“q” ({60 - len(answered)})" in said(applied.notices)
    assert findings.profiles[0].mean == pytest.approx(sum(answered) / len(answered))


def test_a_declared_code_that_the_user_took_as_real_is_real_in_the_next_wave_too(tmp_path):
    first = wave(tmp_path / "1.sav", [1, 2, 3, 6], missing=[6])
    as_real = replace(first, recipe=first.recipe.with_columns(["q"], missing_codes=()))
    model = reopened(clustered(as_real, use=["q"]).model, tmp_path)

    [match] = finish(match_columns(model, first.table))

    assert match.values.tolist() == answers([1, 2, 3, 6])


def test_a_refit_keeps_the_model_s_labels_where_the_next_file_has_only_codes(tmp_path):
    explanation = clustered(inspected_file(FAULTS / "wave1.sav"))
    finish(write_labelled(explanation.labelled, tmp_path / "wave.csv"))

    refitted = finish(refit_clusters(finish(apply_model(explanation.model, read(tmp_path / "wave.csv")))))

    assert refitted.explanation.result.recipe.wording("q1").label == "Cares about price"
    assert refitted.explanation.result.labels.tolist() == explanation.result.labels.tolist()
