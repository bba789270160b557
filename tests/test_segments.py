"""One cloud of customers, from the file to what is printed, reported and saved."""

from dataclasses import replace

import numpy as np
import pytest
from support.tables import DATA, write_csv

from core.base.tasks import finish
from core.project.loading import open_project
from core.project.saving import save_project

SENTENCES = (
    "Each comes back when the rows are resampled. The segments differ most in “Spend”, “Visits”. "
    "They shade into each other, so they are a way to divide the rows rather than separate groups."
)


@pytest.fixture
def customers(tmp_path):
    rng = np.random.default_rng(0)
    spend = rng.uniform(100, 900, 600)
    visits = 20 + spend / 20 + rng.normal(0, 6, 600)
    return write_csv(tmp_path / "a.csv", [["Spend", "Visits"], *np.column_stack([spend, visits]).round(2).tolist()])


def test_the_command_line_the_json_and_the_report_say_that_the_segments_are_stable(command, customers, tmp_path):
    printed = command("run", customers).splitlines()
    content = command("run", customers, "--json", "--report", tmp_path / "a.html")

    assert f"Stable segments. {SENTENCES}" in printed
    assert f"Stable segments. {SENTENCES}" in (tmp_path / "a.html").read_text("utf-8")
    assert (content["verdict"], content["verdict_text"]) == ("none", SENTENCES)
    assert [cluster["stability_level"] for cluster in content["clusters"]] == ["stable"] * 4


@pytest.mark.parametrize(("rule", "k"), [("segments", 4), ("score", 2)])
def test_a_project_keeps_the_rule_and_what_it_recommended(command, customers, tmp_path, rule, k):
    content = command("run", customers, "--auto-k", rule, "--json", "--save", tmp_path / "a.rime")

    project = finish(open_project(tmp_path / "a.rime"))

    sweep = project.runs[0].result.sweep
    assert project.recipe.search.auto_k == rule
    assert sweep.recommended == k
    assert str(sweep.reason) == content["choose_k"]["reason"]


def test_a_project_keeps_the_number_of_shapes(command, customers, tmp_path):
    command("run", customers, "--save", tmp_path / "a.rime")
    project = finish(open_project(tmp_path / "a.rime"))
    (run,) = project.runs
    with_shapes = replace(run, result=replace(run.result, sweep=replace(run.result.sweep, shapes=7)))

    finish(save_project(replace(project, runs=[with_shapes]), tmp_path / "b.rime"))

    assert finish(open_project(tmp_path / "b.rime")).runs[0].result.sweep.recommended == 7


def test_a_released_project_goes_on_choosing_k_by_the_best_score():
    project = finish(open_project(DATA / "format-1" / "hard.rime"))

    assert project.recipe.search.auto_k == "score"
    assert project.runs[0].result.sweep.auto_k == "score"
