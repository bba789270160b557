"""A model-only file, where the clusters are made of pieces."""

from dataclasses import replace

import numpy as np
import pytest
from support.clustered import table_of_points
from support.rings import Rings, in_pieces

from core.base.tasks import finish
from core.engine.assigners.nearest_centre import NearestCentre
from core.export.public_model import Refusal, make_public_model, public_again
from core.export.sql import as_sql
from core.jobs.explaining import explain

JOINED = "Pieces of clusters that rest on one or two values are joined to others. No row moves."
FAR_CLUSTER = np.linspace(100, 102, 20)


def on_a_line(*pieces):
    """The first cluster has these pieces, and the second is far away."""
    pieces = [*pieces, FAR_CLUSTER]
    values = np.concatenate(pieces)
    piece_of_rows = np.repeat(np.arange(len(pieces)), [len(piece) for piece in pieces])
    return in_pieces(table_of_points(values[:, None]), values > 50, piece_of_rows)


def with_centres(result, *places):
    assigner = NearestCentre(np.array(places, float)[:, None], result.fit.assigner.clusters)
    return replace(result, fit=replace(result.fit, assigner=assigner))


def public_of(result):
    explanation = finish(explain(result))
    return finish(make_public_model(explanation.findings, explanation.model))


def centres_of(public):
    return public.model.assigner.centres[:, 0].tolist()


def said(sentences):
    return [str(sentence) for sentence in sentences]


def test_pieces_of_three_rows_or_more_stay_as_they_are():
    result = Rings().result()

    public = public_of(result)

    assert np.array_equal(public.model.assigner.centres, result.fit.assigner.centres)
    assert public.withheld == []


def test_a_piece_of_two_rows_is_joined_to_the_nearest_of_its_cluster():
    public = public_of(on_a_line([0, 1, 5], [20, 21, 25], [30, 34]))

    assert centres_of(public) == pytest.approx([2, 130 / 5, 101])
    assert said(public.withheld) == [JOINED]


def test_single_rows_are_joined_until_they_are_three():
    public = public_of(on_a_line([0, 1, 5], [30], [31], [35]))

    assert centres_of(public) == pytest.approx([2, 32, 101])


def test_a_piece_that_lies_on_one_of_its_rows_moves_to_their_mean():
    public = public_of(with_centres(on_a_line([0, 1, 5], [20, 21, 25]), 2, 25, 101))

    assert centres_of(public) == pytest.approx([2, 22, 101])


def test_a_piece_that_is_not_the_mean_of_its_two_rows_tells_nothing_of_them_and_stays():
    public = public_of(with_centres(on_a_line([0, 1, 5], [30, 34]), 2, 27, 101))

    assert centres_of(public) == pytest.approx([2, 27, 101])
    assert public.withheld == []


def test_a_piece_with_only_one_value_of_a_column_is_joined_however_many_rows_it_has():
    places = [*np.linspace(0, 2, 20), *np.linspace(20, 22, 5), *np.linspace(100, 102, 20)]
    scores = [*[0.25, 0.75] * 10, 0.9, *[np.nan] * 4, *[0.25, 0.75] * 10]
    table = table_of_points(np.column_stack([places, scores]))

    public = public_of(in_pieces(table, np.repeat([0, 1], [25, 20]), np.repeat([0, 1, 2], [20, 5, 20]), blanks="fill"))

    assert centres_of(public) == pytest.approx([5, 101])


@pytest.mark.parametrize(("other_rows", "is_refused"), [(30, False), (4, True)])
def test_rows_that_joining_moves_are_counted_and_too_many_are_refused(other_rows, is_refused):
    # The row at 12 is with the group at 0, beyond the group at 10.
    values = np.array([-1, 0, 2, 12, *np.linspace(9, 10.5, other_rows)])
    sizes = [3, 1, other_rows]

    public = public_of(
        in_pieces(table_of_points(values[:, None]), np.repeat([0, 0, 1], sizes), np.repeat([0, 1, 2], sizes))
    )

    assert isinstance(public, Refusal) == is_refused
    assert said(public.causes if is_refused else public.withheld)[0] == (
        "Joining the pieces of clusters that rest on one or two values puts 1 row in another cluster."
    )


def test_the_whole_model_knows_of_a_thin_piece_and_the_public_one_has_none():
    result = on_a_line([0, 1, 5], [30, 34])
    whole = finish(explain(result)).model
    public = public_of(result).model

    assert "rests on fewer than three values, so this query gives those away" in as_sql(whole, "t")
    assert said(public_again(whole).causes) == ["A piece of cluster 1 rests on only one or two values."]
    assert "gives those away" not in as_sql(public, "t")
    assert public_again(public).model is public
