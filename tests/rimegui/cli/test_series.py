"""A series on the command line: in the JSON, the report, a saved model and Apply."""

import numpy as np
import openpyxl
import pytest
from support.series import MONTHS, SHAPES, groups_in, in_turn, rows_with, sales
from support.tables import read_csv, table_of, write_csv

from core.base.tasks import finish
from core.model.refit import refit, refit_recipe
from core.prepare.inspection import inspect_table
from core.project.loading import open_project

KINDS = ["rising", "summer", "flat", "zero"]


@pytest.fixture
def products(tmp_path):
    return write_csv(tmp_path / "products.csv", rows_with(sales(KINDS)))


def names_in(path):
    header, *rows = read_csv(path)
    return [row[header.index("Cluster name")] for row in rows]


def test_the_option_is_offered_until_it_is_given(command, products):
    assert "To do so, add: --scale shape" in command("inspect", products)
    assert "To do so" not in command("run", products, "--scale", "shape", "-k", 4)


def test_the_json_has_each_cluster_s_line_and_band(command, products):
    found = command("run", products, "--scale", "shape", "-k", 4, "--json")

    (series,) = found["series"]
    summer = [cluster["name"] for cluster in found["clusters"]].index("Peaks in Jul")
    values = sales(KINDS)[12:24]
    shares = values / values.mean(axis=1, keepdims=True)
    assert (series["periods"], series["by"]) == (MONTHS, "shape")
    assert series["means"][summer] == pytest.approx(shares.mean(axis=0))
    assert series["third_quartiles"][summer] == pytest.approx(np.percentile(shares, 75, axis=0))


def test_the_lines_are_printed_in_the_order_of_time(command, tmp_path):
    source = write_csv(tmp_path / "a.csv", rows_with(sales(["rising"], noise=0)[:, ::-1], MONTHS[::-1]))

    lines = command("run", source, "--scale", "shape", "-k", 1).splitlines()

    start = next(place for place, line in enumerate(lines) if line.startswith("Jan to Dec, by shape"))
    assert [line.split() for line in lines[start + 1 : start + 13]] == [
        [month, f"{10 * sold}%"] for month, sold in zip(MONTHS, SHAPES["rising"], strict=True)
    ]


@pytest.mark.parametrize("options", [[], ["--model-only"]], ids=["project", "model"])
def test_a_saved_model_labels_rows_of_other_sizes_by_their_shape(command, products, tmp_path, options):
    command("run", products, "--scale", "shape", "-k", 4, "--save", tmp_path / "a.rime", *options)
    later = write_csv(tmp_path / "later.csv", rows_with(sales(KINDS, each=2, sizes=(7, 3e6), seed=1)))

    command("apply", tmp_path / "a.rime", later, "--out", tmp_path / "out.csv")

    assert names_in(tmp_path / "out.csv") == np.repeat(["Rising", "Peaks in Jul", "Flat", "All zero"], 2).tolist()


def test_a_refit_keeps_to_the_shapes_under_other_names(command, products, tmp_path):
    command("run", products, "--scale", "shape", "-k", 4, "--save", tmp_path / "a.rime")
    model = finish(open_project(tmp_path / "a.rime")).runs[-1].model
    names = [f"2025-{month:02}" for month in range(1, 13)]
    table = table_of(rows_with(sales(KINDS, sizes=(40, 2e6), seed=1), names))
    matches = dict(zip(MONTHS, names, strict=True))

    recipe = refit_recipe(finish(inspect_table(table)).recipe, model, matches)
    result = finish(refit(table, recipe, model, matches))

    assert groups_in(result.labels) == in_turn(4)


def test_the_report_has_the_lines_of_all_but_a_small_cluster(command, tmp_path):
    values = np.vstack([sales(["rising"], each=24, noise=0), sales(["summer"], each=5, noise=0), [SHAPES["holiday"]]])
    source = write_csv(tmp_path / "a.csv", rows_with(values))

    command("run", source, "--scale", "shape", "-k", 3, "--report", tmp_path / "report.xlsx")

    book = openpyxl.load_workbook(tmp_path / "report.xlsx")
    rows = {month: figures for month, *figures in book["Series"].values}
    assert rows["Jul"] == [pytest.approx(1.1), pytest.approx(2.4), "–"]
    said = [line for (line,) in book["Summary"].values]
    assert "A band of fewer than 20 values is withheld." in said
    assert not any("Dips" in str(cell) for sheet in book for row in sheet.values for cell in row)
