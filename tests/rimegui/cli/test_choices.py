"""The options that say what counts as blank."""

import openpyxl
import pytest
from support.tables import DATA, read_csv, write_csv

from rimegui.cli.main import main

ONE_TYPO = DATA / "faults" / "one_typo.csv"


@pytest.fixture
def answers(tmp_path):
    rows = [[amount, "refused" if amount % 4 == 0 else "north", f"2024-01-{amount + 10}"] for amount in range(1, 13)]
    return write_csv(tmp_path / "answers.csv", [["Amount", "Area", "Day"], *rows])


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("Amount=nan", "“nan” is not a number."),
        ("Amount=-inf", "“-inf” is not a number."),
        ("Amount=1e999", "“1e999” is not a number."),
        ("Amount=none", "“none” is not a number."),
        ("Day=5", "“Day” holds dates, which cannot have a code for “missing”."),
    ],
)
def test_a_code_that_no_cell_could_hold_is_refused(answers, capsys, option, words):
    assert main(["run", str(answers), "--missing", option]) == 2
    assert capsys.readouterr().err.strip() == words


def test_a_category_s_code_leaves_its_rows_out_here_and_in_the_next_table(command, answers, tmp_path):
    options = ["--columns", "Amount,Area", "--missing", "Area=Refused", "--blanks", "drop", "-k", 2]
    command("run", answers, *options, "--out", tmp_path / "first.csv", "--save", tmp_path / "run.rime")
    command("apply", tmp_path / "run.rime", answers, "--out", tmp_path / "next.csv")

    for name in ("first.csv", "next.csv"):
        _, *rows = read_csv(tmp_path / name)
        assert [row[0] for row in rows if not row[3]] == ["4", "8", "12"]


def test_a_typing_error_is_reported_and_is_exported_as_it_was_typed(command, tmp_path):
    printed = command("run", ONE_TYPO, "-k", 2, "--out", tmp_path / "out.xlsx")

    assert "“Income” is 2470224702 in row 1" in printed
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["B2"].value == 2_470_224_702


def test_keep_extremes_takes_it_as_real(command):
    _, *rows = read_csv(ONE_TYPO)
    mean = sum(float(row[1]) for row in rows) / len(rows)

    found = command("run", ONE_TYPO, "-k", 1, "--keep-extremes", "income", "--json")

    assert found["clusters"][0]["centre"]["Income"] == pytest.approx(mean)
    assert "counts as blank" not in str(found["notices"])


def test_k_with_two_dashes_is_not_taken_for_keep_extremes(command):
    assert command("run", ONE_TYPO, "--k", 3, "--json")["k"] == 3
