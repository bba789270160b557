"""Who changed cluster, on the command line."""

import pytest
from sklearn.metrics import adjusted_rand_score
from support.tables import read_csv, write_csv
from support.two_months import FEBRUARY, JANUARY

from rimegui.cli.main import main

RUN = ("--columns", "Spend", "--scale", "none", "--method", "kmeans")


@pytest.fixture
def folder(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    write_csv(tmp_path / "january.csv", JANUARY)
    write_csv(tmp_path / "february.csv", FEBRUARY)
    command("run", "january.csv", *RUN, "-k", 2, "--save", "january.rime")
    return tmp_path


def test_apply_counts_and_writes_who_changed(folder, command):
    printed = command("apply", "january.rime", "february.csv", "--out-changes", "changes.csv", "--json")

    changes = printed["changes"]
    assert [changes[key] for key in ("stayed", "moved", "new", "gone", "unmatched")] == [5, 2, 1, 1, 0]
    assert changes["stayed_share"] == pytest.approx(5 / 7)
    assert changes["adjusted_rand"] == pytest.approx(adjusted_rand_score([0, 0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 1, 1, 0]))
    assert {"from": 1, "to": "gone", "size": 1, "change": "gone"} in changes["flows"]
    assert any("written differently, such as “008” and “8”" in notice for notice in printed["notices"])
    written = [(row[0], row[-1]) for row in read_csv(folder / "changes.csv")[1:]]
    assert written == [("9", "New"), ("8", "Moved"), ("4", "Moved"), ("005", "Gone")]
    assert "changes" not in command("apply", "january.rime", "february.csv", "--json")


def test_an_id_column_may_have_another_name_now(folder, command, capsys):
    write_csv(folder / "february.csv", [["Who", *FEBRUARY[0][1:]], *FEBRUARY[1:]])

    assert main(["apply", "january.rime", "february.csv", "--changes"]) == 2
    assert "Name it with --id." in capsys.readouterr().err
    printed = command("apply", "january.rime", "february.csv", "--id", "customer id=Who")
    assert "Stayed: 5 · Moved: 2 · New: 1 · Gone: 1" in printed


def test_a_model_only_file_cannot_tell_and_nothing_is_written(folder, command, capsys):
    command("run", "january.csv", *RUN, "-k", 2, "--save", "model.rime", "--model-only")

    assert main(["apply", "model.rime", "february.csv", "--changes", "--out", "labelled.csv"]) == 2
    assert "holds no rows" in capsys.readouterr().err
    assert not (folder / "labelled.csv").exists()


def test_the_runs_of_two_projects_are_compared(folder, command):
    command("run", "january.csv", *RUN, "-k", 1, "--leave-out", 1, "--save", "one.rime")

    compared = command("compare-runs", "january.rime", "one.rime", "--json")

    assert (compared["stayed"], compared["moved"], compared["left_out"], compared["id"]) == (4, 3, 1, None)
    assert compared["differences"][0] == {"what": "Clusters (K)", "before": "2", "after": "1"}
    assert "Of the 7 rows in both, 57% stayed together." in command("compare-runs", "january.rime", "one.rime")


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ([], "has only one run"),
        (["january.rime", "--to", "2"], "There is no run 2"),
        (["january.rime", "--id", "Nobody"], "There is no column “Nobody”"),
        (["january.rime", "--id", "Town,Spend=Town"], "as many columns"),
        (["january.rime", "--out-changes", "changes.pdf"], "end the name with .csv or .xlsx"),
    ],
)
def test_a_mistake_is_explained(folder, capsys, arguments, problem):
    assert main(["compare-runs", "january.rime", *arguments]) == 2
    assert problem in capsys.readouterr().err
