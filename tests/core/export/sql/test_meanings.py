"""The database reads scales, tick boxes, codes and dropouts as Apply does."""

import pytest
from support.columns import inspected
from support.querying import check_column, labels_in, our_labels, strict
from support.surveys import AGREEMENT, FAULTS, answers, clustered, inspected_file, reopened, wave_in_words
from support.tables import read, read_csv, table_of

from core.base.tasks import finish
from core.export.labelled_files import write_labelled
from core.jobs.running import find_clusters
from core.table.meaning import CodeRange, Point

REVERSED = (Point("3", 1.0), Point("2", 2.0), Point("1", 3.0))
CASES = {
    "scale": ([*AGREEMENT, "Don't know", None], ["agree ", "STRONGLY AGREE", "Don't know", "Perhaps", None], {}),
    "chinese scale": (["非常不满意", "不满意", "一般", "满意", "非常满意"], ["满意", " 一般", "不清楚"], {}),
    "numbered ends": (["1 - Low", "2", "3", "4", "5 - High"], ["2", "5 - High", "4"], {}),
    "reordered codes": ([1, 2, 3, 9], ["1.0", 3, 9, 4, None], {"points": REVERSED, "missing_codes": (9.0,)}),
    "tick": (["x", None, "x", None], ["x", None, None], {}),
    "tick of one": ([1, None, 1, None], [1, None, 0], {}),
    "codes": ([1, 2, 3, 4], [1, 97, 98.5, 99, 100, -1], {"missing_codes": (CodeRange(97, 99), -1.0)}),
    "coded levels": ([1, 2, 1, 98], [1, 2, 97, 99, 5], {"kind": "category", "missing_codes": (CodeRange(97, 99),)}),
    "worded codes": (["a", "b", "a", "a"], ["a", "Refused", "skip", "c"], {"missing_codes": ("refused", "Skip")}),
    "flag as words": ([1, 0, 1, None], ["WAHR", "Falsch", "是", "no", None], {}),
    "words as digits": (["Yes", "No", "Yes", "No"], [1, 0, 1, None], {}),
}


@pytest.mark.parametrize("blanks", ["fill", "drop"])
@pytest.mark.parametrize(("cells", "later", "choice"), CASES.values(), ids=CASES)
def test_a_later_column_is_read_as_apply_reads_it(database, cells, later, choice, blanks):
    check_column(database, cells, later=later, choices={"x": choice}, blanks=blanks)


@pytest.mark.parametrize("choices", [AGREEMENT, [1, 2, 3, 4, 5], ["red", "green", "blue"]])
@pytest.mark.parametrize(("dropouts", "left_out"), [("drop", [0, 1]), ("keep", [])])
def test_dropouts_get_no_cluster(database, choices, dropouts, left_out):
    columns = {name: answers(choices, seed=seed) for seed, name in enumerate("abcd")}
    for row, names in enumerate(["abcd", "abc", "ab"]):
        for name in names:
            columns[name][row] = ""
    columns["id"] = [f"person {row}" for row in range(60)]
    inspection = inspected(**columns)
    explanation = finish(find_clusters(inspection.table, inspection.recipe.with_settings(k=3, dropouts=dropouts)))

    labels = labels_in(database, explanation.model, [list(columns), *zip(*columns.values(), strict=True)])

    assert [row for row, label in enumerate(labels) if label < 0] == left_out
    assert labels == explanation.result.labels.tolist()


@pytest.mark.parametrize(("first", "second"), [("words", "digits"), ("digits", "words")])
def test_true_and_false_are_one_and_zero(database, tmp_path, first, second):
    explanation = clustered(inspected_file(FAULTS / f"flags_{first}.csv"))
    model = reopened(explanation.model, tmp_path)
    other = FAULTS / f"flags_{second}.csv"

    assert {"Member", "Paperless"} <= model.transform.named.keys()
    assert our_labels(model, read(other)) == explanation.result.labels.tolist()
    assert labels_in(database, model, read_csv(other)) == explanation.result.labels.tolist()


def test_a_model_of_an_spss_file_gives_its_own_csv_export_the_same_labels(database, tmp_path):
    explanation = clustered(inspected_file(FAULTS / "wave1.sav"), use=["sex"])
    model = reopened(explanation.model, tmp_path)
    finish(write_labelled(explanation.labelled, tmp_path / "wave.csv"))
    rows = [row[:6] for row in read_csv(tmp_path / "wave.csv")]

    assert explanation.result.sizes.tolist() == [21, 20, 19]
    assert {"8", "9"} <= {row[1] for row in rows}
    assert our_labels(model, table_of(rows)) == explanation.result.labels.tolist()
    assert labels_in(database, model, rows) == explanation.result.labels.tolist()


def test_labels_in_place_of_codes_are_read_as_their_codes(database, tmp_path):
    inspection = inspected_file(FAULTS / "wave1.sav")
    model = strict(reopened(clustered(inspection, use=["region", "sex"]).model, tmp_path), inspection.table)
    expected = our_labels(model, inspection.table)

    assert our_labels(model, table_of(wave_in_words())) == expected
    assert labels_in(database, model, wave_in_words()) == expected
