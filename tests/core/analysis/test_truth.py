"""Agreement with true labels."""

import numpy as np
import pytest
from sklearn import metrics
from support.tables import table_with

from core.analysis.truth import agreement_of
from core.base.errors import UserError


def agreement_between(truth, labels, rows=None):
    column = table_with(Truth=truth, Row=range(len(truth))).named["Truth"]
    rows = np.arange(len(truth)) if rows is None else np.array(rows)
    return agreement_of(column, rows=rows, labels=np.array(labels), k=max(labels) + 1)


def test_classes_are_ordered_so_that_matches_lie_on_the_diagonal():
    agreement = agreement_between("aaaabbbcc", [1, 1, 1, 0, 0, 0, 0, 1, 2])

    assert agreement.classes == ("b", "a", "c")
    assert agreement.confusion.tolist() == [[3, 1, 0], [0, 3, 1], [0, 0, 1]]
    assert agreement.matches.tolist() == [0, 1, 2]


def test_the_scores_are_of_the_rows_that_have_a_true_label():
    truth = list("aaaabbbcc")
    labels = [1, 1, 1, 0, 0, 0, 0, 1, 2]

    agreement = agreement_between([*truth, ""], [*labels, 2])

    assert agreement.accuracy == pytest.approx(7 / 9)
    assert agreement.adjusted_rand == pytest.approx(metrics.adjusted_rand_score(truth, labels))
    assert agreement.nmi == pytest.approx(metrics.normalized_mutual_info_score(truth, labels))


def test_two_clusters_are_not_matched_with_one_class_and_the_best_pairing_is_taken():
    # Both clusters hold more of "a". Giving it to the first, which holds most, would get only 5 rows right.
    agreement = agreement_between("aaaaabbbb" + "aaaa", [0] * 9 + [1] * 4)

    assert agreement.classes == ("b", "a")
    assert agreement.accuracy == pytest.approx(8 / 13)


def test_a_cluster_too_many_has_no_class():
    agreement = agreement_between("aaabb", [0, 0, 1, 2, 2])

    assert agreement.matches.tolist() == [0, -1, 1]
    assert agreement.accuracy == pytest.approx(4 / 5)


def test_a_class_too_many_comes_last():
    agreement = agreement_between("abbcc", [0, 1, 1, 0, 0])

    assert agreement.classes == ("c", "b", "a")
    assert agreement.confusion.tolist() == [[2, 0, 1], [0, 2, 0]]


def test_each_label_is_held_against_its_own_row_and_rows_that_were_left_out_do_not_count():
    agreement = agreement_between("aabbb", labels=[0, 1, 0], rows=[4, 0, 2])

    assert agreement.confusion.tolist() == [[2, 0], [0, 1]]


def test_a_thousand_classes_are_accepted():
    assert agreement_between(range(1_000), [0] * 1_000).accuracy == 1 / 1_000


@pytest.mark.parametrize(("truth", "rows"), [(range(1_001), [0, 1]), (["a", "", ""], [1, 2])], ids=["many", "none"])
def test_a_column_with_too_many_classes_or_none_is_refused(truth, rows):
    with pytest.raises(UserError, match="“Truth” cannot be the true labels: it needs from 1 to 1,000 different values"):
        agreement_between(truth, labels=[0, 1], rows=rows)
